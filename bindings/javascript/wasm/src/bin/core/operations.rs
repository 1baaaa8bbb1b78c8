//! Operations on whole URIs.

use urigram_bindings::rules::get_rule;
use urigram_bindings::{extract, transform};
use urigram_wasm::operands::Operands;
use urigram_wasm::response::{Response, Result};
use urigram_wasm::tree;

pub fn resolve_reference<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (base, reference) = (operands.read_input("base"), operands.read_input("reference"));
    Ok(Response::from_text(transform::resolve_reference(base, reference, operands.read_boolean())?))
}

pub fn relativize_uri<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (base, target) = (operands.read_input("base"), operands.read_input("target"));
    Ok(Response::from_text(transform::relativize_uri(base, target, operands.read_boolean())?))
}

pub fn normalize_uri<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    let (by_scheme, is_iri) = (operands.read_boolean(), operands.read_boolean());
    Ok(Response::from_text(transform::normalize_reference(input, by_scheme, is_iri)?))
}

pub fn is_equivalent<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (first, second) = (operands.read_input("first"), operands.read_input("second"));
    Ok(Response::Boolean(transform::is_equivalent(first, second, operands.read_boolean())?))
}

pub fn compute_equivalence_key<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    Ok(Response::from_text(transform::compute_equivalence_key(input, operands.read_boolean())?))
}

pub fn repair_uri<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    Ok(Response::from_text(transform::repair_uri(input, operands.read_boolean())?))
}

pub fn extract_uris<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    Ok(Response::from_json(extract::extract_uris(operands.read_input("text")).collect::<Vec<_>>()))
}

pub fn build_tree<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    Ok(tree::build_tree(input, get_rule(operands.read_integer() as usize))?)
}

pub fn mask_secrets<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    Ok(Response::from_text(urigram::text::mask_secrets(operands.read_text())))
}
