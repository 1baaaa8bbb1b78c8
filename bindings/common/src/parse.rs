//! Parsing into components and details.

use std::ops::Range;

use serde::ser::{Serialize, SerializeMap, Serializer};
use urigram::{Iri, IriRef, Validator};

use crate::error::Result;
use crate::input::Input;

/// Returns the default validation, for IRIs if `is_iri` is true.
#[inline]
pub fn select_default_validator(is_iri: bool) -> Validator {
    if is_iri { Validator::new().allow_iris() } else { Validator::new() }
}

/// Returns the validator of the generic syntax, for IRIs if `is_iri` is true.
#[inline]
pub fn select_generic_validator(is_iri: bool) -> Validator {
    let validator = Validator::from_generic_syntax();
    if is_iri { validator.allow_iris() } else { validator }
}

/// Validates `input`.
///
/// # Errors
///
/// If `validator` rejects `input`.
#[inline]
pub fn validate_input(validator: &Validator, input: Input<'_>) -> Result<()> {
    validator.validate(input.text).map_err(|report| input.create_error(report))
}

/// Parses `input` with a `validator` that is not a single rule.
///
/// # Errors
///
/// If `validator` rejects `input`.
#[inline]
pub fn parse_input<'a>(validator: &Validator, input: Input<'a>) -> Result<IriRef<&'a str>> {
    let parsed = validator.parse(input.text).map_err(|report| input.create_error(report))?;
    Ok(parsed.to_reference().expect("only a single rule matches other text"))
}

/// Parses a URI reference by the generic syntax, or an IRI reference if `is_iri` is true.
///
/// # Errors
///
/// If `input` is not such a reference.
pub fn parse_reference(input: Input<'_>, is_iri: bool) -> Result<IriRef<&str>> {
    parse_input(&select_generic_validator(is_iri).allow_relative(), input)
}

/// Like [`parse_reference`], but requires a scheme.
pub(crate) fn parse_absolute(input: Input<'_>, is_iri: bool) -> Result<Iri<&str>> {
    let reference = parse_input(&select_generic_validator(is_iri), input)?;
    Ok(reference.into_absolute().expect("the validator requires a scheme"))
}

/// Returns the byte range of the scheme, userinfo, host, port, path, query and fragment.
#[inline]
pub fn find_component_ranges(reference: IriRef<&str>) -> [Option<Range<usize>>; 7] {
    let find_range =
        |component: Option<&str>| reference.as_str().substr_range(component?).map(Range::from);
    [
        find_range(reference.scheme()),
        find_range(reference.userinfo()),
        find_range(reference.host_str()),
        find_range(reference.port()),
        find_range(Some(reference.path())),
        find_range(reference.query()),
        find_range(reference.fragment()),
    ]
}

/// Serialises as the decoded, scheme-specific parts of a text. The map is empty unless the text is
/// a URI or IRI that meets the specification of a scheme that has details.
pub struct Details<'a>(pub &'a str);

impl Serialize for Details<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let mut result = Ok(());
        if let Ok(parsed) = select_generic_validator(true).allow_relative().parse(self.0) {
            parsed.for_each_detail(|name, detail| {
                if result.is_ok() {
                    result = map.serialize_entry(name, detail);
                }
            });
        }
        result?;
        map.end()
    }
}
