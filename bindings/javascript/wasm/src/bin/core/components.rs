//! Parsing into components, for `src/uri.ts`.

use std::borrow::Cow;
use std::cell::RefCell;

use urigram::{IriRef, Validator};
use urigram_bindings::input::IndexConverter;
use urigram_bindings::parse::{
    find_component_ranges, select_generic_validator, try_parse_reference, try_parse_validated,
    validate_input,
};
use urigram_wasm::operands::{Operands, create_input};
use urigram_wasm::protocol::read_input;
use urigram_wasm::response::{Response, Result};

/// The start and end index of a component that is absent.
const ABSENT: [i32; 2] = [-1, -1];

thread_local! {
    static COMPONENT_RANGES: RefCell<[[i32; 2]; 7]> = const { RefCell::new([ABSENT; 7]) };
}

/// Returns the validator of a syntax constant in `src/uri.ts`.
fn decode_syntax(id: usize) -> Validator {
    match id {
        0 => Validator::new(),
        1 => Validator::new().allow_iris(),
        _ => select_generic_validator(id == 3).allow_relative(),
    }
}

/// Like the validator of [`decode_syntax`], with no error. The last syntax is a URI reference in normal form.
fn try_parse_syntax(text: &str, id: usize) -> Option<IriRef<&str>> {
    match id {
        0 | 1 => try_parse_validated(text, id == 1),
        _ => try_parse_reference(text, id == 3).filter(|reference| id != 4 || is_normal(reference)),
    }
}

fn is_normal(reference: &IriRef<&str>) -> bool {
    matches!(reference.normalize().into(), Cow::Borrowed(_))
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
        let ranges = find_component_ranges(try_parse_syntax(text, syntax_id)?);
        let mut converter = IndexConverter::new(create_input("text", text));
        COMPONENT_RANGES.with_borrow_mut(|all_indexes| {
            for (indexes, range) in all_indexes.iter_mut().zip(&ranges) {
                *indexes = match range {
                    None => ABSENT,
                    Some(range) if length == unit_count => [range.start as i32, range.end as i32],
                    Some(range) => {
                        let (start, end) = converter.convert_range(range.clone());
                        [start as i32, end as i32]
                    }
                };
            }
            Some(&raw const *all_indexes)
        })
    };
    // SAFETY: the caller guarantees the encoding.
    unsafe { read_input(length, find_ranges) }.unwrap_or(std::ptr::null())
}

/// Returns the error of a text for which [`parse_components`] returned null.
pub fn explain_syntax<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    validate_input(&decode_syntax(operands.read_integer() as usize), input)?;
    Ok(Response::Null)
}
