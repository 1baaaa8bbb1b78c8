//! Validating a host as clients read it: after percent-decoding and the mapping of UTS 46.

use urigram_engine::{HasCharSet, Syntax};

use super::uts46::{Mapping, map_non_ascii};
use crate::diagnostics::descriptor::{ErrorDescriptor, error_descriptors};
use crate::encoding::decode_first_char;
use crate::rules::rfc3986::syntax::{ipv4address, reg_name};

error_descriptors! {
    EMPTY_HOST EmptyHost "RFC 3986 section 3.2.2": "this scheme needs a host after `//`";
    NUMERIC_HOST NumericHost "RFC 3986 section 7.4":
        "clients read a host that ends in a number as an address, but this is not one; \
         write four numbers from 0 to 255";
    BAD_HOST BadHost "RFC 3986 section 3.2.2":
        "once decoded, this host has a delimiter, a space or a control character, which no name can have";
    HOST_NOT_UTF8 BadHost "RFC 3986 section 3.2.2": "the escapes in a host must be UTF-8";
}

/// Whether `host`, which has no escape, is certainly a name and not a number.
///
/// A number that ends in a letter is hexadecimal. So a host is a name if it ends in a letter other
/// than `x`, and one of its last three characters occurs in no hexadecimal number.
#[inline(always)]
pub(super) fn ends_in_name(host: &[u8]) -> bool {
    const IS_FINAL_LETTER: u8 = 1;
    const IS_NOT_HEX: u8 = 2;
    // A table needs no branch on each byte, which the CPU would mispredict.
    static FLAGS: [u8; 256] = {
        let (mut flags, mut index) = ([0; 256], 0);
        while index < flags.len() {
            flags[index] = match (index as u8).to_ascii_lowercase() {
                b'x' | b'0'..=b'9' => 0,
                b'a'..=b'f' => IS_FINAL_LETTER,
                b'g'..=b'z' => IS_FINAL_LETTER | IS_NOT_HEX,
                b'.' | b'-' => IS_NOT_HEX,
                _ => 0,
            };
            index += 1;
        }
        flags
    };

    let &[.., third_last, second_last, last] = host else { return false };
    let get_flags = |byte: u8| FLAGS[usize::from(byte)];
    let flags = get_flags(last) | (get_flags(second_last) | get_flags(third_last)) & IS_NOT_HEX;
    flags == IS_FINAL_LETTER | IS_NOT_HEX
}

/// Whether `host`, which matches its rule, has only unescaped ASCII and [ends in a name](ends_in_name), which makes it valid.
#[inline(always)]
pub(super) fn is_plain_name(host: &[u8]) -> bool {
    // Without branches, eight bytes are one vector. That is faster than a call to the scan.
    let is_plain =
        |bytes: &[u8]| bytes.iter().fold(true, |all, &byte| all & byte.is_ascii() & (byte != b'%'));
    ends_in_name(host)
        && match host.last_chunk::<8>() {
            Some(last) => {
                is_plain(last) && host.as_chunks::<8>().0.iter().all(|word| is_plain(word))
            }
            None => is_plain(host),
        }
}

/// How much of a number a label is so far: the WHATWG URL Standard's "ends in a number" test.
#[derive(Clone, Copy, PartialEq)]
enum Label {
    Empty,
    Zero,
    Decimal,
    Hex,
    Name,
}

/// The error of a `host` that matched the rule of that name, if it has one.
pub(super) fn find_host_error(host: &str) -> Option<&'static ErrorDescriptor> {
    if is_plain_name(host.as_bytes()) || host.starts_with('[') || ipv4address::matches(host) {
        return None;
    }
    let (mut rest, mut previous_label, mut label) = (host, None, Label::Empty);
    while let Some(first) = rest.chars().next() {
        let Some(character) =
            (if first == '%' { decode_first_char(rest.as_bytes()) } else { Some(first) })
        else {
            return Some(&HOST_NOT_UTF8);
        };
        rest = &rest[character.len_utf8() * if first == '%' { 3 } else { 1 }..];
        label = match (label, map_character(character)) {
            (_, Mapping::Forbidden) => return Some(&BAD_HOST),
            (_, Mapping::Ignored) => label,
            (_, Mapping::Dot) => {
                previous_label = Some(label);
                Label::Empty
            }
            (Label::Empty, Mapping::Zero) => Label::Zero,
            (Label::Empty | Label::Zero | Label::Decimal, Mapping::Zero | Mapping::Digits) => {
                Label::Decimal
            }
            (Label::Zero, Mapping::X)
            | (Label::Hex, Mapping::Zero | Mapping::Digits | Mapping::HexLetters) => Label::Hex,
            _ => Label::Name,
        };
    }
    // A final dot only marks the name as complete.
    match if label == Label::Empty { previous_label } else { Some(label) } {
        None => Some(&EMPTY_HOST),
        Some(Label::Zero | Label::Decimal | Label::Hex) => Some(&NUMERIC_HOST),
        Some(Label::Empty | Label::Name) => None,
    }
}

fn map_character(character: char) -> Mapping {
    match character {
        '.' => Mapping::Dot,
        '0' => Mapping::Zero,
        '1'..='9' => Mapping::Digits,
        'a'..='f' | 'A'..='F' => Mapping::HexLetters,
        'x' | 'X' => Mapping::X,
        '\u{80}'.. => map_non_ascii(character),
        _ if reg_name::CHAR_SET.contains(character) => Mapping::Other,
        _ => Mapping::Forbidden,
    }
}
