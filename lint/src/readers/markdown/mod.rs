//! Markdown and MDX: inline links, images, reference definitions, autolinks, bare links and
//! embedded HTML.
//!
//! The CommonMark parser reads a *view*: a copy of the document, with the same offsets, in which
//! the syntax of extensions is blanked or replaced. Links are read from the document itself.

mod destination;
mod extensions;
mod front_matter;
pub(super) mod headings;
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
    let mut view = create_view(regions);
    extensions::replace_container_markers(&mut view);
    let html_view = parse_view(view, &[], regions)?;
    if let Some(html_view) = html_view {
        html::find_embedded_regions(&html_view, regions);
    }
    template_tags::exclude_template_tags(regions, true);
    Ok(())
}

pub(super) fn find_mdx_regions(regions: &mut Regions<'_>) -> Result<(), ReadError> {
    let mut view = create_view(regions);
    let blanked_ranges = mdx::blank_mdx_syntax(&mut view, regions)?;
    parse_view(view, &blanked_ranges, regions)?;
    Ok(())
}

/// Returns a copy of the document without its front matter.
fn create_view(regions: &mut Regions<'_>) -> Vec<u8> {
    let front_matter = 0..front_matter::measure_front_matter(regions.document);
    let mut view = regions.document.as_bytes().to_vec();
    blank_range(&mut view, front_matter.clone());
    regions.add_code(front_matter, Escaping::None);
    view
}

fn into_string(view: Vec<u8>) -> String {
    String::from_utf8(view).expect("only whole characters are replaced")
}

/// Replaces `range` of `view` with spaces, but keeps its lines.
fn blank_range(view: &mut [u8], range: Range<usize>) {
    view[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

/// Adds the regions of `view`, and returns a view of its HTML alone, if it has any.
///
/// `blanked_ranges` is sorted. No bare link starts in one of them or continues over it.
fn parse_view(
    mut view: Vec<u8>,
    blanked_ranges: &[Range<usize>],
    regions: &mut Regions<'_>,
) -> Result<Option<String>, ReadError> {
    extensions::replace_inner_dollar_signs(&mut view);
    let view = into_string(view);
    let mut scanner = inline::Scanner::new(&view, blanked_ranges);
    sections::parse_sections(&view, |item, range| match item {
        Item::Event(event) => scanner.process_event(event, range, regions),
        Item::Definition { .. } => destination::add_definition(regions, range),
    })?;
    Ok(scanner.finish(regions))
}
