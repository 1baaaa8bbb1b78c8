//! Parsers that read bytes: literals, character sets and selected escapes.

use crate::char_set::CharSet;
use crate::cursor::{Cursor, Step};
use crate::observer::Observer;

/// An ASCII string in any case: ABNF's `"..."`.
// `&str` itself must not be a parser, or `"text".into()` would be ambiguous in every crate that
// imports `nom::Parser`.
pub const fn lit(text: &'static str) -> Literal<true> {
    Literal(text)
}

/// An ASCII string in exactly this case: ABNF's `%s"..."`.
pub const fn exact(text: &'static str) -> Literal<false> {
    Literal(text)
}

#[derive(Clone, Copy)]
pub struct Literal<const IGNORES_CASE: bool>(&'static str);

crate::__impl_parser! {
    impl<'a, O, S> for Literal<true>,
    |Literal(text), input| if O::IS_TRACING {
        match_literal_traced(text.as_bytes(), true, input)
    } else {
        match_literal(text.as_bytes(), true, input)
    }
}

crate::__impl_parser! {
    impl<'a, O, S> for Literal<false>,
    |Literal(text), input| if O::IS_TRACING {
        match_literal_traced(text.as_bytes(), false, input)
    } else {
        match_literal(text.as_bytes(), false, input)
    }
}

#[inline(always)]
fn match_literal<'a, O: Observer, S>(
    literal: &[u8],
    ignores_case: bool,
    input: Cursor<'a, O, S>,
) -> Option<Cursor<'a, O, S>> {
    let end = input.offset + literal.len();
    match input.text.get(input.offset..end) {
        Some(actual) if equals_literal(actual, literal, ignores_case) => {
            Some(input.advance_to(end))
        }
        _ => None,
    }
}

/// `literal` is a constant as long as `actual`, so each word becomes one load and one comparison.
#[cfg_attr(not(debug_assertions), inline(always))]
fn equals_literal(actual: &[u8], literal: &[u8], ignores_case: bool) -> bool {
    match literal.len() {
        0 => true,
        1 => matches_word::<1>(actual, literal, 0, ignores_case),
        length @ (2 | 3) => {
            matches_word::<2>(actual, literal, 0, ignores_case)
                && matches_word::<2>(actual, literal, length - 2, ignores_case)
        }
        length => {
            let mut index = 0;
            while index + 4 < length && matches_word::<4>(actual, literal, index, ignores_case) {
                index += 4;
            }
            index + 4 >= length && matches_word::<4>(actual, literal, length - 4, ignores_case)
        }
    }
}

/// Compares the `N` bytes at `index`, where `N` is at most four.
// With `inline(always)`, LLVM would copy this five times for each literal before it simplifies it.
#[inline]
fn matches_word<const N: usize>(
    actual: &[u8],
    literal: &[u8],
    index: usize,
    ignores_case: bool,
) -> bool {
    let (mut actual_word, mut literal_word, mut case_bits) = ([0; 4], [0; 4], [0; 4]);
    actual_word[..N].copy_from_slice(&actual[index..index + N]);
    let mut position = 0;
    while position < N {
        literal_word[position] = literal[index + position];
        case_bits[position] = get_case_bit(literal[index + position], ignores_case);
        position += 1;
    }
    let case_bits = u32::from_le_bytes(case_bits);
    u32::from_le_bytes(actual_word) | case_bits == u32::from_le_bytes(literal_word) | case_bits
}

/// The bit in which the other case of `byte` differs, if that case matches too.
#[inline(always)]
fn get_case_bit(byte: u8, ignores_case: bool) -> u8 {
    if ignores_case && byte.is_ascii_alphabetic() { 0x20 } else { 0 }
}

