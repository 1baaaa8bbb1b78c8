//! Why an input was not matched.

use std::fmt;
use std::ops::RangeInclusive;

use urigram_engine::CharSet;

use crate::limits::LimitError;
use crate::nfa::{contains_character, merge_ranges};

/// The characters that could have come at an error's offset. `Display` lists them.
#[derive(Clone, PartialEq, Eq)]
pub struct Expected {
    /// The members that the engine can describe.
    named: urigram_engine::Expected,
    /// The other members: control characters, those beyond ASCII, and long runs.
    ranges: Vec<RangeInclusive<char>>,
}

impl Expected {
    pub(super) fn from_ranges(members: Vec<RangeInclusive<char>>, allows_end: bool) -> Self {
        // A longer run is clearer as a range than as letters and a list of punctuation.
        const MAX_LISTED_RUN_LENGTH: usize = 40;
        let (mut printable, mut ranges) = (CharSet::EMPTY, Vec::new());
        for range in merge_ranges(members) {
            if range.clone().nth(MAX_LISTED_RUN_LENGTH).is_some() {
                ranges.push(range);
                continue;
            }
            let (first, last) = range.into_inner();
            printable = (first.max(' ')..=last.min('~'))
                .fold(printable, |set, member| set.with(member as u8));
            let unprintable = [first..=last.min('\x1F'), first.max('\x7F')..=last];
            ranges.extend(unprintable.into_iter().filter(|range| !range.is_empty()));
        }
        Self { named: urigram_engine::Expected::new(printable, allows_end), ranges }
    }

    /// Returns whether `character` could have come next.
    pub fn contains(&self, character: char) -> bool {
        self.named.contains(character) || contains_character(&self.ranges, character)
    }

    /// Returns whether the input could have ended at the offset.
    pub fn allows_end(&self) -> bool {
        self.named.allows_end()
    }

    /// Returns a description of each group of members, such as `a digit`, `"-"` or `%x80-FF`.
    pub fn describe_items(&self) -> Vec<String> {
        let mut items: Vec<String> =
            self.named.clone().into_items(&[]).map(|item| item.to_string()).collect();
        let ranges =
            self.ranges.iter().map(|range| match [*range.start(), *range.end()].map(u32::from) {
                [first, last] if first == last => format!("%x{first:02X}"),
                [first, last] => format!("%x{first:02X}-{last:02X}"),
            });
        // The end of the input stays last.
        let index = items.len() - usize::from(self.allows_end());
        items.splice(index..index, ranges);
        items
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.describe_items()[..] {
            [] => f.write_str("nothing"),
            [only] => f.write_str(only),
            [others @ .., last] => write!(f, "{} or {last}", others.join(", ")),
        }
    }
}

impl fmt::Debug for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Expected({self})")
    }
}

/// Where an input stops being valid, and what could have come there. It holds none of the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected} in {rule} (at byte {offset})")]
#[non_exhaustive]
pub struct SyntaxError {
    /// The length in bytes of the longest prefix that some valid input starts with.
    pub offset: usize,
    /// All that could have come at the offset.
    pub expected: Expected,
    /// The qualified name of the innermost rule that was being matched at the offset.
    pub rule: String,
}

/// Why an input has no successful result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MatchError {
    /// The rule does not match the input.
    #[error(transparent)]
    Syntax(Box<SyntaxError>),
    /// The input may or may not be valid.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl From<urigram_engine::SyntaxError> for MatchError {
    fn from(error: urigram_engine::SyntaxError) -> Self {
        let expected = Expected { named: error.expected().clone(), ranges: Vec::new() };
        Self::Syntax(
            SyntaxError { offset: error.offset(), expected, rule: error.rule().name.into() }.into(),
        )
    }
}
