//! Comparing SIP URIs: RFC 3261 section 19.1.4.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use borrow_or_share::Bos;

use super::SipUri;
use crate::encoding::Encoded;
use crate::rules::rfc3261::Part;
use crate::scheme::matching::match_grammar;
use crate::scheme::server::trim_leading_zeros;

/// The parameters that make two URIs differ if only one has them.
const SIGNIFICANT_PARAMETERS: [&str; 5] = ["transport", "user", "ttl", "method", "maddr"];

/// Decodes the characters that RFC 3986 reserves and SIP does not. `text` is in normal form.
#[inline]
fn decode_marks(text: Encoded<'_>) -> String {
    let marks = [("%21", "!"), ("%27", "'"), ("%28", "("), ("%29", ")"), ("%2A", "*")];
    marks
        .iter()
        .fold(text.as_str().into(), |text: String, (escape, mark)| text.replace(escape, mark))
}

/// The sorted names and values of the parameters of `uri`, which is in normal form.
#[inline]
fn list_parameters(uri: &SipUri<&str>) -> Vec<(String, String)> {
    let mut parameters = Vec::new();
    for (name, value) in uri.parameters() {
        let (name, mut value) = (decode_marks(name), value.map(decode_marks).unwrap_or_default());
        // A method is case-sensitive (section 7.1).
        if name != "method" {
            value.make_ascii_lowercase();
        }
        parameters.push((name, value));
    }
    parameters.sort();
    parameters
}

/// The key of `uri`, which is in normal form, with `parameters` in place of its own.
#[inline]
fn format_key(uri: &SipUri<&str>, parameters: &[(String, String)]) -> String {
    // Each header field has its own rules, so only equal values are certainly equivalent.
    let mut headers: Vec<_> =
        uri.headers().map(|(name, value)| (decode_marks(name), decode_marks(value))).collect();
    headers.sort();
    let userinfo = [uri.user(), uri.password()].map(|part| part.map(decode_marks));
    let port = uri.get_part(Part::Port).map(trim_leading_zeros);
    let server = (uri.scheme(), uri.target_host(), port);
    format!("{server:?} {userinfo:?} {parameters:?} {headers:?} {:?}", uri.fragment())
}

#[inline]
pub(super) fn compute_key(uri: &SipUri<&str>) -> String {
    format_key(uri, &list_parameters(uri))
}

impl<S: Bos<str>> SipUri<S> {
    /// The comparison of RFC 3261 section 19.1.4, as a registrar needs it.
    ///
    /// Beyond [`is_equivalent`](Self::is_equivalent), it ignores a parameter that only one URI has,
    /// unless that is `transport`, `user`, `ttl`, `method` or `maddr`. So it is not transitive, and no
    /// key can stand for it.
    ///
    /// ```
    /// let [plain, on, off] =
    ///     ["sip:a@b", "sip:a@b;x=on", "sip:a@b;x=off"].map(|text| urigram::SipUri::parse(text).unwrap());
    /// assert!(on.is_equivalent_by_rfc3261(&plain) && plain.is_equivalent_by_rfc3261(&off));
    /// assert!(!on.is_equivalent_by_rfc3261(&off) && !on.is_equivalent(&plain));
    /// ```
    pub fn is_equivalent_by_rfc3261(&self, other: &SipUri<impl Bos<str>>) -> bool {
        let normal_forms = [self.normalize_by_scheme(), other.normalize_by_scheme()];
        let uris = normal_forms.each_ref().map(|normal| {
            match_grammar::<SipUri<&str>>(normal.as_str()).expect("a normal form matches the rule")
        });
        let parameters = uris.each_ref().map(list_parameters);
        let is_compared = |name: &str| {
            SIGNIFICANT_PARAMETERS.contains(&name)
                || parameters.iter().all(|list| list.iter().any(|(other, _)| other == name))
        };
        let [first, second] = [0, 1].map(|index| {
            let compared = parameters[index].iter().filter(|(name, _)| is_compared(name));
            format_key(&uris[index], &compared.cloned().collect::<Vec<_>>())
        });
        first == second
    }
}
