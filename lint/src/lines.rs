//! A search for lines by their first characters, which is faster than a visit of each line.

use memchr::memmem;

/// Yields each line of `text` that has `marker` after its indentation, from that marker on.
pub(crate) fn find_lines<'t>(text: &'t str, marker: &'t str) -> impl Iterator<Item = &'t str> {
    find_nested_lines(text, marker, &[' ', '\t'])
}

/// Like [`find_lines`], for an indentation that consists of `indentation_characters`.
pub(crate) fn find_nested_lines<'t>(
    text: &'t str,
    marker: &'t str,
    indentation_characters: &'t [char],
) -> impl Iterator<Item = &'t str> {
    memmem::find_iter(text.as_bytes(), marker).filter_map(move |offset| {
        let (prefix, suffix) = text.split_at(offset);
        let prefix = prefix.trim_end_matches(indentation_characters);
        (prefix.is_empty() || prefix.ends_with('\n')).then(|| suffix.lines().next())?
    })
}
