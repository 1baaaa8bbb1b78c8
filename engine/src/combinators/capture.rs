//! Marking the parts of a rule.

use crate::capture::Capture;
use crate::cursor::{Cursor, Step};
use crate::observer::TraceLevel;

/// Matches `child`, and records its range as `part`.
pub const fn capture<K: Capture, P>(part: K, child: P) -> Captured<K, P> {
    Captured(part, child)
}

#[derive(Clone, Copy)]
pub struct Captured<K, P>(K, P);

crate::__impl_parser! {
    impl<'a, O, S, K, P> for Captured<K, P> where [K: Capture, P: Step<'a, O, S>],
    |Captured(part, child), input| match child.step(input) {
        Some(end) => {
            let observer = end.observer.record_capture(*part, input.offset..end.offset);
            Some(Cursor { observer, ..end })
        }
        None => None,
    }
}

/// Matches `child` without its captures, for a rule that is used outside its usual role.
pub const fn discard_captures<P>(child: P) -> DiscardCaptures<P> {
    DiscardCaptures(child)
}

#[derive(Clone, Copy)]
pub struct DiscardCaptures<P>(P);

crate::__impl_parser! {
    impl<'a, O, S, P> for DiscardCaptures<P> where [P: Step<'a, O, S> + Step<'a, (), S>],
    |DiscardCaptures(child), input| if tracing {
        match child.step(input) {
            Some(end) if input.observer.trace_level() == TraceLevel::Captures => Some(input.advance_to(end.offset)),
            end => end,
        }
    } else {
        child.step(input.without_observer()).map(|end| input.advance_to(end.offset))
    }
}

/// Two expressions that match the same text, for captures whose boundaries the ABNF does not have.
///
/// Trees and errors use `literal`, which follows the ABNF. Validation and captures use `refined`.
pub const fn refine<P, R>(literal: P, refined: R) -> Refine<P, R> {
    Refine(literal, refined)
}

#[derive(Clone, Copy)]
pub struct Refine<P, R>(P, R);

crate::__impl_parser! {
    impl<'a, O, S, P, R> for Refine<P, R> where [P: Step<'a, O, S>, R: Step<'a, O, S>],
    |Refine(literal, refined), input| if tracing {
        match input.observer.trace_level() {
            TraceLevel::Captures => refined.step(input),
            _ => literal.step(input),
        }
    } else {
        refined.step(input)
    }
}
