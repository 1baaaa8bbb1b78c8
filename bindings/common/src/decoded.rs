//! The decoded parts of a reference. Each function takes the whole reference, and returns an error
//! if the part has no decoded form, although the generic syntax allows it.

use std::borrow::Cow;

use urigram::encoding::decode;

use crate::encoding::{DecodedPairs, collect_pairs, report_decode_error};
use crate::error::Result;
use crate::input::Input;
use crate::parse::parse_reference;

fn decode_part<'a>(input: Input<'_>, part: &'a str) -> Result<Cow<'a, str>> {
    decode(part).map_err(|error| report_decode_error(input, part, error))
}

/// Returns the user name.
pub fn decode_user(input: Input<'_>) -> Result<Option<Cow<'_, str>>> {
    let user = parse_reference(input, true)?.user();
    user.map(|user| decode_part(input, user.as_str())).transpose()
}

/// Returns the password.
pub fn decode_password(input: Input<'_>) -> Result<Option<Cow<'_, str>>> {
    let password = parse_reference(input, true)?.password();
    password.map(|password| decode_part(input, password.as_str())).transpose()
}

/// Returns the port, unless it is absent or empty.
pub fn parse_port_number(input: Input<'_>) -> Result<Option<u16>> {
    parse_reference(input, true)?.port_number().map_err(|error| input.create_error(error))
}

/// Returns the [canonical host](urigram::policy::CanonicalHost), unless it is absent or empty.
pub fn compute_canonical_host(input: Input<'_>) -> Result<Option<String>> {
    let host = parse_reference(input, true)?.to_canonical_host();
    Ok(host.map_err(|error| input.create_error(error))?.map(|host| host.to_string()))
}

/// Returns the segments of the path.
pub fn decode_segments(input: Input<'_>) -> Result<Vec<Cow<'_, str>>> {
    parse_reference(input, true)?.segments().map(|segment| decode_part(input, segment)).collect()
}

/// Returns the pairs of the query.
pub fn decode_query_pairs(input: Input<'_>) -> Result<DecodedPairs<'_>> {
    let reference = parse_reference(input, true)?;
    let Some(query) = reference.query() else { return Ok(Vec::new()) };
    collect_pairs(input, query, reference.query_pairs())
}
