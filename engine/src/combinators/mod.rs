//! What the body of a rule is written with. [`grammar!`](crate::grammar) imports all of these.
//!
//! | ABNF | Combinator |
//! |---|---|
//! | `a b` | the tuple `(a, b)` |
//! | `[ a ]` | [`opt`] |
//! | `a / b` | [`alt`], or [`longest`] where no order suits |
//! | `a / b`, where `b` matches all that `a` does | [`prefer_specific`] |
//! | `a / b`, where each is one character | [`one_of!`](crate::one_of) |
//! | `"text"`, `%s"text"` | [`lit`], [`exact`] |
//! | `%x30-39`, `%x80-10FFFF` | [`range`], [`unicode`] |
//! | `*set`, `1*set` | [`take_while0`], [`take_while1`] |
//! | `2*4a`, `*a` | [`repeat`] |
//! | `a *( b a )` | [`repeat_separated`] |
//! | `*a b`, where `a` could consume `b` | [`repeat_then`], or [`take_while_then`] if each is one ASCII character |
//! | any other sequence or repetition | [`guided_pair`] or [`guided_repeat`], whose tables `urigram compile` writes |
//!
//! [`capture`] marks a part of a match, and [`capture_within`] finds parts that the ABNF does not delimit.

mod capture;
mod choice;
mod guided;
mod lookahead;
pub(crate) mod one_of;
mod repeat;
pub(crate) mod run;
pub(crate) mod split_run;
mod table;
pub(crate) mod terminal;

pub use capture::{capture, capture_within, discard_captures};
pub use choice::{alt, longest, only_if, prefer_specific};
pub use guided::{guided_pair, guided_repeat};
pub use lookahead::{followed_by, match_until, not};
pub use nom::combinator::opt;
pub use repeat::{ANY, count_separated, repeat, repeat_separated, repeat_then};
pub use run::{
    repeat_rootless_segments, repeat_segments, take_while_then, take_while0, take_while1,
};
pub use table::Table;
pub use terminal::{EscapeOf, escape_of, exact, lit};

pub use crate::char_set::{CharSet, UnicodeSet, chars, range, unicode};
pub use crate::one_of;
