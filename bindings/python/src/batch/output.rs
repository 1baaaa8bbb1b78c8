//! The types of a batch's result.

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_array::builder::{LargeStringBuilder, StringViewBuilder};
use pyo3::prelude::*;

use crate::arguments::select_choice;

/// What a batch function returns.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    List,
    /// An Arrow array whose strings are `large_string`.
    Arrow,
    /// An Arrow array whose strings are `string_view`, to which polars would convert any others.
    ArrowViews,
}

impl FromPyObject<'_, '_> for Format {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let formats = [("list", Self::List), ("arrow", Self::Arrow), ("views", Self::ArrowViews)];
        Ok(select_choice("format", value.extract()?, &formats, |(name, _)| name)?.1)
    }
}

/// Builds the array of strings of a [`Format`].
pub enum StringBuilder {
    Large(LargeStringBuilder),
    Views(StringViewBuilder),
}

impl StringBuilder {
    pub fn new(format: Format, row_count: usize) -> Self {
        match format {
            Format::ArrowViews => Self::Views(StringViewBuilder::with_capacity(row_count)),
            _ => Self::Large(LargeStringBuilder::with_capacity(row_count, 0)),
        }
    }

    #[inline]
    pub fn append_text(&mut self, text: Option<&str>) {
        match self {
            Self::Large(builder) => builder.append_option(text),
            Self::Views(builder) => builder.append_option(text),
        }
    }

    pub fn into_array(self) -> ArrayRef {
        match self {
            Self::Large(mut builder) => Arc::new(builder.finish()),
            Self::Views(mut builder) => Arc::new(builder.finish()),
        }
    }
}
