//! ABNF text, and locations in it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The text of one ABNF file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// The grammar's name, which qualifies the names of its rules: `geo` in `geo:num`.
    pub name: String,
    /// What diagnostics call the file.
    pub path: String,
    /// The ABNF, which may be pasted from an RFC.
    pub text: String,
}

impl Source {
    /// Creates a source whose path is `NAME.abnf`.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), path: format!("{name}.abnf"), text: text.into() }
    }

    /// Sets the path that diagnostics show.
    #[must_use]
    pub fn with_path(self, path: &str) -> Self {
        Self { path: path.into(), ..self }
    }
}

/// A range of a [`Source`]. `Display` prints `PATH:LINE:COLUMN`.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub source: Arc<Source>,
    /// The bytes of its text.
    pub range: Range<usize>,
}

impl Location {
    pub(crate) fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        Self { source: Arc::clone(source), range }
    }

    /// Returns the text in the range.
    pub fn get_text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// Returns the line and the column of the start, both counted from 1. A column is a character.
    pub fn compute_line_and_column(&self) -> (usize, usize) {
        let preceding_text = &self.source.text[..self.range.start];
        let (index, line) =
            split_lines(preceding_text).enumerate().last().expect("any text has one line");
        (index + 1, preceding_text[line].chars().count() + 1)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.compute_line_and_column();
        write!(f, "{}:{line}:{column}", self.source.path)
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Returns the range of each line, without a byte order mark. LF, CRLF and CR each end a line.
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next_start = Some(text.len() - text.trim_start_matches('\u{FEFF}').len());
    std::iter::from_fn(move || {
        let start = next_start?;
        let line_break = text[start..].find(['\r', '\n']).map(|length| start + length);
        next_start = line_break.map(|end| end + 1 + usize::from(text[end..].starts_with("\r\n")));
        Some(start..line_break.unwrap_or(text.len()))
    })
}
