//! The source range of a link's destination, which the parser does not report.

use std::ops::Range;

use crate::escaping::Escaping;
use crate::readers::markup::{Regions, Role};

/// Adds the destination of the reference definition at `range`.
pub(super) fn add_definition(regions: &mut Regions<'_>, range: Range<usize>) {
    if let Some(label_end) = find_unescaped(regions.document, range.clone(), b']') {
        add_destination(regions, label_end + "]:".len()..range.end);
    }
}

/// Adds the destination in `range`, which may also contain white space and a title.
pub(super) fn add_destination(regions: &mut Regions<'_>, range: Range<usize>) {
    let document = regions.document;
    let text = document[range.clone()].trim_start_matches([' ', '\t']);
    // On a continuation line, the markers of enclosing block quotes precede the destination.
    let text = match text.starts_with(['\r', '\n']) {
        true => text.trim_start_matches([' ', '\t', '\r', '\n', '>']),
        false => text,
    };
    let start = range.end - text.len();
    let destination = match text.starts_with('<') {
        true => start + 1..find_unescaped(document, start..range.end, b'>').unwrap_or(range.end),
        false => {
            start
                ..start
                    + text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len())
        }
    };
    regions.add_region(destination, Role::Reference, Escaping::Markdown);
}

fn find_unescaped(document: &str, mut range: Range<usize>, delimiter: u8) -> Option<usize> {
    while let Some(index) = range.next() {
        match document.as_bytes()[index] {
            b'\\' => _ = range.next(),
            byte if byte == delimiter => return Some(index),
            _ => {}
        }
    }
    None
}
