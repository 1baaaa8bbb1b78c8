//! The default validation, which selects a typed URI by its scheme.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use borrow_or_share::{BorrowOrShare, Bos};

use super::detail::{Detail, LazyDetail};
use super::matching::{explain_failure, validate};
use super::registry::list_schemes;
use super::typed::traits::{Scheme, TypedUri};
use super::{HttpUri, other};
use crate::diagnostics::descriptor::Cause;
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::scheme_properties::name::SchemePrefix;
use crate::text::split::LenientParts;
use crate::uri::identifier::Uri;
use crate::uri::kind::{self, Sealed};

/// The default validation: an RFC 3986 URI that also meets its scheme's specification.
///
/// A scheme that has no rule here needs only the generic syntax, so `javascript:x` is valid.
/// Match on the result to allow only some schemes. It borrows `text` and does not allocate.
///
/// ```
/// assert!(urigram::parse("urn:isbn:0-395-36341-1").is_ok());
/// assert!(urigram::parse("http:///no-host").is_err());
/// ```
///
/// # Errors
///
/// If `text` is not a URI, does not meet its scheme's specification, or is longer than
/// [`MAX_INPUT`](crate::MAX_INPUT).
#[inline]
pub fn parse(text: &str) -> Result<AnyUri<&str>, Error> {
    AnyUri::parse(text)
}

macro_rules! declare_any_uri {
    (typed: [$($variant:ident($module:ident::$typed:ident),)+], $($rest:tt)+) => {
        /// A URI that meets its scheme's specification, as that scheme's typed URI.
        ///
        /// [`parse`](crate::parse) returns one. It dereferences to [`Uri`].
        #[derive(Clone, Copy)]
        #[non_exhaustive]
        pub enum AnyUri<S> {
            $(
                #[doc = concat!("See [`", stringify!($typed), "`](super::", stringify!($typed), ").")]
                $variant(super::$typed<S>),
            )+
            /// A URI of any other scheme. It meets the generic syntax, and its scheme's
            /// [rule](super::SchemeDefinition::rule) and checks if there are any.
            Other(Uri<S>),
        }

        $(impl<S> From<super::$typed<S>> for AnyUri<S> {
            fn from(typed: super::$typed<S>) -> Self {
                Self::$variant(typed)
            }
        })+

        impl<S> From<AnyUri<S>> for Uri<S> {
            fn from(any: AnyUri<S>) -> Self {
                match any {
                    $(AnyUri::$variant(typed) => typed.into(),)+
                    AnyUri::Other(uri) => uri,
                }
            }
        }

        impl<S> Deref for AnyUri<S> {
            type Target = Uri<S>;

            #[inline]
            fn deref(&self) -> &Uri<S> {
                match self {
                    $(Self::$variant(typed) => typed,)+
                    Self::Other(uri) => uri,
                }
            }
        }

        impl<S: Bos<str>> fmt::Debug for AnyUri<S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant(typed) => typed.fmt(f),)+
                    Self::Other(uri) => uri.fmt(f),
                }
            }
        }

        impl<S> AnyUri<S> {
            pub(crate) fn map_storage<T>(self, convert: impl FnOnce(S) -> T) -> AnyUri<T> {
                match self {
                    $(Self::$variant(typed) => AnyUri::$variant(typed.map_storage(convert)),)+
                    Self::Other(uri) => AnyUri::Other(uri.map_storage(convert)),
                }
            }
        }

        impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> AnyUri<S> {
            /// The borrowed form.
            pub fn borrowed(&'i self) -> AnyUri<&'o str> {
                match self {
                    $(Self::$variant(typed) => AnyUri::$variant(typed.borrowed()),)+
                    Self::Other(uri) => AnyUri::Other(uri.borrowed()),
                }
            }

            /// This URI without its fragment, and borrowed.
            pub fn without_fragment(&'i self) -> AnyUri<&'o str> {
                match self {
                    $(Self::$variant(typed) => AnyUri::$variant(typed.without_fragment()),)+
                    Self::Other(uri) => AnyUri::Other(uri.without_fragment()),
                }
            }
        }

        impl<'a> AnyUri<&'a str> {
            /// Each scheme's parser builds the caller's result itself, with `accept` or `reject`.
            #[inline(always)]
            fn parse_with<T>(text: &'a str, accept: impl FnOnce(Self) -> T, reject: impl FnOnce(&'a str) -> T) -> T {
                let prefix = SchemePrefix::of(text.as_bytes());
                $(if prefix.has_initial_of(super::$typed::NAMES) && prefix.is_any_of(super::$typed::NAMES) {
                    return validate(text, #[inline(always)] move |uri| accept(Self::$variant(uri)), reject);
                })+
                let uri = if other::has_private_scheme(prefix) { other::try_parse(text) } else { Uri::parse_uninlined(text) };
                uri.map_or_else(|| reject(text), |uri| accept(Self::Other(uri)))
            }

            #[cold]
            fn explain_failure(text: &'a str) -> Error {
                let prefix = SchemePrefix::of(text.as_bytes());
                $(if prefix.is_any_of(super::$typed::NAMES) {
                    return explain_failure::<super::$typed<&str>>(text);
                })+
                other::explain_failure(text).unwrap_or_else(|| kind::Uri::explain_failure(text))
            }

            /// Like [`for_each_detail`](Self::for_each_detail), without collecting the items of a list either.
            #[inline(always)]
            pub fn for_each_lazy_detail(&self, mut visit: impl FnMut(&'static str, &LazyDetail<'a>)) {
                match self {
                    $(Self::$variant(typed) => for (name, detail) in typed.list_details().as_ref() {
                        visit(name, detail);
                    },)+
                    Self::Other(uri) => other::for_each_detail(*uri, &mut visit),
                }
            }
        }

        /// The diagnosis of the scheme of `text`, if the rule that failed is from its grammar.
        #[inline]
        pub(super) fn diagnose_by_scheme(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
            let prefix = SchemePrefix::of(text);
            $(if prefix.is_any_of(super::$typed::NAMES) && failure.root.grammar == super::$typed::RULE.grammar {
                return super::$typed::diagnose_failure(failure, text, parts);
            })+
            other::diagnose_failure(failure, text, parts)
        }
    };
}

