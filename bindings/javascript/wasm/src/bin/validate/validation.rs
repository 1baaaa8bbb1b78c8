//! The calls of `src/validation.ts`. The module `core` includes this file too.

use urigram::Validator;
use urigram_bindings::rules::{find_rule_index, matches_rule};
use urigram_wasm::exception::Exception;
use urigram_wasm::operands::Operands;
use urigram_wasm::protocol::read_input;
use urigram_wasm::response::{Response, Result};

/// Returns whether the input matches the rule at `rule_index`, or passes the default validation if
/// that is negative.
///
/// # Safety
///
/// The first `length` bytes of the input buffer must be UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn is_valid(length: usize, rule_index: isize) -> bool {
    // `Validator::from_rule` would link every error and tree into the module that only validates.
    let matches = |text: &str| match usize::try_from(rule_index) {
        Ok(index) => matches_rule(index, text),
        Err(_) => Validator::new().matches(text),
    };
    // SAFETY: the caller guarantees the encoding.
    unsafe { read_input(length, matches) }
}

/// Returns the index of the rule that has a name.
pub fn find_rule<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let name = operands.read_text();
    let index =
        find_rule_index(name).map_err(|error| Exception::from_lookup_error(name, &error))?;
    Ok(Response::Integer(index as u32))
}
