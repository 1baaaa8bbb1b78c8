//! Editing and building.

use bumpalo::Bump;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use urigram_bindings::edit::{self, Edits};

use crate::arguments::{read_input, read_port};
use crate::results::Result;
use crate::scalars::ScalarReader;
use crate::text::{Text, create_type_error};

fn read_change<'a>(reader: ScalarReader<'a>, value: &Bound<'_, PyAny>) -> Result<Option<&'a str>> {
    (!value.is_none()).then(|| reader.read_text(reader.name, value)).transpose()
}

/// Reads the keyword arguments of the function `function_name`.
fn read_edits<'a>(
    function_name: &str,
    keywords: Option<&Bound<'_, PyDict>>,
    arena: &'a Bump,
) -> Result<Edits<'a>> {
    let mut edits = Edits::default();
    for (keyword, value) in keywords.into_iter().flatten() {
        let keyword = keyword.cast::<PyString>().map_err(PyErr::from)?.to_str()?;
        let create_reader = |name| ScalarReader { name, arena };
        macro_rules! read_components {
            ($($field:ident),+) => {
                match keyword {
                    $(stringify!($field) => {
                        edits.$field = Some(read_change(create_reader(stringify!($field)), &value)?);
                        continue;
                    })+
                    _ => {}
                }
            };
        }
        read_components!(scheme, userinfo, user, password, host, path, query, fragment);
        read_components!(
            encoded_userinfo,
            encoded_host,
            encoded_path,
            encoded_query,
            encoded_fragment
        );
        let read_texts = |name| create_reader(name).read_texts(&value);
        let read_pairs = |name| create_reader(name).read_pairs(&value);
        match keyword {
            "port" if value.is_none() => edits.port = Some(None),
            "port" => edits.port = Some(Some(read_port("port", &value)?)),
            "segments" => edits.segments = Some(read_texts("segments")?),
            "append_segments" => edits.append_segments = read_texts("append_segments")?,
            "query_pairs" => edits.query_pairs = Some(read_pairs("query_pairs")?.0),
            "remove_pairs" => edits.remove_pairs.extend(read_texts("remove_pairs")?),
            "remove_pairs_matching" => {
                edits.remove_pairs_matching = read_texts("remove_pairs_matching")?
            }
            "set_pairs" => {
                let (pairs, undefined_names) = read_pairs("set_pairs")?;
                edits.set_pairs = pairs;
                edits.remove_pairs.extend(undefined_names);
            }
            "append_pairs" => edits.append_pairs = read_pairs("append_pairs")?.0,
            "sort_query" => {
                edits.sort_query =
                    value.extract().map_err(|_| create_type_error(keyword, "bool", &value))?;
            }
            _ => {
                let message =
                    format!("{function_name}() got an unexpected keyword argument '{keyword}'");
                return Err(PyTypeError::new_err(message).into());
            }
        }
    }
    Ok(edits)
}

/// Return the reference `text` with `edits` applied. What is not edited stays as written.
///
/// A value is data, which is encoded so that it cannot become a delimiter. None removes a part.
///
/// Components: `scheme`, `userinfo`, `user`, `password`, `host`, `port`, `path`, `query`, `fragment`.
/// Text that is already encoded: `encoded_userinfo`, `encoded_host`, `encoded_path`,
/// `encoded_query`, `encoded_fragment`.
/// The path's segments: `segments`, `append_segments`.
/// The query's pairs, in this order: `query_pairs`, `remove_pairs`, `remove_pairs_matching`,
/// `set_pairs`, `append_pairs`, `sort_query`.
///
/// Raise `ParseError` if `text` does not meet the generic syntax, or the result would not meet its
/// scheme's specification. With `iri`, `text` may be an IRI.
#[pyfunction]
#[pyo3(signature = (text, *, iri=false, **edits))]
pub fn edit_uri(text: Text<'_>, iri: bool, edits: Option<&Bound<'_, PyDict>>) -> Result<String> {
    let arena = Bump::new();
    Ok(edit::edit_uri(read_input("text", &text)?, &read_edits("edit_uri", edits, &arena)?, iri)?)
}

/// Return the URI that has `components`, which are the keyword arguments of `edit_uri`.
///
/// With no `scheme`, the result is a relative reference. Raise `ParseError` if the result would not
/// meet its scheme's specification.
#[pyfunction]
#[pyo3(signature = (*, iri=false, **components))]
pub fn build_uri(iri: bool, components: Option<&Bound<'_, PyDict>>) -> Result<String> {
    Ok(edit::build_uri(&read_edits("build_uri", components, &Bump::new())?, iri)?)
}
