//! The list of files to check.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result, anyhow};
use globset::{GlobBuilder, GlobSet};
use ignore::{DirEntry, WalkBuilder, WalkState};
use urigram_lint::DocumentFormat;

use super::arguments::Arguments;
use crate::display::display_text;

pub struct Target {
    pub path: PathBuf,
    pub format: DocumentFormat,
    /// Whether the command line names the file itself, rather than a directory above it.
    pub is_explicit: bool,
}

/// Returns the files to check, sorted by path, and an error for each unreadable directory.
pub fn collect_targets(arguments: &Arguments) -> Result<(Vec<Target>, Vec<anyhow::Error>)> {
    let excluded = compile_patterns(&arguments.exclude_patterns)?;
    let (mut targets, mut messages) = (Vec::new(), Vec::new());
    for root in &arguments.paths {
        if remove_dot_prefix(root)
            .ancestors()
            .any(|path| excluded.is_match(path) && root.is_relative())
            || excluded.is_match(root)
        {
            continue;
        }
        let is_explicit = !root.is_dir();
        let entries =
            if is_explicit { vec![Ok(root.clone())] } else { walk_directory(root, &excluded) };
        for entry in entries {
            match entry {
                Ok(path) => targets.extend(create_target(arguments, &path, is_explicit)),
                Err(error) => messages.push(display_text(&error.to_string())),
            }
        }
    }
    targets.sort_by(|left, right| {
        (&left.path, !left.is_explicit).cmp(&(&right.path, !right.is_explicit))
    });
    targets.dedup_by(|next, previous| next.path == previous.path);
    messages.sort();
    Ok((targets, messages.iter().map(|message| anyhow!("cannot read {message}")).collect()))
}

/// A walk skips unknown extensions by default: source code builds its URLs from parts, and markup
/// that has no reader has code blocks.
fn create_target(arguments: &Arguments, path: &Path, is_explicit: bool) -> Option<Target> {
    // Such as README, but not Makefile or a script.
    let is_prose = path.extension().is_none()
        && path.file_name().is_some_and(|name| name.to_ascii_uppercase() == name);
    let is_text = is_explicit || is_prose || arguments.include_code;
    let format =
        arguments.document_format.select_format(path).or(is_text.then_some(DocumentFormat::Text))?;
    Some(Target { path: remove_dot_prefix(path).into(), format, is_explicit })
}

/// A file that is named `-` keeps its prefix, so that it is not taken for standard input.
fn remove_dot_prefix(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|suffix| *suffix != Path::new("-")).unwrap_or(path)
}

/// Returns the regular files below `root`. Symbolic links are not followed.
fn walk_directory(root: &Path, excluded: &GlobSet) -> Vec<Result<PathBuf, ignore::Error>> {
    let (sender, receiver) = mpsc::channel();
    let is_skipped =
        |entry: &DirEntry| entry.file_name() == ".git" || excluded.is_match(entry.path());
    // A user's global ignore file would make the result differ from CI's.
    let mut builder = WalkBuilder::new(root);
    builder.hidden(false).require_git(false).git_global(false).build_parallel().run(|| {
        Box::new(|result| {
            let item = match result {
                Ok(entry) if entry.depth() > 0 && is_skipped(&entry) => return WalkState::Skip,
                Ok(entry) if !entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    return WalkState::Continue;
                }
                result => result.map(DirEntry::into_path),
            };
            sender.send(item).expect("`receiver` outlives the walk");
            WalkState::Continue
        })
    });
    receiver.try_iter().collect()
}

/// A relative pattern matches at any depth, and its `*` does not match `/`.
fn compile_patterns(patterns: &[String]) -> Result<GlobSet> {
    let mut builder = GlobSet::builder();
    for pattern in patterns {
        let trimmed = pattern.trim_start_matches("./").trim_end_matches('/');
        let prefix = if Path::new(trimmed).is_absolute() { "" } else { "**/" };
        let glob = GlobBuilder::new(&format!("{prefix}{trimmed}")).literal_separator(true).build();
        let describe_error = || format!("--exclude \"{}\" is not a glob", display_text(pattern));
        builder
            .add(glob.map_err(|error| anyhow!("{}", error.kind())).with_context(describe_error)?);
    }
    Ok(builder.build()?)
}
