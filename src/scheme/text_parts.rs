//! Reading, checking and normalising the parts that a scheme's rule has matched.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::encoding::{Encoded, find_invalid_utf8};
use crate::uri::normalize::{Escapes, push_normalized};

/// A name, and its value if it has an `=`.
pub(super) type Pair<'a> = (Encoded<'a>, Option<Encoded<'a>>);

/// The pairs of `list`, in which no name or value has a `separator`. Empty items are skipped.
pub(super) fn split_pairs(list: &str, separator: char) -> impl Iterator<Item = Pair<'_>> + Clone {
    // An array as the pattern compares each character, which is faster than `memchr` on short items.
    list.split([separator]).filter(|item| !item.is_empty()).map(|item| {
        match item.split_once(['=']) {
            Some((name, value)) => (Encoded(name), Some(Encoded(value))),
            None => (Encoded(item), None),
        }
    })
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