list_schemes!(declare_any_uri);

crate::__impl_text_traits!(AnyUri);
crate::__impl_typed_operations!(AnyUri);
crate::__impl_conversions!(AnyUri);

impl<'a> AnyUri<&'a str> {
    /// The same as [`urigram::parse`](crate::parse).
    ///
    /// # Errors
    ///
    /// As that function.
    // Not inline: a caller's crate would compile every scheme's parser again.
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        Self::parse_with(text, Ok, |text| Err(Self::explain_failure(text)))
    }

    /// Passes each of the [`details`](Self::details) to `visit`, without collecting them.
    #[inline]
    pub fn for_each_detail(&self, mut visit: impl FnMut(&'static str, &Detail<'a>)) {
        self.for_each_lazy_detail(|name, detail| visit(name, &detail.to_detail()));
    }

    /// Like [`parse`](Self::parse), but faster on invalid text, which it does not explain.
    #[inline]
    pub fn try_parse(text: &'a str) -> Option<Self> {
        Self::parse_with(text, Some, |_| None)
    }
}

/// Checks the scheme's specification.
impl<S: Bos<str>> TryFrom<Uri<S>> for AnyUri<S> {
    type Error = Error;

    fn try_from(uri: Uri<S>) -> Result<Self, Error> {
        if HttpUri::has_scheme(uri.as_str()) {
            return uri.try_into().map(Self::Http);
        }
        let parsed = AnyUri::parse(uri.as_str())?.map_storage(drop);
        Ok(parsed.map_storage(|()| uri.into_storage()))
    }
}

impl<S: Into<String>> AnyUri<S> {
    /// The owned form. It copies the text only if it was borrowed.
    pub fn into_owned(self) -> AnyUri<String> {
        self.map_storage(Into::into)
    }
}

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> AnyUri<S> {
    /// The scheme's decoded parts as named values, for display. A scheme with no grammar has at most `effective_port`.
    pub fn details(&'i self) -> Vec<(&'static str, Detail<'o>)> {
        let mut details = Vec::new();
        self.borrowed().for_each_detail(|name, detail| details.push((name, detail.clone())));
        details
    }
}
