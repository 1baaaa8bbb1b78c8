//! A diagnostic about an ABNF file, as an annotated snippet or as JSON.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use urigram::conformance::abnf::{Diagnostic, Location};
use urigram::text::{is_hidden, printable};

use crate::output::Output;

pub fn format_grammar_snippet(diagnostic: &Diagnostic, uses_color: bool) -> String {
    let primary =
        diagnostic.location.iter().map(|location| (location, AnnotationKind::Primary, None));
    let related = diagnostic
        .related
        .iter()
        .map(|(location, label)| (location, AnnotationKind::Context, Some(label)));
    let annotations: Vec<_> = primary.chain(related).collect();
    let snippets = annotations
        .chunk_by(|left, right| left.0.source.path == right.0.source.path)
        .map(|annotations| {
            let source = &annotations[0].0.source;
            let annotations = annotations.iter().map(|(location, kind, label)| {
                kind.span(map_range(location)).label(label.map(|label| printable(label)))
            });
            Snippet::source(sanitize_source(&source.text))
                .path(&source.path)
                .annotations(annotations)
        });
    let level = if diagnostic.kind.is_error() { Level::ERROR } else { Level::WARNING };
    let group = level
        .primary_title(printable(&diagnostic.message))
        .id(diagnostic.kind.get_code())
        .elements(snippets)
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(printable(help))));
    let renderer = if uses_color { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n\n"
}

/// Returns `text` with LF line ends, and with U+FFFD for each character that a terminal would hide.
fn sanitize_source(text: &str) -> String {
    let sanitize_character = |character: char| match character {
        '\r' | '\n' => '\n',
        '\t' => '\t',
        _ if is_hidden(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.replace("\r\n", "\n").chars().map(sanitize_character).collect()
}

/// Returns the range of `location` in the result of [`sanitize_source`].
fn map_range(location: &Location) -> Range<usize> {
    let map_offset = |offset: usize| sanitize_source(&location.source.text[..offset]).len();
    map_offset(location.range.start)..map_offset(location.range.end)
}

pub fn print_grammar_json(diagnostic: &Diagnostic, output: &mut Output) {
    let location = diagnostic.location.as_ref();
    let (line, column) = location.map(Location::compute_line_and_column).unzip();
    output
        .start_json()
        .add_string("severity", if diagnostic.kind.is_error() { "error" } else { "warning" })
        .add_string("code", diagnostic.kind.get_code())
        .add_string("message", &*diagnostic.message)
        .add_string("file", location.map(|location| &*location.source.path))
        .add_value("line", &line)
        .add_value("column", &column)
        .add_string("help", diagnostic.help.as_deref())
        .add_string("example", diagnostic.example.as_deref())
        .end_line();
}
