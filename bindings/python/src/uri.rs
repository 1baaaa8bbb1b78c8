//! Parsed URIs.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::types::{PyString, PyType};
use urigram::Validator;
use urigram_bindings::decoded;
use urigram_bindings::encoding::DecodedPairs;
use urigram_bindings::input::{IndexUnit, Input};
use urigram_bindings::parse::{
    Details, find_component_ranges, parse_input, select_generic_validator,
};

use crate::arguments::read_input;
use crate::results::{Result, create_secret_dict};
use crate::text::{Text, Uri};

impl Uri {
    #[inline]
    pub fn parse(text: Text<'_>, validator: &Validator) -> Result<Self> {
        let ranges = find_component_ranges(parse_input(validator, read_input("text", &text)?)?);
        Ok(Self {
            text: (*text).clone().try_into()?,
            ranges,
            is_checked: validator.checks_schemes(),
        })
    }

    fn to_input(&self) -> Input<'_> {
        Input { name: "text", text: &self.text, unit: IndexUnit::CodePoint }
    }

    fn get_component(&self, index: usize) -> Option<&str> {
        self.ranges[index].clone().map(|range| &self.text[range])
    }
}

#[pymethods]
impl Uri {
    /// The text that was parsed.
    #[getter]
    fn get_text(&self) -> &str {
        &self.text
    }

    /// The scheme, or None in a relative reference.
    #[getter]
    fn get_scheme(&self) -> Option<&str> {
        self.get_component(0)
    }

    /// What precedes the "@" in the authority.
    #[getter]
    fn get_userinfo(&self) -> Option<&str> {
        self.get_component(1)
    }

    /// The host, with the brackets of an IP literal.
    #[getter]
    fn get_host(&self) -> Option<&str> {
        self.get_component(2)
    }

    /// The digits of the port.
    #[getter]
    fn get_port(&self) -> Option<&str> {
        self.get_component(3)
    }

    /// The path, which may be empty but is never None.
    #[getter]
    fn get_path(&self) -> Option<&str> {
        self.get_component(4)
    }

    /// The query, without its "?".
    #[getter]
    fn get_query(&self) -> Option<&str> {
        self.get_component(5)
    }

    /// The fragment, without its "#".
    #[getter]
    fn get_fragment(&self) -> Option<&str> {
        self.get_component(6)
    }

    /// The decoded user name. Reading it raises `ParseError` if it is not UTF-8.
    #[getter]
    fn get_user(&self) -> Result<Option<Cow<'_, str>>> {
        Ok(decoded::decode_user(self.to_input())?)
    }

    /// The decoded password. Reading it raises `ParseError` if it is not UTF-8.
    #[getter]
    fn get_password(&self) -> Result<Option<Cow<'_, str>>> {
        Ok(decoded::decode_password(self.to_input())?)
    }

    /// The port, or None if it is absent or empty. Reading it raises `ParseError` above 65535.
    #[getter]
    fn get_port_number(&self) -> Result<Option<u16>> {
        Ok(decoded::parse_port_number(self.to_input())?)
    }

    /// The one form that all spellings of the host share, or None if it is absent or empty.
    ///
    /// A name is lower-case ASCII with no final dot, and an IPv6 address keeps its brackets. Reading
    /// it raises `ParseError` if the host is neither an address nor a well-formed DNS name.
    #[getter]
    fn get_canonical_host(&self) -> Result<Option<String>> {
        Ok(decoded::compute_canonical_host(self.to_input())?)
    }

    /// The decoded segments of the path. Reading them raises `ParseError` if one is not UTF-8.
    #[getter]
    fn get_segments(&self) -> Result<Vec<Cow<'_, str>>> {
        Ok(decoded::decode_segments(self.to_input())?)
    }

    /// The query's decoded names and values. Reading them raises `ParseError` if one is not UTF-8.
    #[getter]
    fn get_query_pairs(&self) -> Result<DecodedPairs<'_>> {
        Ok(decoded::decode_query_pairs(self.to_input())?)
    }

    /// The decoded parts that the scheme defines, such as the recipients of a mailto URI.
    ///
    /// It is empty for other schemes. Each read computes a new dict, whose `repr` masks secrets.
    #[getter]
    fn get_details<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let details = pythonize::pythonize(py, &Details(&self.text))?;
        let masked_text = urigram::text::mask_secrets(&self.text);
        if *masked_text == *self.text {
            return Ok(details);
        }
        create_secret_dict(details, pythonize::pythonize(py, &Details(&masked_text))?)
    }

    /// The specification that was checked, such as "RFC 9110", or None for only the generic syntax.
    #[getter]
    fn get_specification(&self) -> Option<String> {
        Validator::new().find_specification(&self.text).filter(|_| self.is_checked).map(Into::into)
    }

    fn __str__(&self) -> &str {
        &self.text
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let masked = PyString::new(py, &urigram::text::mask_secrets(&self.text));
        Ok(format!("Uri({})", masked.repr()?))
    }

    fn __richcmp__(&self, other: &Self, operator: CompareOp) -> bool {
        operator.matches(self.text.cmp(&other.text))
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.text).hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&str, bool))> {
        let restore_uri = py.import("urigram._native")?.getattr("restore_uri")?;
        Ok((restore_uri, (&self.text, self.is_checked)))
    }

    /// Return the number of code points in the text, which pydantic's `max_length` limits.
    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.text.as_py_str().bind(py).len()
    }

    /// Return True, for the empty reference too.
    fn __bool__(&self) -> bool {
        true
    }

    #[classmethod]
    #[pyo3(signature = (_source, handler, /))]
    fn __get_pydantic_core_schema__<'py>(
        class: &Bound<'py, PyType>,
        _source: &Bound<'py, PyAny>,
        handler: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        // Where `Uri` is an annotation, the annotations before it apply to the text.
        let text_schema = handler.call1((class.py().get_type::<PyString>(),))?;
        class.py().import("urigram._pydantic")?.call_method1("create_uri_schema", (text_schema,))
    }
}

/// Create the `Uri` that a pickle holds. Stored pickles depend on this name and these parameters.
#[pyfunction]
pub fn restore_uri(text: Text<'_>, is_checked: bool) -> Result<Uri> {
    Ok(Uri { is_checked, ..parse_reference(text, true)? })
}

/// Parse a URI that also meets its scheme's specification, or raise `ParseError`.
#[pyfunction]
pub fn parse_uri(text: Text<'_>) -> Result<Uri> {
    Uri::parse(text, &Validator::new())
}

/// Parse an IRI that also meets its scheme's specification, or raise `ParseError`.
#[pyfunction]
pub fn parse_iri(text: Text<'_>) -> Result<Uri> {
    Uri::parse(text, &Validator::new().allow_iris())
}

/// Parse a URI or a relative reference by the generic syntax alone, or raise `ParseError`.
///
/// With `iri`, accept the characters beyond ASCII that RFC 3987 allows.
#[pyfunction]
#[pyo3(signature = (text, *, iri=false))]
pub fn parse_reference(text: Text<'_>, iri: bool) -> Result<Uri> {
    Uri::parse(text, &select_generic_validator(iri).allow_relative())
}
