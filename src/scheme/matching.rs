//! The way from text to a typed URI, or to the error that says why it is none.

use core::marker::PhantomData;

use urigram_engine::combinators::{lit, opt};
use urigram_engine::scan::Scan;
use urigram_engine::{Cursor, NamedRule, Observer, RuleInfo, Syntax, syntax};

use super::typed::support::find_scheme_index;
use super::typed::traits::{Scheme, TypedUri};
use crate::diagnostics::descriptor::{ErrorDescriptor, error_descriptors};
use crate::diagnostics::diagnose::{SchemeDiagnosis, diagnose};
use crate::diagnostics::error::{Error, check_length};
use crate::diagnostics::failure::Failure;
use crate::rules::rfc3986::syntax::{fragment, ip_literal};
use crate::text::split::LenientParts;
use crate::uri::identifier::Uri;
use crate::uri::kind::{self, Sealed};

error_descriptors! {
    IP_LITERAL_IN_PATH Bracket "RFC 3986 section 3.2.2":
        "this scheme's grammar conflicts with RFC 3986, which allows an address in brackets only \
         after `//`; the rule `{rule}` accepts this text";
    BAD_IP_LITERAL_IN_PATH Bracket "RFC 3986 section 3.2.2":
        "this `[` does not start a whole IPv6 address, and RFC 3986 allows one only after `//`";
}

syntax!(OptionalFragment = opt((lit("#"), fragment)));

/// `R` and an optional fragment, which any URI may have (RFC 3986 section 4.3).
pub struct WithFragment<R>(PhantomData<R>);

impl<R: Syntax> Syntax for WithFragment<R> {
    #[inline(always)]
    fn match_prefix<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>> {
        OptionalFragment::match_prefix(R::match_prefix(input)?)
    }
}

/// Matches the generic syntax and then `G`, which may know nothing of the generic components.
#[inline]
fn match_in_two_passes<G: Syntax, O: Observer + Default>(text: &str) -> Option<(Uri<&str>, O)> {
    let uri = Uri::parse_uninlined(text)?;
    // A rule that has "#" as data may have consumed a part of the fragment.
    let match_without_fragment =
        || uri.fragment().and_then(|_| G::observe_complete(uri.before_fragment().as_bytes()));
    Some((uri, G::observe_complete(text.as_bytes()).or_else(match_without_fragment)?))
}

/// Parses `text`, which has the scheme of `T`, without the semantic checks.
#[inline(always)]
pub(super) fn match_grammar<'a, T: TypedUri<'a>>(text: &'a str) -> Option<T> {
    let (uri, parts) = if T::IS_SINGLE_PASS {
        Uri::from_observer(text, T::Grammar::observe_complete(text.as_bytes()))?
    } else {
        match_in_two_passes::<T::Grammar, _>(text)?
    };
    Some(T::from_parts(uri, parts))
}

