//! The builder's state, and the setters for the scheme and the fragment.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use borrow_or_share::Bos;

use super::buffer::{Buffer, Field};
use super::error::BuildError;
use crate::encoding::Component;
use crate::scheme_properties::SchemeProperties;
use crate::uri::identifier::{Identifier, Reference};
use crate::uri::kind::Kind;

/// Builds an identifier from data, or edits one.
///
/// A setter takes unencoded data, and encodes it so that it cannot become a delimiter. A setter
/// whose name starts with `encoded_` takes text that is already encoded, which is what accessors such as
/// [`path`](Identifier::path) return. What is not edited stays as written. To remove an optional
/// component, pass `None`.
///
/// ```
/// use urigram::Uri;
///
/// let built = Uri::builder()
///     .scheme("https")
///     .host("example.com")
///     .push_segment("../x")
///     .append_pair("q", "a&b=c")
///     .build()?;
/// assert_eq!(built, "https://example.com/..%2Fx?q=a%26b%3Dc");
/// assert_eq!(built.edit().port(8443).query(None).build()?, "https://example.com:8443/..%2Fx");
///
/// // `path` would encode the "%" again.
/// assert_eq!(built.edit().encoded_path(built.path()).build()?, built);
/// # Ok::<(), urigram::BuildError>(())
/// ```
///
/// `K` selects the result: a [kind](crate::kind) for the generic syntax, or a typed URI such as
/// `HttpUri<String>`, which its `edit` method keeps.
#[must_use]
pub struct Builder<K> {
    /// Boxed, because each setter moves the builder.
    pub(super) draft: Box<Draft>,
    target: PhantomData<K>,
}

/// A result that a [`Builder`] can produce.
pub trait BuildTarget: Sized {
    /// What [`Builder::build`] returns.
    type Output;
    /// The result once userinfo is set. It differs only for [`HttpUri`](crate::HttpUri).
    type WithUserinfo: BuildTarget;

    #[doc(hidden)]
    fn finish(builder: Builder<Self>) -> Result<Self::Output, BuildError>;
}

/// The encoded components, and what `build` must check about the edits.
#[derive(Clone)]
pub(super) struct Draft {
    pub buffer: Buffer,
    /// The properties of the current scheme.
    pub properties: &'static SchemeProperties,
    /// Where the pushed segments start in the path. Their scheme may not be known until `build`.
    pub pushed_start: Option<usize>,
    pub has_dot_segment: bool,
    /// Whether the last segment was pushed or follows a pop, so that it stays even if it is empty.
    pub keeps_last_segment: bool,
    /// Whether an `encoded_` setter was called. No other setter can add a character beyond ASCII.
    pub has_encoded_text: bool,
    /// Whether the scheme or the host was edited, and so must fit the other.
    pub is_server_edited: bool,
    /// Whether the host was set to a name that needed no encoding.
    pub has_plain_host: bool,
    pub is_userinfo_removed: bool,
    pub is_password_removed: bool,
    /// Whether userinfo that was replaced had a password, whose end may be in later components.
    pub had_password: bool,
    pub is_authority_part_removed: bool,
    /// The scheme of the typed URI that is edited, which may not be a built-in one.
    known_scheme: Option<&'static SchemeProperties>,
    /// The first error of a setter.
    pub error: Option<BuildError>,
}

impl Draft {
    #[inline(always)]
    fn new(buffer: Buffer, known_scheme: Option<&'static SchemeProperties>) -> Box<Self> {
        // Writing into the allocation saves a copy of the whole draft.
        let draft = Box::new_uninit();
        let find_properties = || SchemeProperties::of(buffer.get_value(Field::Scheme));
        let properties = known_scheme.unwrap_or_else(find_properties);
        let value = Self {
            buffer,
            properties,
            pushed_start: None,
            has_dot_segment: false,
            keeps_last_segment: false,
            has_encoded_text: false,
            is_server_edited: false,
            has_plain_host: false,
            is_userinfo_removed: false,
            is_password_removed: false,
            had_password: false,
            is_authority_part_removed: false,
            known_scheme,
            error: None,
        };
        Box::write(draft, value)
    }

    #[inline]
    fn set_scheme(&mut self, name: Option<&str>) {
        let known = self.known_scheme.filter(|known| known.has_name(name.unwrap_or("").as_bytes()));
        self.properties = known.unwrap_or_else(|| SchemeProperties::of(name));
        self.buffer.set_encoded(Field::Scheme, name);
        self.is_server_edited = true;
    }

    #[inline]
    pub fn record_error(&mut self, error: BuildError) {
        self.error.get_or_insert(error);
    }
}

impl<K: Kind> Identifier<K, String> {
    /// A builder with no components.
    pub fn builder() -> Builder<K> {
        Builder { draft: Draft::new(Buffer::new(), None), target: PhantomData }
    }
}

impl<K: Kind, S: Bos<str>> Identifier<K, S> {
    /// A builder that starts with this value's components.
    pub fn edit(&self) -> Builder<K> {
        Builder::from_reference(self.reference(), None)
    }
}

impl<K> Builder<K> {
    /// `known_scheme` is the scheme of `uri`, if that is a typed URI.
    #[inline]
    pub(crate) fn from_reference(
        uri: Reference<'_>,
        known_scheme: Option<&'static SchemeProperties>,
    ) -> Self {
        Self { draft: Draft::new(Buffer::from_reference(uri), known_scheme), target: PhantomData }
    }

    /// The same edits for another result.
    pub(crate) fn cast<L>(self) -> Builder<L> {
        Builder { draft: self.draft, target: PhantomData }
    }

    /// Sets the scheme.
    pub fn scheme<'a>(mut self, name: impl Into<Option<&'a str>>) -> Self {
        self.draft.set_scheme(name.into());
        self
    }

    /// Sets the fragment.
    #[inline]
    pub fn fragment<'a>(mut self, fragment: impl Into<Option<&'a str>>) -> Self {
        self.draft.buffer.set_data(Field::Fragment, fragment.into(), Component::Fragment);
        self
    }
}

impl<K> Clone for Builder<K> {
    fn clone(&self) -> Self {
        Self { draft: self.draft.clone(), target: PhantomData }
    }
}

/// Shows no components, which could hold a password.
impl<K> fmt::Debug for Builder<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").finish_non_exhaustive()
    }
}
