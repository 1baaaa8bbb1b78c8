//! Errors, and the decoded parts of a `Uri`.

use urigram::Validator;
use urigram_bindings::decoded;
use urigram_bindings::parse::{Details, validate_input};
use urigram_bindings::rules::get_rule;
use urigram_wasm::operands::Operands;
use urigram_wasm::response::{Response, Result};

use crate::encoding::flatten_pairs;

pub fn validate_text<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    let rule = operands.read_optional_integer().map(|index| get_rule(index as usize));
    validate_input(&rule.map_or(Validator::new(), Validator::from_rule), input)?;
    Ok(Response::Null)
}

pub fn compute_details<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    Ok(Response::from_json(Details(operands.read_text())))
}

pub fn find_specification<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let validator = Validator::new();
    let specification = validator.find_specification(operands.read_text());
    Ok(Response::from_optional_text(specification.map(String::from)))
}

pub fn decode_user<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    Ok(Response::from_optional_text(decoded::decode_user(operands.read_input("text"))?))
}

pub fn decode_password<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    Ok(Response::from_optional_text(decoded::decode_password(operands.read_input("text"))?))
}

pub fn parse_port_number<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let port = decoded::parse_port_number(operands.read_input("text"))?;
    Ok(port.map_or(Response::Null, |port| Response::Integer(port.into())))
}

pub fn compute_canonical_host<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    Ok(Response::from_optional_text(decoded::compute_canonical_host(operands.read_input("text"))?))
}

pub fn decode_segments<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    let segments = decoded::decode_segments(input)?;
    Ok(Response::from_texts(segments.iter().map(|segment| &**segment), input.text.len()))
}

pub fn decode_query_pairs<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    Ok(flatten_pairs(&decoded::decode_query_pairs(input)?, input.text.len()))
}
