//! The text that the YAML parser reads, and the mapping of its positions to the document.
//!
//! YAML 1.2 requires each line of a flow collection to be indented more than the enclosing block.
//! PyYAML does not, so many files have a closing `]` below its key. The view indents such lines.

use std::borrow::Cow;

use saphyr_parser::Marker;

use super::candidates::SyntaxError;

/// The number of spaces that are added to a line.
const PADDING_LENGTH: usize = 128;
/// Each added indentation needs another parse. This is the maximum total length that they read.
const MAX_REPARSED_LENGTH: usize = 16 << 20;
/// The parser's messages for a line of a flow collection that is not indented enough.
const INDENTATION_ERRORS: [&str; 2] =
    ["invalid indentation", "invalid indentation in flow construct"];

pub(super) struct View<'d> {
    pub text: Cow<'d, str>,
    /// The ascending offsets in `text` at which padding starts.
    padding_offsets: Vec<usize>,
}

impl<'d> View<'d> {
    pub fn new(document: &'d str) -> Self {
        Self { text: document.into(), padding_offsets: Vec::new() }
    }

    /// Returns the view in which the line of `error` is indented, if that can remove `error`.
    pub fn indent_line(&self, error: &SyntaxError) -> Option<Self> {
        let padding_count = self.padding_offsets.len();
        let offset = error.offset + padding_count * PADDING_LENGTH;
        let (prefix, suffix) = self.text.split_at_checked(offset)?;
        let is_recoverable = INDENTATION_ERRORS.contains(&&*error.reason)
            && prefix.trim_end_matches(' ').ends_with(['\n', '\r'])
            && self.padding_offsets.last().is_none_or(|last| last + PADDING_LENGTH < offset)
            && padding_count * self.text.len() < MAX_REPARSED_LENGTH;
        is_recoverable.then(|| Self {
            text: [prefix, &" ".repeat(PADDING_LENGTH), suffix].concat().into(),
            padding_offsets: [&self.padding_offsets[..], &[offset]].concat(),
        })
    }

    pub fn create_cursor(&self) -> Cursor<'_> {
        Cursor { view: self, index: 0, offset: 0 }
    }

    /// Returns the offset in the document for `offset` in the view.
    fn remove_padding(&self, offset: usize) -> usize {
        let count = self.padding_offsets.partition_point(|&start| start < offset);
        let Some(last_index) = count.checked_sub(1) else { return offset };
        let last_length = PADDING_LENGTH.min(offset - self.padding_offsets[last_index]);
        offset - last_index * PADDING_LENGTH - last_length
    }
}

/// Converts the parser's character indices, each of which is near the previous one, to offsets.
pub(super) struct Cursor<'v> {
    view: &'v View<'v>,
    index: usize,
    offset: usize,
}

impl Cursor<'_> {
    /// Returns the offset of `marker` in the document.
    pub fn seek_marker(&mut self, marker: Marker) -> usize {
        let (prefix, suffix) = self.view.text.split_at(self.offset);
        let distance = marker.index().abs_diff(self.index);
        self.offset = match marker.index() >= self.index {
            true => self.offset + suffix.chars().take(distance).map(char::len_utf8).sum::<usize>(),
            false => prefix.char_indices().nth_back(distance - 1).map_or(0, |(offset, _)| offset),
        };
        self.index = marker.index();
        self.view.remove_padding(self.offset)
    }
}
