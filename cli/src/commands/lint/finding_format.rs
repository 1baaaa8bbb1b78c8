//! A finding as text or as JSON.

use std::path::Path;

use urigram_lint::{ProblemKind, Severity};

use super::event::Finding;
use crate::diagnostic::{Diagnostic, add_json_error};
use crate::display::{display_masked, display_path};
use crate::input::source::STDIN_PATH;
use crate::output::Output;

const STDIN_NAME: &str = "<stdin>";

pub fn write_json(path: &Path, finding: &Finding, output: &mut Output) {
    let Finding { text, position, error, .. } = finding;
    let file_name = if path == STDIN_PATH { STDIN_NAME.into() } else { path.to_string_lossy() };
    let mut object = output.start_json();
    object
        .add_string("uri", &**text)
        .add_bool("valid", error.severity != Severity::Error)
        .add_string("severity", error.severity.name())
        .add_string("file", &*file_name);
    object.add_number("line", position.line).add_number("column", position.column);
    add_json_error(&mut object, text, error);
    object.end_line();
}

/// Formats `finding` as a snippet, or else as one line that names the link if its target is missing.
pub fn format_text(path: &Path, finding: &Finding, has_snippet: bool, output: &Output) -> String {
    let Finding { text, position, error, secret_ranges, .. } = finding;
    let (source_name, line, column) = (&display_source(path), position.line, position.column);
    let diagnostic =
        Diagnostic { source_name, line, column, text, error, secret_ranges, is_in_document: true };
    if has_snippet {
        return diagnostic.format_snippet(output.has_colored_diagnostics());
    }
    let line = diagnostic.format_line();
    let codes = [ProblemKind::MissingFile, ProblemKind::MissingAnchor].map(ProblemKind::code);
    match codes.contains(&error.code) {
        true => format!("{} (link: `{}`)\n", line.trim_end(), display_masked(text, secret_ranges)),
        false => line,
    }
}

pub fn display_source(path: &Path) -> String {
    if path == STDIN_PATH { STDIN_NAME.into() } else { display_path(path) }
}
