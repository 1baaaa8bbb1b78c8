//! One reader for each document format.

mod candidates;
mod csv;
mod csv_layout;
mod html;
mod html_attributes;
mod json;
mod json_extensions;
mod markdown;
mod markdown_prose;
mod markup;
mod ntriples;
mod selection;
mod template_tags;
pub(crate) mod text;
mod unparsed;
mod xml;
mod xml_vocabulary;
mod yaml;
mod yaml_scalar;
mod yaml_view;

use std::io::Read;
use std::ops::ControlFlow;

pub(crate) use self::markup::replace_lone_crs;

use self::html::Dialect;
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
/// line or row, and ends after any other error. Markup and YAML are read into memory, and the
/// other formats are streamed.
pub fn read_links(
    reader: impl Read,
    format: DocumentFormat,
    options: &ReadOptions,
    mut visit_item: impl FnMut(Result<Link<'_>, ReadError>) -> ControlFlow<()>,
) {
    read_items(Box::new(reader), format, Sink::new(options, &mut visit_item));
}

/// Like [`read_links`], but also yields each [near-link](crate::LinkKind::NearLink) of Markdown.
pub fn read_links_and_near_links(
    reader: impl Read,
    format: DocumentFormat,
    options: &ReadOptions,
    mut visit_item: impl FnMut(Result<Link<'_>, ReadError>) -> ControlFlow<()>,
) {
    let sink = Sink { includes_near_links: true, ..Sink::new(options, &mut visit_item) };
    read_items(Box::new(reader), format, sink);
}

/// Like [`read_links_and_near_links`], but also records what [`Link::compute_outline`] needs.
pub fn read_links_with_outline(
    reader: impl Read,
    format: DocumentFormat,
    options: &ReadOptions,
    mut visit_item: impl FnMut(Result<Link<'_>, ReadError>) -> ControlFlow<()>,
) {
    let mut sink = Sink::new(options, &mut visit_item);
    sink.includes_near_links = true;
    sink.records_structure = format == DocumentFormat::Markdown;
    read_items(Box::new(reader), format, sink);
}

fn read_items(reader: Box<dyn Read + '_>, format: DocumentFormat, mut sink: Sink<'_>) {
    if let Err(Abort::Error(error)) = read_document(reader, format, &mut sink) {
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
    if sink.options.rejects_binary && is_binary(prefix, format) {
        return Err(ReadError::from(ReadErrorKind::Binary).into());
    }
    match format {
        DocumentFormat::Text => text::read_text(buffer, sink),
        DocumentFormat::Markdown => {
            markup::read_markup(&mut buffer, sink, markdown::find_markdown_regions)
        }
        DocumentFormat::Mdx => markup::read_markup(&mut buffer, sink, markdown::find_mdx_regions),
        DocumentFormat::Html | DocumentFormat::Xhtml => {
            markup::read_markup(&mut buffer, sink, |regions| {
                let is_xml =
                    format == DocumentFormat::Xhtml || regions.document.starts_with("<?xml");
                html::find_regions(if is_xml { Dialect::Xhtml } else { Dialect::Html }, regions);
                Ok(())
            })
        }
        DocumentFormat::Csv => csv::read_csv(&mut buffer, sink, false),
        DocumentFormat::Tsv => csv::read_csv(&mut buffer, sink, true),
        DocumentFormat::Json => json::read_json(&mut buffer, sink),
        DocumentFormat::JsonLines => json::read_json_lines(&mut buffer, sink),
        DocumentFormat::Yaml => yaml::read_yaml(&mut buffer, sink),
        DocumentFormat::Xml => xml::read_xml(&mut buffer, sink),
        DocumentFormat::OtherMarkup => unparsed::read_other_markup(&mut buffer, sink),
        DocumentFormat::NTriples => ntriples::read_statements(&mut buffer, sink, false),
        DocumentFormat::NQuads => ntriples::read_statements(&mut buffer, sink, true),
    }
}

/// Whether `prefix`, the start of a file, has a NUL byte that `format` does not allow there.
fn is_binary(prefix: &[u8], format: DocumentFormat) -> bool {
    memchr::memchr(0, prefix).is_some_and(|index| {
        let line = prefix[..index].rsplit(|byte| b"\r\n".contains(byte)).next();
        let is_in_literal = line.is_some_and(|line| line.contains(&b'"'));
        !(matches!(format, DocumentFormat::NTriples | DocumentFormat::NQuads) && is_in_literal)
    })
}
