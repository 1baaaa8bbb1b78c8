//! Percent-encoding: for each component, for [forms](form), and as ECMAScript does it.
//!
//! Functions borrow their input when there is nothing to change. Decoding is strict: a broken
//! escape, or bytes that are not UTF-8 where text is asked for, give an error.
//!
//! ```
//! use urigram::encoding::{Component, decode, encode};
//!
//! assert_eq!(encode("a/b c", Component::Segment), "a%2Fb%20c");
//! assert_eq!(encode("a/b c", Component::Path), "a/b%20c");
//! assert_eq!(decode("caf%C3%A9")?, "café");
//! assert!(decode("caf%E9").is_err());
//! # Ok::<(), urigram::encoding::DecodeError>(())
//! ```

mod ascii;
mod codec;
mod decoder;
mod ecmascript;
mod encoder;
pub mod form;
mod unescape;

use alloc::borrow::Cow;

pub use codec::Codec;
pub use decoder::{DecodeError, Encoded, decode, decode_bytes};
pub(crate) use decoder::{PERCENT, decode_first_char, find_invalid_utf8, iter_decoded_bytes};
pub use ecmascript::{
    decode_uri, decode_uri_component, encode_uri, encode_uri_component, escape, unescape,
};
pub(crate) use encoder::{Encoder, encode_delimiters};
pub(crate) use unescape::decode_hex_pair;

use crate::rules::rfc3986::syntax::{fragment, pchar, query, reg_name, userinfo};
use urigram_engine::HasCharSet;
use urigram_engine::combinators::chars;

/// The part of a URI that data is encoded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Component {
    /// All of the userinfo. It leaves `:` alone.
    Userinfo,
    /// A user name or a password.
    User,
    /// A registered name.
    Host,
    /// A whole path. It leaves `/` alone.
    Path,
    /// One segment of a path.
    Segment,
    /// A whole query. It leaves `&`, `=` and `+` alone.
    Query,
    /// A name or a value in a query. It encodes `&`, `=`, `+` and `;`, and a space as `%20`.
    QueryValue,
    /// A fragment.
    Fragment,
}

impl Component {
    #[inline]
    pub(crate) fn encoder(self) -> &'static Encoder {
        match self {
            Self::Userinfo => const { &Encoder::keeping(*userinfo::CHAR_SET) },
            Self::User => const { &Encoder::keeping(userinfo::CHAR_SET.difference(chars(":"))) },
            Self::Host => const { &Encoder::keeping(*reg_name::CHAR_SET) },
            Self::Path => const { &Encoder::keeping(pchar::CHAR_SET.with(b'/')) },
            Self::Segment => const { &Encoder::keeping(*pchar::CHAR_SET) },
            Self::Query => const { &Encoder::keeping(*query::CHAR_SET) },
            Self::QueryValue => {
                const { &Encoder::keeping(query::CHAR_SET.difference(chars("&=+;"))) }
            }
            Self::Fragment => const { &Encoder::keeping(*fragment::CHAR_SET) },
        }
    }
}

/// Encodes all of `text` that cannot stand for itself in `component`, including every `%`.
#[inline]
pub fn encode(text: &str, component: Component) -> Cow<'_, str> {
    component.encoder().encode(text)
}

/// Like [`encode`], for bytes that need not be text.
#[inline]
pub fn encode_bytes(bytes: &[u8], component: Component) -> alloc::string::String {
    component.encoder().encode_bytes(bytes)
}
