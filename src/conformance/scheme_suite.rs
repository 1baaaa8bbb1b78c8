//! Inputs that reach the semantic checks of a scheme, which its grammar does not describe.

use super::definition::Definition;
use super::schemes::has_scheme;
use crate::scheme::SchemeDefinition;

/// Inputs with the checked parts that the examples in the grammar files lack.
const EXAMPLES: &[&str] = &[
    "acct:a%40b@c",
    "file:///C:/a",
    "ftp://a:b@c/d/e;type=i",
    "geo:90,180;crs=wgs84;u=1;a=b",
    "gopher://a/7b%09c%09d",
    "https://xn--bcher-kva.example:443/a/../b?c=d",
    "ldap://a/b=c?d?one?(e=f)?!g=h",
    "mailto:a@b?subject=c&body=d%0D%0Ae",
    "news:a@b",
    "nntp://a/b.c/1",
    "sip://a@b",
    "sip:a:b@c:5060;ttl=1;lr?d=e&f=g",
    "sips:a@b;transport=udp",
    "sms:+1,+2?body=a&b=c",
    "tag:a.b,2000-02-29:c",
    "tel:+1;ext=2;a=b",
    "urn:isan:0000-0001-8947-0000-8-0000-0000-D",
    "urn:isbn:0-395-36341-1",
    "urn:isbn:978-0-395-36341-6",
    "urn:issn:1050-124X",
    "urn:oid:1.3.6.1",
    "urn:uuid:f81d4fae-7dec-11d0-a765-00a0c91e6bf6",
    "xmpp://a@b/c@d/e?f;g=h",
];

const AUTHORITIES: &[&str] = &[
    "", "a", "A:", "a:1", "a:65536", "u@a", "u:p@a", "1.2.3.4", "127.1", "[::1]", "[v1.a]", "a%2F",
];

/// Values at the limits of a month, a coordinate, an octet and a port.
const NUMBERS: &[&str] = &["0", "01", "13", "90", "91", "181", "255", "256", "65535", "65536"];

/// Escapes whose decoded text some part of a URI may not hold.
const ESCAPES: &[&str] = &["%00", "%0A", "%20", "%2F", "%40", "%41", "%C3%A9", "%FF"];

/// Returns examples of `scheme`, and edits of them.
pub(super) fn generate_semantic_inputs(scheme: &SchemeDefinition) -> Vec<String> {
    let documented_examples = Definition::all()
        .flat_map(|definition| definition.accepts.iter().chain(&definition.refuses))
        .map(String::as_str);
    let mut inputs: Vec<String> =
        AUTHORITIES.iter().map(|authority| format!("{}://{authority}/", scheme.name())).collect();
    for example in EXAMPLES.iter().copied().chain(documented_examples) {
        if has_scheme(example, scheme) {
            inputs.extend([example.into(), format!("{example}#a")]);
            inputs.extend(edit_example(example, scheme.name().len() + 1));
        }
    }
    inputs
}

/// Replaces each number, puts escapes after each word, and repeats each parameter, from the
/// offset `start` on.
fn edit_example(example: &str, start: usize) -> Vec<String> {
    let mut edits = Vec::new();
    let mut offset = start;
    let is_same_token = |left: &u8, right: &u8| {
        (left.is_ascii_digit() && right.is_ascii_digit())
            || (left.is_ascii_alphabetic() && right.is_ascii_alphabetic())
    };
    for token in example.as_bytes()[start..].chunk_by(is_same_token) {
        let (token_start, token_end) = (offset, offset + token.len());
        offset = token_end;
        if !token.is_ascii() {
            continue;
        }
        let (before, after) = (&example[..token_start], &example[token_end..]);
        let through_token = &example[..token_end];
        match token[0] {
            b'0'..=b'9' => edits.extend(NUMBERS.iter().map(|text| [before, text, after].concat())),
            b'a'..=b'z' | b'A'..=b'Z' => {
                edits.extend(ESCAPES.iter().map(|text| [through_token, text, after].concat()));
            }
            delimiter @ (b';' | b'?' | b'&') => {
                let parameter = after.split([';', '?', '&']).next().unwrap_or(after);
                let separator = if delimiter == b';' { ";" } else { "&" };
                edits.push([through_token, parameter, separator, after].concat());
            }
            _ => {}
        }
    }
    edits
}
