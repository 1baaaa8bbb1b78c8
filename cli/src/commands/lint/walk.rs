//! The list of files to check.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Result, anyhow};
use ignore::{WalkBuilder, WalkState};
use urigram_lint::DocumentFormat;

use super::arguments::Arguments;
use super::configuration::FILE_NAME;
use super::exclusion::{Exclusion, compile_patterns};
use super::local::{is_test_directory, may_have_test_data};
use super::skipped::{SkipReason, SkippedPaths};
use crate::display::display_text;

pub struct Target {
    pub path: PathBuf,
    pub format: DocumentFormat,
    /// Whether the command line names the file itself, rather than a directory above it.
    pub is_explicit: bool,
}

#[derive(Default)]
pub struct WalkResult {
    /// The files to check, sorted by path.
    pub targets: Vec<Target>,
    pub skipped_paths: SkippedPaths,
    /// An error for each unreadable directory.
    pub errors: Vec<anyhow::Error>,
}

/// A path, and the reason to skip it if there is one.
type Entry = (PathBuf, Option<SkipReason>);

pub fn collect_targets(arguments: &Arguments) -> Result<WalkResult> {
    let patterns = compile_patterns(&arguments.exclude_patterns)?;
    let configuration_path = arguments.find_configuration("exclude");
    let has_selection = !(arguments.pointers.is_empty() && arguments.columns.is_empty());
    let (mut result, mut messages) = (WalkResult::default(), Vec::new());
    for root in &arguments.paths {
        let exclusion = configuration_path
            .and_then(|path| Exclusion::from_configuration(&patterns, root, path))
            .unwrap_or_else(|| Exclusion::new(&patterns, root));
        let is_explicit = !root.is_dir();
        let entries = match is_explicit || exclusion.excludes_root {
            true => {
                vec![Ok((root.clone(), exclusion.excludes_root.then_some(SkipReason::Excluded)))]
            }
            false => walk_directory(root, &exclusion),
        };
        for entry in entries {
            let Ok((path, reason)) =
                entry.map_err(|error| messages.push(display_text(&error.to_string())))
            else {
                continue;
            };
            let format = select_format(arguments, &path, is_explicit);
            let is_skipped =
                !has_selection && format.is_some_and(|format| is_test_data(root, &path, format));
            let reason = reason.or(is_skipped.then_some(SkipReason::TestData));
            let path = remove_dot_prefix(&path).to_owned();
            match (reason, format) {
                (None, Some(format)) => result.targets.push(Target { path, format, is_explicit }),
                _ if !is_explicit && is_settings_file(arguments, &path) => {}
                _ => {
                    let reason = reason.unwrap_or(SkipReason::UnsupportedFormat);
                    result.skipped_paths.entry(reason).or_default().push(path);
                }
            }
        }
    }
    let targets = &mut result.targets;
    targets.sort_by(|left, right| {
        (&left.path, !left.is_explicit).cmp(&(&right.path, !right.is_explicit))
    });
    targets.dedup_by(|next, previous| next.path == previous.path);
    for paths in result.skipped_paths.values_mut() {
        paths.sort();
        paths.dedup();
        paths.retain(|path| targets.binary_search_by(|target| target.path.cmp(path)).is_err());
    }
    result.skipped_paths.retain(|_, paths| !paths.is_empty());
    messages.sort();
    result.errors = messages.iter().map(|message| anyhow!("cannot read {message}")).collect();
    Ok(result)
}

/// A walk skips unknown extensions by default: source code builds its URLs from parts, and markup
/// that has no reader has code blocks.
fn select_format(arguments: &Arguments, path: &Path, is_explicit: bool) -> Option<DocumentFormat> {
    // Such as README, but not Makefile or a script.
    let is_prose = path.extension().is_none()
        && path.file_name().is_some_and(|name| name.to_ascii_uppercase() == name);
    let is_text = is_explicit || is_prose || arguments.include_code;
    arguments
        .document_format
        .select_format(path)
        .or(is_text.then(|| DocumentFormat::select_fallback(path)))
}

/// Whether `path` is below a test directory inside `root`, and is not documentation. Its links are
/// often invalid on purpose.
fn is_test_data(root: &Path, path: &Path, format: DocumentFormat) -> bool {
    let directories = path.strip_prefix(root).ok().and_then(Path::parent);
    let iter_names = || directories.into_iter().flatten().map(|name| name.to_string_lossy());
    let is_documentation = || {
        let mut outer_names = iter_names().take_while(|name| !is_test_directory(name));
        path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
            || outer_names.any(|name| ["doc", "docs", "content"].contains(&&*name))
    };
    match format.has_anchors() {
        true => iter_names().any(|name| is_test_directory(&name)) && !is_documentation(),
        false => iter_names().any(|name| may_have_test_data(&name)),
    }
}

/// Whether `path` is a configuration file or the baseline of this command.
fn is_settings_file(arguments: &Arguments, path: &Path) -> bool {
    let is_same_file = |other: &PathBuf| {
        other.file_name() == path.file_name()
            && other.canonicalize().ok() == path.canonicalize().ok()
    };
    let configuration_path = arguments.configuration.as_ref().map(|file| &file.path);
    path.ends_with(FILE_NAME)
        || arguments.baseline.iter().chain(configuration_path).any(is_same_file)
}

/// A file that is named `-` keeps its prefix, so that it is not taken for standard input.
fn remove_dot_prefix(path: &Path) -> &Path {
    let is_ambiguous = |suffix: &Path| suffix == "-" || suffix.is_empty();
    path.strip_prefix(".").ok().filter(|suffix| !is_ambiguous(suffix)).unwrap_or(path)
}

/// Returns the regular files below `root`, its symbolic links, and its excluded paths.
fn walk_directory(root: &Path, exclusion: &Exclusion<'_>) -> Vec<Result<Entry, ignore::Error>> {
    let is_in_repository = root
        .canonicalize()
        .is_ok_and(|root| root.ancestors().any(|directory| directory.join(".git").exists()));
    let mut builder = WalkBuilder::new(root);
    // An ignore file outside the repository, or a user's global one, is not part of the project.
    builder.hidden(false).git_global(false).require_git(is_in_repository).parents(is_in_repository);
    let (sender, receiver) = mpsc::channel();
    builder.build_parallel().run(|| {
        Box::new(|result| {
            let item = match result {
                Ok(entry) if entry.depth() == 0 => return WalkState::Continue,
                Ok(entry) if entry.file_name() == ".git" => return WalkState::Skip,
                Ok(entry) if exclusion.matches_path(entry.path()) => {
                    Ok((entry.into_path(), Some(SkipReason::Excluded)))
                }
                Ok(entry) if entry.path_is_symlink() => {
                    Ok((entry.into_path(), Some(SkipReason::SymbolicLink)))
                }
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    Ok((entry.into_path(), None))
                }
                Ok(_) => return WalkState::Continue,
                Err(error) => Err(error),
            };
            let state = if item.is_ok() { WalkState::Skip } else { WalkState::Continue };
            sender.send(item).expect("`receiver` outlives the walk");
            state
        })
    });
    receiver.try_iter().collect()
}
