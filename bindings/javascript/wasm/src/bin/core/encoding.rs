//! Percent-encoding, forms, and conversion between URIs and IRIs.

use urigram::encoding::Codec;
use urigram_bindings::encoding::{self, DecodedPairs};
use urigram_bindings::transform::{self, Conversion};
use urigram_wasm::exception::Exception;
use urigram_wasm::operands::Operands;
use urigram_wasm::response::{Response, Result};

fn read_codec(operands: &mut Operands<'_>) -> std::result::Result<&'static Codec, Exception> {
    Codec::find(operands.read_text()).ok_or_else(|| {
        Exception::from_choices("kind", &Codec::ALL.iter().map(Codec::name).collect::<Vec<_>>())
    })
}

/// Returns an array in which the names and values of `pairs` alternate.
pub fn flatten_pairs(pairs: &DecodedPairs<'_>, capacity: usize) -> Response<'static> {
    let texts = pairs.iter().flat_map(|(name, value)| [&**name, &**value]);
    Response::from_texts(texts, capacity)
}

pub fn encode_component<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let text = operands.read_text();
    Ok(Response::Text(read_codec(operands)?.encode(text)))
}

pub fn decode_component<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    Ok(Response::Text(encoding::decode_component(input, read_codec(operands)?)?))
}

pub fn encode_pairs<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    Ok(Response::from_text(operands.read_pairs().encode_form()))
}

pub fn decode_pairs<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let input = operands.read_input("text");
    Ok(flatten_pairs(&encoding::decode_pairs(input)?, input.text.len()))
}

pub fn convert_uri<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (input, name) = (operands.read_input("text"), operands.read_text());
    let conversion = (Conversion::ALL.into_iter().find(|conversion| conversion.name() == name))
        .ok_or_else(|| Exception::from_choices("to", &Conversion::ALL.map(Conversion::name)))?;
    Ok(Response::Text(transform::convert_uri(input, conversion)?))
}
