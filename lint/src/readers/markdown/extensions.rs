//! Syntax outside CommonMark, replaced with syntax of the same length that the parser knows.

use crate::lines::find_nested_lines;

/// Replaces each marker whose content is indented by four columns with the marker of a list item.
///
/// These are the admonitions and tabs of MkDocs, and definition lists. Without the replacement,
/// their content is a code block. `view` is a copy of `text`.
pub(super) fn replace_container_markers(text: &str, view: &mut [u8]) {
    let markers = ["!!!", "???", "===", ":   "].into_iter();
    for line in markers.flat_map(|marker| find_nested_lines(text, marker, &[' ', '\t', '>'])) {
        let content = &mut view[text.substr_range(line).expect("`line` is a slice of `text`")];
        let title = match &*content {
            [b'!', b'!', b'!', title @ ..]
            | [b'?', b'?', b'?', b'+', title @ ..]
            | [b'?', b'?', b'?', title @ ..]
            | [b':', b' ', b' ', b' ', title @ ..] => title.trim_ascii(),
            [b'=', b'=', b'=', b'+' | b'!', b' ', title @ ..]
            | [b'=', b'=', b'=', b' ', title @ ..]
                if title.trim_ascii_start().starts_with(b"\"") =>
            {
                title
            }
            _ => continue,
        };
        if content.trim_ascii_end().len() > 4 && content[3].is_ascii() && !title.is_empty() {
            content[..4].copy_from_slice(b"-   ");
            if content[4].is_ascii_whitespace() {
                content[4] = b'.';
            }
        }
    }
}

/// Replaces each `$` that is inside a word, as in `US$5` or `?$top=1`. GitHub closes no maths there.
pub(super) fn replace_inner_dollar_signs(view: &mut [u8]) {
    let mut offset = 1;
    while let Some(distance) = view.get(offset..).and_then(|suffix| memchr::memchr(b'$', suffix)) {
        let index = offset + distance;
        let is_inside_word = match view[index - 1..] {
            [b' ' | b'\t' | b'\n' | b'$', ..] => false,
            [_, _, next, ..] if next.is_ascii_digit() => true,
            [previous, _, next, ..] => next.is_ascii_alphabetic() && b"?&/=".contains(&previous),
            _ => false,
        };
        if is_inside_word {
            view[index] = b'S';
        }
        offset = index + 1;
    }
}
