//! The rows of a batch, from Arrow data or from an iterable.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, BinaryArray, LargeBinaryArray};
use arrow_schema::DataType;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList};
use simdutf8::basic::from_utf8;

use crate::arguments::{iterate_items, try_read_input};
use crate::text::{Text, create_type_error};

#[derive(Clone, Copy)]
pub enum Row<'a> {
    Null,
    /// A `str` with a lone surrogate, or bytes that are not UTF-8.
    NotUnicode,
    Text(&'a str),
}

impl<'a> Row<'a> {
    pub fn to_text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Passes the row at an index to a visitor.
type RowReader<'a> = Box<dyn Fn(usize, &mut dyn FnMut(Row<'_>)) + Send + Sync + 'a>;

/// The rows of all chunks. Reading them needs no interpreter.
pub struct Rows<'a> {
    /// The row count and the reader of each chunk.
    chunks: Vec<(usize, RowReader<'a>)>,
}

impl<'a> Rows<'a> {
    pub fn from_arrays(arrays: &[ArrayRef]) -> PyResult<Self> {
        let read_chunk = |array: &ArrayRef| Ok((array.len(), create_reader(array)?));
        Ok(Self { chunks: arrays.iter().map(read_chunk).collect::<PyResult<_>>()? })
    }

    pub fn from_objects(texts: &'a [Option<Text<'_>>]) -> PyResult<Self> {
        let mut rows = Vec::with_capacity(texts.len());
        for text in texts {
            rows.push(read_object(text)?);
        }
        Ok(Self { chunks: vec![(texts.len(), Box::new(move |index, visit| visit(rows[index])))] })
    }

    pub fn count_rows(&self) -> usize {
        self.chunks.iter().map(|(row_count, _)| row_count).sum()
    }

    pub fn for_each_row(&self, mut visit: impl FnMut(Row<'_>)) {
        for (row_count, read_row) in &self.chunks {
            (0..*row_count).for_each(|index| read_row(index, &mut visit));
        }
    }
}

/// The references keep each string alive, even if another thread changes the caller's list.
pub fn collect_objects<'py>(texts: &Bound<'py, PyAny>) -> PyResult<Vec<Option<Text<'py>>>> {
    let list_length = texts.cast::<PyList>().map_or(0, |list| list.len());
    let mut objects = Vec::with_capacity(list_length);
    for (index, item) in iterate_items("texts", texts)?.enumerate() {
        let item = item?;
        // NumPy and pandas mark a missing value with NaN.
        let is_nan = || item.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
        match Text::from_value(&item) {
            None if !item.is_none() && !is_nan() => {
                return Err(create_type_error(
                    &format!("texts[{index}]"),
                    "str, Uri or None",
                    &item,
                ));
            }
            text => objects.push(text),
        }
    }
    Ok(objects)
}

#[inline]
fn read_object<'a>(text: &'a Option<Text<'_>>) -> PyResult<Row<'a>> {
    let Some(text) = text else { return Ok(Row::Null) };
    Ok(try_read_input("texts", text)?.map_or(Row::NotUnicode, |input| Row::Text(input.text)))
}

fn create_reader<'a>(array: &ArrayRef) -> PyResult<RowReader<'a>> {
    // An import validates nothing, and a producer can label any bytes as strings.
    macro_rules! read_bytes {
        ($binary_array:expr) => {{
            let array = $binary_array;
            Box::new(move |index, visit| match array.is_null(index) {
                true => visit(Row::Null),
                false => visit(from_utf8(array.value(index)).map_or(Row::NotUnicode, Row::Text)),
            })
        }};
    }
    Ok(match array.data_type() {
        // A column with no values often has another type, such as float.
        _ if array.logical_null_count() == array.len() => Box::new(|_, visit| visit(Row::Null)),
        DataType::Utf8 => read_bytes!(BinaryArray::from(array.as_string::<i32>().clone())),
        DataType::LargeUtf8 => {
            read_bytes!(LargeBinaryArray::from(array.as_string::<i64>().clone()))
        }
        DataType::Utf8View => read_bytes!(array.as_string_view().clone().to_binary_view()),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            let (keys, read_value) =
                (dictionary.normalized_keys(), create_reader(dictionary.values())?);
            let array = array.clone();
            Box::new(move |index, visit| match array.is_null(index) {
                true => visit(Row::Null),
                false => read_value(keys[index], visit),
            })
        }
        other => {
            let message =
                format!("texts must be one column of strings, not of the Arrow type {other}");
            return Err(PyTypeError::new_err(message));
        }
    })
}