/// One copy serves every literal of a traced parser.
#[inline(never)]
fn match_literal_traced<'a, O: Observer, S>(
    literal: &[u8],
    ignores_case: bool,
    input: Cursor<'a, O, S>,
) -> Option<Cursor<'a, O, S>> {
    for (&byte, offset) in literal.iter().zip(input.offset..) {
        let case_bit = get_case_bit(byte, ignores_case);
        if input.text.get(offset).is_none_or(|actual| actual | case_bit != byte | case_bit) {
            if byte.is_ascii() {
                let expected = CharSet::EMPTY.with(byte).with(byte ^ case_bit);
                let rest = &literal[offset - input.offset..];
                input.observer.record_expected_string(offset, &expected, rest);
            }
            return None;
        }
    }
    let end = input.offset + literal.len();
    Some(input.advance_to(end))
}

crate::__impl_parser! {
    impl<'a, O, S> for CharSet,
    |set, input| match_member(set, input)
}

/// Matches one member of `set`.
#[inline(always)]
pub(crate) fn match_member<'a, O: Observer, S>(
    set: &CharSet,
    input: Cursor<'a, O, S>,
) -> Option<Cursor<'a, O, S>> {
    if O::IS_TRACING {
        return match_member_traced(set, input);
    }
    let end = input.offset + set.match_first_char(input.remaining())?;
    Some(input.advance_to(end))
}

#[inline(never)]
fn match_member_traced<'a, O: Observer, S>(
    set: &CharSet,
    input: Cursor<'a, O, S>,
) -> Option<Cursor<'a, O, S>> {
    let Some(length) = set.match_first_char(input.remaining()) else {
        input.observer.record_expected(input.offset, set);
        return None;
    };
    let end = input.offset + length;
    Some(input.advance_to(end))
}

/// The ASCII character `byte` in exactly this case, or nothing. Unlike [`opt`](super::opt), it has no
/// branch that the CPU could mispredict.
pub const fn opt_byte(byte: u8) -> OptByte {
    OptByte(byte)
}

#[derive(Clone, Copy)]
pub struct OptByte(u8);

crate::__impl_parser! {
    impl<'a, O, S> for OptByte,
    |OptByte(byte), input| if O::IS_TRACING {
        match_literal_traced(&[*byte], false, input).or(Some(input))
    } else {
        let is_present = input.text.get(input.offset) == Some(byte);
        Some(input.advance_to(input.offset + usize::from(is_present)))
    }
}

/// A percent-escape of a member of `ascii`, or of any byte above ASCII if `includes_non_ascii` is set.
///
/// In a rule, write it as `const { &escape_of(...) }`.
pub const fn escape_of(ascii: CharSet, includes_non_ascii: bool) -> EscapeOf {
    let mut table = EscapeOf { first_digits: CharSet::EMPTY, second_digits: [CharSet::EMPTY; 16] };
    let mut byte = 0;
    while byte < 256 {
        if ascii.contains_byte(byte as u8) || (includes_non_ascii && byte > 0x7F) {
            table.first_digits = with_hex_digit(table.first_digits, byte >> 4);
            table.second_digits[byte >> 4] =
                with_hex_digit(table.second_digits[byte >> 4], byte & 15);
        }
        byte += 1;
    }
    table
}

const fn with_hex_digit(set: CharSet, value: usize) -> CharSet {
    let digit = b"0123456789abcdef"[value];
    set.with(digit).with(digit.to_ascii_uppercase())
}

/// The parser that [`escape_of`] returns.
pub struct EscapeOf {
    first_digits: CharSet,
    /// Indexed by the value of the first digit.
    second_digits: [CharSet; 16],
}

impl EscapeOf {
    fn match_digits<'a, O: Observer>(&self, input: Cursor<'a, O>) -> Option<Cursor<'a, O>> {
        let second = match_member(&self.first_digits, input)?;
        let value = char::from(input.text[input.offset]).to_digit(16)?;
        match_member(&self.second_digits[value as usize], second)
    }
}

crate::__impl_parser! {
    impl<'a, O, S> for &'static EscapeOf,
    |table, input| match lit("%").step(input) {
        Some(digits) if O::IS_TRACING => digits.run_with_dynamic_scanner(|digits| table.match_digits(digits)),
        Some(digits) => table.match_digits(Cursor::new(input.text, ()).advance_to(digits.offset)).map(|end| input.advance_to(end.offset)),
        None => None,
    }
}
