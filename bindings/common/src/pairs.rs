//! Names and values, as a caller passes them for a query, a form or a template's map.

use urigram::encoding::form;
use urigram::template::Value;

/// Names and values, in order. A null, or a list with no value, is one pair whose value is `None`.
#[derive(Default)]
pub struct Pairs<'a>(pub Vec<(&'a str, Option<&'a str>)>);

impl<'a> Pairs<'a> {
    /// The pairs that have a value.
    pub(crate) fn iter_defined(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.iter().filter_map(|&(name, value)| Some((name, value?)))
    }

    /// The names that have no value.
    pub(crate) fn iter_undefined_names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(|(_, value)| value.is_none()).map(|&(name, _)| name)
    }

    /// Encodes the pairs that have a value as a form.
    pub fn encode_form(&self) -> String {
        form::encode_pairs(self.iter_defined())
    }

    /// The template value of the pairs that have a value.
    pub fn to_map(&self) -> Value {
        Value::Map(self.iter_defined().map(|(name, value)| (name.into(), value.into())).collect())
    }
}
