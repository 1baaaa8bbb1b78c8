//! What a parse records.

use core::ops::Range;

use crate::capture::{Capture, CaptureRanges};
use crate::char_set::CharSet;
use crate::cursor::Cursor;
use crate::declared::{Definition, Matcher};
use crate::scan::Scan;

/// How much of a parse an observer needs. The combinators skip the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraceLevel {
    /// The captures.
    Captures,
    /// Every character that could have continued the input.
    Failures,
    /// Every rule that matched, down to single characters.
    Full,
}

/// Receives parse events. It is stored in the cursor, so backtracking discards the state of a
/// failed branch.
///
/// Every rule is compiled once for each observer, with the unused events removed.
pub trait Observer: Copy {
    /// Whether the observer needs any capture.
    const RECORDS_CAPTURES: bool = true;

    /// Whether the observer needs the captures inside
    /// [`prefer_specific`](crate::combinators::prefer_specific)'s first branch. Without them, a
    /// parse is faster.
    const RECORDS_ALL_CAPTURES: bool = true;

    /// Whether the four methods below receive events.
    #[doc(hidden)]
    const IS_TRACING: bool = false;

    /// Calls `traced` if [`IS_TRACING`](Self::IS_TRACING), and otherwise `untraced`. With an `if`,
    /// rustc would resolve every parser in the unused branch too, which slows the build.
    #[doc(hidden)]
    #[inline(always)]
    fn select_branch<P, I, R>(
        parser: P,
        input: I,
        _traced: impl FnOnce(P, I) -> R,
        untraced: impl FnOnce(P, I) -> R,
    ) -> R {
        untraced(parser, input)
    }

    #[doc(hidden)]
    #[inline(always)]
    fn trace_level(self) -> TraceLevel {
        TraceLevel::Captures
    }

    /// Called to match the rule `D`.
    #[doc(hidden)]
    #[inline(always)]
    fn match_rule<D: Definition, S: Scan>(
        input: Cursor<'_, Self, S>,
    ) -> Option<Cursor<'_, Self, S>> {
        D::Matcher::match_untraced(input)
    }

    /// Called when the character at `offset` is not in `expected`.
    #[doc(hidden)]
    #[inline(always)]
    fn record_expected(self, _offset: usize, _expected: &CharSet) {}

    /// Like [`record_expected`](Self::record_expected), in a string whose unmatched part is `rest`.
    #[doc(hidden)]
    #[inline(always)]
    fn record_expected_string(self, _offset: usize, _expected: &CharSet, _rest: &[u8]) {}

    /// Called when `part` has matched `range`. Use [`Capture::downcast`] to select its type.
    #[inline(always)]
    #[must_use]
    fn record_capture<K: Capture>(self, _part: K, _range: Range<usize>) -> Self {
        self
    }
}

/// Validation records nothing.
impl Observer for () {
    const RECORDS_CAPTURES: bool = false;
    const RECORDS_ALL_CAPTURES: bool = false;
}

/// Records the captures of type `K`, and ignores others.
impl<K: Capture> Observer for CaptureRanges<K> {
    #[inline(always)]
    fn record_capture<L: Capture>(mut self, part: L, range: Range<usize>) -> Self {
        if let Some(part) = part.downcast::<K>() {
            self.set(part.to_index(), range);
        }
        self
    }
}

impl<O: Observer, S> Cursor<'_, O, S> {
    /// Whether the observer writes to a log outside the cursor. A branch must then be run again
    /// if others were tried after it.
    #[inline(always)]
    pub(crate) fn has_shared_log(&self) -> bool {
        O::IS_TRACING && self.observer.trace_level() != TraceLevel::Failures
    }
}
