//! One reader for each document format.

mod csv;
mod csv_layout;
mod html;
mod html_attributes;
mod json;
mod markdown;
mod markup;
mod ntriples;
pub(crate) mod text;

use std::io::Read;
use std::ops::ControlFlow;

use crate::buffer::InputBuffer;
use crate::error::{ReadError, ReadErrorKind};
use crate::format::DocumentFormat;
use crate::link::Link;
use crate::options::ReadOptions;
use crate::sink::{Abort, ReadResult, Sink};

/// The length of the prefix in which a NUL byte marks a file as binary.
const BINARY_PROBE_LENGTH: usize = 8 << 10;

/// Calls `visit_item` with each link and each error of `reader`, in document order, until it breaks.
///
/// `reader` is UTF-8, or UTF-16 with a byte order mark. Reading continues after an error in one
/// line or row, and ends after any other error. Markdown and HTML are read into memory, and the
/// other formats are streamed.
pub fn read_links(
    reader: impl Read,
    format: DocumentFormat,
    options: &ReadOptions,
    mut visit_item: impl FnMut(Result<Link<'_>, ReadError>) -> ControlFlow<()>,
) {
    let mut sink = Sink { options, visitor: &mut visit_item, ignores_next_link: false };
    if let Err(Abort::Error(error)) = read_document(Box::new(reader), format, &mut sink) {
        // Reading has ended, so a request to stop has no effect.
        let _ = sink.emit_error(error);
    }
}

fn read_document(
    reader: Box<dyn Read + '_>,
    format: DocumentFormat,
    sink: &mut Sink<'_>,
) -> ReadResult {
    let mut buffer = InputBuffer::new(reader)?;
    let prefix = &buffer.as_bytes()[..buffer.as_bytes().len().min(BINARY_PROBE_LENGTH)];
    if sink.options.rejects_binary && memchr::memchr(0, prefix).is_some() {
        return Err(ReadError::from(ReadErrorKind::Binary).into());
    }
    match format {
        DocumentFormat::Text => text::read_text(buffer, sink),
        DocumentFormat::Markdown => markup::read_markup(&mut buffer, sink, markdown::find_regions),
        DocumentFormat::Html => markup::read_markup(&mut buffer, sink, html::find_regions),
        DocumentFormat::Csv => csv::read_csv(&mut buffer, sink, b','),
        DocumentFormat::Tsv => csv::read_csv(&mut buffer, sink, b'\t'),
        DocumentFormat::Json => json::read_json(&mut buffer, sink),
        DocumentFormat::JsonLines => json::read_json_lines(&mut buffer, sink),
        DocumentFormat::NTriples => ntriples::read_statements(&mut buffer, sink, false),
        DocumentFormat::NQuads => ntriples::read_statements(&mut buffer, sink, true),
    }
}
