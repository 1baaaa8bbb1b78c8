//! Markdown and MDX: inline links, images, reference definitions, autolinks, bare links and
//! embedded HTML.
//!
//! The CommonMark parser reads a *view*: a copy of the document, with the same offsets, in which
//! the syntax of extensions is blanked or replaced. Links are read from the document itself.

mod destination;
mod extensions;
mod front_matter;
mod headings;
mod includes;
mod inline;
mod javascript;
mod jsx;
mod mdx;
mod near_link;
mod sections;

use std::ops::Range;

use self::sections::Item;
use super::markup::Regions;
use super::{html, template_tags};
use crate::error::ReadError;
use crate::escaping::Escaping;

pub(super) fn find_markdown_regions(regions: &mut Regions<'_>) -> Result<(), ReadError> {
    let front_matter_length = add_front_matter(regions);
    let view = create_markdown_view(regions.document, front_matter_length);
    let html_view = parse_view(as_text(&view), &[], regions)?;
    if !html_view.is_empty() {
        html::find_embedded_regions(as_text(&html_view), regions);
    }
    template_tags::exclude_template_tags(regions, true);
    Ok(())
}

pub(super) fn find_mdx_regions(regions: &mut Regions<'_>) -> Result<(), ReadError> {
    let mut view = create_view(regions.document, add_front_matter(regions));
    let blanked_ranges = mdx::blank_mdx_syntax(&mut view, regions)?;
    extensions::replace_inner_dollar_signs(&mut view);
    parse_view(as_text(&view), &blanked_ranges, regions)?;
    Ok(())
}

/// Adds the front matter as code, and returns its length.
fn add_front_matter(regions: &mut Regions<'_>) -> usize {
    let length = front_matter::measure_front_matter(regions.document);
    regions.add_code(0..length, Escaping::None);
    length
}

/// Returns a copy of `document` without its front matter.
fn create_view(document: &str, front_matter_length: usize) -> Vec<u8> {
    let mut view = document.as_bytes().to_vec();
    blank_range(&mut view, 0..front_matter_length);
    view
}

fn create_markdown_view(document: &str, front_matter_length: usize) -> Vec<u8> {
    let mut view = create_view(document, front_matter_length);
    let body = &document[front_matter_length..];
    extensions::replace_container_markers(body, &mut view[front_matter_length..]);
    extensions::replace_inner_dollar_signs(&mut view);
    view
}

fn as_text(view: &[u8]) -> &str {
    simdutf8::basic::from_utf8(view).expect("only whole characters are replaced")
}

/// Replaces `range` of `view` with spaces, but keeps its lines.
fn blank_range(view: &mut [u8], range: Range<usize>) {
    // An unconditional store lets the compiler vectorise the loop.
    view[range].iter_mut().for_each(|byte| *byte = if *byte == b'\n' { b'\n' } else { b' ' });
}

/// Adds the regions of `view`, and returns a view of its HTML alone, which is empty without any.
///
/// `blanked_ranges` is sorted. No bare link starts in one of them or continues over it.
fn parse_view(
    view: &str,
    blanked_ranges: &[Range<usize>],
    regions: &mut Regions<'_>,
) -> Result<Vec<u8>, ReadError> {
    let mut scanner = inline::Scanner::new(view, blanked_ranges);
    sections::parse_sections(view, |item, range| {
        if let Some(structure) = &mut regions.structure {
            structure.add_item(item, range.clone(), view);
        }
        match item {
            Item::Event(event) => scanner.process_event(event, range, regions),
            Item::Definition { .. } => destination::add_definition(regions, range),
        }
    })?;
    Ok(scanner.finish(regions))
}
