//! URI templates.

use urigram::template::{Value, Variables};
use urigram_bindings::{template, transform};
use urigram_wasm::operands::Operands;
use urigram_wasm::response::{Response, Result};

/// Reads a variable's name, the ID of its type, and its value.
fn read_variable(operands: &mut Operands<'_>) -> (String, Value) {
    let name = operands.read_text().into();
    let copy_pair = |(key, member): (&str, &str)| (key.into(), member.into());
    let value = match operands.read_integer() {
        0 => Value::String(operands.read_text().into()),
        1 => Value::List(operands.read_texts().into_iter().map(String::from).collect()),
        _ => Value::Map(operands.read_pairs().into_iter().map(copy_pair).collect()),
    };
    (name, value)
}

pub fn expand_template<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let template = operands.read_input("template");
    let variables: Variables =
        (0..operands.read_integer()).map(|_| read_variable(operands)).collect();
    Ok(Response::from_text(transform::expand_template(template, &variables)?))
}

pub fn match_template<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (template, input) = (operands.read_input("template"), operands.read_input("text"));
    let Some(variables) = template::match_template(template, input)? else {
        return Ok(Response::Null);
    };
    // A JSON object would lose the order of its names, and a name that repeats.
    let entries = variables.into_iter().map(|(name, value)| match value {
        Value::Map(pairs) => (name, None, pairs),
        other => (name, Some(other), Vec::new()),
    });
    Ok(Response::from_json(entries.collect::<Vec<_>>()))
}

/// Takes the low and the high half of the number's bits.
pub fn format_number<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let [low, high] = [operands.read_integer(), operands.read_integer()].map(u64::from);
    Ok(Response::from_optional_text(template::format_number(f64::from_bits(high << 32 | low))))
}
