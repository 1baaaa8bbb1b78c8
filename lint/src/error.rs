//! Errors in reading a document.

use std::io;

use crate::position::Position;

/// A document, or one record of it, could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{kind}")]
pub struct ReadError {
    /// The cause.
    pub kind: ReadErrorKind,
    /// The location, unless the error concerns the whole file.
    pub position: Option<Position>,
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The underlying reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file has a NUL byte near its start.
    #[error("the file contains NUL bytes: it is binary, or UTF-16 without a byte order mark")]
    Binary,
    /// A document, line or value exceeds [`MAX_UNIT_LENGTH`](crate::MAX_UNIT_LENGTH).
    #[error("the {0} is longer than the limit of 64 MiB")]
    TooLong(&'static str),
    /// A top-level block or list item of Markdown needs too much memory to parse.
    #[error(
        "one block of the document has more than the limit of 2 million line breaks and markup characters"
    )]
    TooMuchMarkup,
    /// The file violates the syntax of its format.
    #[error("malformed {format}: {reason}")]
    Malformed {
        /// The name of the format.
        format: &'static str,
        /// The violation.
        reason: String,
    },
    /// A YAML or XML file does not parse, and has the tags of a template engine. The links that
    /// can be found without a parser follow this error.
    #[error("the file is a template, and does not parse until it is rendered")]
    Template,
    /// No header row has every selected column.
    #[error("the file has no column {name:?}")]
    MissingColumn {
        /// The selected column.
        name: String,
        /// The fields of the likely header row.
        available: Vec<String>,
    },
    /// A selected JSON pointer matches no value.
    #[error("the pointer {pointer:?} matches nothing in the file")]
    UnmatchedPointer {
        /// The selected pointer.
        pointer: String,
        /// The first pointers to strings, with `*` for each array index.
        available: Vec<String>,
    },
}

impl ReadError {
    pub(crate) fn at_position(kind: ReadErrorKind, position: Position) -> Self {
        Self { kind, position: Some(position) }
    }

    pub(crate) fn from_syntax(
        format: &'static str,
        reason: impl Into<String>,
        position: Position,
    ) -> Self {
        Self::at_position(ReadErrorKind::Malformed { format, reason: reason.into() }, position)
    }
}

impl<K: Into<ReadErrorKind>> From<K> for ReadError {
    fn from(kind: K) -> Self {
        Self { kind: kind.into(), position: None }
    }
}
