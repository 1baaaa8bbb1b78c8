//! The marker types that tell [`Uri`](crate::Uri), [`UriRef`](crate::UriRef), [`Iri`](crate::Iri)
//! and [`IriRef`](crate::IriRef) apart. They are only needed for code that is generic over these.

use crate::diagnostics::diagnose::diagnose_generic;
use crate::diagnostics::error::Error;
use crate::diagnostics::error::check_length;
use crate::diagnostics::failure::Failure;
use crate::rules::{rfc3986::syntax as uri, rfc3987::syntax as iri};
use urigram_engine::NamedRule;

mod sealed {
    pub trait Sealed {
        /// The rule that parses this kind, which also matches references with no scheme.
        type Rule: urigram_engine::Syntax;

        const INTERNATIONAL: bool;
        const NEEDS_SCHEME: bool;
        const NAME: &'static str;

        /// Explains why `text` is not of this kind.
        fn explain_failure(text: &str) -> super::Error;
    }
}

pub(crate) use sealed::Sealed;

/// One of the four kinds of [`Identifier`](crate::Identifier).
pub trait Kind: Sealed + Copy + 'static {
    /// The kind with the same characters that has a scheme.
    type Absolute: Absolute;
    /// The kind with the same characters that may lack a scheme.
    type Reference: Kind;
    /// This kind in ASCII.
    type Ascii: Kind;
    /// This kind with Unicode.
    type Unicode: Kind;
}

/// A kind that always has a scheme.
pub trait Absolute: Kind {}

/// A kind whose values are all of kind `K` too.
pub trait Within<K>: Kind {}

macro_rules! kinds {
    ($($name:ident = $rule:ty, $reference_rule:ty, $international:literal, $needs_scheme:literal,
        [$absolute:ty, $reference:ty, $ascii:ty, $unicode:ty], within [$($wider:ty),*];)+) => {$(
        #[doc = concat!("Marks [`", stringify!($name), "`](crate::", stringify!($name), ").")]
        #[derive(Clone, Copy, Debug)]
        pub enum $name {}

        impl Sealed for $name {
            type Rule = $reference_rule;

            const INTERNATIONAL: bool = $international;
            const NEEDS_SCHEME: bool = $needs_scheme;
            const NAME: &'static str = stringify!($name);

            // Inline, so that only a program that parses this kind compiles its explanation.
            #[cold]
            #[inline]
            fn explain_failure(text: &str) -> Error {
                let (rule, text) = (<$rule>::INFO, text.as_bytes());
                match check_length(rule, text) {
                    Ok(()) => diagnose_generic(Failure::explain::<$rule>(rule, text), text),
                    Err(too_long) => too_long,
                }
            }
        }

        impl Kind for $name {
            type Absolute = $absolute;
            type Reference = $reference;
            type Ascii = $ascii;
            type Unicode = $unicode;
        }

        impl Within<$name> for $name {}

        $(impl Within<$wider> for $name {})*
    )+};
}

kinds! {
    Uri = uri::uri, uri::uri_reference, false, true, [Uri, UriRef, Uri, Iri], within [UriRef, Iri, IriRef];
    UriRef = uri::uri_reference, uri::uri_reference, false, false, [Uri, UriRef, UriRef, IriRef], within [IriRef];
    Iri = iri::iri, iri::iri_reference, true, true, [Iri, IriRef, Uri, Iri], within [IriRef];
    IriRef = iri::iri_reference, iri::iri_reference, true, false, [Iri, IriRef, UriRef, IriRef], within [];
}

impl Absolute for Uri {}
impl Absolute for Iri {}