/// Passes `text` and the result of [`match_grammar`] to `finish`, as fast as possible.
#[inline(always)]
pub(super) fn match_grammar_then<'a, T: TypedUri<'a>, R>(
    text: &'a str,
    finish: impl FnOnce(&'a str, Option<T>) -> R,
) -> R {
    if T::IS_SINGLE_PASS {
        T::Grammar::parse_complete(
            T::Inlining::default(),
            text,
            #[inline(always)]
            move |text, observer| match Uri::from_observer(text, observer) {
                Some((uri, parts)) => finish(text, Some(T::from_parts(uri, parts))),
                None => finish(text, None),
            },
        )
    } else {
        match_uninlined_then(text, finish)
    }
}

#[inline(never)]
fn match_uninlined_then<'a, T: TypedUri<'a>, R>(
    text: &'a str,
    finish: impl FnOnce(&'a str, Option<T>) -> R,
) -> R {
    finish(text, match_grammar(text))
}

/// Parses `text`, which has the scheme of `T`. `accept` and `reject` build the caller's result inside
/// the parser, since converting a shared `Option` would copy it.
#[inline(always)]
pub fn validate<'a, T: Scheme<'a>, R>(
    text: &'a str,
    accept: impl FnOnce(T) -> R,
    reject: impl FnOnce(&'a str) -> R,
) -> R {
    match_grammar_then::<T, R>(
        text,
        #[inline(always)]
        move |text, uri| match uri {
            Some(uri) if uri.passes_quick_check() => accept(uri),
            Some(uri) => finish_validation(uri, accept, reject),
            None => reject(text),
        },
    )
}

#[inline(never)]
fn finish_validation<'a, T: Scheme<'a>, R>(
    uri: T,
    accept: impl FnOnce(T) -> R,
    reject: impl FnOnce(&'a str) -> R,
) -> R {
    if uri.validate_semantics().is_ok() { accept(uri) } else { reject(uri.as_str()) }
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
    let has_scheme = T::has_scheme(text);
    check_length(T::RULE, text.as_bytes())?;
    if let Some(uri) = has_scheme.then(|| match_grammar::<T>(text)).flatten() {
        return uri.validate_semantics();
    }
    let rule = if has_scheme { T::RULES[find_scheme_index(T::NAMES, text)] } else { T::RULE };
    let failure = Failure::explain::<T::Grammar>(rule, text.as_bytes());
    Err(match has_scheme {
        true if T::IS_SINGLE_PASS => diagnose(failure, text.as_bytes(), T::diagnose_failure),
        true => explain_two_passes(failure, text, rule, T::diagnose_failure),
        false => explain_other_scheme(failure, text, &T::WRONG_SCHEME.0),
    })
}

/// Explains why `text` is not a `T`.
#[cold]
pub fn explain_failure<'a, T: Scheme<'a>>(text: &'a str) -> Error {
    validate_uninlined::<T>(text).expect_err("the caller's parser rejected `text`")
}

/// Validates `text` for a scheme that has the rule `R` and no typed URI.
pub(super) fn validate_by_rule<R: NamedRule>(text: &str) -> Result<(), Error> {
    check_length(R::INFO, text.as_bytes())?;
    match_in_two_passes::<WithFragment<R>, ()>(text).map(drop).ok_or_else(|| {
        let failure = Failure::explain::<WithFragment<R>>(R::INFO, text.as_bytes());
        explain_two_passes(failure, text, R::INFO, |_, _, _| None)
    })
}

/// The earlier of `failure` and the generic syntax's error, since a scheme's grammar may have
/// characters that the generic syntax lacks. `rule` is the rule of the scheme of `text`.
fn explain_two_passes(
    failure: Failure,
    text: &str,
    rule: &'static RuleInfo,
    diagnose_scheme: SchemeDiagnosis,
) -> Error {
    let is_in_grammar = failure.offset == text.len() && failure.expected.allows_end();
    (Uri::parse_uninlined(text).is_none().then(|| kind::Uri::explain_failure(text)))
        .filter(|generic| is_in_grammar || generic.offset() < failure.offset)
        .map(|mut generic| {
            let start = generic.offset();
            // Where the scheme's grammar takes a bracket as data, it also takes escapes.
            if let Some([b'[', address @ ..]) = text.as_bytes().get(start..failure.offset)
                && !address.contains(&b']')
                && !failure.expected.contains('%')
                && generic.kind() == BAD_IP_LITERAL_IN_PATH.kind
            {
                generic.descriptor = &BAD_IP_LITERAL_IN_PATH;
            }
            match ip_literal::find_prefix_length(&text.as_bytes()[start..])
                .filter(|_| is_in_grammar)
            {
                Some(length) => Error::new(&IP_LITERAL_IN_PATH, rule, start..start + length),
                None => generic,
            }
        })
        .unwrap_or_else(|| diagnose(failure, text.as_bytes(), diagnose_scheme))
}

/// The error for `text`, which does not start with one of the scheme's names.
fn explain_other_scheme(
    failure: Failure,
    text: &str,
    wrong_scheme: &'static ErrorDescriptor,
) -> Error {
    let (bytes, parts) = (text.as_bytes(), LenientParts::split(text.as_bytes()));
    match parts.scheme.clone().filter(|_| parts.has_valid_scheme(bytes)) {
        Some(scheme) => failure.into_error((wrong_scheme, scheme), bytes),
        None => kind::Uri::explain_failure(text),
    }
}
