//! Editing and building.

use std::convert::Infallible;

use bumpalo::Bump;
use pyo3::prelude::*;
use urigram_bindings::edit::{self, Change, Edits};
use urigram_bindings::pairs::Pairs;

use crate::arguments::{read_input, read_port};
use crate::results::Result;
use crate::scalars::ScalarReader;
use crate::text::{Text, create_type_error};

/// A keyword argument, for which None differs from an absent one.
pub struct Keyword<'a, 'py>(Option<Borrowed<'a, 'py, PyAny>>);

impl<'a, 'py> FromPyObject<'a, 'py> for Keyword<'a, 'py> {
    type Error = Infallible;

    #[inline]
    fn extract(value: Borrowed<'a, 'py, PyAny>) -> std::result::Result<Self, Infallible> {
        Ok(Self(Some(value)))
    }
}

/// The type of a field of [`Edits`].
trait ReadOption<'a>: Sized {
    fn read_option(reader: ScalarReader<'a>, value: &Bound<'_, PyAny>) -> Result<Self>;
}

impl<'a> ReadOption<'a> for Change<&'a str> {
    fn read_option(reader: ScalarReader<'a>, value: &Bound<'_, PyAny>) -> Result<Self> {
        Ok(Some((!value.is_none()).then(|| reader.read_text(reader.name, value)).transpose()?))
    }
}

impl ReadOption<'_> for Change<u16> {
    fn read_option(reader: ScalarReader<'_>, value: &Bound<'_, PyAny>) -> Result<Self> {
        Ok(Some((!value.is_none()).then(|| read_port(reader.name, value)).transpose()?))
    }
}

impl<'a> ReadOption<'a> for Vec<&'a str> {
    fn read_option(reader: ScalarReader<'a>, value: &Bound<'_, PyAny>) -> Result<Self> {
        reader.read_texts(value)
    }
}

impl<'a> ReadOption<'a> for Pairs<'a> {
    fn read_option(reader: ScalarReader<'a>, value: &Bound<'_, PyAny>) -> Result<Self> {
        reader.read_pairs(value)
    }
}

impl<'a> ReadOption<'a> for Option<Vec<&'a str>> {
    fn read_option(reader: ScalarReader<'a>, value: &Bound<'_, PyAny>) -> Result<Self> {
        reader.read_texts(value).map(Some)
    }
}

impl<'a> ReadOption<'a> for Option<Pairs<'a>> {
    fn read_option(reader: ScalarReader<'a>, value: &Bound<'_, PyAny>) -> Result<Self> {
        reader.read_pairs(value).map(Some)
    }
}

impl ReadOption<'_> for bool {
    fn read_option(reader: ScalarReader<'_>, value: &Bound<'_, PyAny>) -> Result<Self> {
        Ok(value.extract().map_err(|_| create_type_error(reader.name, "bool", value))?)
    }
}

/// Declares a function that has a keyword parameter for each field of [`Edits`]. With `**edits`,
/// every call would create two dicts.
macro_rules! declare_function {
    (@fields [$($field:ident)+] $(#[$doc:meta])* fn $name:ident($($text:ident,)? *, $iri:ident, **$edits:ident) $body:block) => {
        $(#[$doc])*
        #[pyfunction]
        #[pyo3(signature = ($($text,)? *, $iri=false, $($field=Keyword(None)),+))]
        #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
        pub fn $name($($text: Text<'_>,)? $iri: bool, $($field: Keyword<'_, '_>),+) -> Result<String> {
            let (arena, mut $edits) = (&Bump::new(), Edits::default());
            $(if let Keyword(Some(value)) = $field {
                let reader = ScalarReader { name: stringify!($field), arena };
                $edits.$field = ReadOption::read_option(reader, &value)?;
            })+
            $body
        }
    };
    ($($function:tt)+) => {
        declare_function! {
            @fields [
                scheme userinfo user password host port path query fragment
                encoded_userinfo encoded_host encoded_path encoded_query encoded_fragment
                segments append_segments
                query_pairs remove_pairs remove_pairs_matching set_pairs append_pairs sort_query
            ]
            $($function)+
        }
    };
}

declare_function! {
    /// Return the reference `text` with the given edits. What is not edited stays as written.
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
    fn edit_uri(text, *, iri, **edits) {
        Ok(edit::edit_uri(read_input("text", &text)?, &edits, iri)?)
    }
}

declare_function! {
    /// Return the URI that has the given components, which are the keyword arguments of `edit_uri`.
    ///
    /// With no `scheme`, the result is a relative reference. Raise `ParseError` if the result would not
    /// meet its scheme's specification.
    fn build_uri(*, iri, **components) {
        Ok(edit::build_uri(&components, iri)?)
    }
}
