//! Parsing into components, for `src/uri.ts`.

use std::cell::Cell;

use urigram::Validator;
use urigram_bindings::input::IndexConverter;
use urigram_bindings::parse::{find_component_ranges, select_generic_validator, validate_input};
use urigram_wasm::operands::{Operands, create_input};
use urigram_wasm::protocol::read_input;
use urigram_wasm::response::{Response, Result};

/// The start and end index of a component that is absent.
const ABSENT: [i32; 2] = [-1, -1];

thread_local! {
    static COMPONENT_RANGES: Cell<[[i32; 2]; 7]> = const { Cell::new([ABSENT; 7]) };
}

/// Returns the validator of a syntax constant in `src/uri.ts`.
#[inline]
fn decode_syntax(id: usize) -> Validator {
    match id {
        0 => Validator::new(),
        1 => Validator::new().allow_iris(),
        _ => select_generic_validator(id == 3).allow_relative(),
    }
}

/// Parses the input, whose length in UTF-16 code units is `unit_count`. Returns the address of the
/// start and end index of its seven components, or null if it is invalid.
///
/// # Safety
///
/// The first `length` bytes of the input buffer must be UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn parse_components(
    length: usize,
    unit_count: usize,
    syntax_id: usize,
) -> *const [[i32; 2]; 7] {
    let find_ranges = |text: &str| {
        let parsed = decode_syntax(syntax_id).omit_fixes().parse(text).ok()?;
        let ranges = find_component_ranges(parsed.to_reference()?);
        let mut converter = IndexConverter::new(create_input("text", text));
        let mut indexes = [ABSENT; 7];
        for (indexes, range) in indexes.iter_mut().zip(ranges) {
            if let Some(range) = range {
                let is_ascii = length == unit_count;
                let (start, end) = if is_ascii {
                    (range.start, range.end)
                } else {
                    converter.convert_range(range)
                };
                *indexes = [start as i32, end as i32];
            }
        }
        Some(indexes)
    };
    // SAFETY: the caller guarantees the encoding.
    let Some(ranges) = (unsafe { read_input(length, find_ranges) }) else {
        return std::ptr::null();
    };
    COMPONENT_RANGES.set(ranges);
    COMPONENT_RANGES.with(Cell::as_ptr)
}

/// Returns the error of a text for which [`parse_components`] returned null.
pub fn explain_syntax<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    validate_input(&decode_syntax(operands.read_integer() as usize), input)?;
    Ok(Response::Null)
}
