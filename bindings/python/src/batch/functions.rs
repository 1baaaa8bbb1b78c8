//! The batch functions. Each returns a list or an `ArrowArray`, as its `format` says.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, NullBufferBuilder};
use arrow_array::{ArrayRef, StructArray};
use arrow_schema::Field;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use urigram::IriRef;
use urigram::rules::Components;
use urigram_bindings::parse::{
    find_component_ranges, select_default_validator, try_parse_reference, try_parse_validated,
};

use super::arrow::{ArrowArray, import_chunks};
use super::output::{Format, StringBuilder};
use super::rows::{Row, Rows, collect_objects};
use crate::arguments::{find_validator, is_scheme_level};
use crate::results::Result;
use crate::text::{Text, Uri};

type Output<'py> = Result<Bound<'py, PyAny>>;

fn export_array<'py>(
    texts: &Bound<'py, PyAny>,
    compute_array: impl FnOnce(&Rows<'_>) -> ArrayRef + Send,
) -> Output<'py> {
    let objects;
    let rows = match import_chunks(texts)? {
        Some(arrays) => Rows::from_arrays(&arrays)?,
        None => {
            objects = collect_objects(texts)?;
            Rows::from_objects(&objects)?
        }
    };
    Ok(ArrowArray(texts.py().detach(|| compute_array(&rows))).into_bound_py_any(texts.py())?)
}

/// Returns the result of `compute_value` for each of `objects`.
fn map_objects<T: Send>(
    py: Python<'_>,
    objects: &[Option<Text<'_>>],
    compute_value: impl Fn(Row<'_>) -> T + Sync,
) -> PyResult<Vec<T>> {
    let rows = Rows::from_objects(objects)?;
    let mut values = Vec::with_capacity(rows.count_rows());
    py.detach(|| rows.for_each_row(|row| values.push(compute_value(row))));
    Ok(values)
}

#[pyfunction]
pub fn validate_rows<'py>(
    texts: &Bound<'py, PyAny>,
    format: Format,
    rule: Option<Text<'_>>,
    iri: bool,
) -> Output<'py> {
    let validator = match (&rule, iri) {
        (Some(_), true) => return Err(PyValueError::new_err("iri does not apply to a rule").into()),
        (Some(_), false) => find_validator(rule.as_ref())?,
        (None, _) => select_default_validator(iri),
    };
    let validate_row = |row: Row<'_>| match row {
        Row::Null => None,
        Row::NotUnicode => Some(false),
        Row::Text(text) => Some(validator.matches(text)),
    };
    if format == Format::List {
        let results = map_objects(texts.py(), &collect_objects(texts)?, validate_row)?;
        return Ok(results.into_bound_py_any(texts.py())?);
    }
    export_array(texts, |rows| {
        let mut builder = BooleanBuilder::with_capacity(rows.count_rows());
        rows.for_each_row(|row| builder.append_option(validate_row(row)));
        Arc::new(builder.finish())
    })
}

/// Like `normalize_uri`, but does not spend time on an error.
fn normalize_row(row: Row<'_>, by_scheme: bool, is_iri: bool) -> Option<Cow<'_, str>> {
    let reference = try_parse_reference(row.to_text()?, is_iri)?;
    Some(if by_scheme { reference.normalize_by_scheme() } else { reference.normalize() }.into())
}

#[pyfunction]
pub fn normalize_rows<'py>(
    texts: &Bound<'py, PyAny>,
    format: Format,
    level: &str,
    iri: bool,
) -> Output<'py> {
    let by_scheme = is_scheme_level(level)?;
    if format == Format::List {
        let objects = collect_objects(texts)?;
        let find_change = |row: Row<'_>| match normalize_row(row, by_scheme, iri)? {
            Cow::Borrowed(_) => Some(None),
            Cow::Owned(changed) => Some(Some(changed)),
        };
        let changes = map_objects(texts.py(), &objects, find_change)?;
        let create_text = |(text, change): (&Option<Text<'py>>, Option<Option<String>>)| {
            let Some((text, change)) = text.as_ref().zip(change) else { return Ok(None) };
            Ok(Some(text.convert_result(change.map_or(text.to_str()?.into(), Cow::Owned))))
        };
        let results = objects.iter().zip(changes).map(create_text);
        return Ok(results.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(texts.py())?);
    }
    export_array(texts, |rows| {
        let mut builder = StringBuilder::new(format, rows.count_rows());
        rows.for_each_row(|row| builder.append_text(normalize_row(row, by_scheme, iri).as_deref()));
        builder.into_array()
    })
}

fn parse_row(row: Row<'_>, is_iri: bool) -> Option<IriRef<&str>> {
    try_parse_validated(row.to_text()?, is_iri)
}

fn compute_components(rows: &Rows<'_>, format: Format, is_iri: bool) -> ArrayRef {
    let mut nulls = NullBufferBuilder::new(rows.count_rows());
    let mut builders: [_; 7] =
        std::array::from_fn(|_| StringBuilder::new(format, rows.count_rows()));
    rows.for_each_row(|row| {
        let reference = parse_row(row, is_iri);
        nulls.append(reference.is_some());
        let components = reference.map(Components::from).unwrap_or_default();
        for (builder, (_, text)) in builders.iter_mut().zip(components.iter()) {
            builder.append_text(text);
        }
    });
    let arrays = builders.map(StringBuilder::into_array);
    let fields = (Components::default().iter().zip(&arrays))
        .map(|((name, _), array)| Field::new(name, array.data_type().clone(), true))
        .collect();
    Arc::new(StructArray::new(fields, arrays.into(), nulls.finish()))
}

#[pyfunction]
pub fn parse_rows<'py>(texts: &Bound<'py, PyAny>, format: Format, iri: bool) -> Output<'py> {
    if format != Format::List {
        return export_array(texts, |rows| compute_components(rows, format, iri));
    }
    let (py, objects) = (texts.py(), collect_objects(texts)?);
    let all_ranges =
        map_objects(py, &objects, |row| parse_row(row, iri).map(find_component_ranges))?;
    let create_uri = |(text, ranges): (Option<Text<'_>>, Option<_>)| {
        let Some((text, ranges)) = text.zip(ranges) else { return Ok(None) };
        Py::new(py, Uri { text: (*text).clone().try_into()?, ranges, is_checked: true }).map(Some)
    };
    let uris = objects.into_iter().zip(all_ranges).map(create_uri);
    Ok(uris.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)?)
}
