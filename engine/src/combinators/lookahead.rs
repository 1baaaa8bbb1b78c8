//! Combinators that read ahead without consuming.

use crate::cursor::{Cursor, Step};
use crate::scan::DynamicScanner;

/// Matches the empty string where `lookahead` does not match.
///
/// Unlike nom's `not`, it adds nothing to the expected set of an error.
pub const fn not<P>(lookahead: P) -> Not<P> {
    Not(lookahead)
}

#[derive(Clone, Copy)]
pub struct Not<P>(P);

crate::__impl_parser! {
    impl<'a, O, S, P> for Not<P> where [P: Step<'a, (), S>],
    |Not(lookahead), input| if lookahead.step(input.without_observer()).is_none() { Some(input) } else { None }
}

/// Matches the empty string where `lookahead` matches.
pub const fn followed_by<P>(lookahead: P) -> Not<Not<P>> {
    not(not(lookahead))
}

/// Matches `child` on the text before the first match of `delimiter`.
pub const fn match_until<D, P>(delimiter: D, child: P) -> MatchUntil<D, P> {
    MatchUntil(delimiter, child)
}

#[derive(Clone, Copy)]
pub struct MatchUntil<D, P>(D, P);

impl<D, P> MatchUntil<D, P> {
    /// It takes a copy, since a reference would keep the whole enclosing rule in memory.
    #[inline(never)]
    fn match_child<'a, O: Copy>(mut self, input: Cursor<'a, O>) -> Option<Cursor<'a, O>>
    where
        D: Step<'a, (), DynamicScanner>,
        P: Step<'a, O, DynamicScanner> + Step<'a, (), DynamicScanner>,
    {
        let (Self(delimiter, child), lookahead) = (&mut self, input.without_observer());
        // The search stops where the child would, so its time is linear in the match.
        let child_end = child.step(lookahead).map_or(input.offset, |end| end.offset);
        let limit = (input.offset..child_end)
            .find(|&offset| delimiter.step(lookahead.advance_to(offset)).is_some());
        let text = input.text;
        let end =
            child.step(Cursor { text: limit.map_or(text, |limit| &text[..limit]), ..input })?;
        Some(Cursor { text, ..end })
    }
}

crate::__impl_parser! {
    impl<'a, O, S, D, P> for MatchUntil<D, P>
    where [D: Copy + Step<'a, (), DynamicScanner>, P: Copy + Step<'a, O, DynamicScanner> + Step<'a, (), DynamicScanner>],
    // A SIMD scanner may cache bytes that the truncated text no longer has.
    |parser, input| input.run_with_dynamic_scanner(|input| parser.match_child(input))
}
