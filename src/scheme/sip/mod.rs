//! `sip` and `sips`: RFC 3261 section 19.1, with RFC 5954.

mod comparison;

use alloc::borrow::Cow;
use alloc::string::String;

use borrow_or_share::BorrowOrShare;
use urigram_engine::{NamedRule, Syntax};

use crate::diagnostics::descriptor::{Cause, SchemeError, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::encoding::iter_decoded_bytes;
use crate::rules::rfc3261::Part;
use crate::rules::rfc3261::syntax::{host, password, sip_uri, sips_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::{Detail, LazyDetail};
use crate::scheme::server;
use crate::scheme::text_parts::{lower_parts, split_pairs};
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::PathKind;
use crate::text::split::{LenientParts, find_delimiter};
use crate::typed_uri;

const REPEATED: SchemeError =
    SchemeError::new("repeated-sip-parameter", "this parameter appears more than once")
        .with_citation("RFC 3261 section 19.1.1");
const BAD_TTL: SchemeError = SchemeError::new("bad-sip-ttl", "`ttl` takes a number from 0 to 255")
    .with_citation("RFC 3261 section 25.1");
const UNRELIABLE_TRANSPORT: SchemeError = SchemeError::new(
    "unreliable-sips-transport",
    "a `sips` URI needs a reliable transport, which UDP is not",
)
.with_citation("RFC 3261 section 19.1.1");
const AUTHORITY: SchemeError = SchemeError::new(
    "sip-authority",
    "a SIP URI has no `//`: RFC 3986 would read a host there, and RFC 3261 a user",
)
.with_citation("RFC 3261 section 19.1.1");
const TOO_MANY: SchemeError = SchemeError::new(
    "too-many-sip-parameters",
    "there are more than 64 parameters, the limit for a SIP URI",
);

error_descriptors! {
    PORT_OR_PASSWORD EndsEarly "RFC 3261 section 19.1.1":
        "a port may hold only digits; if this is a password, an `@` and a host must follow it";
    NO_HOST BadHost "RFC 3261 section 25.1":
        "this is not a domain name or an IP address; if it is a user, add `@` and a host";
}

const SIP: SchemeDefinition = define_scheme("sip");
const SIPS: SchemeDefinition = define_scheme("sips");

/// It has no default port, which is a fact about an authority: SIP names its server in the path.
const fn define_scheme(name: &'static str) -> SchemeDefinition {
    SchemeDefinition::new(name)
        .with_specification("RFC 3261")
        .with_hash_as_data()
        .with_labelled_rules(&[
            "user",
            "password",
            "host",
            "port",
            "uri-parameter",
            "hname",
            "hvalue",
        ])
        .with_description("It identifies a user or a service that a call or a message can reach.")
        .with_path_kind(PathKind::Opaque)
        .with_errors(&[REPEATED, BAD_TTL, UNRELIABLE_TRANSPORT, AUTHORITY, TOO_MANY])
}

typed_uri! {
    /// A `sip` or `sips` URI (RFC 3261 section 19.1) that also meets RFC 3986.
    ///
    /// RFC 3986 has no IPv6 address outside an authority, so only the rule
    /// [`SIP-URI`](crate::rules::rfc3261::sip_uri) accepts `sip:a@[::1]`. No parameter may appear
    /// twice, and a URI may have up to 64. The password is a secret.
    ///
    /// Equivalent URIs have the same parameters. The RFC's own comparison ignores most parameters that
    /// only one URI has, and so is not transitive: see
    /// [`is_equivalent_by_rfc3261`](Self::is_equivalent_by_rfc3261).
    ///
    /// ```
    /// use urigram::SipUri;
    ///
    /// let uri = SipUri::parse("sips:anna:secret@example.com;transport=tcp")?;
    /// assert_eq!(uri.user().map(|user| user.as_str()), Some("anna"));
    /// assert_eq!((uri.target_host(), uri.effective_port()), ("example.com", 5061));
    /// assert_eq!(uri.redacted(), "sips:anna:***@example.com;transport=tcp");
    /// assert!(SipUri::parse("sip:anna@example.com;ttl=1;ttl=2").is_err());
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub struct SipUri {
        schemes: [sip_uri => SIP, sips_uri => SIPS],
        parts: Part,
        secrets: [Part::Password],
    }
}

/// Finding a repeated name without allocating takes time that is quadratic in their number.
const MAX_PARAMETER_COUNT: usize = 64;

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> SipUri<S> {
    /// Whether the scheme is `sips`.
    pub fn is_secure(&'i self) -> bool {
        self.scheme().len() == SIPS.name().len()
    }

    /// The user, which may be a telephone number.
    pub fn user(&'i self) -> Option<Encoded<'o>> {
        self.get_part(Part::User).map(Encoded)
    }

    /// The password.
    pub fn password(&'i self) -> Option<Encoded<'o>> {
        self.get_part(Part::Password).map(Encoded)
    }

    /// The domain name or IPv4 address. To RFC 3986, and so to a policy, it is part of the path.
    pub fn target_host(&'i self) -> &'o str {
        self.get_part(Part::Host).expect("the rule requires a host")
    }

    /// The port that is written.
    pub fn target_port(&'i self) -> Option<u16> {
        self.get_part(Part::Port)?.parse().ok()
    }

    /// The port that is written, or else 5061 over TLS and 5060 otherwise. A client asks DNS first.
    pub fn effective_port(&'i self) -> u16 {
        let uses_tls = self.is_secure() || self.has_transport("tls");
        self.target_port().unwrap_or(if uses_tls { 5061 } else { 5060 })
    }

    /// The names and values of the parameters, in order.
    pub fn parameters(
        &'i self,
    ) -> impl Iterator<Item = (Encoded<'o>, Option<Encoded<'o>>)> + use<'o, S> {
        split_pairs(self.get_parameter_list(), b';')
    }

    /// The names and values of the header fields, in order.
    pub fn headers(&'i self) -> impl Iterator<Item = (Encoded<'o>, Encoded<'o>)> + use<'o, S> {
        let rest = &self.before_fragment()[self.span_of(self.get_parameter_list()).end..];
        let headers = split_pairs(rest.strip_prefix('?').unwrap_or(rest), b'&');
        headers.map(|(name, value)| (name, value.expect("the rule requires an `=`")))
    }

    fn get_parameter_list(&'i self) -> &'o str {
        self.get_part(Part::UriParameters).expect("the list may be empty, not absent")
    }

    fn has_transport(&'i self, transport: &str) -> bool {
        self.parameters().any(|(name, value)| {
            name.equals_ignoring_case("transport")
                && value.is_some_and(|value| value.equals_ignoring_case(transport))
        })
    }
}

fn iter_lowered_bytes(text: &str) -> impl Iterator<Item = u8> {
    iter_decoded_bytes(text.as_bytes()).map(|byte| byte.to_ascii_lowercase())
}

fn is_valid_ttl(value: Encoded<'_>) -> bool {
    let append_digit = |number: u8, digit: u8| {
        number.checked_mul(10)?.checked_add(digit.is_ascii_digit().then(|| digit - b'0')?)
    };
    iter_decoded_bytes(value.as_str().as_bytes()).try_fold(0, append_digit).is_some()
}

impl<'a> Scheme<'a> for SipUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        // A policy would check a host that no SIP client contacts.
        if self.has_authority() {
            return Err(self.create_error(&AUTHORITY, &self.as_str()[self.scheme().len()..][1..3]));
        }
        server::validate_server_in_path(
            self.as_str(),
            self.target_host(),
            self.get_part(Part::Port),
        )?;
        if self.get_parameter_list().is_empty() {
            return Ok(());
        }
        let mut names = [""; MAX_PARAMETER_COUNT];
        for (index, (name, value)) in self.parameters().enumerate() {
            let is_same =
                |other: &&str| iter_lowered_bytes(other).eq(iter_lowered_bytes(name.as_str()));
            let is_udp = name.equals_ignoring_case("transport")
                && value.is_some_and(|value| value.equals_ignoring_case("udp"));
            let error = match () {
                () if index == MAX_PARAMETER_COUNT => &TOO_MANY,
                () if names[..index].iter().any(is_same) => &REPEATED,
                () if name.equals_ignoring_case("ttl") && !value.is_some_and(is_valid_ttl) => {
                    &BAD_TTL
                }
                () if is_udp && self.is_secure() => &UNRELIABLE_TRANSPORT,
                () => {
                    names[index] = name.as_str();
                    continue;
                }
            };
            return Err(self.create_error(error, name.as_str()));
        }
        Ok(())
    }

    fn diagnose_failure(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_extra_slashes(parts).or_else(|| {
            // Until an "@", a malformed host is the start of a user, so the failure is at the end.
            let name = parts.path.start..find_delimiter(text, parts.path.clone(), b":;");
            let is_bad_host = !name.is_empty() && !host::matches(&text[name.clone()]);
            let has_no_user = failure.offset == text.len() && !text.contains(&b'@');
            if has_no_user && !is_bad_host && failure.rule == password::INFO {
                return Some((&PORT_OR_PASSWORD, name.end + 1..text.len()));
            }
            (is_bad_host && has_no_user && text[name.start] != b'[').then_some((&NO_HOST, name))
        })
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        [
            ("user", self.user().into()),
            ("host", self.target_host().into()),
            ("effective_port", self.effective_port().into()),
            ("parameters", self.parameters().collect::<Detail<'a>>().into()),
            ("headers", self.headers().collect::<Detail<'a>>().into()),
        ]
    }

    /// A default port stays, since it differs from none (section 19.1.4).
    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        let names = self.parameters().map(|(name, _)| name);
        let names = names.chain(self.headers().map(|(name, _)| name)).map(Encoded::as_str);
        lower_parts(self.as_str(), [self.target_host()].into_iter().chain(names))
    }

    #[inline]
    fn compute_comparison_key(&self) -> String {
        comparison::compute_key(self)
    }
}
