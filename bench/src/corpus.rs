//! The inputs: files of URIs, or the links in the sources of this workspace's dependencies.

use std::collections::HashSet;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;
use walkdir::WalkDir;

pub struct Corpus {
    pub name: String,
    /// One URI on each line.
    pub text: String,
}

/// Reads each of `paths` that is a file, and the `.txt` files in each that is a directory.
pub fn read_corpora(paths: &[PathBuf]) -> Result<Vec<Corpus>, Box<dyn Error>> {
    let mut corpora = Vec::new();
    for entry in paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
        let entry = entry?;
        let path = entry.path();
        if path.is_file() && (entry.depth() == 0 || has_extension(path, &["txt"])) {
            let name = path.file_stem().expect("a file has a name").to_string_lossy().into();
            let text =
                fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
            corpora.push(Corpus { name, text });
        }
    }
    Ok(corpora)
}

/// The distinct links in the documentation and sources of the locked dependencies, which are the
/// same on every machine.
pub fn collect_dependency_links() -> Result<Corpus, Box<dyn Error>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }

    #[derive(Deserialize)]
    struct Package {
        /// `None` for a member of the workspace.
        source: Option<String>,
        manifest_path: PathBuf,
    }

    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--locked", "--format-version=1"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()?;
    let Metadata { packages } = serde_json::from_slice(&output.stdout)?;
    let directories = packages
        .iter()
        .filter(|package| package.source.is_some())
        .filter_map(|package| package.manifest_path.parent());

    let (mut text, mut seen_links) = (String::new(), HashSet::new());
    for entry in directories.flat_map(|directory| WalkDir::new(directory).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.is_file() && has_extension(&path, &["md", "rs", "toml"]) {
            for link in urigram::extract(&String::from_utf8_lossy(&fs::read(path)?)) {
                if seen_links.insert(link.as_str().to_owned()) {
                    text.extend([link.as_str(), "\n"]);
                }
            }
        }
    }
    Ok(Corpus { name: "dependencies".into(), text })
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| extensions.iter().any(|&expected| actual == expected))
}
