//! URI templates.

use serde::Serialize;
use urigram::template::{Value, Variables};
use urigram_bindings::{template, transform};
use urigram_wasm::operands::Operands;
use urigram_wasm::response::{Response, Result};

/// Reads a variable's name, the ID of its type, and its value.
fn read_variable(operands: &mut Operands<'_>) -> (String, Value) {
    let name = operands.read_text().into();
    let value = match operands.read_integer() {
        0 => Value::String(operands.read_text().into()),
        1 => Value::List(operands.read_texts().into_iter().map(String::from).collect()),
        _ => operands.read_pairs().to_map(),
    };
    (name, value)
}

pub fn expand_template<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let template = operands.read_input("template");
    let variables: Variables =
        (0..operands.read_integer()).map(|_| read_variable(operands)).collect();
    Ok(Response::from_text(transform::expand_template(template, &variables)?))
}

#[derive(Serialize)]
#[serde(untagged)]
enum MatchedValue<'a> {
    Serialized(&'a Value),
    /// A map whose order an object would change.
    Pairs(&'a [(String, String)]),
}

/// Whether an object keeps the order of `pairs`. It lists array indexes first, in ascending order.
fn keeps_order(pairs: &[(String, String)]) -> bool {
    let parse_index =
        |name: &str| name.parse().ok().filter(|index: &u32| index.to_string() == name);
    pairs.is_sorted_by_key(|(name, _)| parse_index(name).unwrap_or(u32::MAX))
}

pub fn match_template<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (template, input) = (operands.read_input("template"), operands.read_input("text"));
    let Some(variables) = template::match_template(template, input)? else {
        return Ok(Response::Null);
    };
    let entries = variables.iter().map(|(name, value)| match value {
        Value::Map(pairs) if !keeps_order(pairs) => (name, MatchedValue::Pairs(pairs)),
        _ => (name, MatchedValue::Serialized(value)),
    });
    Ok(Response::from_json(entries.collect::<Vec<_>>()))
}

/// Takes the low and the high half of the number's bits.
pub fn format_number<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let [low, high] = [operands.read_integer(), operands.read_integer()].map(u64::from);
    Ok(Response::from_optional_text(template::format_number(f64::from_bits(high << 32 | low))))
}
