//! Between IRIs and URIs: RFC 3987 sections 3.1 and 3.2.

use alloc::borrow::Cow;
use alloc::string::String;

use borrow_or_share::{BorrowOrShare, Bos};

use urigram_engine::HasCharSet;
use urigram_engine::combinators::range;

use super::identifier::{Identifier, Iri, IriRef, Reference, Uri, UriRef};
use super::kind::Kind;
use crate::encoding::{Encoder, PERCENT, decode_first_char};
use crate::rules::rfc3987::syntax::iunreserved;
use crate::scheme_properties::SchemeProperties;
use crate::text::printable::{is_default_ignorable, is_hidden};

impl<'i, 'o, K: Kind, S: BorrowOrShare<'i, 'o, str>> Identifier<K, S> {
    /// This value as a URI, with all that is not ASCII percent-encoded (RFC 3987 section 3.1).
    ///
    /// It borrows if there is nothing to encode.
    pub fn to_uri(&'i self) -> Identifier<K::Ascii, Cow<'o, str>> {
        let text = self.as_str();
        self.borrow_or_replace(
            (!text.is_ascii()).then(|| {
                const { &Encoder::keeping(range(b'!', b'~')) }.encode_bytes(text.as_bytes())
            }),
        )
    }

    /// This value as an IRI, with escapes decoded where that keeps its meaning (RFC 3987 section 3.2).
    ///
    /// Delimiters, bytes that are not UTF-8, white space, and invisible, bidirectional and
    /// private-use characters stay encoded. So does all of a URN (RFC 8141 section 3.1).
    ///
    /// ```
    /// let uri = urigram::Uri::parse("http://example.org/D%C3%BCrst%2F%FC%E2%80%AE")?;
    /// assert_eq!(uri.to_iri(), "http://example.org/Dürst%2F%FC%E2%80%AE");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub fn to_iri(&'i self) -> Identifier<K::Unicode, Cow<'o, str>> {
        self.borrow_or_replace(decode_readable_escapes(self.reference()))
    }
}

/// Percent-encodes all that is not ASCII, as [`to_uri`](Identifier::to_uri) does.
impl<S: Bos<str>> From<Iri<S>> for Uri<String> {
    fn from(iri: Iri<S>) -> Self {
        iri.to_uri().into_owned()
    }
}

/// Percent-encodes all that is not ASCII, as [`to_uri`](Identifier::to_uri) does.
impl<S: Bos<str>> From<IriRef<S>> for UriRef<String> {
    fn from(iri: IriRef<S>) -> Self {
        iri.to_uri().into_owned()
    }
}

/// Whether an IRI that is made from a URI shows `character` raw.
#[inline]
pub(super) fn is_readable(character: char) -> bool {
    iunreserved::CHAR_SET.contains(character)
        && (character.is_ascii()
            || !(is_hidden(character)
                || is_default_ignorable(character)
                || character.is_whitespace()))
}

/// The text of [`to_iri`](Identifier::to_iri), or `None` if `uri` has no escape that it could decode.
#[inline]
pub(super) fn decode_readable_escapes(uri: Reference<'_>) -> Option<String> {
    if SchemeProperties::of(uri.scheme()).keeps_escapes {
        return None;
    }
    let (mut output, mut rest) = (String::new(), uri.text);
    while let Some(offset) = PERCENT.find_first(rest.as_bytes()) {
        output.push_str(&rest[..offset]);
        let character = decode_first_char(&rest.as_bytes()[offset..])
            .filter(|&character| is_readable(character));
        match character {
            Some(character) => output.push(character),
            None => output.push_str(&rest[offset..offset + 3]),
        }
        rest = &rest[offset + 3 * character.map_or(1, char::len_utf8)..];
    }
    (!output.is_empty()).then(|| output + rest)
}
