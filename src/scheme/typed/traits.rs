//! What a scheme adds to its rule.

use alloc::borrow::Cow;
use alloc::string::String;
use core::ops::Deref;

use urigram_engine::{Capture, CaptureRanges, RuleInfo, Syntax};

use crate::diagnostics::descriptor::{Cause, SchemeError};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::scheme::detail::LazyDetail;
use crate::scheme::passes::Passes;
use crate::scheme::typed::support::find_scheme_index;
use crate::scheme_properties::name::{SchemeName, SchemePrefix};
use crate::text::split::LenientParts;
use crate::uri::identifier::Uri;

/// A borrowed typed URI. [`typed_uri!`](crate::typed_uri) implements it.
pub trait TypedUri<'a>: Copy + Deref<Target = Uri<&'a str>> {
    /// The scheme's own captures.
    type Part: Capture;
    /// The scheme's rule, with any fragment or query that a URI may add to it.
    type Grammar: Syntax;
    /// Whether the generic parser runs too.
    type Passes: Passes;

    /// The names of the schemes.
    const NAMES: &'static [SchemeName];
    /// The rule that errors are attributed to where the scheme is not known.
    const RULE: &'static RuleInfo = Self::RULES[0];
    /// The rule of each of `NAMES`.
    const RULES: &'static [&'static RuleInfo];
    /// The error for a URI of another scheme.
    const WRONG_SCHEME: &'static SchemeError;

    /// Joins the results of a match.
    fn from_parts(uri: Uri<&'a str>, parts: CaptureRanges<Self::Part>) -> Self;

    /// Whether `text` starts with one of the names and a colon.
    #[inline(always)]
    fn has_scheme(text: &str) -> bool {
        SchemePrefix::of(text.as_bytes()).is_any_of(Self::NAMES)
    }
}

/// What a scheme's specification says beyond its ABNF. Every method is optional.
///
/// Implement it for the borrowed form of a [typed URI](crate::typed_uri), which has an example. In
/// each method, `self` matches the scheme's rule, but may not have passed the semantic checks.
pub trait Scheme<'a>: TypedUri<'a> {
    /// Checks the requirements that the specification states outside its ABNF.
    ///
    /// # Errors
    ///
    /// The first one that is not met, from [`create_error`](Self::create_error).
    fn validate_semantics(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The decoded parts by name, for display. It is called only on a valid URI.
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        []
    }

    /// The scheme-based normal form (RFC 3986 section 6.2.3) of a URI that is in its syntax-based
    /// one. A result that is not a URI is ignored.
    fn compute_normal_form(&self) -> Cow<'a, str> {
        Cow::Borrowed(self.as_str())
    }

    /// For a URI in its scheme-based normal form, text that is equal for exactly the equivalent URIs.
    fn compute_comparison_key(&self) -> String {
        self.as_str().into()
    }

    /// Creates `error` about `part`, a slice of this URI. For any other text, its span is the URI.
    #[cold]
    fn create_error(&self, error: &'static SchemeError, part: &str) -> Error {
        let span = self.as_str().substr_range(part).map_or(0..self.as_str().len(), Into::into);
        Error::new(&error.0, Self::RULES[find_scheme_index(Self::NAMES, self.as_str())], span)
    }

    /// `false` saves a parse where the two methods above keep their defaults.
    #[doc(hidden)]
    const HAS_OWN_EQUIVALENCE: bool = true;

    /// Matches the grammar on text whose generic components are known.
    #[doc(hidden)]
    #[inline(always)]
    fn match_uri(uri: Uri<&'a str>) -> Option<Self> {
        Self::Passes::match_by_default::<Self::Grammar, _, _>(uri.as_str(), |_, matched| {
            matched.map(|(uri, parts)| Self::from_parts(uri, parts))
        })
    }

    /// Whether the captures show that `validate_semantics` would succeed.
    #[doc(hidden)]
    #[inline(always)]
    fn passes_quick_check(&self) -> bool {
        false
    }

    /// A better cause for a syntax error in a `text` of this scheme than the generic one.
    #[doc(hidden)]
    fn diagnose_failure(_: &Failure, _text: &[u8], _: &LenientParts) -> Option<Cause> {
        None
    }
}
