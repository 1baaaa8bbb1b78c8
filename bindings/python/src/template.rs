//! URI templates.

use bumpalo::Bump;
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyTuple};
use urigram::template::{Value, Variables};
use urigram_bindings::{template, transform};

use crate::arguments::read_input;
use crate::results::Result;
use crate::scalars::{ScalarReader, is_list};
use crate::text::Text;

/// Returns the items of `mapping` whose value `read_value` finds defined, in order.
fn read_items<T>(
    reader: ScalarReader<'_>,
    mapping: &Bound<'_, PyMapping>,
    read_value: impl Fn(&str, &Bound<'_, PyAny>) -> Result<Option<T>>,
) -> Result<Vec<(String, T)>> {
    let mut items = Vec::new();
    for item in mapping.items()? {
        let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
        let key = reader.read_key(&key)?;
        items.extend(read_value(key, &value)?.map(|value| (key.into(), value)));
    }
    Ok(items)
}

fn read_value(
    reader: ScalarReader<'_>,
    name: &str,
    value: &Bound<'_, PyAny>,
) -> Result<Option<Value>> {
    let read_scalar =
        |scalar: &Bound<'_, PyAny>| Ok(reader.read_scalar(name, scalar)?.map(String::from));
    if is_list(value) && value.get_item(0).is_ok_and(|first| first.is_instance_of::<PyTuple>()) {
        Ok(Some(reader.read_pairs(value)?.to_map()))
    } else if is_list(value) {
        let members = value.try_iter()?.map(|member| read_scalar(&member?));
        Ok(Some(Value::List(members.filter_map(Result::transpose).collect::<Result<_>>()?)))
    } else if let Ok(mapping) = value.cast::<PyMapping>() {
        Ok(Some(Value::Map(read_items(reader, mapping, |_, member| read_scalar(member))?)))
    } else {
        Ok(read_scalar(value)?.map(Value::String))
    }
}

/// Expand a URI template (RFC 6570) with the mapping `variables`.
///
/// A value is a str, int, float or bool, or a list, tuple or mapping of these. None is undefined.
/// A list of (name, value) tuples is a mapping in which a name can repeat.
///
/// Raise `ParseError` if `template` is invalid, or has a prefix modifier on a list or a mapping.
#[pyfunction]
pub fn expand_template(template: Text<'_>, variables: &Bound<'_, PyMapping>) -> Result<String> {
    let reader = ScalarReader { name: "variables", arena: &Bump::new() };
    let items = read_items(reader, variables, |name, value| read_value(reader, name, value))?;
    Ok(transform::expand_template(
        read_input("template", &template)?,
        &Variables::from_iter(items),
    )?)
}

/// Return the decoded variables with which `template` expands to `text`, or None if there are none.
///
/// A value is a str, a list or a dict, or a list of tuples in place of a dict whose names repeat.
/// A variable that is absent from `text` is absent from the result.
///
/// Raise `ParseError` if `template` is invalid.
#[pyfunction]
pub fn match_template<'py>(template: Text<'py>, text: Text<'_>) -> Result<Bound<'py, PyAny>> {
    let inputs = (read_input("template", &template)?, read_input("text", &text)?);
    let variables = template::match_template(inputs.0, inputs.1)?;
    Ok(pythonize::pythonize(template.py(), &variables).map_err(PyErr::from)?)
}
