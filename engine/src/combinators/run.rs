//! Repetition of a character set, which is one SIMD scan unless a trace needs each character.

use nom::Parser;

use super::repeat::{ANY, repeat, repeat_then};
use super::terminal::lit;
use crate::char_set::{CharSet, HasCharSet};
use crate::cursor::{Cursor, NoMatch, Step};
use crate::observer::{Observer, TraceLevel};
use crate::scan::Scan;

/// `*item`, where `item` matches one character of a set.
///
/// A scan cannot repeat anything else, so that is a compile error:
///
/// ```compile_fail
/// urigram_engine::grammar! {
///     "example";
///     =>
///     run digits "digits" = take_while1(one_of![range(b'0', b'9')]);
///     run numbers "numbers" = take_while0(digits);
/// }
/// # fn main() { urigram_engine::Rule::matches(&GRAMMAR.rules[1], ""); }
/// ```
pub const fn take_while0<C: HasCharSet>(item: C) -> TakeWhile<C> {
    TakeWhile { item, allows_empty: true }
}

/// `1*item`, where `item` matches one character of a set.
pub const fn take_while1<C: HasCharSet>(item: C) -> TakeWhile<C> {
    TakeWhile { item, allows_empty: false }
}

#[derive(Clone, Copy)]
pub struct TakeWhile<C> {
    item: C,
    allows_empty: bool,
}

impl<C: HasCharSet> TakeWhile<C> {
    const CHAR_SET: &'static CharSet = {
        assert!(
            C::IS_SINGLE,
            "the item of `take_while0` or `take_while1` must match one character; use `repeat`"
        );
        assert!(
            !C::HAS_CAPTURE,
            "the item of `take_while0` or `take_while1` cannot have a capture; use `repeat`"
        );
        C::CHAR_SET
    };

    /// The set, and whether the run may be empty. No other combinator has this method, so no other
    /// can be the body of a `run` rule.
    #[doc(hidden)]
    pub const fn describe_run(&self) -> (&'static CharSet, bool) {
        (Self::CHAR_SET, self.allows_empty)
    }
}

crate::__impl_parser! {
    impl<'a, O, S, C> for TakeWhile<C> where [C: HasCharSet + Step<'a, O, S>],
    |TakeWhile { item, allows_empty }, input| if tracing {
        Some(trace_run(Self::CHAR_SET, item, input)).filter(|end| *allows_empty || end.offset > input.offset)
    } else {
        match_run(Self::CHAR_SET, *allows_empty, input)
    }
}

/// Matches the longest run of `set`, with no trace.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn match_run<'a, O, S: Scan>(
    set: &CharSet,
    allows_empty: bool,
    input: Cursor<'a, O, S>,
) -> Option<Cursor<'a, O, S>> {
    let start = input.offset;
    // A required run is often absent, which one byte shows sooner than a call to the scan.
    let may_be_present =
        allows_empty || S::INLINES_RULES || set.match_first_char(input.remaining()).is_some();
    let end = if may_be_present { input.skip_run(set) } else { input };
    if allows_empty || end.offset > start { Some(end) } else { None }
}

/// One copy serves every run of a traced parser.
#[inline(never)]
fn trace_run<'a, O: Observer, S: Scan>(
    set: &CharSet,
    item: &mut dyn Step<'a, O, S>,
    input: Cursor<'a, O, S>,
) -> Cursor<'a, O, S> {
    let level = input.observer.trace_level();
    let mut end = if level == TraceLevel::Full { input } else { input.skip_run(set) };
    // After a scan this fails at once, which records what could have continued the run.
    while level != TraceLevel::Captures
        && let Some(next) = item.step(end)
    {
        end = next;
    }
    end
}

/// `*max item last` as one scan, where `item` and `last` each match one ASCII character.
pub const fn take_while_then<C: HasCharSet, T: HasCharSet>(
    max: usize,
    item: C,
    last: T,
) -> TakeWhileThen<C, T> {
    TakeWhileThen { max, item, last }
}

#[derive(Clone, Copy)]
pub struct TakeWhileThen<C, T> {
    max: usize,
    item: C,
    last: T,
}

