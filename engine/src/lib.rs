//! Write ABNF rules as [nom] combinators. Each rule then gives a validation result, captures, a
//! parse tree and an exact error, and its repetitions are scanned with SIMD.
//!
//! ```
//! use urigram_engine::{NamedRule, captures};
//!
//! captures! {
//!     /// The parts of a version.
//!     pub enum Part { Major, Minor }
//! }
//!
//! mod version {
//!     use super::Part;
//!
//!     urigram_engine::grammar! {
//!         "example";
//!         =>
//!         /// `version = number "." number`
//!         rule version "version" =
//!             (capture(Part::Major, number), lit("."), capture(Part::Minor, number));
//!
//!         /// `number = 1*%x30-39`
//!         run number "number" = take_while1(one_of![range(b'0', b'9')]);
//!     }
//! }
//!
//! fn main() {
//!     let parts = version::syntax::version::parse::<Part>("1.100").unwrap();
//!     assert_eq!(parts.get(Part::Minor), Some("100"));
//!
//!     let error = version::syntax::version::RULE.check("1.x").unwrap_err();
//!     assert_eq!(error.to_string(), "expected a digit to start <example:number> (at byte 2)");
//! }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | declare rules | [`grammar!`], with the [`combinators`] |
//! | read the parts of a match | [`captures!`] and [`NamedRule::parse`] |
//! | get an error or a tree | [`Rule`] |
//! | use a rule in another nom parser | the function of the same name that [`grammar!`] declares |
//!
//! # The two contracts
//!
//! ABNF means any derivation, but combinators choose in order and never give back a repetition.
//! So the author of a rule must arrange it to keep two contracts:
//!
//! 1. The rule consumes the longest prefix of its input that is in its language.
//! 2. Where an input has several trees, the rule gives the one that its specification names.
//!
//! The `urigram-abnf` crate tests the first against the ABNF itself.

#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod annotations;
mod capture;
mod char_set;
pub mod combinators;
mod cursor;
mod declared;
mod error;
mod escape;
mod expected;
mod hint;
#[doc(hidden)]
pub mod inlining;
mod macros;
mod misuse;
mod observer;
mod rule;
mod rule_info;
pub mod scan;
mod syntax;
mod trace;
pub mod tree;

pub use capture::{Capture, CaptureRanges, Captures};
pub use char_set::{AsciiSet, CharSet, HasCharSet, UnicodeSet};
pub use declared::Declared;
pub use error::{MatchError, SyntaxError};
pub use expected::{Expected, ExpectedItem, NamedSet};
/// nom, without its default features. For its combinators that allocate, depend on nom directly.
pub use nom;
pub use rule::{Grammar, NamedRule, Rule};
pub use rule_info::RuleInfo;
pub use syntax::Syntax;

// For the macros and for urigram. These are not part of the API.
#[doc(hidden)]
pub use {
    cursor::{Cursor, NoMatch, Step},
    observer::{Observer, TraceLevel},
};

/// What the macros expand to, and what urigram's fast paths and errors use. It is not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::annotations::{cold, fast_path};
    pub use crate::char_set::Member;
    pub use crate::combinators::one_of::{Members, OneOf};
    pub use crate::combinators::split_run::split_run;
    pub use crate::combinators::terminal::opt_byte;
    pub use crate::declared::{ByBody, ByCharSet, Definition};
    pub use crate::escape::RejectedEscape;
    pub use crate::hint::{Hint, Keywords, Relation};
    pub use crate::misuse::Misuse;
    pub use crate::rule::recognize;
    pub use crate::rule_info::Declaration;
    pub use crate::scan::dispatch::dispatch;
    pub use crate::scan::kernel::Kernel;
    pub use crate::syntax::{match_prefix_uninlined, to_nom_result};
    pub use crate::trace::{CaptureSource, FailedTerminal, HintBuilder, list_captures};
}
