//! The type of every rule that [`grammar!`](crate::grammar) declares.
//!
//! The traits are implemented once here, and not for each rule, which would take longer to compile.

use core::marker::PhantomData;

use crate::char_set::{CharSet, HasCharSet};
use crate::combinators::run::match_run;
use crate::combinators::terminal::match_member;
use crate::cursor::Cursor;
use crate::observer::Observer;
use crate::rule::NamedRule;
use crate::rule_info::{Declaration, RuleInfo};
use crate::scan::Scan;
use crate::syntax::Syntax;

/// What the macro states about one rule.
pub trait Definition: Sized {
    /// The rule's names and kind.
    const DECLARATION: &'static Declaration;

    /// [`ByBody`] or [`ByCharSet`].
    type Matcher: Matcher<Self>;

    /// Matches the right-hand side of the rule.
    fn match_body<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>>;
}

/// A rule of a [`grammar!`](crate::grammar), as a zero-sized parser.
pub struct Declared<D>(PhantomData<D>);

impl<D> Declared<D> {
    #[doc(hidden)]
    pub const NEW: Self = Self(PhantomData);
}

impl<D> Clone for Declared<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for Declared<D> {}

impl<D: Definition> NamedRule for Declared<D> {
    const INFO: &'static RuleInfo = &D::DECLARATION.info;
    const DECLARATION: &'static Declaration = D::DECLARATION;
}

impl<D: HasCharSet> HasCharSet for Declared<D> {
    const CHAR_SET: &'static CharSet = D::CHAR_SET;
    const IS_SINGLE: bool = D::IS_SINGLE;
    const ALLOWS_EMPTY: bool = D::ALLOWS_EMPTY;
    const HAS_CAPTURE: bool = D::HAS_CAPTURE;
}

impl<D: Definition> Syntax for Declared<D> {
    #[inline(always)]
    fn match_prefix<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>> {
        O::match_rule::<D, S>(input)
    }
}

crate::__impl_parser! {
    impl<'a, O, S, D> for Declared<D> where [D: Definition],
    |_, input| O::match_rule::<D, S>(input)
}

/// How the rule `D` is matched where no trace needs its inner rules.
pub trait Matcher<D> {
    /// Consumes the longest prefix of `input` that is in the rule's language.
    fn match_untraced<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>>;
}

/// Runs the rule's body.
pub enum ByBody {}

impl<D: Definition> Matcher<D> for ByBody {
    #[inline(always)]
    fn match_untraced<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>> {
        if S::INLINES_RULES {
            return D::match_body(input);
        }
        // A pointer leaves inlining to LLVM, as in `match_prefix_uninlined`.
        let pointer: fn(_) -> _ = match_body_uninlined::<D, O, S>;
        pointer(input)
    }
}

/// Tests the set of a `class` or `run` rule that has no capture, so that only a trace compiles its body.
pub enum ByCharSet {}

impl<D: HasCharSet> Matcher<D> for ByCharSet {
    #[inline(always)]
    fn match_untraced<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>> {
        if D::IS_SINGLE {
            match_member(D::CHAR_SET, input)
        } else {
            match_run(D::CHAR_SET, D::ALLOWS_EMPTY, input)
        }
    }
}

/// A pointer to `match_body` itself would compile a copy for each codegen unit that names the rule.
pub(crate) fn match_body_uninlined<D: Definition, O: Observer, S: Scan>(
    input: Cursor<'_, O, S>,
) -> Option<Cursor<'_, O, S>> {
    D::match_body(input)
}
