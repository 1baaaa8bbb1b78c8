//! The data of a `ParseError`.

use std::borrow::Cow;

use serde::Serialize;

use crate::input::{IndexConverter, Input};

/// The result of an operation that can reject an argument.
pub type Result<T> = std::result::Result<T, Box<ErrorReport>>;

/// Why an argument was rejected. Offsets are indexes in the caller's unit.
#[derive(Serialize)]
pub struct ErrorReport {
    /// The stable name of the cause, such as `bad-port`.
    pub code: &'static str,
    /// The cause in English.
    pub message: String,
    /// The name of the parameter that was rejected.
    pub argument: Cow<'static, str>,
    /// Where the argument stops being valid.
    pub offset: usize,
    /// The start of the likely mistake, which can lie before the offset.
    pub start: usize,
    /// The end of the likely mistake.
    pub end: usize,
    /// The rule that was being matched at the offset.
    pub rule: Option<String>,
    /// What could have come at the offset, in English.
    pub expected: Vec<String>,
    /// Where the requirement is written.
    pub section: Option<&'static str>,
    /// The repaired argument, if it has only one reading.
    pub fix: Option<String>,
}

impl ErrorReport {
    /// Creates a report about the character at `index` that has no rule and no fix.
    pub fn new(code: &'static str, message: String, argument: &'static str, index: usize) -> Self {
        Self {
            code,
            message,
            argument: argument.into(),
            offset: index,
            start: index,
            end: index,
            rule: None,
            expected: Vec::new(),
            section: None,
            fix: None,
        }
    }

    /// Creates the report of the library's `error` for `input`.
    #[cold]
    pub fn from_error(error: &urigram::Error, input: Input<'_>, fix: Option<String>) -> Box<Self> {
        let mut converter = IndexConverter::new(input);
        let (start, end) = converter.convert_range(error.span());
        Box::new(Self {
            code: error.code(),
            message: error.message().to_string(),
            argument: input.name.into(),
            start,
            end,
            offset: converter.convert_offset(error.offset()),
            rule: Some(error.rule().into()),
            expected: error.expected().items().map(|item| item.to_string()).collect(),
            section: error.citation(),
            fix,
        })
    }
}
