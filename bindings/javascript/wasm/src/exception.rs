//! The errors of an operation. `src/response.ts` throws them.

use serde::Serialize;
use urigram::rules::LookupError;
use urigram_bindings::error::ArgumentError;

/// An exception for JavaScript to throw. Each variant has the name of its class.
#[derive(Serialize)]
pub enum Exception {
    /// An argument is invalid text.
    ParseError(Box<ArgumentError>),
    /// An argument has the right type and an unsupported value. This is the message.
    RangeError(String),
}

impl Exception {
    /// Returns the exception for a rule `name` that does not identify one rule.
    pub fn from_lookup_error(name: &str, error: &LookupError) -> Self {
        // Swapped arguments make `name` a URI, and `urigram/validate` does not link the mask.
        let is_rule_name =
            name.bytes().all(|byte| matches!(byte, b'-' | b':') || byte.is_ascii_alphanumeric());
        Self::RangeError(match is_rule_name {
            true => format!("invalid rule {name:?}: {error}"),
            false => format!("invalid rule: {error}"),
        })
    }

    /// Returns the exception for a value of `parameter` that is not among `names`.
    pub fn from_choices(parameter: &str, names: &[&str]) -> Self {
        Self::RangeError(format!("{parameter} must be one of {}", names.join(", ")))
    }
}

impl From<Box<ArgumentError>> for Exception {
    fn from(error: Box<ArgumentError>) -> Self {
        Self::ParseError(error)
    }
}
