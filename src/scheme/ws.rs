//! `ws` and `wss`: RFC 6455 section 3.

use alloc::borrow::Cow;

use borrow_or_share::BorrowOrShare;
use urigram_engine::combinators::alt;
use urigram_engine::inlining::ShortText;
use urigram_engine::syntax;

use crate::diagnostics::descriptor::{Cause, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::rules::rfc6455::syntax::{ws_uri, wss_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::server::{self, Origin};
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::starts_with_slash;
use crate::text::split::{LenientAuthority, LenientParts};
use crate::typed_uri;

const WS: SchemeDefinition = define_scheme("ws", 80);
const WSS: SchemeDefinition = define_scheme("wss", 443);

const fn define_scheme(name: &'static str, port: u16) -> SchemeDefinition {
    SchemeDefinition::new(name)
        .with_specification("RFC 6455")
        .with_link_test(starts_with_slash)
        .with_default_port(port)
}

typed_uri! {
    /// A `ws` or `wss` URI (RFC 6455 section 3). It has no userinfo and no fragment, and its host
    /// and port are checked as [`HttpUri`](crate::HttpUri)'s are.
    ///
    /// ```
    /// use urigram::WsUri;
    ///
    /// assert_eq!(WsUri::parse("wss://example.com/chat?v=1")?.resource_name(), "/chat?v=1");
    /// assert!(WsUri::parse("wss://example.com/chat#room").is_err());
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub struct WsUri {
        schemes: [ws_uri => WS, wss_uri => WSS],
        grammar: Grammar,
        single_pass: ShortText,
    }
}

syntax!(pub Grammar = alt((ws_uri, wss_uri)));

error_descriptors! {
    FRAGMENT Fragment "RFC 6455 section 3":
        "a WebSocket URI cannot have a fragment; remove it, or write `%23` for a `#` in data";
    USERINFO Userinfo "RFC 6455 section 3": "a WebSocket URI cannot have a user or password";
}

server::impl_server_methods!(WsUri, "wss");

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> WsUri<S> {
    /// Whether the scheme is `wss`.
    pub fn is_secure(&'i self) -> bool {
        self.scheme().len() == WSS.name().len()
    }

    /// The port that is written, or else 80 or 443.
    pub fn effective_port(&'i self) -> u16 {
        server::get_effective_port(&self.uri.borrowed(), self.get_properties())
    }

    /// The scheme, host and port in normal form.
    pub fn origin(&'i self) -> Origin {
        Origin::of(&self.uri.borrowed())
    }

    /// The path, and the query if it is not empty, for the opening handshake.
    pub fn resource_name(&'i self) -> Cow<'o, str> {
        match self.query() {
            Some("") => Cow::Borrowed(if self.path().is_empty() { "/" } else { self.path() }),
            _ => server::get_path_and_query(&self.uri.borrowed()),
        }
    }
}

impl<'a> Scheme<'a> for WsUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        server::validate(self)
    }

    fn diagnose_failure(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        match parts
            .authority
            .clone()
            .and_then(|authority| LenientAuthority::split(text, authority).userinfo)
        {
            Some(userinfo) => Some((&USERINFO, userinfo)),
            None if text.get(failure.offset) == Some(&b'#') => {
                Some((&FRAGMENT, failure.offset..text.len()))
            }
            None => server::diagnose_missing_slashes(text, parts),
        }
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        [
            ("origin", server::format_origin(self).into()),
            ("effective_port", self.effective_port().into()),
            ("resource_name", self.resource_name().into()),
        ]
    }
}
