//! The type that the four kinds of identifier share, and its parsers.

use alloc::borrow::Cow;
use alloc::string::String;
use core::marker::PhantomData;

use borrow_or_share::{BorrowOrShare, Bos};
use urigram_engine::inlining::AnyText;
use urigram_engine::inlining::Specialized;
use urigram_engine::{Capture, CaptureRanges, Syntax};

use super::kind::{self, Kind};
use super::offsets::{Offsets, SchemeObserver, keep_within_limit};
use crate::diagnostics::error::Error;
use crate::rules::rfc3986::syntax::uri_reference;

/// A URI: RFC 3986's `URI`, which has a scheme.
///
/// It meets the generic syntax. To check its scheme's specification too, use [`parse`](crate::parse).
///
/// ```
/// use urigram::Uri;
///
/// let uri = Uri::parse("foo://example.com:8042/over/there?name=ferret#nose")?;
/// assert_eq!(uri.scheme(), "foo");
/// assert_eq!(uri.host_str(), Some("example.com"));
/// assert_eq!(uri.path(), "/over/there");
/// assert!(Uri::parse("/over/there").is_err());
///
/// let owned: Uri<String> = uri.into_owned();
/// assert_eq!(owned, uri);
/// # Ok::<(), urigram::Error>(())
/// ```
pub type Uri<S> = Identifier<kind::Uri, S>;

/// A URI or a relative reference: RFC 3986's `URI-reference`.
///
/// ```
/// let reference = urigram::UriRef::parse("../a?")?;
/// assert_eq!((reference.scheme(), reference.query(), reference.fragment()), (None, Some(""), None));
/// # Ok::<(), urigram::Error>(())
/// ```
pub type UriRef<S> = Identifier<kind::UriRef, S>;

/// An IRI: RFC 3987's `IRI`, which is a URI that may hold Unicode.
///
/// ```
/// let iri = urigram::Iri::parse("http://example.org/Dürst")?;
/// assert_eq!(iri.to_uri(), "http://example.org/D%C3%BCrst");
/// # Ok::<(), urigram::Error>(())
/// ```
pub type Iri<S> = Identifier<kind::Iri, S>;

/// An IRI or a relative reference: RFC 3987's `IRI-reference`.
pub type IriRef<S> = Identifier<kind::IriRef, S>;

/// Valid text and the positions of its components. Use it as [`Uri`], [`UriRef`], [`Iri`] or [`IriRef`].
///
/// `S` holds the text: `&str` borrows it, `String` owns it, and `Cow<str>` does either. Components
/// of a borrowed value live as long as the text.
///
/// The text is kept as written. `==`, `Hash` and `Ord` go by it exactly, and `Display` prints it.
/// `Debug` masks secrets.
#[derive(Clone, Copy)]
pub struct Identifier<K, S> {
    pub(super) text: S,
    pub(super) offsets: Offsets,
    kind: PhantomData<K>,
}

/// Any identifier, as the operations that all kinds share see it.
pub(crate) type Reference<'a> = IriRef<&'a str>;

impl<K, S> Identifier<K, S> {
    #[inline(always)]
    pub(super) const fn new(text: S, offsets: Offsets) -> Self {
        Self { text, offsets, kind: PhantomData }
    }

    /// The same text as another kind, which the caller knows that it is.
    #[inline(always)]
    pub(crate) fn cast<L>(self) -> Identifier<L, S> {
        Identifier::new(self.text, self.offsets)
    }

    pub(crate) fn into_storage(self) -> S {
        self.text
    }

    /// The same text in other storage.
    #[inline(always)]
    pub(crate) fn map_storage<T>(self, convert: impl FnOnce(S) -> T) -> Identifier<K, T> {
        Identifier::new(convert(self.text), self.offsets)
    }
}

