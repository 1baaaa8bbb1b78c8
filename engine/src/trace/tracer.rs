//! The observer that forwards events to a `dyn` listener.

use core::any::TypeId;
use core::ops::Range;

use crate::capture::Capture;
use crate::char_set::CharSet;
use crate::cursor::Cursor;
use crate::declared::{Definition, match_body_uninlined};
use crate::observer::{Observer, TraceLevel};
use crate::rule_info::RuleInfo;
use crate::scan::{DynamicScanner, Scan};
use crate::syntax::{Syntax, match_prefix_uninlined};

pub(super) type TracedCursor<'a, 't> = Cursor<'a, Tracer<'t>>;
pub(super) type RuleBody<'a, 't> = fn(TracedCursor<'a, 't>) -> Option<TracedCursor<'a, 't>>;

/// Matches a prefix of a text, and returns its length and the length of the listener's log.
pub(crate) type TracedParser = fn(&[u8], &dyn Listener, TraceLevel) -> Option<(usize, usize)>;

/// Receives the events of one parse.
pub(crate) trait Listener {
    fn trace_rule<'a, 't>(
        &self,
        _rule: &'static RuleInfo,
        input: TracedCursor<'a, 't>,
        body: RuleBody<'a, 't>,
    ) -> Option<TracedCursor<'a, 't>> {
        body(input)
    }

    /// `keyword` is the unmatched part of the terminal, if that is a string.
    fn record_expected(&self, _offset: usize, _expected: &CharSet, _keyword: Option<&[u8]>) {}

    /// Returns the new length of the log.
    fn record_capture(&self, log_length: u32, _part: (TypeId, usize), _range: Range<usize>) -> u32 {
        log_length
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tracer<'t> {
    /// A thin pointer keeps the cursor small, and with it the code that copies the cursor.
    listener: &'t &'t dyn Listener,
    level: TraceLevel,
    /// How many entries of the listener's log belong to the current derivation. The entries of a
    /// failed branch come after these, and are overwritten.
    pub(super) log_length: u32,
}

impl Observer for Tracer<'_> {
    const IS_TRACING: bool = true;

    #[inline(always)]
    fn select_branch<P, I, R>(
        parser: P,
        input: I,
        traced: impl FnOnce(P, I) -> R,
        _untraced: impl FnOnce(P, I) -> R,
    ) -> R {
        traced(parser, input)
    }

    #[inline(always)]
    fn trace_level(self) -> TraceLevel {
        self.level
    }

    #[inline(always)]
    fn match_rule<D: Definition, S: Scan>(
        input: Cursor<'_, Self, S>,
    ) -> Option<Cursor<'_, Self, S>> {
        trace_rule(&D::DECLARATION.info, input, match_body_uninlined::<D, Self, DynamicScanner>)
    }

    #[inline(always)]
    fn record_expected(self, offset: usize, expected: &CharSet) {
        self.listener.record_expected(offset, expected, None);
    }

    #[inline(always)]
    fn record_expected_string(self, offset: usize, expected: &CharSet, rest: &[u8]) {
        self.listener.record_expected(offset, expected, Some(rest));
    }

    #[inline(never)]
    fn record_capture<K: Capture>(self, part: K, range: Range<usize>) -> Self {
        let part = (TypeId::of::<K>(), part.to_index());
        Self { log_length: self.listener.record_capture(self.log_length, part, range), ..self }
    }
}

/// One copy serves every rule of a traced parser.
#[inline(never)]
fn trace_rule<'a, 't, S>(
    info: &'static RuleInfo,
    input: Cursor<'a, Tracer<'t>, S>,
    body: RuleBody<'a, 't>,
) -> Option<Cursor<'a, Tracer<'t>, S>> {
    input.run_with_dynamic_scanner(|input| input.observer.listener.trace_rule(info, input, body))
}

/// The [`TracedParser`] of `R`.
pub(crate) fn run_traced<R: Syntax>(
    text: &[u8],
    listener: &dyn Listener,
    level: TraceLevel,
) -> Option<(usize, usize)> {
    let start = Cursor::new(text, Tracer { listener: &listener, level, log_length: 0 });
    let end = match_prefix_uninlined::<R, _, _>(start)?;
    Some((end.offset, end.observer.log_length as usize))
}
