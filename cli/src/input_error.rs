//! The reason that an input was rejected, by a validator or by the command.

use std::fmt::Display;
use std::ops::{Deref, Range};

use urigram::text::find_secret_ranges;
use urigram::{Report, Validator};
use urigram_lint::{Problem, Severity};

/// The result of processing one input. The error is boxed to keep the success path small.
pub type RecordResult<T = ()> = Result<T, Box<InputError>>;

/// A report whose fix is computed only if it is printed.
pub struct InputError {
    report: Report,
    /// The validator that rejected the input, unless the command did.
    validator: Option<Validator>,
    /// Only `lint` has warnings.
    pub severity: Severity,
}

impl InputError {
    #[cold]
    pub fn new(code: &'static str, message: impl Display, span: Range<usize>) -> Box<Self> {
        Box::new(Self {
            report: Report::new(code, message, span),
            validator: None,
            severity: Severity::Error,
        })
    }

    #[cold]
    pub fn from_report(report: impl Into<Report>, validator: &Validator) -> Box<Self> {
        Box::new(Self {
            report: report.into(),
            validator: Some(validator.clone()),
            severity: Severity::Error,
        })
    }

    #[cold]
    pub fn from_problem(problem: Problem) -> Box<Self> {
        let mut report = Report::new(problem.kind.code(), problem.message, problem.span);
        report.fix = problem.suggestion;
        Box::new(Self { report, validator: None, severity: problem.kind.severity() })
    }

    pub fn from_long_line() -> Box<Self> {
        Self::new("too-long", "the line is longer than 64 MiB, the limit for one input", 0..0)
    }

    pub fn from_invalid_json(line: &str) -> Box<Self> {
        let message = "with `--input json`, each line must be one JSON string of Unicode text";
        Self::new("not-json", message, 0..line.len())
    }

    /// The span is that of the first replacement character in the lossy decoding of `line`.
    pub fn from_undecodable_line(line: &[u8]) -> Box<Self> {
        let start = line.utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
        let message = "these bytes cannot be decoded; save the file as UTF-8, or as UTF-16 with a byte order mark";
        Self::new("not-utf8", message, start..start + char::REPLACEMENT_CHARACTER.len_utf8())
    }

    /// Returns the ranges to mask in `text`, the rejected input.
    pub fn find_secret_ranges(&self, text: &str) -> Vec<Range<usize>> {
        match &self.validator {
            Some(validator) => validator.find_secret_ranges(text),
            None => find_secret_ranges(text),
        }
    }

    /// Returns the repaired form of `text`, if it is unambiguous and passes the same validator.
    pub fn compute_fix(&self, text: &str) -> Option<String> {
        match &self.validator {
            Some(validator) => validator.find_fix(&self.report, text),
            None => self.report.fix.clone(),
        }
    }

    /// Returns the report with the fix for `text`.
    pub fn complete_report(&self, text: &str) -> Report {
        let mut report = self.report.clone();
        report.fix = self.compute_fix(text);
        report
    }
}

impl Deref for InputError {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.report
    }
}

/// Validates `text`. `validator` should omit fixes, since the error computes its own.
#[inline(always)]
pub fn validate_input(validator: &Validator, text: &str) -> RecordResult {
    validator.validate(text).map_err(|report| InputError::from_report(*report, validator))
}
