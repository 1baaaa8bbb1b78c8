//! Operations from text to text.

use std::borrow::Cow;

use urigram::Report;
use urigram::template::{Template, Variables};

use crate::error::Result;
use crate::input::Input;
use crate::parse::{parse_absolute, parse_reference, select_default_validator};

/// Resolves `reference` against `base` (RFC 3986 section 5.2). Both may be IRIs if `is_iri` is true.
///
/// # Errors
///
/// If `base` or `reference` does not meet the generic syntax, or `base` has no scheme.
pub fn resolve_reference(base: Input<'_>, reference: Input<'_>, is_iri: bool) -> Result<String> {
    Ok(parse_absolute(base, is_iri)?.resolve(&parse_reference(reference, is_iri)?).into())
}

/// Returns the shortest reference that resolves to `target` against `base`.
///
/// # Errors
///
/// If `base` or `target` is not a URI, or an IRI if `is_iri` is true, or `target` has a dot segment.
pub fn relativize_uri(base: Input<'_>, target: Input<'_>, is_iri: bool) -> Result<String> {
    let result = parse_absolute(base, is_iri)?.relativize(&parse_absolute(target, is_iri)?);
    let create_report = |error| Report::new("dot-segments", error, 0..target.text.len());
    Ok(result.map_err(|error| target.create_error(create_report(error)))?.into())
}

/// Returns the normal form by RFC 3986 section 6.2.2, and by section 6.2.3 if `by_scheme` is true.
///
/// # Errors
///
/// If `input` is not a URI reference, or an IRI reference if `is_iri` is true.
pub fn normalize_reference(
    input: Input<'_>,
    by_scheme: bool,
    is_iri: bool,
) -> Result<Cow<'_, str>> {
    let reference = parse_reference(input, is_iri)?;
    Ok(if by_scheme { reference.normalize_by_scheme() } else { reference.normalize() }.into())
}

/// Returns whether `first` and `second` are equivalent by their scheme's rules.
///
/// # Errors
///
/// If either is not a URI reference, or an IRI reference if `is_iri` is true.
pub fn is_equivalent(first: Input<'_>, second: Input<'_>, is_iri: bool) -> Result<bool> {
    Ok(parse_reference(first, is_iri)?.is_equivalent(&parse_reference(second, is_iri)?))
}

/// Returns a text that is equal for exactly the references that are [equivalent](is_equivalent).
///
/// # Errors
///
/// If `input` is not a URI reference, or an IRI reference if `is_iri` is true.
pub fn compute_equivalence_key(input: Input<'_>, is_iri: bool) -> Result<String> {
    Ok(parse_reference(input, is_iri)?.compute_equivalence_key().into_string())
}

/// A form that [`convert_uri`] can produce.
#[derive(Clone, Copy)]
pub enum Conversion {
    /// See [`to_uri`](urigram::Identifier::to_uri).
    Uri,
    /// See [`to_uri_with_punycode`](urigram::Identifier::to_uri_with_punycode).
    Punycode,
    /// See [`to_iri`](urigram::Identifier::to_iri).
    Iri,
    /// See [`to_iri_with_unicode_host`](urigram::Identifier::to_iri_with_unicode_host).
    Unicode,
}

impl Conversion {
    /// Every conversion.
    pub const ALL: [Self; 4] = [Self::Uri, Self::Punycode, Self::Iri, Self::Unicode];

    /// The name that callers pass.
    pub fn name(self) -> &'static str {
        ["uri", "punycode", "iri", "unicode"][self as usize]
    }
}

/// Converts a reference between its URI and IRI forms.
///
/// # Errors
///
/// If `input` is not an IRI reference, or a host to convert is not a valid domain name.
pub fn convert_uri(input: Input<'_>, conversion: Conversion) -> Result<Cow<'_, str>> {
    let iri = parse_reference(input, true)?;
    let result = match conversion {
        Conversion::Uri => Ok(iri.to_uri().into()),
        Conversion::Punycode => iri.to_uri_with_punycode().map(Cow::from),
        Conversion::Iri => Ok(iri.to_iri().into()),
        Conversion::Unicode => iri.to_iri_with_unicode_host().map(Cow::from),
    };
    result.map_err(|error| input.create_error(error))
}

/// Applies automatic fixes to `input` until it is a valid URI, or a valid IRI if `is_iri` is true.
///
/// # Errors
///
/// If `input` is invalid, and a fix would be a guess.
pub fn repair_uri(input: Input<'_>, is_iri: bool) -> Result<String> {
    let validator = select_default_validator(is_iri);
    Ok(validator.repair(input.text).map_err(|report| input.create_error(report))?.into())
}

/// Expands `template` with `variables` (RFC 6570).
///
/// # Errors
///
/// If `template` is invalid, or has a prefix modifier on a list or a map.
pub fn expand_template(template: Input<'_>, variables: &Variables) -> Result<String> {
    Template::parse(template.text)
        .and_then(|parsed| parsed.expand(variables))
        .map_err(|error| template.create_error(error))
}
