//! An [`InputError`] as an annotated snippet, as one line, or as JSON.

mod fix_advice;
pub mod window;

use std::fmt::NumBuffer;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use urigram_lint::Severity;

use crate::input_error::InputError;
use crate::output::json::JsonObject;
use crate::record::Record;
use fix_advice::{describe_fix, describe_missing_grammar};
use window::Window;

/// Adds the `error` field to the object of the input `text`.
pub fn add_json_error(object: &mut JsonObject<'_>, text: &str, error: &InputError) {
    object.add_value("error", &error.complete_report(text));
}

/// An error in `text`, with all that is needed to show it to people.
pub struct Diagnostic<'a> {
    /// Already prepared for display.
    pub source_name: &'a str,
    pub line: u64,
    pub column: u64,
    pub text: &'a str,
    pub error: &'a InputError,
    pub secret_ranges: &'a [Range<usize>],
    /// Whether `text` is a link inside a line, so that its columns are not those of the file.
    pub is_in_document: bool,
}

impl<'a> Diagnostic<'a> {
    pub fn from_record(
        record: &Record<'a>,
        error: &'a InputError,
        secret_ranges: &'a [Range<usize>],
    ) -> Self {
        let Record { text, source_name, line_number: line, .. } = *record;
        let column = window::compute_column(text, error.span.start) as u64;
        Self { source_name, line, column, text, error, secret_ranges, is_in_document: false }
    }

    /// Formats the error as `source:line:column: error[code]: message`.
    pub fn format_line(&self) -> String {
        let (mut line_buffer, mut column_buffer) = (NumBuffer::new(), NumBuffer::new());
        let line = self.line.format_into(&mut line_buffer);
        let column = self.column.format_into(&mut column_buffer);
        let (code, message) = (self.error.code, &self.error.message);
        // Unlike `concat`, this copies the constant parts without a call.
        let mut text = String::with_capacity(self.source_name.len() + message.len() + 80);
        text = text + self.source_name + ":" + line + ":" + column;
        text + ": " + self.error.severity.name() + "[" + code + "]: " + message + "\n"
    }

    /// Formats the error with an excerpt of the text, a caret, notes and a fix.
    pub fn format_snippet(&self, uses_color: bool) -> String {
        let Self { source_name, line, column, text, error, secret_ranges, is_in_document } = *self;
        let window = Window::new(text, error.span.start, secret_ranges);
        let snippet = Snippet::source(window.as_str())
            .line_start(line as usize)
            .annotation(AnnotationKind::Primary.span(window.map_span(error.span.clone())));
        let help = describe_fix(text, error, secret_ranges, is_in_document)
            .or_else(|| describe_missing_grammar(error).filter(|_| !is_in_document));
        let level = if error.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let group = level
            .primary_title(&error.message)
            .id(error.code)
            .element(Origin::path(source_name).line(line as usize).char_column(column as usize))
            .element(snippet)
            .elements(collect_notes(error).into_iter().map(|note| Level::NOTE.message(note)))
            .elements(help.map(|help| Level::HELP.message(help)));
        let renderer = if uses_color { Renderer::styled() } else { Renderer::plain() };
        // The window is already truncated, so the renderer must not truncate it again.
        let rendered = renderer.term_width(1000).render(&[group]);
        // A location that is separate from the snippet leaves an empty `:::` heading before it.
        let is_heading =
            |line: &&str| anstream::adapter::strip_str(line).to_string().trim() == ":::";
        let lines = rendered.lines().filter(|line| !is_heading(line));
        lines.flat_map(|line| [line, "\n"]).chain(["\n"]).collect()
    }
}

fn collect_notes(error: &InputError) -> Vec<String> {
    let Some(parse_error) = error.error() else {
        let citation = error.citation().map(|citation| format!("see {citation}"));
        let location = citation.or_else(|| Some(format!("in the rule {}", error.rule()?)));
        // The message may describe the expected set by a rule's name.
        let items = error.list_expected();
        let is_summarized = !items.iter().all(|item| error.message.contains(item));
        let list = is_summarized.then(|| format!("the full expected set is {}", items.join(", ")));
        return location.into_iter().chain(list).collect();
    };
    let (rule, expected) = (parse_error.rule(), parse_error.expected().to_string());
    let mut notes = Vec::new();
    // The expected set applies at the offset, so it is omitted when the caret is elsewhere.
    if !expected.is_empty()
        && error.span.start == error.offset
        && !error.message.contains(&expected)
    {
        notes.push(format!("{rule} expects {expected}"));
    }
    match parse_error.citation() {
        Some(citation) => notes.push(format!("see {citation}")),
        // The rule says nothing about a policy or a limit.
        None if expected.is_empty() => {}
        None => notes.push(format!("see `urigram rule {rule}`")),
    }
    notes
}
