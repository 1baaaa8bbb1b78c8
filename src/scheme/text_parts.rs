//! Reading, checking and normalising the parts that a scheme's rule has matched.

use alloc::borrow::Cow;
use alloc::string::String;
use core::iter;

use crate::encoding::{Encoded, find_invalid_utf8};
use crate::uri::normalize::{Escapes, push_normalized};

/// A name, and its value if it has an `=`.
pub(super) type Pair<'a> = (Encoded<'a>, Option<Encoded<'a>>);

/// The pairs of `list`, in which no name or value has a `separator`. Empty items are skipped.
#[inline]
pub(super) fn split_pairs(mut list: &str, separator: u8) -> impl Iterator<Item = Pair<'_>> + Clone {
    iter::from_fn(move || {
        while !list.is_empty() {
            let item;
            (item, list) = split_at_byte(list, separator).unwrap_or((list, ""));
            match split_at_byte(item, b'=') {
                Some((name, value)) => return Some((Encoded(name), Some(Encoded(value)))),
                None if !item.is_empty() => return Some((Encoded(item), None)),
                None => {}
            }
        }
        None
    })
}

/// `split_once` for an ASCII `delimiter`. On short text, it is faster than a search for a `char`.
#[inline]
pub(super) fn split_at_byte(text: &str, delimiter: u8) -> Option<(&str, &str)> {
    let index = text.bytes().position(|byte| byte == delimiter)?;
    Some((&text[..index], &text[index + 1..]))
}

/// Whether the escapes of `part` decode to UTF-8.
pub(super) fn decodes_to_utf8(part: &str) -> bool {
    find_invalid_utf8(part.as_bytes()).is_none()
}

/// `text` with each of `parts` in lower case. They are slices of it, in order.
#[inline]
pub(super) fn lower_parts<'a>(
    text: &'a str,
    parts: impl IntoIterator<Item = &'a str>,
) -> Cow<'a, str> {
    let (mut output, mut copied_end) = (String::new(), 0);
    for part in parts {
        let range = text.substr_range(part).expect("`part` is a slice of `text`");
        output += &text[copied_end..range.start];
        push_normalized(&mut output, part, Escapes::DecodeAndLower);
        copied_end = range.end;
    }
    Cow::Owned(output + &text[copied_end..])
}
