//! The encodings by name, for a program that selects one at run time.

use alloc::borrow::Cow;

use super::decoder::{DecodeError, decode};
use super::ecmascript::{decode_uri, encode_uri, encode_uri_component, escape, unescape};
use super::{Component, encode, form};

/// A named encoding, as `urigram encode --as` takes it.
///
/// ```
/// use urigram::encoding::Codec;
///
/// let codec = Codec::find("form").unwrap();
/// assert_eq!(codec.encode("a b"), "a+b");
/// assert_eq!(codec.decode("a+b")?, "a b");
/// assert!(Codec::find("base64").is_none());
/// # Ok::<(), urigram::encoding::DecodeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Codec {
    name: &'static str,
    style: Style,
    description: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    Uri,
    UriComponent,
    Form,
    Escape,
    Part(Component),
}

impl Codec {
    /// Every encoding.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::new("uri", Style::Uri, "ECMAScript's encodeURI and decodeURI"),
        Self::new("component", Style::UriComponent, "ECMAScript's encodeURIComponent and decodeURIComponent"),
        Self::new("form", Style::Form, "A name or value of an HTML form, where a space is `+`"),
        Self::new("escape", Style::Escape, "ECMAScript's legacy escape and unescape"),
        Self::new("userinfo", Style::Part(Component::Userinfo), "The whole userinfo, keeping `:`"),
        Self::new("user", Style::Part(Component::User), "A user name"),
        Self::new("password", Style::Part(Component::User), "A password"),
        Self::new("host", Style::Part(Component::Host), "A host name"),
        Self::new("path", Style::Part(Component::Path), "A whole path, keeping `/`"),
        Self::new("segment", Style::Part(Component::Segment), "One segment of a path"),
        Self::new("query", Style::Part(Component::Query), "A whole query, keeping `&`, `=` and `+`"),
        Self::new("query-value", Style::Part(Component::QueryValue), "A name or value in a query"),
        Self::new("fragment", Style::Part(Component::Fragment), "A fragment"),
    ];

    const fn new(name: &'static str, style: Style, description: &'static str) -> Self {
        Self { name, style, description }
    }

    /// The encoding with this `name`.
    #[inline]
    pub fn find(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|codec| codec.name == name)
    }

    /// The name, such as `query-value`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What the encoding is for, in a few words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Encodes `text`. It borrows if there is nothing to encode.
    #[inline]
    pub fn encode<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match self.style {
            Style::Uri => encode_uri(text),
            Style::UriComponent => encode_uri_component(text),
            Style::Form => form::encode(text),
            Style::Escape => escape(text),
            Style::Part(component) => encode(text, component),
        }
    }

    /// Decodes `text`. It borrows if there is nothing to decode.
    ///
    /// # Errors
    ///
    /// If an escape is malformed, or the result is not Unicode text.
    #[inline]
    pub fn decode<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, DecodeError> {
        match self.style {
            Style::Uri => decode_uri(text),
            Style::Form => form::decode(text),
            Style::Escape => unescape(text),
            Style::UriComponent | Style::Part(_) => decode(text),
        }
    }
}
