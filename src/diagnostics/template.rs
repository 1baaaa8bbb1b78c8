//! The likely cause of an error in a URI template.
//!
//! No error has a fix: the fixes for URIs would percent-encode the text of expressions too.

use super::catalog::{CONTROL, EMPTY, ENDS_EARLY, HIDDEN, NOT_UTF8, UNEXPECTED};
use super::descriptor::{Cause, error_descriptors};
use super::error::Error;
use super::failure::{Failure, decode_first_char};
use crate::rules::rfc6570::syntax::{literals, uri_template};
use crate::text::printable::is_hidden;

error_descriptors! {
    UNCLOSED_EXPRESSION BadTemplate "RFC 6570 section 2.2": "this expression has no closing brace";
    UNOPENED_EXPRESSION BadTemplate "RFC 6570 section 2.1":
        "this brace closes no expression; as data it is written `%7D`";
    NESTED_EXPRESSION BadTemplate "RFC 6570 section 3.2":
        "expressions cannot be nested; as data an opening brace is written `%7B`";
    MISSING_NAME BadTemplate "RFC 6570 section 2.3": "a variable name is missing";
    BAD_NAME BadTemplate "RFC 6570 section 2.3":
        "unexpected {character}; a variable name has ASCII letters, digits, `_`, escapes, \
         and single dots between them";
    BAD_MODIFIER BadTemplate "RFC 6570 section 2.4":
        "a variable takes one modifier: `*`, or `:` and a length from 1 to 9999";
    SPACE_IN_EXPRESSION Space "RFC 6570 section 2.2": "an expression cannot hold a space";
    SPACE_IN_LITERAL Space "RFC 6570 section 2.1":
        "a space is not allowed; as data it is written `%20`";
    BAD_LITERAL UnsafeCharacter "RFC 6570 section 2.1":
        "{character} is not allowed in a template; as data it must be percent-encoded";
    MALFORMED_ESCAPE BadEscape "RFC 6570 section 2.1":
        "`%` must be followed by two hex digits; a percent sign itself is written `%25`";
}

/// Finds the likely cause of `failure`, whose root is a rule of RFC 6570.
#[cold]
#[inline]
pub(crate) fn diagnose_template(failure: Failure, text: &[u8]) -> Error {
    failure.into_error(find_cause(&failure, text), text)
}

#[inline]
fn find_cause(failure: &Failure, text: &[u8]) -> Cause {
    let offset = failure.offset;
    // The text before `offset` is valid, so a `%` this close has too few hex digits.
    if let Some(start) = (offset.saturating_sub(2)..offset).find(|&index| text[index] == b'%') {
        return (&MALFORMED_ESCAPE, start..offset);
    }
    let expression_start = text[..offset]
        .iter()
        .rposition(|byte| b"{}".contains(byte))
        .filter(|&index| text[index] == b'{');
    let character = match (decode_first_char(&text[offset..]), expression_start) {
        (Some(character), _) => character,
        _ if offset < text.len() => return (&NOT_UTF8, offset..offset + 1),
        (None, Some(start)) => return (&UNCLOSED_EXPRESSION, start..offset),
        (None, None) => {
            return (if text.is_empty() { &EMPTY } else { &ENDS_EARLY }, offset..offset);
        }
    };
    let expects_literal =
        failure.has_root::<uri_template>() || offset == 0 && failure.has_root::<literals>();
    let descriptor = match (character, expression_start) {
        _ if character.is_control() => &CONTROL,
        _ if is_hidden(character) => &HIDDEN,
        (' ', Some(_)) => &SPACE_IN_EXPRESSION,
        ('{', Some(_)) => &NESTED_EXPRESSION,
        (_, Some(start)) => {
            let varspec = text[start..offset].rsplit(|&byte| byte == b',').next();
            let has_modifier = varspec.into_iter().flatten().any(|byte| b":*".contains(byte));
            // Directly after the brace, a dot is an operator.
            let name_ends_in_dot = offset > start + 2 && text[offset - 1] == b'.';
            match character {
                _ if has_modifier => &BAD_MODIFIER,
                '}' | ',' | ':' | '*' if !name_ends_in_dot => &MISSING_NAME,
                _ => &BAD_NAME,
            }
        }
        (_, None) if !expects_literal => &UNEXPECTED,
        (' ', None) => &SPACE_IN_LITERAL,
        ('}', None) => &UNOPENED_EXPRESSION,
        (_, None) => &BAD_LITERAL,
    };
    (descriptor, offset..offset + character.len_utf8())
}
