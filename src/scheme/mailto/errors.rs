//! The errors of a `mailto` URI, and the likely cause of a syntax error.

use crate::diagnostics::descriptor::{Cause, Fix, error_descriptors};
use crate::diagnostics::diagnose::is_invalid_in_all_components;
use crate::diagnostics::failure::Failure;
use crate::text::split::{LenientParts, find_delimiter};

error_descriptors! {
    SLASHES BadAddress "RFC 6068 section 2":
        "`mailto:` is followed directly by the address, with no slashes" => Fix::Replace("");
    NO_AT BadAddress "RFC 6068 section 2": "a mail address needs an `@` and a domain";
    ENCODED_AT BadAddress "RFC 6068 section 2":
        "the `@` before a mail domain must not be encoded" => Fix::Replace("@");
    SEPARATOR BadAddress "RFC 6068 section 2":
        "addresses are separated by a comma alone, with no semicolon or space";
    ADDRESS_WITH_SPACE BadAddress "RFC 6068 section 2":
        "a mail address cannot hold a space or a display name; write only `name@domain`";
    NO_QUESTION_MARK BadHeader "RFC 6068 section 2": "the first header field starts with `?`, not `&`";
    BAD_ADDRESS BadAddress "RFC 6068 section 2":
        "this is not a mail address of the form `name@domain`";
    ESCAPE_IN_ADDRESS BadAddress "RFC 6068 section 2":
        "`{escape}` stands for {meaning}, which a mail address cannot hold here";
    EMPTY_FIELD BadHeader "RFC 6068 section 2":
        "a header field cannot be empty; `name=value` must follow the `?` and each `&`";
    NO_FIRST_VALUE BadHeader "RFC 6068 section 2": "a header field is `name=value`";
    NO_VALUE BadHeader "RFC 6068 section 2":
        "a header field is `name=value`; an `&` inside a value is written `%26`";
    SECOND_QUESTION_MARK BadHeader "RFC 6068 section 2":
        "header fields are separated by `&`; a `?` inside a value is written `%3F`";
    SLASH_IN_VALUE BadHeader "RFC 6068 section 2":
        "a `/` in a header field must be written `%2F`" => Fix::Encode(|rest| rest.starts_with('/'));
    EQUALS_IN_VALUE BadHeader "RFC 6068 section 2":
        "a `=` in a header field's value must be written `%3D`" => Fix::Replace("%3D");
    BAD_FIELD_NAME BadHeader "RFC 6068 section 2":
        "the name of a header field is one or more printable ASCII characters other than `:`";
    REPEATED_FIELD BadHeader "RFC 6068 section 2": "a message can have this header field only once";
    BARE_LINE_BREAK BadHeader "RFC 6068 section 5":
        "a line break in the body must be written `%0D%0A`" => Fix::LineBreaks;
    NOT_UTF8 NotUtf8 "RFC 6068 section 2": "the escapes in a mailto URI must spell UTF-8 text";
}

pub(super) fn diagnose_failure(
    failure: &Failure,
    text: &[u8],
    parts: &LenientParts,
) -> Option<Cause> {
    let offset = failure.offset;
    // `mailtoURI` itself has no fragment.
    let is_at_fragment = failure.expected.allows_end() && text.get(offset) == Some(&b'#');
    if is_at_fragment || parts.fragment.as_ref().is_some_and(|fragment| offset >= fragment.start) {
        return None;
    }
    if offset <= parts.path.end {
        return diagnose_address(failure, text, parts.path.end);
    }
    let field_start = text[..offset].iter().rposition(|byte| b"?&".contains(byte))?;
    match text.get(offset) {
        _ if is_invalid_in_all_components(text, offset) => None,
        Some(b'?') => Some((&SECOND_QUESTION_MARK, offset..offset + 1)),
        Some(b'/') => Some((&SLASH_IN_VALUE, offset..offset + 1)),
        Some(b'=') => Some((&EQUALS_IN_VALUE, offset..offset + 1)),
        None | Some(b'&' | b'#') if offset == field_start + 1 => {
            Some((&EMPTY_FIELD, field_start..offset))
        }
        // No value precedes the first field, so it cannot be the rest of one.
        _ if text[field_start] == b'?' => Some((&NO_FIRST_VALUE, field_start..offset)),
        _ => Some((&NO_VALUE, field_start..offset)),
    }
}

fn diagnose_address(failure: &Failure, text: &[u8], list_end: usize) -> Option<Cause> {
    const LIST_START: usize = "mailto:".len();

    let offset = failure.offset;
    let start =
        text[..offset].iter().rposition(|&byte| byte == b',').map_or(LIST_START, |comma| comma + 1);
    let end = find_delimiter(text, offset..list_end, b",");
    let address = &text[start..end];
    let find = |needle: &[u8]| address.windows(needle.len()).position(|window| window == needle);
    let at_sign_count = address.iter().filter(|&&byte| byte == b'@').count();
    let descriptor = match text.get(offset) {
        _ if address.starts_with(b"//") => {
            let slash_count = address.iter().take_while(|&&byte| byte == b'/').count();
            return Some((&SLASHES, start..start + slash_count));
        }
        Some(b';') if at_sign_count > 1 => &SEPARATOR,
        Some(b' ') if offset == start && start > LIST_START => &SEPARATOR,
        _ if find(b"&subject=").is_some() => &NO_QUESTION_MARK,
        _ if find(b" ").or(find(b"%20")).is_some() => &ADDRESS_WITH_SPACE,
        byte if is_invalid_in_all_components(text, offset)
            && !byte.is_some_and(u8::is_ascii_graphic) =>
        {
            return None;
        }
        _ if at_sign_count > 0 => match failure.find_rejected_escape(text) {
            Some(escape) if escape.byte.is_ascii() => {
                return Some((&ESCAPE_IN_ADDRESS, escape.range));
            }
            _ => &BAD_ADDRESS,
        },
        _ if let Some(index) = find(b"%40") => {
            return Some((&ENCODED_AT, start + index..start + index + 3));
        }
        _ => &NO_AT,
    };
    Some((descriptor, start..end))
}
