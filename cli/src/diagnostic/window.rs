//! The excerpt of an input that a diagnostic shows.

use std::ops::Range;

use urigram::text::{MASK, printable};

/// The number of characters shown on each side of the error.
const CONTEXT_LENGTH: usize = 36;

/// Returns the column, in characters from 1, of the byte `offset` in `text`.
pub fn compute_column(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].chars().count() + 1
}

/// The text around an error, with secrets masked and hidden characters escaped.
pub struct Window {
    excerpt: String,
    /// For each character or secret: its offset in the input, and its range in `excerpt`.
    segments: Vec<(usize, Range<usize>)>,
    /// The input offset at which the last segment ends.
    end_offset: usize,
}

impl Window {
    pub fn new(text: &str, error_offset: usize, secret_ranges: &[Range<usize>]) -> Self {
        let find_secret =
            |offset: usize| secret_ranges.iter().find(|range| range.contains(&offset));
        let center = find_secret(error_offset)
            .map_or(text.floor_char_boundary(error_offset), |range| range.start);
        // An error near the end of the input leaves more of the window for the text before it.
        let leading_count =
            2 * CONTEXT_LENGTH - text[center..].chars().take(CONTEXT_LENGTH).count();
        let leading_characters = text[..center].char_indices().rev().take(leading_count);
        let start = leading_characters.last().map_or(center, |(offset, _)| offset);

        let mut excerpt = String::from(if start > 0 { "..." } else { "" });
        let (mut segments, mut offset) = (Vec::new(), start);
        while offset < text.len() && segments.len() < 2 * CONTEXT_LENGTH {
            let (end, replacement) = match find_secret(offset) {
                Some(range) => (range.end, MASK.into()),
                None => {
                    let end = text.ceil_char_boundary(offset + 1);
                    (end, printable(&text[offset..end]))
                }
            };
            segments.push((offset, excerpt.len()..excerpt.len() + replacement.len()));
            excerpt += &replacement;
            offset = end;
        }
        if offset < text.len() {
            excerpt += "...";
        }
        Self { excerpt, segments, end_offset: offset }
    }

    pub fn as_str(&self) -> &str {
        &self.excerpt
    }

    /// Maps `span`, a range of the input, to a range of the excerpt.
    pub fn map_span(&self, span: Range<usize>) -> Range<usize> {
        let excerpt_end = self.segments.last().map_or(0, |(_, range)| range.end);
        let map_offset = |offset: usize| {
            let segment = self.segments.iter().rfind(|(start, _)| *start <= offset);
            let segment = segment.filter(|_| offset < self.end_offset);
            segment.map_or(excerpt_end..excerpt_end, |(_, range)| range.clone())
        };
        map_offset(span.start).start..map_offset(span.end.saturating_sub(1).max(span.start)).end
    }
}
