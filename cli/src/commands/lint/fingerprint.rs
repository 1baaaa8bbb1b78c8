//! The identity of an error in a baseline or a SARIF log: its code, and a hash of its masked link.
//!
//! A baseline that release 0.2.0 wrote has hashes and file names with that release's masks.
//! [`list_stored_forms`] lets them match.

use std::ops::Range;

use sha2::{Digest, Sha256};
use urigram::text::MASK;

use super::event::Finding;
use crate::display::mask_ranges;

const FINGERPRINT_BYTE_COUNT: usize = 8;
/// The number of delimiters after which the mask of userinfo is expected to start.
const MAX_START_COUNT: usize = 32;
/// 0.2.0 read only the end of a longer name.
const MAX_NAME_LENGTH: usize = 96;
/// 0.2.0 masked the value of a name that contains one of these.
const CREDENTIAL_SUBSTRINGS: &str = "token secret password passwd passphrase passcode signature \
    session sessid credential authoriz assertion apikey bearer cookie jwt";
/// It also did if the name has one of these words, or a word that ends with `key`.
const CREDENTIAL_WORDS: &str = "auth oauth authcode authentication code sig sign pass pwd pw pin \
    otp sid sess hmac ticket verifier keys creds";

/// Returns `code:hash`. The link is masked first, so the hash cannot confirm a guessed secret.
pub fn compute_fingerprint(finding: &Finding) -> String {
    format_fingerprint(finding.error.code, &mask_ranges(&finding.text, &finding.secret_ranges))
}

/// Yields each fingerprint under which a baseline may record `finding`, the most specific first.
pub fn list_fingerprints(finding: &Finding) -> impl Iterator<Item = String> {
    // 0.2.0 took a whole value for the link, and its validation stopped at the first space.
    let list_released = |text: &String| -> Vec<String> {
        let codes = [finding.error.code, "space", "outer-space"];
        let codes = &codes[..if text.contains(char::is_whitespace) { codes.len() } else { 1 }];
        let format_all =
            |form: String| codes.iter().map(move |code| format_fingerprint(code, &form));
        let secret_end = finding.secret_ranges.last().map(|range| range.end);
        let may_end_in_userinfo = *text != finding.text || secret_end == Some(text.len());
        list_stored_forms(text, may_end_in_userinfo).flat_map(format_all).collect()
    };
    let value_fingerprints = finding.enclosing_value.iter().flat_map(list_released);
    let link_fingerprints = std::iter::once(&finding.text).flat_map(list_released);
    value_fingerprints.chain([compute_fingerprint(finding)]).chain(link_fingerprints)
}

fn format_fingerprint(code: &str, masked_link: &str) -> String {
    let hash = Sha256::digest(masked_link.as_bytes());
    let digits = hash[..FINGERPRINT_BYTE_COUNT].iter().map(|byte| format!("{byte:02x}"));
    format!("{code}:{}", digits.collect::<String>())
}

/// Yields each form in which 0.2.0 may have stored `text`.
///
/// Its mask of userinfo depended on the rest of the line, so each possible range is tried.
pub fn list_stored_forms(text: &str, may_end_in_userinfo: bool) -> impl Iterator<Item = String> {
    let delimiter_ends = text.match_indices([':', '/', '\\', '?', '#']).map(|(index, _)| index + 1);
    let starts: Vec<_> = [0].into_iter().chain(delimiter_ends).take(MAX_START_COUNT).collect();
    let encoded_ends = text.match_indices("%40").map(|(index, _)| index).take(MAX_START_COUNT);
    let ends = text
        .rfind('@')
        .into_iter()
        .chain(may_end_in_userinfo.then_some(text.len()))
        .chain(encoded_ends);
    let userinfo_ranges = ends.flat_map(move |end| {
        starts
            .clone()
            .into_iter()
            .filter(move |&start| start <= end)
            .map(move |start| Some(start..end))
    });
    let mut value_sets =
        vec![find_credential_values(text, &['&', '#']), find_credential_values(text, &['&'])];
    value_sets.dedup();
    [None].into_iter().chain(userinfo_ranges).flat_map(move |userinfo| {
        let mask_all =
            |values: &Vec<_>| replace_ranges(text, &merge_ranges(values, userinfo.clone()));
        value_sets.iter().map(mask_all).collect::<Vec<_>>()
    })
}

/// Unlike [`mask_ranges`], this also masks an empty range, as 0.2.0 did in `http://@example.com/`.
fn replace_ranges(text: &str, ranges: &[Range<usize>]) -> String {
    let starts = [0].into_iter().chain(ranges.iter().map(|range| range.end));
    let ends = ranges.iter().map(|range| range.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect::<Vec<_>>().join(MASK)
}

fn merge_ranges(values: &[Range<usize>], userinfo: Option<Range<usize>>) -> Vec<Range<usize>> {
    let Some(mut merged) = userinfo else { return values.to_vec() };
    let start_index = values.partition_point(|value| value.end < merged.start);
    let end_index = values.partition_point(|value| value.start <= merged.end);
    for value in &values[start_index..end_index] {
        merged = merged.start.min(value.start)..merged.end.max(value.end);
    }
    [&values[..start_index], &[merged], &values[end_index..]].concat()
}

/// Returns the values that 0.2.0 masked, each of which ends at one of `terminators`.
fn find_credential_values(text: &str, terminators: &[char]) -> Vec<Range<usize>> {
    let (bytes, mut values, mut offset, mut name_start) = (text.as_bytes(), Vec::new(), 0, None);
    while let Some(&byte) = bytes.get(offset) {
        let name_end = offset;
        let (delimiter, length) = match bytes[offset..] {
            [b'%', b'3', b'F' | b'f', ..] | [b'%', b'2', b'3' | b'6', ..] => (b'&', 3),
            [b'%', b'3', b'D' | b'd', ..] => (b'=', 3),
            _ => (byte, 1),
        };
        offset += length;
        if b"?#&;".contains(&delimiter) {
            name_start = Some(offset);
        } else if delimiter == b'='
            && name_start.take().is_some_and(|start| is_credential_name(&text[start..name_end]))
        {
            let value = text[offset..].split(terminators).next().unwrap_or_default();
            if value.contains(|character| character != '=') {
                values.push(offset..offset + value.len());
            }
            offset += value.len();
        }
    }
    values
}

fn is_credential_name(encoded: &str) -> bool {
    let mut bytes = &encoded.as_bytes()[encoded.len().saturating_sub(MAX_NAME_LENGTH)..];
    let mut name = Vec::new();
    while let [byte, suffix @ ..] = bytes {
        // 0.2.0 read a `%` and any two bytes as one byte, which was a letter only if they encode one.
        let digits = suffix.get(..2).filter(|_| *byte == b'%');
        let decode_digits = |digits| u8::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        name.push(digits.and_then(decode_digits).unwrap_or(*byte));
        bytes = &suffix[digits.map_or(0, <[u8]>::len)..];
    }
    let is_same_word = |left: &u8, right: &u8| {
        left.is_ascii_alphabetic()
            && right.is_ascii_alphabetic()
            && !(left.is_ascii_lowercase() && right.is_ascii_uppercase())
    };
    let to_lowercase = |bytes| String::from_utf8_lossy(bytes).to_ascii_lowercase();
    CREDENTIAL_SUBSTRINGS.split(' ').any(|part| to_lowercase(&name).contains(part))
        || name.chunk_by(is_same_word).map(to_lowercase).any(|word| {
            word.ends_with("key") || CREDENTIAL_WORDS.split(' ').any(|known| known == word)
        })
}
