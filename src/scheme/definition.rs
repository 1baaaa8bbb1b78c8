//! What a scheme adds to the generic syntax, and the way from text to a typed URI or an error.

use alloc::borrow::Cow;
use alloc::string::String;

use urigram_engine::inlining::Inlining;
use urigram_engine::{Capture, CaptureRanges, RuleInfo, Syntax};

use super::detail::LazyDetail;
use crate::diagnostics::descriptor::{Cause, ErrorDescriptor};
use crate::diagnostics::diagnose::{SchemeDiagnosis, diagnose};
use crate::diagnostics::error::{Error, check_length};
use crate::diagnostics::failure::Failure;
use crate::scheme_properties::{SchemeNames, SchemePrefix};
use crate::text::split::LenientParts;
use crate::uri::identifier::Uri;
use crate::uri::kind::{self, Sealed};
use crate::uri::offsets::SchemeObserver;

/// A borrowed typed URI. `declare_typed_uri!` implements it.
pub(super) trait TypedUri<'a>: Copy + core::ops::Deref<Target = Uri<&'a str>> {
    /// The scheme's own captures.
    type Part: Capture;

    const WRONG_SCHEME: &'static ErrorDescriptor;

    fn from_parts(uri: Uri<&'a str>, parts: CaptureRanges<Self::Part>) -> Self;

    #[inline(always)]
    fn from_observer(text: &'a str, observer: Option<SchemeObserver<Self::Part>>) -> Option<Self> {
        let (uri, parts) = Uri::from_observer(text, observer)?;
        Some(Self::from_parts(uri, parts))
    }
}

/// The specification of a scheme.
pub(super) trait Scheme<'a>: TypedUri<'a> {
    const NAMES: SchemeNames;
    /// The rule that errors are attributed to.
    const RULE: &'static RuleInfo;
    /// The scheme's rule, with any fragment or query that a URI may add to it.
    type Grammar: Syntax;
    /// The copies of that parser that are worth their build time.
    type Inlining: Inlining;

    /// Parses `text`, which has this scheme, without the semantic checks.
    #[inline(always)]
    fn match_grammar(text: &'a str) -> Option<Self> {
        Self::from_observer(text, Self::Grammar::observe_complete(text.as_bytes()))
    }

    /// Passes `text` and the result of [`match_grammar`](Self::match_grammar) to `finish`, as fast as possible.
    #[inline(always)]
    fn match_grammar_then<R>(text: &'a str, finish: impl FnOnce(&'a str, Option<Self>) -> R) -> R {
        Self::Grammar::parse_complete(
            Self::Inlining::default(),
            text,
            #[inline(always)]
            move |text, observer| finish(text, Self::from_observer(text, observer)),
        )
    }

    /// Like [`match_grammar`](Self::match_grammar), for text whose generic components are known.
    #[inline(always)]
    fn match_uri(uri: Uri<&'a str>) -> Option<Self> {
        Self::match_grammar_then(uri.as_str(), |_, typed| typed)
    }

    /// Whether the captures show that [`validate_semantics`](Self::validate_semantics) would succeed.
    #[inline(always)]
    fn passes_quick_check(&self) -> bool {
        false
    }

    /// The requirements that the specification states outside its ABNF.
    fn validate_semantics(&self) -> Result<(), Error> {
        Ok(())
    }

    /// A better cause for a syntax error in a `text` of this scheme than the generic one.
    fn diagnose_failure(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause>;

    /// The decoded parts, by name.
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]>;

    /// The scheme-based normal form of a URI that is in its syntax-based one.
    fn compute_normal_form(&self) -> Cow<'a, str> {
        Cow::Borrowed(self.as_str())
    }

    /// For a URI in its scheme-based normal form, text that is equal for exactly the equivalent URIs.
    fn compute_comparison_key(&self) -> String {
        self.as_str().into()
    }
}

/// Parses `text`, which has the scheme of `T`. `accept` and `reject` build the caller's result inside
/// the parser, since converting a shared `Option` would copy it.
#[inline(always)]
pub(super) fn validate<'a, T: Scheme<'a>, R>(
    text: &'a str,
    accept: impl FnOnce(T) -> R,
    reject: impl FnOnce(&'a str) -> R,
) -> R {
    T::match_grammar_then(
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
pub(super) fn validate_uri<'a, T: Scheme<'a>>(uri: Uri<&'a str>) -> Option<T> {
    let has_scheme = SchemePrefix::of(uri.as_str().as_bytes()).is_any_of(T::NAMES);
    let typed = if has_scheme { T::match_uri(uri) } else { None };
    typed.filter(|typed| typed.validate_semantics().is_ok())
}

/// Explains why `text` is not a `T`.
#[cold]
pub(super) fn explain_failure<'a, T: Scheme<'a>>(text: &'a str) -> Error {
    let bytes = text.as_bytes();
    let has_scheme = SchemePrefix::of(bytes).is_any_of(T::NAMES);
    let semantic_check = || match has_scheme.then(|| T::match_grammar(text)).flatten() {
        Some(uri) => uri.validate_semantics(),
        None => Ok(()),
    };
    if let Err(error) = check_length(T::RULE, bytes).and_then(|()| semantic_check()) {
        return error;
    }

    let failure = Failure::explain::<T::Grammar>(T::RULE, bytes);
    explain_syntax_error(failure, text, has_scheme, T::WRONG_SCHEME, T::diagnose_failure)
}

/// The part of [`explain_failure`] that all schemes can share one copy of.
fn explain_syntax_error(
    failure: Failure,
    text: &str,
    has_scheme: bool,
    wrong_scheme: &'static ErrorDescriptor,
    diagnose_scheme: SchemeDiagnosis,
) -> Error {
    let (bytes, parts) = (text.as_bytes(), LenientParts::split(text.as_bytes()));
    if !has_scheme
        && parts.has_valid_scheme(bytes)
        && let Some(scheme) = parts.scheme
    {
        return failure.into_error((wrong_scheme, scheme), bytes);
    }
    // The grammar of tel has characters that the generic syntax lacks.
    let is_in_grammar = failure.offset == text.len() && failure.expected.allows_end();
    let has_bracket = || bytes[..failure.offset].iter().any(|byte| b"[]".contains(byte));
    if (!has_scheme || has_bracket())
        && Uri::parse_uninlined(text).is_none()
        && let generic = kind::Uri::explain_failure(text)
        && (!has_scheme || is_in_grammar || generic.offset() < failure.offset)
    {
        return generic;
    }
    diagnose(failure, bytes, diagnose_scheme)
}
