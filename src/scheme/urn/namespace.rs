//! The namespaces whose names have a form of their own.

use alloc::borrow::Cow;

use urigram_engine::{NamedRule, Syntax};

use crate::diagnostics::descriptor::{ErrorDescriptor, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::rules::rfc3061::syntax::oid;
use crate::rules::rfc4246::syntax::isan_nss;
use crate::rules::rfc8254::syntax::{isbn, issn};
use crate::rules::rfc9562::syntax::uuid;

// A wrong check digit has no fix, since the mistake may be in any digit.
error_descriptors! {
    BAD_ISBN BadIsbn "RFC 8254 section 2.1":
        "an ISBN has 10 digits, or 13 that start with 978 or 979, and optional hyphens";
    BAD_ISSN BadIssn "RFC 8254 section 2.2": "an ISSN has the form `1234-5679`";
    BAD_ISAN BadIsan "RFC 4246 section 3":
        "an ISAN is four groups of four hex digits and a check character, and then any version";
    BAD_UUID BadUuid "RFC 9562 section 4": "a UUID is groups of 8, 4, 4, 4 and 12 hex digits, joined by hyphens";
    BAD_OID BadOid "RFC 3061 section 2": "an OID is numbers joined by dots, with no leading zeros";
    ISBN_CHECK CheckDigit "ISO 2108": "wrong check digit: for this ISBN it is {character}";
    ISSN_CHECK CheckDigit "ISO 3297": "wrong check digit: for this ISSN it is {character}";
    ISAN_CHECK CheckDigit "ISO 15706": "wrong check character: for this ISAN it is {character}";
}

/// Validates a name. An error's offsets count from the start of the name.
type Validator = fn(&[u8]) -> Result<(), Error>;

/// The validator for the namespace that `path`, a valid `NID ":" NSS`, starts with.
#[inline(always)]
pub(super) fn find_validator(path: &[u8]) -> Option<Validator> {
    const OID: u32 = u32::from_le_bytes(*b"oid:");
    const UUID: u32 = u32::from_le_bytes(*b"uuid");
    const ISBN: u32 = u32::from_le_bytes(*b"isbn");
    const ISSN: u32 = u32::from_le_bytes(*b"issn");
    const ISAN: u32 = u32::from_le_bytes(*b"isan");

    // Setting bit 5 lowers a letter, and leaves digits, hyphens and colons as they are.
    let validator: Validator = match u32::from_le_bytes(*path.first_chunk()?) | 0x2020_2020 {
        OID => return Some(|name| validate_syntax::<oid>(name, &BAD_OID)),
        UUID => |name| validate_syntax::<uuid>(name, &BAD_UUID),
        ISBN => validate_isbn,
        ISSN => validate_issn,
        ISAN => validate_isan,
        _ => return None,
    };
    (path.get(4) == Some(&b':')).then_some(validator)
}

/// `name` without the differences that do not matter in `namespace`, which is in lower case.
#[inline]
pub(super) fn compute_comparison_key<'a>(namespace: &str, name: &'a str) -> Cow<'a, str> {
    let ignores_hyphens_and_case = match namespace {
        "isbn" => isbn::matches(name),
        "issn" => issn::matches(name),
        "isan" => isan_nss::matches(name),
        "uuid" => uuid::matches(name),
        _ => false,
    };
    if ignores_hyphens_and_case {
        name.replace('-', "").to_ascii_uppercase().into()
    } else {
        name.into()
    }
}

fn validate_syntax<R: NamedRule>(
    name: &[u8],
    descriptor: &'static ErrorDescriptor,
) -> Result<(), Error> {
    match R::matches(name) {
        true => Ok(()),
        false => {
            Err(Failure::explain::<R>(R::INFO, name).into_error((descriptor, 0..name.len()), name))
        }
    }
}

/// The values of the digits, in any base up to 36.
fn iter_digit_values(text: &[u8]) -> impl DoubleEndedIterator<Item = u32> + Clone {
    text.iter().filter_map(|&byte| char::from(byte).to_digit(36))
}

fn format_digit(value: u32) -> u8 {
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[value as usize]
}

fn verify_check_digit<R: NamedRule>(
    name: &[u8],
    offset: usize,
    expected: u8,
    descriptor: &'static ErrorDescriptor,
) -> Result<(), Error> {
    match name[offset].eq_ignore_ascii_case(&expected) {
        true => Ok(()),
        false => {
            Err(Error::new(descriptor, R::INFO, offset..offset + 1).with_character(expected.into()))
        }
    }
}

/// Weights rise from 2 at the right, and the check digit completes a multiple of 11.
fn compute_modulo_11(digits: &[u8]) -> u8 {
    let sum: u32 =
        iter_digit_values(digits).rev().zip(2..).map(|(value, weight)| value * weight).sum();
    match (11 - sum % 11) % 11 {
        10 => b'X',
        value => format_digit(value),
    }
}

fn validate_isbn(name: &[u8]) -> Result<(), Error> {
    validate_syntax::<isbn>(name, &BAD_ISBN)?;
    let digits = &name[..name.len() - 1];
    let expected = if iter_digit_values(digits).count() == 9 {
        compute_modulo_11(digits)
    } else {
        let sum: u32 = iter_digit_values(digits)
            .zip([1, 3].into_iter().cycle())
            .map(|(value, weight)| value * weight)
            .sum();
        format_digit((10 - sum % 10) % 10)
    };
    verify_check_digit::<isbn>(name, digits.len(), expected, &ISBN_CHECK)
}

fn validate_issn(name: &[u8]) -> Result<(), Error> {
    validate_syntax::<issn>(name, &BAD_ISSN)?;
    let last = name.len() - 1;
    verify_check_digit::<issn>(name, last, compute_modulo_11(&name[..last]), &ISSN_CHECK)
}

/// ISO 7064 MOD 37,36. The second check character covers the version too, but not the first one.
fn validate_isan(name: &[u8]) -> Result<(), Error> {
    const FIRST: usize = "0000-0000-0000-0000-".len();
    validate_syntax::<isan_nss>(name, &BAD_ISAN)?;
    [FIRST, name.len() - 1].into_iter().try_for_each(|offset| {
        let digits = iter_digit_values(&name[..FIRST])
            .chain(iter_digit_values(name.get(FIRST + 1..offset).unwrap_or(&[])));
        let product = digits.fold(36, |product, value| ((product + value + 35) % 36 + 1) * 2 % 37);
        verify_check_digit::<isan_nss>(name, offset, format_digit((37 - product) % 36), &ISAN_CHECK)
    })
}
