//! The values of URI templates.

use serde::Deserialize;
use serde::de::value::{Error, MapDeserializer};
use urigram::template::{Value, Variables};

/// Returns the text of `number` in an expansion, or `None` if it has no exact decimal form.
pub fn format_number(number: f64) -> Option<String> {
    // The library reads JSON in the same way, so a number expands alike in every language.
    let map = MapDeserializer::<_, Error>::new([("", number)].into_iter());
    match Variables::deserialize(map).ok()?.get("")? {
        Value::String(text) => Some(text.clone()),
        Value::List(_) | Value::Map(_) => None,
    }
}
