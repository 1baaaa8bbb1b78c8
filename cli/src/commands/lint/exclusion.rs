//! `--exclude`.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use globset::{GlobBuilder, GlobMatcher};

use crate::display::display_text;

/// A relative pattern matches at any depth, and its `*` does not match `/`.
pub fn compile_patterns(patterns: &[String]) -> Result<Vec<GlobMatcher>> {
    let compile_pattern = |pattern: &String| {
        let trimmed = pattern.trim_start_matches("./").trim_end_matches('/');
        let prefix = if Path::new(trimmed).is_absolute() { "" } else { "**/" };
        let glob = GlobBuilder::new(&format!("{prefix}{trimmed}")).literal_separator(true).build();
        let describe_error = || format!("--exclude \"{}\" is not a glob", display_text(pattern));
        Ok(glob
            .map_err(|error| anyhow!("{}", error.kind()))
            .with_context(describe_error)?
            .compile_matcher())
    };
    patterns.iter().map(compile_pattern).collect()
}

/// The patterns, as they apply to one path on the command line and to the files below it.
pub struct Exclusion<'a> {
    /// Each pattern, with the prefix of a path that is replaced before the match, and its replacement.
    patterns: Vec<(&'a GlobMatcher, &'a Path, PathBuf)>,
    pub excludes_root: bool,
}

impl<'a> Exclusion<'a> {
    /// A `root` that is absolute or starts with `..` leads through directories outside the project,
    /// such as `/home/ci/build`. A relative pattern that matches one of them applies only below it.
    pub fn new(patterns: &'a [GlobMatcher], root: &'a Path) -> Self {
        let is_local =
            root.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let directory = if root.is_dir() { root } else { root.parent().unwrap_or(root) };
        let mut exclusion = Self { patterns: Vec::new(), excludes_root: false };
        for pattern in patterns {
            let matches_ancestor = matches_ancestor(pattern, directory);
            let ignores_ancestors = matches_ancestor && is_relative(pattern) && !is_local;
            exclusion.excludes_root |= matches_ancestor && !ignores_ancestors;
            let prefix = if ignores_ancestors { directory } else { Path::new("") };
            exclusion.patterns.push((pattern, prefix, PathBuf::new()));
        }
        exclusion.excludes_root |= root != directory && exclusion.matches_path(root);
        exclusion
    }

    /// Matches each path from the directory of `configuration_path`, whatever the working directory
    /// is. Returns `None` if `root` is not inside that directory.
    pub fn from_configuration(
        patterns: &'a [GlobMatcher],
        root: &'a Path,
        configuration_path: &Path,
    ) -> Option<Self> {
        let directory = configuration_path.with_file_name(".").canonicalize().ok()?;
        let absolute_root = root.canonicalize().ok()?;
        let relative_root = absolute_root.strip_prefix(directory).ok()?;
        let mut exclusion = Self { patterns: Vec::new(), excludes_root: false };
        for pattern in patterns {
            let replacement = if is_relative(pattern) { relative_root } else { &absolute_root };
            exclusion.excludes_root |= matches_ancestor(pattern, replacement);
            exclusion.patterns.push((pattern, root, replacement.into()));
        }
        Some(exclusion)
    }

    pub fn matches_path(&self, path: &Path) -> bool {
        self.patterns.iter().any(|(pattern, prefix, replacement)| {
            pattern.is_match(replacement.join(path.strip_prefix(prefix).unwrap_or(path)))
        })
    }
}

fn is_relative(pattern: &GlobMatcher) -> bool {
    pattern.glob().glob().starts_with("**/")
}

/// Whether `pattern` matches `path` or a directory in it.
fn matches_ancestor(pattern: &GlobMatcher, path: &Path) -> bool {
    path.ancestors().any(|ancestor| ancestor.file_name().is_some() && pattern.is_match(ancestor))
}
