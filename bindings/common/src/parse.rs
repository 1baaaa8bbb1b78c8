//! Parsing into components and details.

use std::ops::Range;

use serde::ser::{Serialize, SerializeMap, Serializer};
use urigram::{AnyUri, Iri, IriRef, UriRef, Validator};

use crate::error::{ArgumentError, Result};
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
// One copy, since the validator inlines several parsers.
#[inline(never)]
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
    match try_parse_reference(input.text, is_iri) {
        Some(reference) => Ok(reference),
        None => Err(explain_rejection(select_generic_validator(is_iri).allow_relative(), input)),
    }
}

/// Like [`parse_reference`], but does not spend time on an error.
#[inline]
pub fn try_parse_reference(text: &str, is_iri: bool) -> Option<IriRef<&str>> {
    if is_iri { IriRef::try_parse(text) } else { UriRef::try_parse(text).map(Into::into) }
}

/// Applies the default validation, for IRIs if `is_iri` is true. It does not spend time on the error of a URI.
#[inline]
pub fn try_parse_validated(text: &str, is_iri: bool) -> Option<IriRef<&str>> {
    match is_iri && !text.is_ascii() {
        true => urigram::parse_iri(text).ok().map(Into::into),
        false => AnyUri::try_parse(text).map(|uri| (*uri).into()),
    }
}

/// Like [`parse_reference`], but requires a scheme.
pub(crate) fn parse_absolute(input: Input<'_>, is_iri: bool) -> Result<Iri<&str>> {
    let absolute = try_parse_reference(input.text, is_iri).and_then(IriRef::into_absolute);
    absolute.ok_or_else(|| explain_rejection(select_generic_validator(is_iri), input))
}

#[cold]
fn explain_rejection(validator: Validator, input: Input<'_>) -> Box<ArgumentError> {
    validate_input(&validator, input).expect_err("the parser of `validator` rejected `input`")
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
