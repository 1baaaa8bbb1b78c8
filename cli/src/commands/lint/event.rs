//! What the check of a file sends to the report.

use std::ops::{ControlFlow, Range};

use urigram_lint::{Position, ReadError};

use super::skipped::SkipReason;
use crate::input_error::InputError;

/// An invalid link, or a link with a warning.
pub struct Finding {
    pub text: String,
    pub enclosing_value: Option<String>,
    pub position: Position,
    pub end_position: Position,
    /// For SARIF, what `--fix` would write in place of the link.
    pub fixed_source: Option<String>,
    pub error: Box<InputError>,
    pub secret_ranges: Vec<Range<usize>>,
}

pub enum FileEvent {
    Finding(Finding),
    ReadError(ReadError),
    Failure(anyhow::Error),
    /// A line of the output of `--diff`, without its LF.
    DiffLine(Vec<u8>),
    Fixed {
        link_count: usize,
    },
    Checked {
        link_count: u64,
        template_count: u64,
    },
    Skipped(SkipReason),
}

pub type EmitEvent<'e> = dyn FnMut(FileEvent) -> ControlFlow<()> + 'e;
