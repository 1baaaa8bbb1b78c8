//! The location of the current value in JSON or YAML, and the pointers that select it.

use std::fmt::NumBuffer;

use crate::error::ReadErrorKind;
use crate::options::JsonPointer;
use crate::sink::{ReadResult, Sink};

/// The number of pointers that an error lists as alternatives.
const MAX_LISTED_POINTER_COUNT: usize = 20;

pub(super) enum Segment {
    Key(String),
    /// The number of elements that have started, which is the current index plus 1.
    ElementCount(usize),
}

pub(super) struct Selection {
    /// The location of the current value.
    pub path: Vec<Segment>,
    /// For each selected pointer, whether it has matched a value.
    has_matched: Vec<bool>,
    string_pointers: Vec<String>,
}

impl Selection {
    pub fn new(sink: &Sink<'_>) -> Self {
        let has_matched = vec![false; sink.options.pointers.len()];
        Self { path: Vec::new(), has_matched, string_pointers: Vec::new() }
    }

    /// Returns whether one of `pointers` selects the current value, and records those that do.
    pub fn match_pointers(&mut self, pointers: &[JsonPointer]) -> bool {
        let matches_segment = |(expected, actual): (&String, &Segment)| match actual {
            _ if expected == "*" => true,
            Segment::Key(key) => key == expected,
            Segment::ElementCount(count) => {
                expected == (count - 1).format_into(&mut NumBuffer::new())
            }
        };
        let mut is_selected = false;
        for (JsonPointer { segments, .. }, has_matched) in
            pointers.iter().zip(&mut self.has_matched)
        {
            if segments.len() == self.path.len()
                && segments.iter().zip(&self.path).all(matches_segment)
            {
                (is_selected, *has_matched) = (true, true);
            }
        }
        is_selected
    }

    pub fn record_string_pointer(&mut self) {
        if self.string_pointers.len() == MAX_LISTED_POINTER_COUNT
            || !self.has_matched.contains(&false)
        {
            return;
        }
        let format_segment = |segment: &Segment| match segment {
            Segment::Key(key) => format!("/{}", key.replace('~', "~0").replace('/', "~1")),
            Segment::ElementCount(_) => "/*".into(),
        };
        let pointer: String = self.path.iter().map(format_segment).collect();
        if !self.string_pointers.contains(&pointer) {
            self.string_pointers.push(pointer);
        }
    }

    pub fn report_unmatched_pointers(&self, sink: &mut Sink<'_>) -> ReadResult {
        let results = sink.options.pointers.iter().zip(&self.has_matched);
        for (pointer, _) in results.filter(|(_, has_matched)| !**has_matched) {
            let (pointer, available) = (pointer.text.clone(), self.string_pointers.clone());
            sink.emit_error(ReadErrorKind::UnmatchedPointer { pointer, available }.into())?;
        }
        Ok(())
    }
}
