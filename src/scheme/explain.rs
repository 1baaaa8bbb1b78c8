//! The error for a text that does not match a scheme's grammar.

use urigram_engine::{RuleInfo, Syntax};

use crate::diagnostics::descriptor::{ErrorDescriptor, error_descriptors};
use crate::diagnostics::diagnose::{SchemeDiagnosis, diagnose};
use crate::diagnostics::error::{Error, check_length};
use crate::diagnostics::failure::Failure;
use crate::rules::rfc3986::syntax::ip_literal;
use crate::scheme_properties::name::{SchemeName, SchemePrefix};
use crate::text::split::LenientParts;
use crate::uri::identifier::Uri;
use crate::uri::kind::{self, Sealed};

error_descriptors! {
    IP_LITERAL_IN_PATH Bracket "RFC 3986 section 3.2.2":
        "this scheme's grammar conflicts with RFC 3986, which allows an address in brackets only \
         after `//`; the rule `{rule}` accepts this text";
    BAD_IP_LITERAL_IN_PATH Bracket "RFC 3986 section 3.2.2":
        "this `[` does not start a whole IPv6 address, and RFC 3986 allows one only after `//`";
}

/// What an error needs of a typed URI, as a value, so that all types share the code.
pub(super) struct Explainer {
    pub names: &'static [SchemeName],
    /// The rule of each of `names`.
    pub rules: &'static [&'static RuleInfo],
    pub wrong_scheme: &'static ErrorDescriptor,
    pub is_single_pass: bool,
    pub find_failure: fn(&'static RuleInfo, &[u8]) -> Failure,
    pub diagnose_failure: SchemeDiagnosis,
}

impl Explainer {
    /// The error for `text`, which has another scheme or does not match the grammar.
    #[cold]
    pub fn explain(&self, text: &str) -> Error {
        if let Err(too_long) = check_length(self.rules[0], text.as_bytes()) {
            return too_long;
        }
        let index = SchemePrefix::of(text.as_bytes()).find_index(self.names);
        let rule = self.rules[index.unwrap_or(0)];
        let failure = (self.find_failure)(rule, text.as_bytes());
        match (index, self.is_single_pass) {
            (Some(_), true) => diagnose(failure, text.as_bytes(), self.diagnose_failure),
            (Some(_), false) => explain_two_passes(failure, text, rule, self.diagnose_failure),
            (None, _) => explain_other_scheme(failure, text, self.wrong_scheme),
        }
    }
}

/// The earlier of `failure` and the generic syntax's error, since a scheme's grammar may have
/// characters that the generic syntax lacks. `rule` is the rule of the scheme of `text`.
pub(super) fn explain_two_passes(
    failure: Failure,
    text: &str,
    rule: &'static RuleInfo,
    diagnose_scheme: SchemeDiagnosis,
) -> Error {
    let is_in_grammar = failure.offset == text.len() && failure.expected.allows_end();
    (Uri::parse_uninlined(text).is_none().then(|| kind::Uri::explain_failure(text)))
        .filter(|generic| is_in_grammar || generic.offset() < failure.offset)
        .map(|mut generic| {
            let start = generic.offset();
            // Where the scheme's grammar takes a bracket as data, it also takes escapes.
            if let Some([b'[', address @ ..]) = text.as_bytes().get(start..failure.offset)
                && !address.contains(&b']')
                && !failure.expected.contains('%')
                && generic.kind() == BAD_IP_LITERAL_IN_PATH.kind
            {
                generic.descriptor = &BAD_IP_LITERAL_IN_PATH;
            }
            match ip_literal::find_prefix_length(&text.as_bytes()[start..])
                .filter(|_| is_in_grammar)
            {
                Some(length) => Error::new(&IP_LITERAL_IN_PATH, rule, start..start + length),
                None => generic,
            }
        })
        .unwrap_or_else(|| diagnose(failure, text.as_bytes(), diagnose_scheme))
}

/// The error for `text`, which does not start with one of the scheme's names.
fn explain_other_scheme(
    failure: Failure,
    text: &str,
    wrong_scheme: &'static ErrorDescriptor,
) -> Error {
    let (bytes, parts) = (text.as_bytes(), LenientParts::split(text.as_bytes()));
    match parts.scheme.clone().filter(|_| parts.has_valid_scheme(bytes)) {
        Some(scheme) => failure.into_error((wrong_scheme, scheme), bytes),
        None => kind::Uri::explain_failure(text),
    }
}
