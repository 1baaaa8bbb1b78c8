//! The second half of the Markdown and HTML readers: from regions of a document to links.

use std::ops::Range;

use crate::buffer::InputBuffer;
use crate::decode::decode_lossy;
use crate::error::ReadError;
use crate::escaping::Escaping;
use crate::link::LinkKind;
use crate::position::Position;
use crate::problem::ProblemKind;
use crate::sink::{Excerpt, IGNORE_MARKER, ReadResult, Sink};
use crate::structure::Structure;

use super::markdown_prose::search_markdown_prose;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A link destination.
    Reference,
    /// An attribute value that may be a link.
    Value,
    /// Text in which a Markdown renderer turns bare links into links.
    MarkdownProse,
    /// Other text that may contain links.
    Code,
    /// The visible text of a link.
    Label,
    /// A comment that ignores the next link.
    IgnoreComment,
    NearLink(ProblemKind),
}

/// The parts of a document that can contain links.
pub(super) struct Regions<'d> {
    pub document: &'d str,
    pub includes_code: bool,
    /// What the Markdown parser finds besides links, if the caller needs it.
    pub structure: Option<Structure>,
    entries: Vec<(Range<usize>, Role, Escaping)>,
    code_ranges: Vec<Range<usize>>,
    excluded_ranges: Vec<Range<usize>>,
}

impl Regions<'_> {
    #[inline]
    pub fn add_region(&mut self, range: Range<usize>, role: Role, escaping: Escaping) {
        let is_code = matches!(role, Role::Code | Role::Label);
        if !is_code || self.includes_code && self.document[range.clone()].contains(':') {
            self.entries.push((range, role, escaping));
        }
    }

    /// Adds text that is not markup, in which no template tag starts.
    pub fn add_code(&mut self, range: Range<usize>, escaping: Escaping) {
        self.code_ranges.push(range.clone());
        self.add_region(range, Role::Code, escaping);
    }

    pub fn add_label(&mut self, range: Range<usize>, escaping: Escaping) {
        self.add_region(range, Role::Label, escaping);
    }

    /// Adds a comment of HTML or an expression of MDX, with its delimiters.
    pub fn add_comment(&mut self, range: Range<usize>) {
        let is_delimiter = |next: char| next.is_whitespace() || "<!-{/*".contains(next);
        match self.document[range.clone()]
            .trim_start_matches(is_delimiter)
            .starts_with(IGNORE_MARKER)
        {
            true => self.add_region(range, Role::IgnoreComment, Escaping::None),
            false => self.add_code(range, Escaping::None),
        }
    }

    /// Marks `range` as code in another language: what looks like a link inside it is not one.
    pub fn exclude_range(&mut self, range: Range<usize>) {
        // A link may start with a template tag.
        self.excluded_ranges.push(range.start + 1..range.end);
    }

    /// Returns the offset after which there is no region.
    pub fn find_last_end(&self) -> usize {
        self.entries.iter().map(|(range, ..)| range.end).max().unwrap_or(0)
    }

    pub fn take_code_ranges(&mut self) -> RangeCursor {
        RangeCursor::new(std::mem::take(&mut self.code_ranges))
    }
}

/// A set of ranges, for queries at ascending offsets.
pub(super) struct RangeCursor {
    /// The ranges that no query has passed, with the first one last.
    ranges: Vec<Range<usize>>,
}

impl RangeCursor {
    fn new(mut ranges: Vec<Range<usize>>) -> Self {
        ranges.sort_by_key(|range| std::cmp::Reverse(range.start));
        Self { ranges }
    }

    pub fn contains_offset(&mut self, offset: usize) -> bool {
        while self.ranges.pop_if(|range| range.end <= offset).is_some() {}
        self.ranges.last().is_some_and(|range| range.start <= offset)
    }
}

pub(super) fn read_markup(
    buffer: &mut InputBuffer<'_>,
    sink: &mut Sink<'_>,
    find_regions: impl FnOnce(&mut Regions<'_>) -> Result<(), ReadError>,
) -> ReadResult {
    let bytes = buffer.read_document()?;
    replace_lone_crs(bytes);
    let document = &*decode_lossy(bytes);
    let includes_code = sink.options.includes_code;
    let (entries, code_ranges, excluded_ranges) = Default::default();
    let structure = sink.records_structure.then(|| Structure::new(document));
    let mut regions =
        Regions { document, includes_code, structure, entries, code_ranges, excluded_ranges };
    find_regions(&mut regions)?;
    sink.structure = regions.structure;
    regions.entries.sort_by_key(|(range, ..)| range.start);

    let mut excluded_ranges = RangeCursor::new(regions.excluded_ranges);
    let mut remainder = Excerpt::from_document(document);
    for (range, role, escaping) in regions.entries {
        let is_excluded = excluded_ranges.contains_offset(range.start);
        let excerpt = Excerpt { escaping, ..remainder.seek_range(Position::START, range) };
        let decode_excerpt = || escaping.decode_markup(excerpt.source);
        sink.is_in_label = role == Role::Label;
        match role {
            Role::Reference | Role::Value if is_excluded && !includes_code => {}
            Role::Reference if !is_excluded => {
                sink.emit_link(&decode_excerpt(), LinkKind::Reference, excerpt)?;
            }
            Role::Reference | Role::Value => sink.search_value(&decode_excerpt(), excerpt)?,
            Role::MarkdownProse => search_markdown_prose(excerpt, sink, |offset| {
                includes_code || !excluded_ranges.contains_offset(offset)
            })?,
            Role::Code | Role::Label => sink.search_prose(excerpt)?,
            Role::IgnoreComment => sink.ignores_next_link = true,
            Role::NearLink(_) if is_excluded || !sink.includes_near_links => {}
            Role::NearLink(kind) => {
                // An ignore comment also applies to a bare link inside the near-link.
                let ignores_next_link = sink.ignores_next_link && excerpt.source.contains("://");
                sink.emit_link(excerpt.source, LinkKind::NearLink(kind), excerpt)?;
                sink.ignores_next_link = ignores_next_link;
            }
        }
    }
    Ok(())
}

/// The Markdown parser does not end a code fence at a lone CR. An LF keeps every offset.
pub(crate) fn replace_lone_crs(bytes: &mut [u8]) {
    let mut start = 0;
    while let Some(index) = memchr::memchr(b'\r', &bytes[start..]) {
        start += index + 1;
        if bytes.get(start) != Some(&b'\n') {
            bytes[start - 1] = b'\n';
        }
    }
}
