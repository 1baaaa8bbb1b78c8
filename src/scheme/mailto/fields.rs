//! The requirements on header fields that RFC 6068 states outside its ABNF.

use core::iter;

use urigram_engine::combinators::{chars, lit, opt};
use urigram_engine::{Syntax, syntax, vectorized};

use super::errors::{BAD_FIELD_NAME, BARE_LINE_BREAK, REPEATED_FIELD};
use crate::diagnostics::descriptor::ErrorDescriptor;
use crate::encoding::{Encoded, PERCENT, iter_decoded_bytes};
use crate::rules::rfc6068::syntax::hfield;

syntax!(NextField = (opt(lit("&")), hfield));

/// The fields that RFC 5322 section 3.6 allows once. `to` is not here, since RFC 6068 merges those.
const SINGLE_FIELDS: [&str; 10] = [
    "subject",
    "cc",
    "bcc",
    "reply-to",
    "in-reply-to",
    "references",
    "from",
    "sender",
    "date",
    "message-id",
];

/// The names and values in a query that matched `hfields`.
#[inline]
pub(super) fn iter_fields(query: &str) -> impl Iterator<Item = (Encoded<'_>, Encoded<'_>)> {
    NextField::capture_repeated(query).map(Encoded::from_pair)
}

/// Returns the first error in `query`, with the slice that has it.
pub(super) fn find_invalid_field(query: &str) -> Option<(&'static ErrorDescriptor, &str)> {
    let mut seen_mask = 0;
    iter_fields(query).find_map(|(name, value)| {
        // RFC 5322's `ftext`.
        let is_name_byte = |byte: u8| byte.is_ascii_graphic() && byte != b':';
        if name.equals_ignoring_case("body") {
            find_invalid_body(value.0)
        } else if let Some(index) =
            SINGLE_FIELDS.iter().position(|single| name.equals_ignoring_case(single))
        {
            let is_repeated = seen_mask >> index & 1 == 1;
            seen_mask |= 1 << index;
            is_repeated.then_some((&REPEATED_FIELD, name.0))
        } else {
            let is_valid =
                !name.0.is_empty() && iter_decoded_bytes(name.0.as_bytes()).all(is_name_byte);
            (!is_valid).then_some((&BAD_FIELD_NAME, name.0))
        }
    })
}

/// Returns the first error in the value of a `body` field, with the slice that has it.
#[inline]
fn find_invalid_body(body: &str) -> Option<(&'static ErrorDescriptor, &str)> {
    let offset = iter_bare_line_breaks(body).next()?;
    Some((&BARE_LINE_BREAK, &body[offset..offset + 3]))
}

/// The offsets of each `%0D` and `%0A` in `text` that is not part of a `%0D%0A`.
pub(crate) fn iter_bare_line_breaks(text: &str) -> impl Iterator<Item = usize> {
    let mut offset = 0;
    iter::from_fn(move || {
        loop {
            offset += find_control_escape(text.as_bytes().get(offset..)?)?;
            let (start, rest) = (offset, &text.as_bytes()[offset..]);
            let is_crlf =
                rest.first_chunk::<6>().is_some_and(|pair| pair.eq_ignore_ascii_case(b"%0D%0A"));
            offset += if is_crlf { 6 } else { 3 };
            if !is_crlf && matches!(rest, [_, _, b'A' | b'a' | b'D' | b'd', ..]) {
                return Some(start);
            }
        }
    })
}

vectorized! {
    /// The offset of the first `%0`.
    fn find_control_escape<'a>(text) -> Option<usize> = |scanner: S| {
        let mut offset = 0;
        while offset < text.len() {
            let [percents, zeros] = scanner.compute_member_masks([PERCENT, const { &chars("0") }], text, offset);
            match percents & zeros >> 1 {
                0 => offset += S::WIDTH - 1,
                mask => return Some(offset + mask.trailing_zeros() as usize),
            }
        }
        None
    }
}
