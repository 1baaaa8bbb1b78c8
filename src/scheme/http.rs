//! `http` and `https`: RFC 9110 section 4.2.

use alloc::borrow::Cow;

use borrow_or_share::BorrowOrShare;
use urigram_engine::combinators::{alt, lit, opt};
use urigram_engine::inlining::Specialized;
use urigram_engine::{CaptureRanges, NamedRule, syntax};

use crate::diagnostics::descriptor::{Cause, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::rules::fast;
use crate::rules::parts::HostPart;
use crate::rules::rfc3986::syntax::{fragment, userinfo};
use crate::rules::rfc9110::syntax::{http_uri, https_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::server::{self, Origin};
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::starts_with_slash;
use crate::text::split::LenientParts;
use crate::typed_uri;
use crate::uri::identifier::Uri;

const HTTP: SchemeDefinition = define_scheme("http", 80);
const HTTPS: SchemeDefinition = define_scheme("https", 443);

const fn define_scheme(name: &'static str, port: u16) -> SchemeDefinition {
    SchemeDefinition::new(name)
        .with_specification("RFC 9110")
        .with_link_test(starts_with_slash)
        .with_default_port(port)
        .with_description(
            "It is a locator (a URL): it says where and how to reach a resource. It can be a name \
         too, as in XML namespaces and RDF, where nothing needs to be fetched.",
        )
}

typed_uri! {
    /// An `http` or `https` URI (RFC 9110 section 4.2), with an optional fragment.
    ///
    /// It rejects an empty host, userinfo, a port above 65535, a name that decodes to a delimiter,
    /// and a name such as `127.1` that clients would read as an address.
    ///
    /// ```
    /// use urigram::HttpUri;
    ///
    /// let uri = HttpUri::parse("HTTPS://Example.com?q#top")?;
    /// assert_eq!(uri.effective_port(), 443);
    /// assert_eq!(uri.origin().as_str(), "https://example.com");
    /// assert_eq!(uri.request_target(), "/?q");
    /// assert!(HttpUri::parse("https://bank.example@evil.example/").is_err());
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub struct HttpUri {
        schemes: [http_uri => HTTP, https_uri => HTTPS],
        parts: HostPart,
        grammar: Grammar,
        single_pass: Specialized,
        with_userinfo: HttpUriWithUserinfo<String>,
    }
}

typed_uri! {
    /// An [`HttpUri`] that may have userinfo, as proxy settings and bookmarks do.
    ///
    /// ```
    /// use urigram::HttpUriWithUserinfo;
    ///
    /// let proxy = HttpUriWithUserinfo::parse("http://anna:secret@proxy.example:3128")?;
    /// assert_eq!((proxy.user().unwrap().as_str(), proxy.effective_port()), ("anna", 3128));
    /// assert!(HttpUriWithUserinfo::parse("http://anna@127.1/").is_err());
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub struct HttpUriWithUserinfo {
        schemes: [http_uri => HTTP, https_uri => HTTPS],
        parts: HostPart,
        grammar: Grammar,
        single_pass: Specialized,
    }
}

syntax!(
    @fast_path(fast::HttpUri)
    pub Grammar = (alt((http_uri, https_uri)), opt((lit("#"), fragment)))
);

error_descriptors! {
    USERINFO Userinfo "RFC 9110 section 4.2.4":
        "an http URI must not have a user or password, which can disguise the host; \
         send credentials in a header";
}

impl<S> From<HttpUri<S>> for HttpUriWithUserinfo<S> {
    fn from(HttpUri { uri, parts }: HttpUri<S>) -> Self {
        Self { uri, parts }
    }
}

macro_rules! impl_http {
    ($name:ident, allows_userinfo: $allows_userinfo:literal) => {
        server::impl_server_methods!($name, "https");

        impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> $name<S> {
            /// Whether the scheme is `https`.
            pub fn is_secure(&'i self) -> bool {
                self.scheme().len() == HTTPS.name().len()
            }

            /// The port that is written, or else 80 or 443.
            #[inline]
            pub fn effective_port(&'i self) -> u16 {
                server::get_effective_port(&self.uri.borrowed(), self.get_properties())
            }

            /// The scheme, host and port in normal form.
            pub fn origin(&'i self) -> Origin {
                Origin::of(&self.uri.borrowed())
            }

            /// The path and query for a request line, where an empty path is `/`.
            #[inline(always)]
            pub fn request_target(&'i self) -> Cow<'o, str> {
                server::get_path_and_query(&self.uri.borrowed())
            }
        }

        impl<'a> Scheme<'a> for $name<&'a str> {
            const HAS_OWN_EQUIVALENCE: bool = false;

            /// The grammar is the generic one with a required authority.
            #[inline(always)]
            fn match_uri(uri: Uri<&'a str>) -> Option<Self> {
                uri.has_authority().then_some(Self { uri, parts: CaptureRanges::default() })
            }

            #[inline(always)]
            fn passes_quick_check(&self) -> bool {
                server::is_plain_server(self, self.parts.get(HostPart::PlainHost))
            }

            fn validate_semantics(&self) -> Result<(), Error> {
                match self.get_userinfo_range() {
                    Some(span) if !$allows_userinfo => {
                        Err(Error::new(&USERINFO, userinfo::INFO, span))
                    }
                    _ => server::validate(self),
                }
            }

            fn diagnose_failure(_: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
                server::diagnose_missing_slashes(text, parts)
            }

            #[inline(always)]
            fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
                [
                    ("origin", server::format_origin(self).into()),
                    ("effective_port", self.effective_port().into()),
                    ("request_target", self.request_target().into()),
                ]
            }
        }
    };
}

impl_http!(HttpUri, allows_userinfo: false);
impl_http!(HttpUriWithUserinfo, allows_userinfo: true);
