//! What the code that [`typed_uri!`](crate::typed_uri) expands to calls. It is not part of the API.

#![allow(missing_docs, reason = "only the hidden module `__private` exports it")]

use alloc::borrow::Cow;
use alloc::string::String;
use core::ops::Range;

use borrow_or_share::{BorrowOrShare, Bos};
use urigram_engine::{Capture, Syntax};

use super::traits::Scheme;
use crate::diagnostics::descriptor::{ErrorDescriptor, SchemeError};
use crate::diagnostics::kind::ErrorKind;
use crate::scheme::compare;
use crate::scheme::definition::{DetailVisitor, SchemeDefinition};
use crate::scheme::equivalence_key::EquivalenceKey;
use crate::scheme::matching::{match_grammar, try_parse_uninlined};
use crate::scheme_properties::SchemeProperties;
use crate::scheme_properties::name::{SchemeName, SchemePrefix};
use crate::text::mask::{find_secret_ranges_by_scheme, mask_slice, redact_by_scheme};
use crate::uri::build::builder::Builder;
use crate::uri::build::error::BuildError;
use crate::uri::identifier::{Identifier, Uri};
use crate::uri::kind::{self, Kind};

pub use crate::scheme::definition::Operations;

/// The type of a scheme's captures, which has no variants if it has none.
pub type Part<K = core::convert::Infallible> = K;

/// Gives [`Operations`] a typed URI for every lifetime.
pub trait Family {
    type Borrowed<'a>: Scheme<'a>;
}

impl Operations {
    pub const fn of<F: Family>() -> Self {
        Self {
            for_each_detail: for_each_detail::<F>,
            compute_normal_form: compute_normal_form::<F>,
            compute_comparison_key: compute_comparison_key::<F>,
        }
    }
}

fn for_each_detail<F: Family>(text: &str, visit: &mut DetailVisitor<'_>) {
    if let Some(typed) = try_parse_uninlined::<F::Borrowed<'_>>(text) {
        typed.list_details().as_ref().iter().for_each(|(name, detail)| visit(name, detail));
    }
}

fn match_for_comparison<'a, T: Scheme<'a>>(text: &'a str) -> Option<T> {
    if T::HAS_OWN_EQUIVALENCE { match_grammar(text) } else { None }
}

fn compute_normal_form<F: Family>(text: &str) -> Option<String> {
    let normal = match_for_comparison::<F::Borrowed<'_>>(text)?.compute_normal_form();
    (normal != text && Uri::parse_uninlined(&normal).is_some()).then(|| normal.into_owned())
}

fn compute_comparison_key<F: Family>(text: &str) -> Option<String> {
    Some(match_for_comparison::<F::Borrowed<'_>>(text)?.compute_comparison_key())
}

/// The [`SecretFinder`](crate::scheme_properties::SecretFinder) for the captures `secrets` of `G`.
pub fn find_secrets<G: Syntax, K: Capture>(
    text: &str,
    secrets: &[K],
    visit: &mut dyn FnMut(Range<usize>),
) -> bool {
    let Some(captures) = urigram_engine::__private::list_captures::<G, K>(text) else {
        return false;
    };
    for secret in secrets {
        // A capture that repeats is one secret, from its first match to its last.
        let ranges = captures.iter().filter(|(index, _)| *index == secret.to_index());
        let span =
            ranges.map(|(_, range)| range.clone()).reduce(|first, last| first.start..last.end);
        span.into_iter().filter(|span| !span.is_empty()).for_each(&mut *visit);
    }
    true
}

/// The message for a text of another scheme, cut to `N` bytes, and its full length.
pub const fn format_wrong_scheme<const N: usize>(names: &[&str]) -> ([u8; N], usize) {
    const fn append((bytes, length): (&mut [u8], &mut usize), text: &str) {
        if *length + text.len() <= bytes.len() {
            let (target, _) = bytes.split_at_mut(*length).1.split_at_mut(text.len());
            target.copy_from_slice(text.as_bytes());
        }
        *length += text.len();
    }

    let (mut bytes, mut length, mut index) = ([0; N], 0, 0);
    while index < names.len() {
        let prefix = if index == 0 { "unexpected scheme: expected `" } else { " or `" };
        append((&mut bytes, &mut length), prefix);
        append((&mut bytes, &mut length), names[index]);
        append((&mut bytes, &mut length), "`");
        index += 1;
    }
    (bytes, length)
}

pub const fn describe_wrong_scheme(message: &'static [u8]) -> SchemeError {
    let Ok(message) = str::from_utf8(message) else { panic!("a scheme's name is ASCII") };
    SchemeError(ErrorDescriptor::new(ErrorKind::WrongScheme, message, "", None))
}

#[inline(always)]
pub fn map_storage<S, T>(uri: Uri<S>, convert: impl FnOnce(S) -> T) -> Uri<T> {
    uri.map_storage(convert)
}

/// The index of the one of `names` that starts `text`, a typed URI.
#[inline]
pub fn find_scheme_index(names: &[SchemeName], text: &str) -> usize {
    let index = SchemePrefix::of(text.as_bytes()).find_index(names);
    index.expect("a typed URI has one of its schemes")
}

#[inline]
pub fn mask_secrets(uri: Uri<&str>, scheme: &SchemeProperties) -> String {
    let text = uri.as_str();
    mask_slice(text, 0..text.len(), &find_secret_ranges_by_scheme(text, Some(scheme))).into()
}

#[inline]
pub fn redact(uri: Uri<&str>, scheme: &SchemeProperties) -> String {
    redact_by_scheme(uri.as_str(), Some(scheme))
}

#[inline]
pub fn start_edit<T>(uri: Uri<&str>, scheme: &'static SchemeProperties) -> Builder<T> {
    Builder::from_reference(uri.reference(), Some(scheme))
}

/// # Errors
///
/// As [`Builder::build`].
#[inline]
pub fn build_uri<T>(builder: Builder<T>) -> Result<Uri<String>, BuildError> {
    builder.cast::<kind::Uri>().build()
}

pub fn normalize_by_scheme<'i, 'o, S: BorrowOrShare<'i, 'o, str>>(
    uri: &'i Uri<S>,
    scheme: &SchemeDefinition,
) -> Uri<Cow<'o, str>> {
    uri.normalize_by_definition(Some(scheme))
}

pub fn is_equivalent(
    uri: Uri<&str>,
    other: &Identifier<impl Kind, impl Bos<str>>,
    scheme: &SchemeDefinition,
) -> bool {
    compare::is_equivalent(uri.reference(), other.reference(), Some(scheme))
}

#[inline]
pub fn compute_equivalence_key(uri: Uri<&str>, scheme: &SchemeDefinition) -> EquivalenceKey {
    compare::compute_equivalence_key(uri.reference(), Some(scheme))
}