impl<C: HasCharSet, T: HasCharSet> TakeWhileThen<C, T> {
    const CHAR_SET: &'static CharSet = {
        let both = TakeWhile::<C>::CHAR_SET.union(*TakeWhile::<T>::CHAR_SET);
        assert!(
            !both.has_escapes && !both.exceeds_ascii(),
            "`take_while_then` takes only ASCII characters; use `repeat_then`"
        );
        C::CHAR_SET
    };
}

crate::__impl_parser! {
    impl<'a, O, S, C, T> for TakeWhileThen<C, T>
    where [C: HasCharSet + Copy + Step<'a, O, S>, T: HasCharSet + Copy + Step<'a, O, S>],
    |TakeWhileThen { max, item, last }, input| if tracing {
        repeat_then(*max, *item, *last).step(input)
    } else {
        // Where every `last` is an `item`, the run includes it.
        let overlap = usize::from(Self::CHAR_SET.includes_ascii_and_escapes(T::CHAR_SET));
        // Without a limit, a repetition of this parser would scan one long run many times.
        let limit = input.text.len().min(input.offset.saturating_add(*max).saturating_add(1));
        let end = input.scanner.find_run_end(Self::CHAR_SET, &input.text[..limit], input.offset);
        let length = end.min(limit) - input.offset;
        let mut count = length.checked_sub(overlap).map(|count| count.min(*max));
        loop {
            let Some(item_count) = count else { break None };
            match last.step(input.advance_to(input.offset + item_count)) {
                None => count = item_count.checked_sub(1),
                end => break end,
            }
        }
    }
}

/// `*( "/" segment )` as one scan, where `segment` is a `run` rule that may be empty.
pub const fn repeat_segments<R: HasCharSet>(segment: R) -> Segments<R> {
    Segments(segment)
}

#[derive(Clone, Copy)]
pub struct Segments<R>(R);

impl<R: HasCharSet> Segments<R> {
    const CHAR_SET: &'static CharSet = {
        assert!(R::ALLOWS_EMPTY, "a segment must be a `run` rule with `take_while0`; use `repeat`");
        assert!(!R::HAS_CAPTURE, "a segment cannot have a capture; use `repeat`");
        &R::CHAR_SET.with(b'/')
    };

    #[inline(always)]
    fn skip_segments<O, S: Scan>(input: Cursor<'_, O, S>) -> Cursor<'_, O, S> {
        let is_present = input.text.get(input.offset) == Some(&b'/');
        if is_present { input.skip_run(Self::CHAR_SET) } else { input }
    }
}

crate::__impl_parser! {
    impl<'a, O, S, R> for Segments<R> where [R: HasCharSet + Copy + Parser<Cursor<'a, O, S>, Error = NoMatch>],
    |Segments(segment), input| if tracing {
        match input.observer.trace_level() {
            TraceLevel::Captures => Some(Self::skip_segments(input)),
            _ => repeat(ANY, (lit("/"), *segment)).step(input),
        }
    } else {
        Some(Self::skip_segments(input))
    }
}

/// `first *( "/" segment )` as one scan, where `first` is a non-empty run of `segment`'s set.
pub const fn repeat_rootless_segments<F: HasCharSet, R: HasCharSet>(
    first: F,
    segment: R,
) -> RootlessSegments<F, R> {
    RootlessSegments(first, repeat_segments(segment))
}

#[derive(Clone, Copy)]
pub struct RootlessSegments<F, R>(F, Segments<R>);

impl<F: HasCharSet, R: HasCharSet> RootlessSegments<F, R> {
    const FIRST_CHAR_SET: &'static CharSet = {
        assert!(
            !F::IS_SINGLE && !F::ALLOWS_EMPTY && !F::HAS_CAPTURE && F::CHAR_SET.equals(R::CHAR_SET),
            "the first segment must be a `run` rule with `take_while1`, the same set as the others, and no capture"
        );
        F::CHAR_SET
    };
}

crate::__impl_parser! {
    impl<'a, O, S, F, R> for RootlessSegments<F, R>
    where [F: HasCharSet + Step<'a, O, S>, R: HasCharSet, Segments<R>: Step<'a, O, S>],
    |RootlessSegments(first, others), input| if tracing {
        first.step(input).and_then(|end| others.step(end))
    } else {
        let is_present = Self::FIRST_CHAR_SET.match_first_char(input.remaining()).is_some();
        if is_present { Some(input.skip_run(Segments::<R>::CHAR_SET)) } else { None }
    }
}
