//! Validation, and inputs that test it.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use urigram::Validator;
use urigram_bindings::generate::{self, MAX_INPUT_COUNT};
use urigram_bindings::parse::validate_input;

use crate::arguments::{find_rule, find_validator, try_read_input};
use crate::results::{Result, create_parse_error};
use crate::text::Text;

#[inline]
fn run_validator(validator: &Validator, text: Text<'_>) -> Result<bool> {
    Ok(try_read_input("text", &text)?.is_ok_and(|input| validator.matches(input.text)))
}

/// Return whether `text` is a URI that also meets its scheme's specification.
///
/// With a `rule`, such as "URI-reference" or "IPv6address", return whether that ABNF rule matches
/// all of `text`. An unknown or ambiguous name raises `ValueError`.
#[pyfunction]
#[pyo3(signature = (text, rule=None))]
pub fn is_valid(text: Text<'_>, rule: Option<Text<'_>>) -> Result<bool> {
    run_validator(&find_validator(rule.as_ref())?, text)
}

/// Return whether `text` is an IRI that also meets its scheme's specification.
#[pyfunction]
pub fn is_valid_iri(text: Text<'_>) -> Result<bool> {
    run_validator(&Validator::new().allow_iris(), text)
}

/// Return the `ParseError` that says why `is_valid(text, rule)` is false, or None if it is true.
#[pyfunction]
#[pyo3(signature = (text, rule=None))]
pub fn find_error<'py>(
    text: Text<'py>,
    rule: Option<Text<'_>>,
) -> Result<Option<Bound<'py, PyAny>>> {
    let validator = find_validator(rule.as_ref())?;
    let result = try_read_input("text", &text)?.and_then(|input| validate_input(&validator, input));
    Ok(result.err().map(|report| create_parse_error(text.py(), &report)).transpose()?)
}

/// Return `count` test inputs for which `is_valid(text, rule)` is `valid`.
///
/// The same arguments give the same inputs. An invalid input is one edit from a valid one. Raise
/// `ValueError` if `count` is above one million.
#[pyfunction]
#[pyo3(signature = (rule=None, count=20, seed=0, valid=true))]
pub fn generate_inputs(
    py: Python<'_>,
    rule: Option<Text<'_>>,
    count: i64,
    seed: u64,
    valid: bool,
) -> Result<Vec<String>> {
    let rule = rule.as_ref().map(find_rule).transpose()?;
    let count =
        usize::try_from(count).ok().filter(|&count| count <= MAX_INPUT_COUNT).ok_or_else(|| {
            PyValueError::new_err(format!("count must be from 0 to {MAX_INPUT_COUNT}, not {count}"))
        })?;
    let result = py.detach(|| generate::generate_inputs(rule, count, seed, valid));
    Ok(result.map_err(|error| PyValueError::new_err(error.to_string()))?)
}
