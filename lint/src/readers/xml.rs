//! XML. The DTD is skipped, so no entity that it declares is expanded or loaded.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;

use quick_xml::Reader;
use quick_xml::escape::{EscapeError, unescape};
use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};

use super::candidates::{
    Candidate, Content, ParseResult, SyntaxError, emit_candidates, locate_slice,
};
use super::xml_vocabulary::{ValueKind, classify_value};
use crate::buffer::InputBuffer;
use crate::decode::{SUBSTITUTE, decode_lossy};
use crate::escaping::Escaping;
use crate::link::LinkKind;
use crate::placeholder::iter_placeholders;
use crate::sink::{ReadResult, Sink};

pub(super) fn read_xml(buffer: &mut InputBuffer<'_>, sink: &mut Sink<'_>) -> ReadResult {
    let document = &*decode_lossy(buffer.read_document()?);
    let walker = Walker {
        document,
        includes_code: sink.options.includes_code,
        has_legacy_encoding: false,
        open_elements: Vec::new(),
        namespace_names: HashSet::new(),
        candidates: Vec::new(),
    };
    emit_candidates(document, "XML", walker.collect_candidates(), true, sink)
}

struct Walker<'d> {
    document: &'d str,
    includes_code: bool,
    /// Whether the declared encoding is one that is not decoded, such as ISO-8859-1.
    has_legacy_encoding: bool,
    /// The qualified names of the elements around the current offset, with the root first.
    open_elements: Vec<&'d str>,
    namespace_names: HashSet<&'d str>,
    candidates: Vec<Candidate<'d>>,
}

impl<'d> Walker<'d> {
    fn collect_candidates(mut self) -> ParseResult<'d> {
        let document = self.document;
        let mut reader = Reader::from_str(document);
        // The parser skips a byte order mark without counting it.
        if document.starts_with('\u{FEFF}') {
            return Err(create_error(0, "the byte order mark is repeated"));
        }
        // The start of the character data since the latest tag, and whether that is a start tag.
        let (mut text_start, mut follows_start_tag) = (0, false);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                create_error((reader.error_position() as usize).min(document.len()), error)
            })?;
            if matches!(event, Event::Text(_) | Event::GeneralRef(_) | Event::CData(_)) {
                continue;
            }
            let end = reader.buffer_position() as usize;
            let is_whole_content = follows_start_tag && matches!(event, Event::End(_));
            self.add_text(&document[text_start..start], is_whole_content)?;
            (text_start, follows_start_tag) = (end, matches!(event, Event::Start(_)));
            match event {
                Event::Start(tag) => self.open_element(&tag, start)?,
                Event::Empty(tag) => {
                    self.open_element(&tag, start)?;
                    self.open_elements.pop();
                }
                Event::End(_) => drop(self.open_elements.pop()),
                Event::Comment(text) => {
                    let source = &document[start + "<!--".len()..][..text.len()];
                    self.add_candidate(source, Escaping::None, Content::from_comment(source));
                }
                Event::Decl(declaration) => {
                    let encoding = declaration.encoding().and_then(Result::ok);
                    self.has_legacy_encoding =
                        encoding.is_some_and(|name| !name.to_ascii_lowercase().starts_with("utf"));
                }
                Event::Eof if let Some(name) = self.open_elements.last() => {
                    let offset = locate_slice(document, name).start - "<".len();
                    return Err(create_error(offset, "the element is not closed"));
                }
                Event::Eof => return Ok(self.candidates),
                _ => self.add_candidate(&document[start..end], Escaping::None, Content::Code),
            }
        }
    }

    /// Adds the attributes of `tag`, whose `<` is at `offset`.
    fn open_element(&mut self, tag: &BytesStart<'_>, offset: usize) -> Result<(), SyntaxError> {
        // Unlike `tag`, this slice lends its parts for as long as the document lives.
        let source = &self.document[offset + "<".len()..][..tag.len()];
        let name_length = tag.len() - tag.attributes_raw().len();
        self.open_elements.push(&source[..name_length]);
        for attribute in Attributes::new(source, name_length) {
            let attribute = attribute.map_err(|error| create_error(offset, error))?;
            let name = attribute.key.into_inner();
            let value = self.document[locate_slice(self.document, &attribute.value)].trim_ascii();
            if name.split(':').next() == Some("xmlns") {
                self.namespace_names.insert(value);
            }
            self.add_value(value, false, classify_value(&self.open_elements, Some(name), value))?;
        }
        Ok(())
    }

    /// Adds the character data between two tags. A part of mixed content is not a value.
    fn add_text(&mut self, source: &'d str, is_whole_content: bool) -> Result<(), SyntaxError> {
        let source = source.trim_ascii();
        let section = source.strip_circumfix("<![CDATA[", "]]>").map(str::trim_ascii);
        let text = section.unwrap_or(source);
        if !is_whole_content || text.contains("]]>") {
            self.add_candidate(source, Escaping::Html, Content::Code);
            return Ok(());
        }
        self.add_value(text, section.is_some(), classify_value(&self.open_elements, None, text))
    }

    fn add_value(
        &mut self,
        source: &'d str,
        is_cdata: bool,
        kind: ValueKind,
    ) -> Result<(), SyntaxError> {
        let value = match if is_cdata { Ok(Cow::Borrowed(source)) } else { unescape(source) } {
            Ok(value) if self.has_legacy_encoding && value.contains(SUBSTITUTE) => return Ok(()),
            Ok(value) => value,
            // Only the DTD says what the value is.
            Err(EscapeError::UnrecognizedEntity(..)) => return Ok(()),
            Err(_) => {
                let reason = "an `&` in the value starts no valid reference; write it as `&amp;`";
                return Err(create_error(locate_slice(self.document, source).start, reason));
            }
        };
        let content = match kind {
            _ if value.is_empty() => return Ok(()),
            ValueKind::Absolute if iter_placeholders(&value).next().is_none() => {
                Content::Link(value, LinkKind::Absolute)
            }
            ValueKind::Absolute | ValueKind::Reference => Content::Link(value, LinkKind::Reference),
            _ if !value.contains(':') => return Ok(()),
            _ if self.includes_code => Content::Value(value),
            ValueKind::Guessed if !self.namespace_names.contains(source) => Content::Value(value),
            ValueKind::Guessed | ValueKind::Code => return Ok(()),
        };
        // Each reference that `unescape` accepts is also one character in HTML.
        self.add_candidate(source, if is_cdata { Escaping::None } else { Escaping::Html }, content);
        Ok(())
    }

    fn add_candidate(&mut self, source: &str, escaping: Escaping, content: Content<'d>) {
        if !matches!(content, Content::Code) || self.includes_code && source.contains(':') {
            let range = locate_slice(self.document, source);
            self.candidates.push(Candidate { range, escaping, content });
        }
    }
}

fn create_error(offset: usize, reason: impl Display) -> SyntaxError {
    SyntaxError { offset, reason: reason.to_string() }
}
