//! The observer that records where the components are.

use core::ops::Range;

use urigram_engine::inlining::Specialized;
use urigram_engine::{Capture, CaptureRanges, Observer, Syntax};

use crate::diagnostics::error::MAX_INPUT;
use crate::rules::UriPart;
use crate::rules::rfc3986::syntax::uri_reference;
use crate::rules::rfc3987::syntax::iri_reference;

/// The boundaries of the components, from which the offsets of the delimiters follow.
///
/// ```text
/// http://anna@example.com:80/a/b?q#f
///     |       |          |  |   | |
///     |       host_start |  |   | query_end
///     scheme_end  host_end  |   path_end
///                           path_start
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offsets {
    /// Zero if there is no scheme.
    pub scheme_end: usize,
    /// Zero if there is no authority.
    pub host_start: usize,
    pub host_end: usize,
    pub path_start: usize,
    pub path_end: usize,
    /// Equal to `path_end` if there is no query.
    pub query_end: usize,
}

impl Observer for Offsets {
    const RECORDS_ALL_CAPTURES: bool = false;

    // After inlining, `part` is a constant and the match costs nothing.
    #[inline(always)]
    fn record_capture<K: Capture>(mut self, part: K, Range { start, end }: Range<usize>) -> Self {
        match part.downcast() {
            Some(UriPart::Scheme) => self.scheme_end = end,
            Some(UriPart::Host) => (self.host_start, self.host_end) = (start, end),
            Some(UriPart::Path) => {
                (self.path_start, self.path_end, self.query_end) = (start, end, end)
            }
            Some(UriPart::Query) => self.query_end = end,
            _ => {}
        }
        self
    }
}

/// Records the components and a scheme's own parts `K` in one pass.
#[derive(Clone, Copy)]
pub(crate) struct SchemeObserver<K: Capture>(pub(super) Offsets, pub(super) CaptureRanges<K>);

impl<K: Capture> Default for SchemeObserver<K> {
    #[inline(always)]
    fn default() -> Self {
        Self(Offsets::default(), CaptureRanges::default())
    }
}

impl<K: Capture> Observer for SchemeObserver<K> {
    const RECORDS_ALL_CAPTURES: bool = false;

    #[inline(always)]
    fn record_capture<L: Capture>(self, part: L, range: Range<usize>) -> Self {
        Self(self.0.record_capture(part, range.clone()), self.1.record_capture(part, range))
    }
}

/// Longer text is rejected, whatever an observer made of it.
#[inline(always)]
pub(super) fn keep_within_limit<O>(text: &str, observer: Option<O>) -> Option<O> {
    if text.len() > MAX_INPUT { None } else { observer }
}

impl Offsets {
    /// Parses `text` by `R`, which is the rule for a URI reference or an IRI reference.
    #[inline(always)]
    pub fn parse<R: Syntax>(text: &str) -> Option<Self> {
        R::parse_complete(Specialized, text, |_, offsets| offsets)
    }

    /// The offsets in the result of an operation, which may have grown past the input limit.
    #[inline]
    pub fn of_valid(text: &str) -> Self {
        Self::parse::<uri_reference>(text)
            .or_else(|| iri_reference::observe_complete(text.as_bytes()))
            .expect("an operation produced an invalid reference")
    }

    #[inline]
    pub fn has_scheme(&self) -> bool {
        self.scheme_end != 0
    }

    #[inline]
    pub fn has_authority(&self) -> bool {
        self.host_start != 0
    }

    /// The offset after the scheme and its colon.
    #[inline]
    pub fn hier_part_start(&self) -> usize {
        self.scheme_end + usize::from(self.has_scheme())
    }
}
