//! The way from text to a typed URI.

use core::marker::PhantomData;

use urigram_engine::combinators::{lit, opt};
use urigram_engine::scan::Scan;
use urigram_engine::{Cursor, NamedRule, Observer, Syntax, syntax};

use super::explain::{Explainer, explain_two_passes};
use super::passes::{Match, Passes, TwoPasses};
use super::typed::traits::{Scheme, TypedUri};
use crate::diagnostics::error::{Error, check_length};
use crate::diagnostics::failure::Failure;
use crate::rules::rfc3986::syntax::fragment;
use crate::uri::identifier::Uri;

syntax!(OptionalFragment = opt((lit("#"), fragment)));

/// `R` and an optional fragment, which any URI may have (RFC 3986 section 4.3).
pub struct WithFragment<R>(PhantomData<R>);

impl<R: Syntax> Syntax for WithFragment<R> {
    #[inline(always)]
    fn match_prefix<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>> {
        OptionalFragment::match_prefix(R::match_prefix(input)?)
    }
}

/// Parses `text`, which has the scheme of `T`, without the semantic checks.
#[inline(always)]
pub(super) fn match_grammar<'a, T: TypedUri<'a>>(text: &'a str) -> Option<T> {
    let (uri, parts) = T::Passes::match_uninlined::<T::Grammar, _>(text)?;
    Some(T::from_parts(uri, parts))
}

/// `text` as a `T`, if it is valid. It has the scheme of `T`.
#[inline(never)]
pub(super) fn try_parse_uninlined<'a, T: Scheme<'a>>(text: &'a str) -> Option<T> {
    let uri = match_grammar::<T>(text)?;
    if passes_semantic_checks(&uri) { Some(uri) } else { None }
}

/// Parses `text` as a `T`. The caller's crate compiles an inlined copy of the parser.
#[inline(always)]
pub fn parse_inlined<'a, T: Scheme<'a>, R>(
    text: &'a str,
    accept: impl FnOnce(T) -> R,
    reject: impl FnOnce(&'a str) -> R,
) -> R {
    if !T::has_scheme(text) {
        return reject(text);
    }
    T::Passes::match_inlined::<T::Grammar, _, _>(text, create_finisher(accept, reject))
}

/// Parses `text`, which has the scheme of `T`, for the default validation.
#[inline(always)]
pub(super) fn validate<'a, T: Scheme<'a>, R>(
    text: &'a str,
    accept: impl FnOnce(T) -> R,
    reject: impl FnOnce(&'a str) -> R,
) -> R {
    T::Passes::match_by_default::<T::Grammar, _, _>(text, create_finisher(accept, reject))
}

/// Adds the semantic checks to a match. `accept` and `reject` build the caller's result inside the
/// parser, since converting a shared `Option` would copy it.
#[inline(always)]
fn create_finisher<'a, T: Scheme<'a>, R>(
    accept: impl FnOnce(T) -> R,
    reject: impl FnOnce(&'a str) -> R,
) -> impl FnOnce(&'a str, Match<'a, T::Part>) -> R {
    #[inline(always)]
    move |text, matched| {
        let Some((uri, parts)) = matched else { return reject(text) };
        let uri = T::from_parts(uri, parts);
        // Only the copy is stored in memory, so the quick check's path stays in registers.
        if uri.passes_quick_check() || passes_semantic_checks(&{ uri }) {
            accept(uri)
        } else {
            reject(text)
        }
    }
}

#[inline(never)]
fn passes_semantic_checks<'a, T: Scheme<'a>>(uri: &T) -> bool {
    uri.validate_semantics().is_ok()
}

/// `uri` as a `T`, if it has the scheme of `T` and meets its specification.
#[inline(always)]
pub fn validate_uri<'a, T: Scheme<'a>>(uri: Uri<&'a str>) -> Option<T> {
    let typed = if T::has_scheme(uri.as_str()) { T::match_uri(uri) } else { None };
    typed.filter(|typed| typed.validate_semantics().is_ok())
}

/// Validates `text` as a `T`, with no inlined copy of its parser.
///
/// # Errors
///
/// If `text` is not a `T`.
pub fn validate_uninlined<'a, T: Scheme<'a>>(text: &'a str) -> Result<(), Error> {
    if T::has_scheme(text)
        && let Some(uri) = match_grammar::<T>(text)
    {
        return uri.validate_semantics();
    }
    let explainer = const {
        &Explainer {
            names: T::NAMES,
            rules: T::RULES,
            wrong_scheme: &T::WRONG_SCHEME.0,
            is_single_pass: T::Passes::IS_SINGLE,
            find_failure: Failure::explain::<T::Grammar>,
            diagnose_failure: T::diagnose_failure,
        }
    };
    Err(explainer.explain(text))
}

/// Explains why `text` is not a `T`.
#[cold]
pub fn explain_failure<'a, T: Scheme<'a>>(text: &'a str) -> Error {
    validate_uninlined::<T>(text).expect_err("the caller's parser rejected `text`")
}

/// Validates `text` for a scheme that has the rule `R` and no typed URI.
pub(super) fn validate_by_rule<R: NamedRule>(text: &str) -> Result<(), Error> {
    check_length(R::INFO, text.as_bytes())?;
    TwoPasses::observe::<WithFragment<R>, ()>(text).map(drop).ok_or_else(|| {
        let failure = Failure::explain::<WithFragment<R>>(R::INFO, text.as_bytes());
        explain_two_passes(failure, text, R::INFO, |_, _, _| None)
    })
}
