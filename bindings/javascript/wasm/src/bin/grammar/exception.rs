//! The exceptions of loaded grammars.

use serde::Serialize;
use urigram_abnf::{Diagnostic, GrammarError, Location};
use urigram_bindings::error::ArgumentError;
use urigram_bindings::input::IndexConverter;
use urigram_wasm::exception::Exception;
use urigram_wasm::operands::create_input;

pub type Result<T> = std::result::Result<T, GrammarException>;

#[derive(Serialize)]
pub enum GrammarException {
    /// The message and the causes.
    GrammarError(String, Vec<DiagnosticReport>),
    #[serde(untagged)]
    Other(Exception),
}

impl From<Exception> for GrammarException {
    fn from(exception: Exception) -> Self {
        Self::Other(exception)
    }
}

impl From<Box<ArgumentError>> for GrammarException {
    fn from(error: Box<ArgumentError>) -> Self {
        Self::Other(error.into())
    }
}

impl From<GrammarError> for GrammarException {
    fn from(error: GrammarError) -> Self {
        let message = error.to_string();
        Self::GrammarError(message, error.diagnostics.into_iter().map(Into::into).collect())
    }
}

/// `Diagnostic` in `src/errors.ts`.
#[derive(Serialize)]
pub struct DiagnosticReport {
    code: &'static str,
    severity: &'static str,
    message: String,
    help: Option<String>,
    example: Option<String>,
    location: Option<LocationReport>,
}

#[derive(Serialize)]
struct LocationReport {
    start: usize,
    end: usize,
    line: usize,
    column: usize,
}

impl From<Diagnostic> for DiagnosticReport {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            code: diagnostic.kind.get_code(),
            severity: if diagnostic.kind.is_error() { "error" } else { "warning" },
            message: diagnostic.message,
            help: diagnostic.help,
            example: diagnostic.example,
            location: diagnostic.location.map(Into::into),
        }
    }
}

impl From<Location> for LocationReport {
    fn from(location: Location) -> Self {
        let mut converter = IndexConverter::new(create_input("abnf", &location.source.text));
        let (start, end) = converter.convert_range(location.range.clone());
        let (line, column) = location.compute_line_and_column();
        Self { start, end, line, column }
    }
}
