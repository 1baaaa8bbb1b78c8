//! The variables that `src/template.ts` sends.

use serde::Deserialize;
use urigram::template::{self, Variables};

/// [`template::Value`] in a form that keeps the order of a map, which a JavaScript object does not.
#[derive(Clone, Deserialize)]
pub enum Value {
    String(String),
    List(Vec<String>),
    Map(Vec<(String, String)>),
}

pub fn collect_variables(entries: &[(String, Value)]) -> Variables {
    let convert_value = |value| match value {
        Value::String(text) => template::Value::String(text),
        Value::List(members) => template::Value::List(members),
        Value::Map(pairs) => template::Value::Map(pairs),
    };
    entries.iter().cloned().map(|(name, value)| (name, convert_value(value))).collect()
}
