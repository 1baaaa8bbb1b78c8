//! Percent-encoding, and conversion between URIs and IRIs.

use bumpalo::Bump;
use pyo3::prelude::*;
use pyo3::types::PyString;
use urigram::encoding::Codec;
use urigram_bindings::encoding::{self, DecodedPairs};
use urigram_bindings::transform::{self, Conversion};

use crate::arguments::{read_input, select_choice};
use crate::results::Result;
use crate::scalars::ScalarReader;
use crate::text::Text;

fn find_codec(kind: &str) -> PyResult<&'static Codec> {
    select_choice("kind", kind, Codec::ALL, Codec::name)
}

/// Percent-encode all of `text` that cannot stand for itself in a part of this `kind`.
///
/// The kinds are "component", "form", "uri", "escape", "userinfo", "user", "password", "host",
/// "path", "segment", "query", "query-value" and "fragment".
#[pyfunction]
#[pyo3(signature = (text, kind="component"))]
pub fn encode_component<'py>(text: Text<'py>, kind: &str) -> Result<Bound<'py, PyString>> {
    Ok(text.convert_result(find_codec(kind)?.encode(read_input("text", &text)?.text)))
}

/// Decode the escapes of `text`. A "+" is a space only if `kind` is "form".
///
/// Raise `ParseError` if an escape is malformed, or the decoded bytes are not UTF-8.
#[pyfunction]
#[pyo3(signature = (text, kind="component"))]
pub fn decode_component<'py>(text: Text<'py>, kind: &str) -> Result<Bound<'py, PyString>> {
    Ok(text
        .convert_result(encoding::decode_component(read_input("text", &text)?, find_codec(kind)?)?))
}

/// Encode a mapping, or an iterable of pairs, as an HTML form, in which a space is "+".
///
/// A value is a str, int, float or bool. A list or tuple repeats its name, and None omits it.
#[pyfunction]
pub fn encode_pairs(pairs: &Bound<'_, PyAny>) -> Result<String> {
    Ok(ScalarReader { name: "pairs", arena: &Bump::new() }.read_pairs(pairs)?.encode_form())
}

/// Return the decoded names and values of a query or an HTML form, in order.
///
/// Raise `ParseError` as `decode_component` does.
#[pyfunction]
pub fn decode_pairs<'py>(text: Text<'py>) -> Result<Bound<'py, PyAny>> {
    let pairs: DecodedPairs<'_> = encoding::decode_pairs(read_input("text", &text)?)?;
    Ok(pairs.into_pyobject(text.py())?)
}

/// Convert the reference `text` between its URI and IRI forms.
///
/// "uri" percent-encodes all that is not ASCII, and "punycode" writes the host in Punycode instead.
/// "iri" decodes the escapes of visible characters, and "unicode" also a Punycode host.
///
/// Raise `ParseError` if `text` is not an IRI reference, or a host to convert is not a domain name.
#[pyfunction]
pub fn convert_uri<'py>(text: Text<'py>, to: &str) -> Result<Bound<'py, PyString>> {
    let conversion = select_choice("to", to, &Conversion::ALL, |conversion| conversion.name())?;
    Ok(text.convert_result(transform::convert_uri(read_input("text", &text)?, *conversion)?))
}
