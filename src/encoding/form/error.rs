//! Why a form could not be converted to or from a Rust value.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{self, Expected, Unexpected};

/// Why a form could not be converted to or from a Rust value.
///
/// It holds none of the form's text, unless a `Deserialize` implementation puts that in a message of
/// its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormError {
    field: Option<&'static str>,
    message: String,
}

impl FormError {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self { field: None, message: message.to_string() }
    }

    #[inline]
    pub(super) fn with_field(self, field: Option<&'static str>) -> Self {
        Self { field, ..self }
    }

    /// The name of the struct's field that is missing or has an invalid value, if it is known.
    #[inline]
    pub fn field(&self) -> Option<&'static str> {
        self.field
    }
}

impl fmt::Display for FormError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field {
            Some(field) => write!(f, "field `{field}`: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl core::error::Error for FormError {}

impl serde::ser::Error for FormError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}

/// serde's own messages would quote the text, which may be a secret.
impl de::Error for FormError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }

    #[inline]
    fn invalid_type(_: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(format!("expected {expected}"))
    }

    #[inline]
    fn invalid_value(actual: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(actual, expected)
    }

    #[inline]
    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self::new(format!("expected one of {expected:?}"))
    }

    #[inline]
    fn unknown_field(_: &str, expected: &'static [&'static str]) -> Self {
        Self::new(format!("the name of a pair is not one of {expected:?}"))
    }

    #[inline]
    fn missing_field(field: &'static str) -> Self {
        Self::new("no pair has this name").with_field(Some(field))
    }
}
