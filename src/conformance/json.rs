//! JSON that is safe to print on a terminal, and to read line by line.

use serde::Serialize;

use crate::text::is_hidden;

/// Returns `value` as JSON in which each control or invisible character is a `\u` escape.
pub(super) fn format_json(value: &(impl Serialize + ?Sized)) -> String {
    let json = serde_json::to_string(value).expect("strings and maps of them serialise");
    let mut output = String::with_capacity(json.len());
    for character in json.chars() {
        if is_hidden(character) {
            let mut buffer = [0; 2];
            let code_units = character.encode_utf16(&mut buffer).iter();
            output.extend(code_units.map(|code_unit| format!("\\u{code_unit:04x}")));
        } else {
            output.push(character);
        }
    }
    output
}
