//! The two types that hold a text: `str` and `Uri`.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

/// A valid URI, IRI or reference, which is immutable. `parse_uri` creates one.
///
/// Components are the text as written: nothing is decoded or normalised. None is an absent
/// component, and "" is an empty one. `user`, `password`, `port_number`, `canonical_host`,
/// `segments` and `query_pairs` are decoded. `str` gives the text, by which values are compared and
/// hashed. `repr` masks secrets.
#[pyclass(frozen, module = "urigram")]
pub struct Uri {
    pub text: PyBackedStr,
    /// The byte range of each component.
    pub ranges: [Option<Range<usize>>; 7],
    /// Whether the default validation accepted the text, and not only the generic syntax.
    pub is_checked: bool,
}

/// A `str` argument, which may have a lone surrogate, or the text of a `Uri` argument.
pub struct Text<'py>(Bound<'py, PyString>);

impl<'py> Text<'py> {
    /// Returns the text of `value`, if it is a `str` or a `Uri`.
    #[inline]
    pub fn from_value(value: &Bound<'py, PyAny>) -> Option<Self> {
        // The stable ABI has no inline test for a subclass.
        if let Ok(text) = value.cast_exact::<PyString>().or_else(|_| value.cast()) {
            return Some(Self(text.clone()));
        }
        let uri = value.cast::<Uri>().ok()?.get();
        Some(Self(uri.text.as_py_str().bind(value.py()).clone()))
    }

    /// Returns `result` as a `str`, with no copy if it borrows all of this text.
    #[inline]
    pub fn convert_result(&self, result: Cow<'_, str>) -> Bound<'py, PyString> {
        let is_unchanged = |borrowed| self.to_str().is_ok_and(|text| std::ptr::eq(text, borrowed));
        match result {
            Cow::Borrowed(text)
                if self.is_exact_instance_of::<PyString>() && is_unchanged(text) =>
            {
                self.0.clone()
            }
            _ => PyString::new(self.py(), &result),
        }
    }
}

impl<'py> Deref for Text<'py> {
    type Target = Bound<'py, PyString>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'py> FromPyObject<'_, 'py> for Text<'py> {
    type Error = PyErr;

    #[inline]
    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Self::from_value(&value).ok_or_else(|| create_type_error("a text", "str or Uri", &value))
    }
}

/// Returns the error for a `value` of the parameter `name` that is not of the `expected` type.
#[cold]
pub fn create_type_error(name: &str, expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(actual) => PyTypeError::new_err(format!("{name} must be {expected}, not {actual}")),
        Err(error) => error,
    }
}
