//! The files that a run does not check, by reason.

use std::collections::BTreeMap;
use std::path::PathBuf;

use urigram_lint::{DocumentFormat, ReadErrorKind};

use crate::display::display_path;

/// The number of paths that a message names.
const MAX_NAMED_COUNT: usize = 5;

pub type SkippedPaths = BTreeMap<SkipReason, Vec<PathBuf>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipReason {
    UnsupportedFormat,
    Binary,
    Malformed,
    Template,
    TooLong,
    UnmatchedPointer,
    TestData,
    SymbolicLink,
    Excluded,
}

/// Returns the number of files that could not be read. The other paths may be directories.
pub fn count_unread_files(skipped_paths: &SkippedPaths) -> u64 {
    skipped_paths.range(..SkipReason::SymbolicLink).map(|(_, paths)| paths.len() as u64).sum()
}

impl SkipReason {
    /// Returns the reason to skip a file from a directory search, if `error` is not to fail the run.
    ///
    /// Many data files are templates or test fixtures, and most are not a pointer's subject.
    pub fn from_error(error: &ReadErrorKind, format: DocumentFormat) -> Option<Self> {
        match error {
            ReadErrorKind::Binary => Some(Self::Binary),
            ReadErrorKind::Malformed { .. } if format == DocumentFormat::Json => {
                Some(Self::Malformed)
            }
            _ if !matches!(format, DocumentFormat::Yaml | DocumentFormat::Xml) => None,
            ReadErrorKind::Malformed { .. } => Some(Self::Malformed),
            ReadErrorKind::Template => Some(Self::Template),
            ReadErrorKind::TooLong(_) => Some(Self::TooLong),
            ReadErrorKind::UnmatchedPointer { .. } => Some(Self::UnmatchedPointer),
            _ => None,
        }
    }

    pub fn get_code(self) -> &'static str {
        match self {
            Self::UnsupportedFormat => "unsupported-format",
            Self::Binary => "binary",
            Self::Malformed => "malformed",
            Self::Template => "template",
            Self::TooLong => "too-long",
            Self::UnmatchedPointer => "unmatched-pointer",
            Self::TestData => "test-data",
            Self::SymbolicLink => "symbolic-link",
            Self::Excluded => "excluded",
        }
    }

    /// Returns one line that names the reason and the first of `paths`.
    pub fn describe_paths(self, paths: &[PathBuf]) -> String {
        let names: Vec<_> =
            paths.iter().take(MAX_NAMED_COUNT).map(|path| display_path(path)).collect();
        let suffix = match paths.len() - names.len() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        format!("skipped[{}]: {}{suffix}", self.get_code(), names.join(", "))
    }
}
