//! HTML, tokenised as the WHATWG HTML Standard specifies.

use std::convert::Infallible;
use std::ops::Range;

use html5gum::{Emitter, Error, State, Tokenizer, naive_next_state};

use super::html_attributes::{AttributeKind, add_attribute, classify_attribute};
use super::markup::{Regions, Role};
use crate::escaping::Escaping;
use crate::sink::IGNORE_MARKER;

pub(super) fn find_regions(regions: &mut Regions<'_>) {
    find_regions_in(regions, 0..regions.document.len());
}

/// Adds the regions of the HTML at `range` of the document.
pub(super) fn find_regions_in(regions: &mut Regions<'_>, range: Range<usize>) {
    let html = &regions.document[range.clone()];
    let emitter = RegionEmitter {
        regions,
        offset: range.start,
        end_offset: range.end,
        markup_start: range.start,
        text_start: range.start,
        text_escaping: Escaping::Html,
        is_start_tag: false,
        tag_name: Vec::new(),
        last_start_tag_name: Vec::new(),
        attribute_name: Vec::new(),
        attribute_values: Vec::new(),
    };
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
}

/// Records source ranges only. The library's emitters copy all text, which is several times slower.
struct RegionEmitter<'r, 'd> {
    regions: &'r mut Regions<'d>,
    /// The tokeniser's offset in the document.
    offset: usize,
    end_offset: usize,
    /// The offset of the `<` of the current tag or comment.
    markup_start: usize,
    /// The end of the previous tag or comment.
    text_start: usize,
    text_escaping: Escaping,
    is_start_tag: bool,
    tag_name: Vec<u8>,
    last_start_tag_name: Vec<u8>,
    attribute_name: Vec<u8>,
    /// The kind and start offset of each value of interest in the current tag.
    attribute_values: Vec<(AttributeKind, usize)>,
}

impl RegionEmitter<'_, '_> {
    /// Adds the text before the tag or comment that ends here, and returns the range of the latter.
    fn end_markup(&mut self) -> Range<usize> {
        let end = self.offset.min(self.end_offset);
        let start = self.markup_start.clamp(self.text_start, end);
        self.regions.add_code(self.text_start..start, self.text_escaping);
        (self.text_start, self.text_escaping) = (end, Escaping::Html);
        start..end
    }

    fn init_tag(&mut self, is_start_tag: bool) {
        self.is_start_tag = is_start_tag;
        self.tag_name.clear();
        self.attribute_values.clear();
    }
}

/// Returns the range of the attribute value at `start`, in a tag that ends at `tag_end`.
fn find_value_range(document: &[u8], start: usize, tag_end: usize) -> Range<usize> {
    let bytes = &document[start..tag_end];
    let length = match document[start - 1] {
        quote @ (b'"' | b'\'') => memchr::memchr(quote, bytes),
        _ => bytes.iter().position(|&byte| byte.is_ascii_whitespace() || byte == b'>'),
    };
    start..start + length.unwrap_or(bytes.len())
}

impl Emitter for RegionEmitter<'_, '_> {
    type Token = Infallible;

    fn move_position(&mut self, distance: isize) {
        self.offset = self.offset.wrapping_add_signed(distance);
    }

    fn start_open_tag(&mut self) {
        self.markup_start = self.offset - "<".len();
    }

    fn init_start_tag(&mut self) {
        self.init_tag(true);
    }

    fn init_end_tag(&mut self) {
        self.init_tag(false);
    }

    fn push_tag_name(&mut self, name: &[u8]) {
        self.tag_name.extend_from_slice(name);
    }

    fn init_attribute(&mut self) {
        self.attribute_name.clear();
    }

    fn push_attribute_name(&mut self, name: &[u8]) {
        self.attribute_name.extend_from_slice(name);
    }

    fn init_attribute_value(&mut self) {
        let kind = classify_attribute(&self.tag_name, &self.attribute_name);
        if kind != AttributeKind::Other || self.regions.includes_code {
            self.attribute_values.push((kind, self.offset));
        }
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        let tag_end = self.end_markup().end;
        if !self.is_start_tag {
            return None;
        }
        for &(kind, start) in &self.attribute_values {
            let range = find_value_range(self.regions.document.as_bytes(), start, tag_end);
            add_attribute(self.regions, kind, range);
        }
        // `noscript` contains markup for clients without scripts, and XHTML has `<script/>`.
        let is_self_closing = self.regions.document.as_bytes()[..tag_end].ends_with(b"/>");
        let state = naive_next_state(&self.tag_name)
            .filter(|_| self.tag_name != b"noscript" && !is_self_closing)?;
        if !matches!(state, State::RcData) {
            self.text_escaping = Escaping::None;
        }
        self.last_start_tag_name.clone_from(&self.tag_name);
        Some(state)
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        !self.is_start_tag && self.tag_name == self.last_start_tag_name
    }

    fn emit_current_comment(&mut self) {
        let range = self.end_markup();
        let content = self.regions.document[range.clone()].trim_start_matches(['<', '!', '-']);
        match content.trim_start().starts_with(IGNORE_MARKER) {
            true => self.regions.add_region(range, Role::IgnoreComment, Escaping::None),
            false => self.regions.add_code(range, Escaping::None),
        }
    }

    fn emit_eof(&mut self) {
        self.regions.add_code(self.text_start..self.end_offset, self.text_escaping);
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<Infallible> {
        None
    }

    // A doctype or processing instruction counts as part of the surrounding text.
    fn emit_current_doctype(&mut self) {}
    fn emit_current_processing_instruction(&mut self) {}
    fn emit_error(&mut self, _: Error) {}
    fn emit_string(&mut self, _: &[u8]) {}
    fn init_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_attribute_value(&mut self, _: &[u8]) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn set_self_closing(&mut self) {}
}
