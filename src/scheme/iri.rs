//! The default validation for IRIs.

use urigram_engine::NamedRule;

use super::any::parse;
use super::typed::traits::TypedUri;
use super::{HttpUri, HttpUriWithUserinfo, server};
use crate::diagnostics::descriptor::error_descriptors;
use crate::diagnostics::error::Error;
use crate::rules::rfc3987::syntax::ucschar;
use crate::uri::identifier::Iri;

error_descriptors! {
    BIDI_FORMATTING Invisible "RFC 3987 section 4.1":
        "an IRI cannot hold a bidirectional formatting character, which changes how it is displayed";
}

/// The default validation for IRIs: an RFC 3987 IRI whose URI meets its scheme's specification, and
/// that has no bidirectional formatting character (section 4.1).
///
/// It borrows `text`, and allocates only if `text` is not ASCII.
///
/// ```
/// assert_eq!(urigram::parse_iri("https://example.com/wiki/Käse")?.path(), "/wiki/Käse");
/// assert_eq!(urigram::parse_iri("http:///é").unwrap_err().code(), "empty-host");
/// # Ok::<(), urigram::Error>(())
/// ```
///
/// # Errors
///
/// If `text` is not an IRI, has a bidirectional formatting character, does not meet its scheme's
/// specification, or is longer than [`MAX_INPUT`](crate::MAX_INPUT).
#[inline]
pub fn parse_iri(text: &str) -> Result<Iri<&str>, Error> {
    if text.is_ascii() {
        return parse(text).map(|uri| (*uri).into());
    }
    let iri = Iri::parse(text)?;
    validate_iri(iri, |uri| parse(uri).map(drop))?;
    Ok(iri)
}

/// Parses an `http` or `https` URI that may have userinfo, or such an IRI if `is_iri` is true.
#[inline]
pub(crate) fn parse_http_with_userinfo(text: &str, is_iri: bool) -> Result<Iri<&str>, Error> {
    if !is_iri || text.is_ascii() {
        return HttpUriWithUserinfo::parse(text).map(|uri| (*uri).into());
    }
    let iri = Iri::parse(text)?;
    validate_iri(iri, |uri| HttpUriWithUserinfo::parse(uri).map(drop))?;
    Ok(iri)
}

/// Checks section 4.1, and runs `validate_uri` on the URI that `iri` maps to.
#[inline]
pub(super) fn validate_iri(
    iri: Iri<&str>,
    validate_uri: fn(&str) -> Result<(), Error>,
) -> Result<(), Error> {
    let text = iri.as_str();
    reject_bidi_formatting(text)?;
    // http restricts nothing after the authority, so the rest needs no conversion.
    if HttpUri::has_scheme(text) {
        if iri.get_userinfo_range().is_none() && server::has_plain_server(iri.reference()) {
            return Ok(());
        }
        let origin = &text[..iri.span_of(iri.path()).start];
        if origin.is_ascii() && validate_uri(origin).is_ok() {
            return Ok(());
        }
    }
    validate_as_uri(iri, validate_uri)
}

#[inline]
pub(crate) fn reject_bidi_formatting(text: &str) -> Result<(), Error> {
    // Each of those characters starts with one of two bytes, which are quicker to find.
    if memchr::memchr2(0xD8, 0xE2, text.as_bytes()).is_some()
        && let Some((offset, character)) = text.match_indices(is_bidi_formatting).next()
    {
        return Err(Error::new(&BIDI_FORMATTING, ucschar::INFO, offset..offset + character.len()));
    }
    Ok(())
}

/// Runs `validate_uri` on the URI that `iri` maps to, and moves its error into `iri`.
#[inline]
pub(crate) fn validate_as_uri(
    iri: Iri<&str>,
    validate_uri: fn(&str) -> Result<(), Error>,
) -> Result<(), Error> {
    let text = iri.as_str();
    validate_uri(iri.to_uri().as_str()).map_err(|error| {
        let error = error.map_offsets(|uri_offset| convert_offset(text, uri_offset));
        match text[error.span().start..].chars().next() {
            // In the URI, the message would name the "%" of the character's first escape.
            Some(character) if !character.is_ascii() => error.replace_character(character),
            _ => error,
        }
    })
}

/// The seven characters that section 4.1 lists, and those that Unicode has added to them since.
#[inline]
fn is_bidi_formatting(character: char) -> bool {
    matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// The offset in `iri` that corresponds to `uri_offset` in its URI, rounded up to a character.
#[inline]
pub(crate) fn convert_offset(iri: &str, uri_offset: usize) -> usize {
    let mut encoded_length = 0;
    let reaches_offset = |&(_, character): &(usize, char)| {
        let start = encoded_length;
        encoded_length += if character.is_ascii() { 1 } else { 3 * character.len_utf8() };
        start >= uri_offset
    };
    iri.char_indices().find(reaches_offset).map_or(iri.len(), |(offset, _)| offset)
}
