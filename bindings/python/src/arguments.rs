//! Reads Python arguments.

use pyo3::exceptions::{PyUnicodeEncodeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyInt, PyIterator, PyString};
use urigram::{Report, Rule, Validator};
use urigram_bindings::error::ArgumentError;
use urigram_bindings::input::{IndexUnit, Input};
use urigram_bindings::rules::{find_rule_index, get_rule};

use crate::results::{Exception, Result};
use crate::text::{Text, create_type_error};

/// Returns the argument `text` of the parameter `name`, or the report of its first lone surrogate.
#[inline]
pub fn try_read_input<'a>(
    name: &'static str,
    text: &'a Text<'_>,
) -> PyResult<urigram_bindings::error::Result<Input<'a>>> {
    match text.to_str() {
        Ok(text) => Ok(Ok(Input { name, text, unit: IndexUnit::CodePoint })),
        Err(error) => report_surrogate(text.py(), name, error).map(Err),
    }
}

/// Returns the argument `text` of the parameter `name`. A lone surrogate is a `ParseError`.
#[inline]
pub fn read_input<'a>(name: &'static str, text: &'a Text<'_>) -> Result<Input<'a>> {
    try_read_input(name, text)?.map_err(Exception::from)
}

#[cold]
fn report_surrogate(
    py: Python<'_>,
    name: &'static str,
    error: PyErr,
) -> PyResult<Box<ArgumentError>> {
    if !error.is_instance_of::<PyUnicodeEncodeError>(py) {
        return Err(error);
    }
    let index: usize = error.value(py).getattr("start")?.extract()?;
    let message = "a lone surrogate is not a Unicode character";
    let report = Report::new("not-utf8", message, index..index + 1);
    Ok(Box::new(ArgumentError { argument: name.into(), report }))
}

/// Iterates over the argument `name`. A `str` is rejected, although it iterates over its characters.
pub fn iterate_items<'py>(
    name: &str,
    items: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyIterator>> {
    match items.is_instance_of::<PyString>() {
        true => Err(create_type_error(name, "a collection, such as a list", items)),
        false => items.try_iter(),
    }
}

/// Reads a port number. `label` names it in an error.
pub fn read_port(label: &str, port: &Bound<'_, PyAny>) -> PyResult<u16> {
    if !port.is_instance_of::<PyInt>() || port.is_instance_of::<PyBool>() {
        return Err(create_type_error(label, "int", port));
    }
    port.extract()
        .map_err(|_| PyValueError::new_err(format!("a port must be from 0 to 65535, not {port}")))
}

/// Returns the one of `choices` whose name is the argument `value` of the parameter `name`.
#[inline]
pub fn select_choice<'a, T>(
    name: &str,
    value: &str,
    choices: &'a [T],
    get_name: impl Fn(&T) -> &'static str,
) -> PyResult<&'a T> {
    choices.iter().find(|choice| get_name(choice) == value).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(&get_name).collect();
        // Swapped arguments make `value` a URI.
        let masked_value = urigram::text::mask_secrets(value);
        PyValueError::new_err(format!("{name} must be one of {names:?}, not {masked_value:?}"))
    })
}

/// Returns whether the normalisation `level` is "scheme", and not "syntax".
#[inline]
pub fn is_scheme_level(level: &str) -> PyResult<bool> {
    Ok(*select_choice("level", level, &["syntax", "scheme"], |name| name)? == "scheme")
}

/// Finds a rule by its name. An unknown name is a `ValueError`.
pub fn find_rule(name: &Text<'_>) -> Result<&'static Rule> {
    static INDEXES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let py = name.py();
    let indexes = INDEXES.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
    if let Some(index) = indexes.get_item(&**name)? {
        return Ok(get_rule(index.extract()?));
    }
    let name = read_input("rule", name)?.text;
    let index = find_rule_index(name).map_err(|error| {
        // Swapped arguments make `name` a URI.
        let masked_name = urigram::text::mask_secrets(name);
        PyValueError::new_err(format!("invalid rule {masked_name:?}: {error}"))
    })?;
    indexes.set_item(name, index)?;
    Ok(get_rule(index))
}

/// Returns the validator of `rule`, or the default validation if there is no `rule`.
#[inline]
pub fn find_validator(rule: Option<&Text<'_>>) -> Result<Validator> {
    rule.map_or(Ok(Validator::new()), |name| find_rule(name).map(Validator::from_rule))
}
