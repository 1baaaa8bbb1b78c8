//! Turning the fix of an error into edits.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use urigram_engine::CharSet;

use super::ambiguity::{has_several_links, is_ambiguous_input, list_host_ranges};
use crate::diagnostics::descriptor::Fix;
use crate::diagnostics::error::Error;
use crate::diagnostics::kind::ErrorKind;
use crate::encoding::Encoder;
use crate::scheme::file::FileUri;
use crate::scheme::mailto::iter_bare_line_breaks;
use crate::text::mask::find_secret_ranges;
use crate::text::split::find_delimiter;

/// The longest input that gets edits, since they can take far more memory than the text.
const MAX_REPAIR_INPUT_LENGTH: usize = 1 << 20;

/// One change to an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes to remove. It is empty for an insertion.
    pub span: Range<usize>,
    /// The text to insert in their place.
    pub replacement: String,
}

impl Edit {
    fn new(span: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { span, replacement: replacement.into() }
    }
}

impl Error {
    /// The edits, in order, that fix this error in the `input` that it came from.
    ///
    /// There are none where a change would be a guess or would touch a secret, or for an input above
    /// 1 MiB. Other errors may remain: [`repair`](crate::repair) fixes them all.
    #[inline]
    pub fn edits(&self, input: &str) -> Vec<Edit> {
        let span = self.span();
        let Some(fix) = self.descriptor.fix else { return Vec::new() };
        if input.get(span.clone()).is_none()
            || input.len() > MAX_REPAIR_INPUT_LENGTH
            || has_several_links(input)
        {
            return Vec::new();
        }
        let edits = create_edits(fix, input, span);
        // Removing what surrounds a URI changes none of it.
        let changes_uri =
            !matches!(fix, Fix::Unwrap | Fix::WindowsPath) && self.kind() != ErrorKind::OuterSpace;
        let is_guess = changes_uri
            && (is_ambiguous_input(input) || overlaps_any(&edits, &find_secret_ranges(input)))
            || matches!(fix, Fix::Encode(_)) && overlaps_any(&edits, &list_host_ranges(input));
        if is_guess { Vec::new() } else { edits }
    }
}

/// Whether an edit changes a byte in one of the sorted and disjoint `ranges`.
#[inline]
fn overlaps_any(edits: &[Edit], ranges: &[Range<usize>]) -> bool {
    edits.iter().any(|edit| {
        let index = ranges.partition_point(|range| range.end <= edit.span.start);
        ranges.get(index).is_some_and(|range| range.start < edit.span.end)
    })
}

#[inline]
fn create_edits(fix: Fix, input: &str, span: Range<usize>) -> Vec<Edit> {
    let Range { start, end } = span;
    match fix {
        Fix::Replace(text) => vec![Edit::new(span, text)],
        Fix::Surround(before, after) => {
            let edits = [Edit::new(start..start, before), Edit::new(end..end, after)];
            edits.into_iter().filter(|edit| !edit.replacement.is_empty()).collect()
        }
        Fix::Unwrap => match input[end..].chars().next_back() {
            Some(last) => {
                vec![Edit::new(span, ""), Edit::new(input.len() - last.len_utf8()..input.len(), "")]
            }
            None => Vec::new(),
        },
        Fix::WindowsPath => {
            let uri = FileUri::from_windows_path(input.trim_end());
            uri.into_iter().map(|uri| Edit::new(start..end, uri.to_string())).collect()
        }
        Fix::LineBreaks => {
            let field_end = find_delimiter(input.as_bytes(), start..input.len(), b"&#");
            let offsets =
                iter_bare_line_breaks(&input[start..field_end]).map(|offset| start + offset);
            offsets.map(|offset| Edit::new(offset..offset + "%0A".len(), "%0D%0A")).collect()
        }
        Fix::Encode(needs_encoding) => encode_from(input, start, needs_encoding),
    }
}

#[inline]
fn encode_from(input: &str, start: usize, needs_encoding: fn(&str) -> bool) -> Vec<Edit> {
    // Trailing white space is not data, and a fragment has rules of its own.
    let end = input.find('#').filter(|&hash| hash > start).unwrap_or(input.trim_end().len());
    let mut spans = input[start..end.max(start)]
        .char_indices()
        .map(|(offset, character)| start + offset..start + offset + character.len_utf8())
        .filter(|span| needs_encoding(&input[span.start..]))
        .peekable();
    let mut edits = Vec::new();
    while let Some(mut span) = spans.next() {
        while let Some(next) = spans.next_if(|next| next.start == span.end) {
            span.end = next.end;
        }
        edits.push(Edit::new(
            span.clone(),
            const { &Encoder::keeping(CharSet::EMPTY) }.encode(&input[span]),
        ));
    }
    edits
}
