//! Links in plain text.

use serde::Serialize;

use crate::input::{IndexConverter, Input};

/// A link that was found. Offsets are indexes in the caller's unit.
#[derive(Serialize)]
pub struct Match {
    /// The link, without the white space of any line breaks inside angle brackets.
    pub text: String,
    /// The index at which the link starts.
    pub start: usize,
    /// The index at which the link ends.
    pub end: usize,
    /// Whether the link passes the default validation.
    pub valid: bool,
}

/// Returns the links in `input`, valid or not, in order.
pub fn extract_uris(input: Input<'_>) -> impl Iterator<Item = Match> {
    let mut converter = IndexConverter::new(input);
    urigram::extract(input.text).map(move |found| {
        let (start, end) = converter.convert_range(found.span());
        Match { text: found.as_str().into(), start, end, valid: found.is_valid() }
    })
}
