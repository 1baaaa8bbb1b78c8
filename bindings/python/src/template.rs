//! URI templates.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use urigram::template::{Value, Variables};
use urigram_bindings::transform;

use crate::arguments::{Text, create_type_error, read_input};
use crate::results::Result;

/// Returns the text of a scalar in the variable `name`, or `None` if it is undefined.
fn read_scalar(name: &str, scalar: &Bound<'_, PyAny>) -> Result<Option<String>> {
    let py = scalar.py();
    Ok(Some(if scalar.is_none() {
        return Ok(None);
    } else if let Ok(text) = scalar.cast::<PyString>() {
        read_input("variables", text)?.text.into()
    } else if let Ok(flag) = scalar.cast::<PyBool>() {
        flag.is_true().to_string()
    } else if scalar.is_instance_of::<PyInt>() {
        // A subclass, such as an enum, may have a `str` that is not its digits.
        py.get_type::<PyInt>().call1((scalar,))?.str()?.to_str()?.into()
    } else if let Ok(number) = scalar.cast::<PyFloat>() {
        if !number.value().is_finite() {
            let message = format!("variables[{name:?}] must be a finite number");
            return Err(PyValueError::new_err(message).into());
        }
        number.value().to_string()
    } else {
        let expected = "str, int, float, bool or None, or a list, tuple or mapping of these";
        return Err(create_type_error(&format!("variables[{name:?}]"), expected, scalar).into());
    }))
}

/// Returns the items of `mapping` whose value `read_value` finds defined, in order.
fn read_items<T>(
    mapping: &Bound<'_, PyMapping>,
    read_value: impl Fn(&str, &Bound<'_, PyAny>) -> Result<Option<T>>,
) -> Result<Vec<(String, T)>> {
    let mut items = Vec::new();
    for item in mapping.items()? {
        let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        let key = key.cast().map_err(|_| create_type_error("a key in variables", "str", &key))?;
        let key = read_input("variables", key)?.text;
        items.extend(read_value(key, &value)?.map(|value| (key.into(), value)));
    }
    Ok(items)
}

fn read_value(name: &str, value: &Bound<'_, PyAny>) -> Result<Option<Value>> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let members = value.try_iter()?.map(|member| read_scalar(name, &member?));
        Ok(Some(Value::List(members.filter_map(Result::transpose).collect::<Result<_>>()?)))
    } else if let Ok(mapping) = value.cast::<PyMapping>() {
        Ok(Some(Value::Map(read_items(mapping, |_, member| read_scalar(name, member))?)))
    } else {
        Ok(read_scalar(name, value)?.map(Value::String))
    }
}

/// Expand a URI template (RFC 6570) with the mapping `variables`.
///
/// A value is a str, int, float or bool, or a list, tuple or mapping of these. None is undefined.
/// Raise `ParseError` if `template` is invalid, or has a prefix modifier on a list or a mapping.
#[pyfunction]
pub fn expand_template(template: &Text<'_>, variables: &Bound<'_, PyMapping>) -> Result<String> {
    let variables = Variables::from_iter(read_items(variables, read_value)?);
    Ok(transform::expand_template(read_input("template", template)?, &variables)?)
}
