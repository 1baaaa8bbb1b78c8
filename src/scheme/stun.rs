//! `stun` and `stuns` (RFC 7064), and `turn` and `turns` (RFC 7065).

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

use crate::diagnostics::descriptor::{Cause, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::{rfc7064, rfc7065};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::server;
use crate::scheme::text_parts::lower_parts;
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::PathKind;
use crate::text::split::LenientParts;
use crate::typed_uri;
use crate::uri::identifier::Uri;

error_descriptors! {
    BAD_QUERY Unexpected "RFC 7065 section 3.1":
        "the only query of a TURN URI is `?transport=` and a name such as `udp` or `tcp`";
    INCOMPLETE_QUERY EndsEarly "RFC 7065 section 3.1": BAD_QUERY.message;
}

const STUN: SchemeDefinition = define_scheme("stun", "RFC 7064");
const STUNS: SchemeDefinition = define_scheme("stuns", "RFC 7064");
const TURN: SchemeDefinition = define_scheme("turn", "RFC 7065");
const TURNS: SchemeDefinition = define_scheme("turns", "RFC 7065");

/// It has no default port, which is a fact about an authority: these name their server in the path.
const fn define_scheme(name: &'static str, specification: &'static str) -> SchemeDefinition {
    SchemeDefinition::new(name)
        .with_specification(specification)
        .with_labelled_rules(&["host", "port", "transport"])
        .with_description("It names a server that helps a client to communicate through a NAT.")
        .with_path_kind(PathKind::Opaque)
}

typed_uri! {
    pub struct StunUri {
        schemes: [rfc7064::syntax::stun_uri => STUN, rfc7064::syntax::stun_uri => STUNS],
        parts: rfc7064::Part,
        api: none,
    }
}

typed_uri! {
    pub struct TurnUri {
        schemes: [rfc7065::syntax::turn_uri => TURN, rfc7065::syntax::turn_uri => TURNS],
        parts: rfc7065::Part,
        api: none,
    }
}

/// What both RFCs say about the server.
struct Server<'a> {
    uri: Uri<&'a str>,
    host: &'a str,
    port: Option<&'a str>,
}

impl<'a> Server<'a> {
    fn new(uri: Uri<&'a str>, [host, port]: [Option<&'a str>; 2]) -> Self {
        Self { uri, host: host.expect("the host may be empty, not absent"), port }
    }

    fn validate(&self) -> Result<(), Error> {
        server::validate_server_in_path(self.uri.as_str(), self.host, self.port)
    }

    #[inline]
    fn list_details(&self) -> [(&'static str, LazyDetail<'a>); 2] {
        let is_secure = self.uri.scheme().ends_with(['s', 'S']);
        let default_port: u16 = if is_secure { 5349 } else { 3478 };
        let port = self.port.and_then(|digits| digits.parse().ok()).unwrap_or(default_port);
        [("host", Encoded(self.host).into()), ("effective_port", port.into())]
    }

    /// The normal form, with `host` as its host. A default port stays, since a client that has no
    /// port asks DNS for one.
    #[inline]
    fn format_normal_form(&self, host: &str) -> String {
        let port = self.port.filter(|digits| !digits.is_empty());
        let port = port.map(|digits| format!(":{}", server::trim_leading_zeros(digits)));
        let rest = lower_parts(self.uri.query_and_fragment(), self.uri.query());
        format!("{}:{host}{}{rest}", self.uri.scheme(), port.unwrap_or_default())
    }

    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        Cow::Owned(self.format_normal_form(&lower_parts(self.host, [self.host])))
    }

    #[inline]
    fn compute_comparison_key(&self) -> String {
        self.format_normal_form(&server::compute_host_key(self.host))
    }
}

impl<'a> StunUri<&'a str> {
    fn get_server(&self) -> Server<'a> {
        use rfc7064::Part::{Host, Port};
        Server::new(self.uri, [Host, Port].map(|part| self.get_part(part)))
    }
}

impl<'a> TurnUri<&'a str> {
    fn get_server(&self) -> Server<'a> {
        use rfc7065::Part::{Host, Port};
        Server::new(self.uri, [Host, Port].map(|part| self.get_part(part)))
    }
}

impl<'a> Scheme<'a> for StunUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        self.get_server().validate()
    }

    fn diagnose_failure(_: &Failure, _: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_extra_slashes(parts)
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        self.get_server().list_details()
    }

    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        self.get_server().compute_normal_form()
    }

    #[inline]
    fn compute_comparison_key(&self) -> String {
        self.get_server().compute_comparison_key()
    }
}

impl<'a> Scheme<'a> for TurnUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        self.get_server().validate()
    }

    fn diagnose_failure(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_extra_slashes(parts).or_else(|| {
            let query = parts.query.clone().filter(|query| query.start <= failure.offset)?;
            match text.get(failure.offset) {
                None if failure.offset == query.end => Some((&INCOMPLETE_QUERY, query)),
                Some(b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'=' | b'&')
                    if failure.offset < query.end =>
                {
                    Some((&BAD_QUERY, query))
                }
                _ => None,
            }
        })
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let [host, port] = self.get_server().list_details();
        let transport = self.get_part(rfc7065::Part::Transport).map(str::to_ascii_lowercase);
        [host, port, ("transport", transport.into())]
    }

    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        self.get_server().compute_normal_form()
    }

    #[inline]
    fn compute_comparison_key(&self) -> String {
        self.get_server().compute_comparison_key()
    }
}
