//! Finding the values of pairs whose names suggest a credential.

use core::iter;
use core::ops::Range;

use urigram_engine::combinators::chars;

use super::split::find_delimiter;
use crate::encoding::iter_decoded_bytes;

/// A name that contains one of these, in any case, names a credential.
const SUBSTRINGS: [&str; 16] = [
    "token",
    "secret",
    "password",
    "passwd",
    "passphrase",
    "passcode",
    "signature",
    "session",
    "sessid",
    "credential",
    "authoriz",
    "assertion",
    "apikey",
    "bearer",
    "cookie",
    "jwt",
];

/// The letters of each of [`SUBSTRINGS`]. Few names have all of them, so few need a search.
const SUBSTRING_LETTERS: [u32; SUBSTRINGS.len()] = {
    let (mut masks, mut index) = ([0; SUBSTRINGS.len()], 0);
    while index < masks.len() {
        masks[index] = compute_letter_mask(SUBSTRINGS[index].as_bytes());
        index += 1;
    }
    masks
};

/// These also occur inside harmless names, such as `author` and `design`, so they must be whole words.
const WORDS: [&str; 19] = [
    "auth",
    "oauth",
    "authcode",
    "authentication",
    "code",
    "sig",
    "sign",
    "pass",
    "pwd",
    "pw",
    "pin",
    "otp",
    "sid",
    "sess",
    "hmac",
    "ticket",
    "verifier",
    "keys",
    "creds",
];

/// Only the end of a longer name is read, which keeps the time linear.
const MAX_NAME_LENGTH: usize = 96;

/// The ranges of the credential values in `text`, in order. It does not allocate.
///
/// `ends_at_hash` says that a `#` is known to start a fragment, and not to be part of a value.
pub(super) fn iter_credential_values(
    text: &[u8],
    ends_at_hash: impl Fn() -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let (mut offset, mut name_start, mut is_hash_delimiter) = (0, None, None);
    iter::from_fn(move || {
        while let Some(distance) = const { &chars("?#&;=%") }.find_first(&text[offset..]) {
            offset += distance;
            // A URI inside a value has its delimiters encoded.
            let (byte, length) = match text[offset..] {
                [b'%', b'3', b'F' | b'f', ..] => (b'?', 3),
                [b'%', b'3', b'D' | b'd', ..] => (b'=', 3),
                [b'%', b'2', b'6' | b'3', ..] => (b'&', 3),
                _ => (text[offset], 1),
            };
            offset += length;
            if b"?#&;".contains(&byte) {
                name_start = Some(offset);
            } else if byte == b'='
                && let Some(start) = name_start.take()
                && is_credential_name(&text[start..offset - length])
            {
                let mut end = find_delimiter(text, offset..text.len(), b"&#");
                if text.get(end) == Some(&b'#')
                    && !*is_hash_delimiter.get_or_insert_with(&ends_at_hash)
                {
                    end = find_delimiter(text, end..text.len(), b"&");
                }
                let value = core::mem::replace(&mut offset, end)..end;
                // Padding alone follows a token, not a name.
                if text[value.clone()].iter().any(|&byte| byte != b'=') {
                    return Some(value);
                }
            }
        }
        None
    })
}

/// A bit for each letter of `text`, in either case. Other bytes share those bits.
const fn compute_letter_mask(mut text: &[u8]) -> u32 {
    let mut mask = 0;
    while let [first, rest @ ..] = text {
        (mask, text) = (mask | 1 << (*first & 31), rest);
    }
    mask
}

fn is_credential_name(encoded: &[u8]) -> bool {
    let (mut buffer, mut length) = ([0; MAX_NAME_LENGTH], 0);
    for byte in iter_decoded_bytes(&encoded[encoded.len().saturating_sub(MAX_NAME_LENGTH)..]) {
        (buffer[length], length) = (byte, length + 1);
    }
    let name = &buffer[..length];
    let name_letters = compute_letter_mask(name);
    let contains = |(part, letters): (&&str, u32)| {
        letters & !name_letters == 0
            && name.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
    };
    // A word ends at punctuation, at a digit, and before a capital that follows a small letter.
    let mut words = name.chunk_by(|left, right| {
        left.is_ascii_alphabetic()
            && right.is_ascii_alphabetic()
            && !(left.is_ascii_lowercase() && right.is_ascii_uppercase())
    });
    SUBSTRINGS.iter().zip(SUBSTRING_LETTERS).any(contains)
        || words.any(|word| {
            word.last_chunk::<3>().is_some_and(|end| end.eq_ignore_ascii_case(b"key"))
                || WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
        })
}