impl<'a, K: Kind> Identifier<K, &'a str> {
    /// Parses all of `text`. It never allocates.
    ///
    /// # Errors
    ///
    /// If `text` does not match this kind's rule, or is longer than [`MAX_INPUT`](crate::MAX_INPUT).
    #[inline]
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        // The result is built inside the parser, which saves a copy.
        K::Rule::parse_complete(
            Specialized,
            text,
            #[inline(always)]
            |text, offsets| match Self::from_offsets(text, offsets) {
                Some(parsed) => Ok(parsed),
                None => Err(K::explain_failure(text)),
            },
        )
    }

    /// Like [`parse`](Self::parse), but faster on invalid text, which it does not explain.
    #[inline(always)]
    pub fn try_parse(text: &'a str) -> Option<Self> {
        Self::from_offsets(text, Offsets::parse::<K::Rule>(text))
    }

    /// Takes the result of this kind's `Rule`. A reference is a URI exactly if it has a scheme, so
    /// one parser serves both.
    #[inline(always)]
    pub(crate) fn from_offsets(text: &'a str, offsets: Option<Offsets>) -> Option<Self> {
        match keep_within_limit(text, offsets) {
            Some(offsets) if offsets.has_scheme() || !K::NEEDS_SCHEME => {
                Some(Self::new(text, offsets))
            }
            _ => None,
        }
    }
}

impl<'a> Uri<&'a str> {
    /// Like [`try_parse`](Self::try_parse), with the one copy of the parser that the schemes share.
    #[inline(never)]
    pub(crate) fn parse_uninlined(text: &'a str) -> Option<Self> {
        uri_reference::parse_complete(AnyText, text, Self::from_offsets)
    }

    /// The result of a scheme's grammar on `text`, all of whose inputs are URIs, and its own parts.
    #[inline(always)]
    pub(crate) fn from_observer<P: Capture>(
        text: &'a str,
        observer: Option<SchemeObserver<P>>,
    ) -> Option<(Self, CaptureRanges<P>)> {
        let SchemeObserver(offsets, parts) = keep_within_limit(text, observer)?;
        Some((Self::new(text, offsets), parts))
    }
}

impl<K> Identifier<K, String> {
    /// Takes valid text whose `offsets` an operation has computed without a parse.
    #[inline]
    pub(super) fn from_computed_offsets(text: String, offsets: Offsets) -> Self {
        debug_assert_eq!(
            offsets,
            Offsets::of_valid(&text),
            "the offsets differ from those of a parse"
        );
        Self::new(text, offsets)
    }
}

impl<K: Kind> Identifier<K, String> {
    /// Takes text that an operation has made valid.
    pub(crate) fn from_valid(text: String) -> Self {
        let offsets = Offsets::of_valid(&text);
        Self::new(text, offsets)
    }
}

impl<K: Kind, S: Into<String>> Identifier<K, S> {
    /// The owned form. It copies the text only if it was borrowed.
    pub fn into_owned(self) -> Identifier<K, String> {
        self.map_storage(Into::into)
    }

    /// The text.
    pub fn into_string(self) -> String {
        self.text.into()
    }
}

impl<'i, 'o, K: Kind, S: BorrowOrShare<'i, 'o, str>> Identifier<K, S> {
    /// The text, as written.
    #[inline]
    pub fn as_str(&'i self) -> &'o str {
        self.text.borrow_or_share()
    }

    /// The borrowed form.
    #[inline]
    pub fn borrowed(&'i self) -> Identifier<K, &'o str> {
        Identifier::new(self.as_str(), self.offsets)
    }

    #[inline]
    pub(crate) fn reference(&'i self) -> Reference<'o> {
        self.borrowed().cast()
    }

    /// This value if `changed` is `None`, or else that valid text.
    pub(crate) fn borrow_or_replace<L: Kind>(
        &'i self,
        changed: Option<String>,
    ) -> Identifier<L, Cow<'o, str>> {
        match changed {
            Some(text) if text != self.as_str() => {
                Identifier::from_valid(text).map_storage(Cow::Owned)
            }
            _ => self.borrowed().cast().map_storage(Cow::Borrowed),
        }
    }
}

impl<K: Kind, S: Bos<str>> Identifier<K, S> {
    /// This value as a [`Uri`] or an [`Iri`], if it has a scheme.
    pub fn into_absolute(self) -> Option<Identifier<K::Absolute, S>> {
        self.offsets.has_scheme().then(|| self.cast())
    }
}
