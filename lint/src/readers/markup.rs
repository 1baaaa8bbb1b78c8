//! The second half of the Markdown and HTML readers: from regions of a document to links.

use std::ops::Range;

use crate::buffer::InputBuffer;
use crate::decode::decode_lossy;
use crate::escaping::Escaping;
use crate::link::LinkKind;
use crate::position::Position;
use crate::sink::{Excerpt, ReadResult, Sink};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A link destination.
    Reference,
    /// An attribute value that may be a link.
    Value,
    /// Text that may contain links.
    Prose,
    /// A comment that ignores the next link.
    IgnoreComment,
}

/// The parts of a document that can contain links.
pub(super) struct Regions<'d> {
    pub document: &'d str,
    pub includes_code: bool,
    entries: Vec<(Range<usize>, Role, Escaping)>,
}

impl Regions<'_> {
    pub fn add_region(&mut self, range: Range<usize>, role: Role, escaping: Escaping) {
        // Every link that is detected has a colon, and most text has none.
        if role != Role::Prose || self.document.as_bytes()[range.clone()].contains(&b':') {
            self.entries.push((range, role, escaping));
        }
    }

    /// Adds text that is not a link in its format, if the options ask for it.
    pub fn add_code(&mut self, range: Range<usize>, escaping: Escaping) {
        if self.includes_code {
            self.add_region(range, Role::Prose, escaping);
        }
    }
}

pub(super) fn read_markup(
    buffer: &mut InputBuffer<'_>,
    sink: &mut Sink<'_>,
    find_regions: fn(&mut Regions<'_>),
) -> ReadResult {
    let bytes = buffer.read_document()?;
    replace_lone_crs(bytes);
    let document = &*decode_lossy(bytes);
    let includes_code = sink.options.includes_code;
    let mut regions = Regions { document, includes_code, entries: Vec::new() };
    find_regions(&mut regions);
    regions.entries.sort_by_key(|(range, ..)| range.start);

    let (position, buffered_bytes) = (Position::START, document.as_bytes());
    let mut remainder =
        Excerpt { source: document, escaping: Escaping::None, position, buffered_bytes };
    for (range, role, escaping) in regions.entries {
        let excerpt = Excerpt { escaping, ..remainder.seek_range(Position::START, range) };
        let decode_excerpt = || escaping.decode_markup(excerpt.source);
        match role {
            Role::Reference => sink.emit_link(&decode_excerpt(), LinkKind::Reference, excerpt)?,
            Role::Value => sink.search_value(&decode_excerpt(), excerpt)?,
            Role::Prose => sink.search_prose(excerpt)?,
            Role::IgnoreComment => sink.ignores_next_link = true,
        }
    }
    Ok(())
}

/// The Markdown parser does not end a code fence at a lone CR. An LF keeps every offset.
fn replace_lone_crs(bytes: &mut [u8]) {
    let mut start = 0;
    while let Some(index) = memchr::memchr(b'\r', &bytes[start..]) {
        start += index + 1;
        if bytes.get(start) != Some(&b'\n') {
            bytes[start - 1] = b'\n';
        }
    }
}
