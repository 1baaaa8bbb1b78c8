//! Editing and building.

use urigram_bindings::edit::{self, Edits};
use urigram_wasm::operands::Operands;
use urigram_wasm::response::{Response, Result};

/// Reads each option's index in `OPTION_ENCODERS` and its value into `edits`, up to a `null`.
/// Returns the option `iri`.
fn read_options<'a>(operands: &mut Operands<'a>, edits: &mut Edits<'a>) -> bool {
    let mut is_iri = false;
    while let Some(index) = operands.read_optional_integer() {
        match index {
            0 => edits.scheme = Some(operands.read_optional_text()),
            1 => edits.userinfo = Some(operands.read_optional_text()),
            2 => edits.user = Some(operands.read_optional_text()),
            3 => edits.password = Some(operands.read_optional_text()),
            4 => edits.host = Some(operands.read_optional_text()),
            5 => edits.port = Some(operands.read_optional_integer().map(|port| port as u16)),
            6 => edits.path = Some(operands.read_optional_text()),
            7 => edits.query = Some(operands.read_optional_text()),
            8 => edits.fragment = Some(operands.read_optional_text()),
            9 => edits.encoded_userinfo = Some(operands.read_optional_text()),
            10 => edits.encoded_host = Some(operands.read_optional_text()),
            11 => edits.encoded_path = Some(operands.read_optional_text()),
            12 => edits.encoded_query = Some(operands.read_optional_text()),
            13 => edits.encoded_fragment = Some(operands.read_optional_text()),
            14 => edits.segments = Some(operands.read_texts()),
            15 => edits.append_segments = operands.read_texts(),
            16 => edits.query_pairs = Some(operands.read_pairs()),
            17 => edits.remove_pairs = operands.read_texts(),
            18 => edits.remove_pairs_matching = operands.read_texts(),
            19 => edits.set_pairs = operands.read_pairs(),
            20 => edits.append_pairs = operands.read_pairs(),
            21 => edits.sort_query = operands.read_boolean(),
            _ => is_iri = operands.read_boolean(),
        }
    }
    is_iri
}

pub fn edit_uri<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    let mut edits = Edits::default();
    let is_iri = read_options(operands, &mut edits);
    Ok(Response::from_text(edit::edit_uri(input, &edits, is_iri)?))
}

pub fn build_uri<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let mut edits = Edits::default();
    let is_iri = read_options(operands, &mut edits);
    Ok(Response::from_text(edit::build_uri(&edits, is_iri)?))
}
