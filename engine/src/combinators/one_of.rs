//! The parser that `one_of!` expands to.

use core::marker::PhantomData;

use super::terminal::match_member;
use crate::char_set::{CharSet, HasCharSet};
use crate::cursor::Cursor;
use crate::observer::{Observer, TraceLevel};
use crate::scan::Scan;

/// The arguments of one `one_of!`.
pub trait Members {
    /// The characters of all members.
    const UNION: &'static CharSet;

    /// Tries each member in order.
    fn match_any<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>>;
}

/// Matches one character of any of the members `L`.
pub struct OneOf<L>(PhantomData<L>);

impl<L> OneOf<L> {
    /// The parser.
    pub const NEW: Self = Self(PhantomData);
}

impl<L> Clone for OneOf<L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L> Copy for OneOf<L> {}

impl<L: Members> HasCharSet for OneOf<L> {
    const CHAR_SET: &'static CharSet = {
        assert!(
            !(L::UNION.has_escapes && L::UNION.contains_byte(b'%')),
            "`one_of!` cannot have both `%` and percent-escapes as members; use `alt`"
        );
        L::UNION
    };
    const IS_SINGLE: bool = true;
}

crate::__impl_parser! {
    impl<'a, O, S, L> for OneOf<L> where [L: Members],
    |_, input| if tracing {
        match input.observer.trace_level() {
            TraceLevel::Full => L::match_any(input),
            // Only an escape can fail after its first byte, inside a rule of its own.
            TraceLevel::Failures if input.remaining().starts_with(b"%") => L::match_any(input),
            _ => match_member(Self::CHAR_SET, input),
        }
    } else {
        match_member(Self::CHAR_SET, input)
    }
}
