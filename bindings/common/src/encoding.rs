//! Percent-decoding.

use std::borrow::Cow;

use urigram::Report;
use urigram::encoding::{Codec, DecodeError, form};

use crate::error::{ArgumentError, Result};
use crate::input::Input;

/// Decoded names and values, in order.
pub type DecodedPairs<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

/// Decodes `input` with `codec`.
///
/// # Errors
///
/// If an escape is malformed, or the result is not Unicode text.
pub fn decode_component<'a>(input: Input<'a>, codec: &Codec) -> Result<Cow<'a, str>> {
    codec.decode(input.text).map_err(|error| report_decode_error(input, input.text, error))
}

/// Decodes `input` as the pairs of a form.
///
/// # Errors
///
/// As [`decode_component`].
pub fn decode_pairs(input: Input<'_>) -> Result<DecodedPairs<'_>> {
    collect_pairs(input, input.text, form::pairs(input.text))
}

/// Collects the `pairs` of `part`, which is a slice of `input`.
pub(crate) fn collect_pairs<'a>(
    input: Input<'_>,
    part: &str,
    pairs: form::Pairs<'a>,
) -> Result<DecodedPairs<'a>> {
    let pairs: std::result::Result<_, _> = pairs.collect();
    pairs.map_err(|error| report_decode_error(input, part, error))
}

/// Returns the error for `input`, from the `error` of `part`, which is a slice of it.
#[cold]
pub(crate) fn report_decode_error(
    input: Input<'_>,
    part: &str,
    error: DecodeError,
) -> Box<ArgumentError> {
    let part_range = input.text.substr_range(part).expect("`part` is a slice of `input`");
    let offset = part_range.start + error.offset();
    input.create_error(Report::new("bad-escape", error.message(), offset..offset + 1))
}
