//! `urigram reference`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use urigram::reference::{SITE_MARK, render_grammar_site, site};

use crate::display::display_path;
use crate::grammar_options::GrammarOptions;
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "Example:\n  urigram reference site")]
pub struct Arguments {
    /// The directory to write to
    #[arg(value_name = "DIR")]
    output_directory: PathBuf,
    /// Include the playground, from this build of it (playground/dist/playground.js)
    #[arg(long, value_name = "FILE", conflicts_with = "grammar_paths")]
    playground: Option<PathBuf>,
    #[command(flatten)]
    grammar: GrammarOptions,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    let directory = &arguments.output_directory;
    let playground = arguments.playground.as_deref().map(read_file).transpose()?;
    ensure!(
        playground.as_ref().is_none_or(|script| script.starts_with(b"// urigram playground")),
        "the --playground file is not a build of the playground; `playground/build` writes one to playground/dist/playground.js"
    );
    let files = match arguments.grammar.load_grammar(output)? {
        Some(grammar) => render_grammar_site(&grammar),
        None => site(playground.as_deref()),
    };
    let files: Vec<_> =
        files.into_iter().map(|(name, content)| (directory.join(name), content)).collect();

    // Every path is checked before the first write, so that an error leaves the directory unchanged.
    for (path, _) in &files {
        ensure!(
            is_replaceable(path)?,
            "{} was not written by urigram, so nothing was changed; move it, or choose another directory",
            display_path(path)
        );
    }
    fs::create_dir_all(directory)
        .with_context(|| format!("cannot create {}", display_path(directory)))?;
    for (path, content) in &files {
        fs::write(path, content).with_context(|| format!("cannot write {}", display_path(path)))?;
    }
    let index_path = display_path(&directory.join("index.html"));
    output.print_text(format_args!("wrote {} files; open {index_path}\n", files.len()));
    Ok(())
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", display_path(path)))
}

/// Whether `path` does not exist, or is a file that this subcommand generated.
fn is_replaceable(path: &Path) -> Result<bool> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
        Err(error) => bail!("cannot write {}: {error}", display_path(path)),
        Ok(metadata) if !metadata.is_file() => Ok(false),
        Ok(_) => {
            let content = read_file(path)?;
            let text = String::from_utf8_lossy(&content);
            Ok(text.lines().take(2).any(|line| line.contains(SITE_MARK)))
        }
    }
}
