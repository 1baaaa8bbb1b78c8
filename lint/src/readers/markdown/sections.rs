//! The CommonMark parser, applied to a large document in sections.
//!
//! The parser's tree is about twenty times as large as a list of links. A section starts where a
//! top-level block or list item does, so the sections have the content of the whole.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{BrokenLink, CowStr, Event, Options, Parser, Tag};

use crate::error::{ReadError, ReadErrorKind};

const EXTENSIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES).union(Options::ENABLE_MATH);

/// Finding the sections doubles the time, so a document up to this length is one section.
const MAX_UNDIVIDED_LENGTH: usize = 2 << 20;
const SECTION_LENGTH: usize = 128 << 10;
/// The parser allocates up to three nodes for each line break and each character of markup.
const MAX_MARKUP_COUNT: usize = 2_000_000;

#[derive(Clone, Copy)]
pub(super) enum Item<'i> {
    Event(&'i Event<'i>),
    /// The reference definitions of a section precede its events, in any order.
    Definition {
        label: &'i str,
    },
}

/// Calls `visit_item` with each item of `view` and its range.
pub(super) fn parse_sections(
    view: &str,
    mut visit_item: impl FnMut(Item<'_>, Range<usize>),
) -> Result<(), ReadError> {
    let (mut ends, mut labels) = (vec![view.len()], HashSet::new());
    if view.len() > MAX_UNDIVIDED_LENGTH {
        ends = find_section_ends(view, &mut labels)?;
    }
    let mut start = 0;
    for end in ends {
        let resolve_label = |link: BrokenLink<'_>| {
            let is_defined = !labels.is_empty() && labels.contains(&link.reference.to_lowercase());
            is_defined.then_some((CowStr::Borrowed(""), CowStr::Borrowed("")))
        };
        let section = &view[start..end];
        let parser =
            Parser::new_with_broken_link_callback(section, EXTENSIONS, Some(resolve_label));
        for (label, definition) in parser.reference_definitions().iter() {
            visit_item(
                Item::Definition { label },
                start + definition.span.start..start + definition.span.end,
            );
        }
        for (event, range) in parser.into_offset_iter() {
            visit_item(Item::Event(&event), start + range.start..start + range.end);
        }
        start = end;
    }
    Ok(())
}

/// Returns the end of each section, and adds the label of each definition to `labels`.
fn find_section_ends(view: &str, labels: &mut HashSet<String>) -> Result<Vec<usize>, ReadError> {
    let (mut ends, mut remainder, mut length) = (Vec::new(), view, SECTION_LENGTH);
    while !remainder.is_empty() {
        let window = take_lines(remainder, length)?;
        let parser = Parser::new_ext(window, EXTENSIONS);
        let definitions = parser.reference_definitions().iter();
        let definitions: Vec<_> =
            definitions.map(|(label, value)| (label.to_lowercase(), value.span.start)).collect();
        // The last block of the window may continue after it.
        let end = match window.len() == remainder.len() {
            true => window.len(),
            false => find_last_block(window, parser, &definitions),
        };
        labels.extend(
            definitions.into_iter().filter(|(_, start)| *start < end).map(|(label, _)| label),
        );
        remainder = &remainder[end..];
        length = if end == 0 { window.len() * 2 } else { SECTION_LENGTH };
        ends.extend((end > 0).then_some(view.len() - remainder.len()));
    }
    Ok(ends)
}

/// Returns the shortest prefix of `text` that has whole lines and more than `length` bytes.
fn take_lines(text: &str, length: usize) -> Result<&str, ReadError> {
    let suffix = text.as_bytes().get(length..).unwrap_or_default();
    let lines = memchr::memchr(b'\n', suffix).map_or(text, |index| &text[..=length + index]);
    let is_markup = |pair: &&[u8; 2]| match pair {
        [b'-' | b'+' | b'.' | b')', next] => matches!(next, b' ' | b'\t'),
        [byte, _] => b"\n\0[]<>*_`&\\|$!".contains(byte),
    };
    let mut markup = lines.as_bytes().array_windows().filter(is_markup);
    match lines.len() > MAX_MARKUP_COUNT && markup.nth(MAX_MARKUP_COUNT).is_some() {
        true => Err(ReadErrorKind::TooMuchMarkup.into()),
        false => Ok(lines),
    }
}

/// Returns the offset of the last unindented top-level block, list item or definition, or 0.
fn find_last_block(window: &str, parser: Parser<'_>, definitions: &[(String, usize)]) -> usize {
    let starts_line = |offset: &usize| window[..*offset].ends_with('\n');
    let (mut depth, mut last_start) = (0, 0);
    for (event, range) in parser.into_offset_iter() {
        let is_block = match event {
            Event::Start(tag) => {
                depth += 1;
                depth == 1
                    || depth == 2
                        && tag == Tag::Item
                        && !window[range.start..].starts_with(['>', ' ', '\t'])
            }
            Event::End(_) => {
                depth -= 1;
                false
            }
            _ => depth == 0,
        };
        if is_block && starts_line(&range.start) {
            last_start = range.start;
        }
    }
    definitions.iter().map(|(_, start)| *start).filter(starts_line).fold(last_start, usize::max)
}
