//! `news` and `nntp`: RFC 5538.

use alloc::format;
use alloc::string::String;

use crate::diagnostics::descriptor::{Cause, SchemeError, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::{Encoded, find_invalid_utf8, iter_decoded_bytes};
use crate::rules::rfc5538::Part;
use crate::rules::rfc5538::syntax::{news_url, nntp_url};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::server;
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::PathKind;
use crate::text::split::LenientParts;
use crate::typed_uri;

error_descriptors! {
    ENDS_AT_SERVER EndsEarly "RFC 5538 section 4":
        "a `/` must follow the server; a newsgroup with no server is written `news:name`";
    NO_SLASH_AFTER_SERVER Unexpected "RFC 5538 section 4": ENDS_AT_SERVER.message;
}

const BAD_MESSAGE_ID: SchemeError =
    SchemeError::new("bad-message-id", "a Message-ID holds only ASCII, and no `>`")
        .with_citation("RFC 5538 section 4");
const BAD_GROUP: SchemeError = SchemeError::new(
    "bad-newsgroup",
    "a group's name is UTF-8 with no space or control, and is not `.` or `..`",
)
.with_citation("RFC 5538 section 3");

const NEWS: SchemeDefinition = define_scheme("news");
const NNTP: SchemeDefinition = define_scheme("nntp");

const fn define_scheme(name: &'static str) -> SchemeDefinition {
    SchemeDefinition::new(name)
        .with_specification("RFC 5538")
        // The rules have no `~`, so `%7E` must not be decoded.
        .with_significant_escapes()
        .with_labelled_rules(&["article", "newsgroups", "group", "article-number"])
        .with_errors(&[BAD_MESSAGE_ID, BAD_GROUP])
        .with_default_port(119)
        .with_path_kind(PathKind::Opaque)
}

typed_uri! {
    pub struct NewsUri {
        schemes: [news_url => NEWS],
        parts: Part,
        api: none,
    }
}

typed_uri! {
    pub struct NntpUri {
        schemes: [nntp_url => NNTP],
        parts: Part,
        api: none,
    }
}

impl<'a> NewsUri<&'a str> {
    /// An empty authority also means the default server (section 2.1).
    fn has_server(&self) -> bool {
        self.authority().is_some_and(|authority| !authority.is_empty())
    }

    #[inline]
    fn get_newsgroups(&self) -> Option<&'a str> {
        self.get_part(Part::Newsgroups).map(|names| if names.is_empty() { "*" } else { names })
    }
}

fn validate_group<'a>(uri: &impl Scheme<'a>, name: Option<&str>) -> Result<(), Error> {
    let Some(name) = name else { return Ok(()) };
    let bytes = || iter_decoded_bytes(name.as_bytes());
    let is_invalid = bytes().any(|byte| byte == b' ' || byte.is_ascii_control())
        || bytes().eq(*b".")
        || bytes().eq(*b"..")
        || find_invalid_utf8(name.as_bytes()).is_some();
    if is_invalid { Err(uri.create_error(&BAD_GROUP, name)) } else { Ok(()) }
}

impl<'a> Scheme<'a> for NewsUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        if self.has_server() {
            server::validate(self)?;
        }
        match self.get_part(Part::Article) {
            Some(id)
                if iter_decoded_bytes(id.as_bytes()).any(|byte| matches!(byte, b'>' | 0x80..)) =>
            {
                Err(self.create_error(&BAD_MESSAGE_ID, id))
            }
            _ => validate_group(self, self.get_part(Part::Newsgroups)),
        }
    }

    fn diagnose_failure(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        let authority = parts.authority.clone()?;
        // Otherwise, the authority has an error of its own.
        if failure.offset != authority.end || !failure.expected.contains('/') {
            return None;
        }
        let is_at_end = failure.offset == text.len();
        Some((if is_at_end { &ENDS_AT_SERVER } else { &NO_SLASH_AFTER_SERVER }, authority))
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let port = server::get_effective_port(self, self.get_properties());
        [
            ("effective_port", self.has_server().then_some(port).into()),
            ("message_id", self.get_part(Part::Article).map(Encoded).into()),
            ("newsgroups", self.get_newsgroups().map(Encoded).into()),
        ]
    }

    /// Section 4: a client decodes every escape.
    #[inline]
    fn compute_comparison_key(&self) -> String {
        let decoded = [self.get_part(Part::Article), self.get_newsgroups()]
            .map(|part| part.map(|part| Encoded(part).decode_bytes()));
        format!("news: {} {decoded:?} {:?}", self.authority().unwrap_or(""), self.fragment())
    }
}

impl<'a> Scheme<'a> for NntpUri<&'a str> {
    const HAS_OWN_EQUIVALENCE: bool = false;

    fn validate_semantics(&self) -> Result<(), Error> {
        server::validate(self)?;
        validate_group(self, self.get_part(Part::Group))
    }

    fn diagnose_failure(_: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_missing_slashes(text, parts)
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        [
            ("effective_port", server::get_effective_port(self, self.get_properties()).into()),
            ("group", self.get_part(Part::Group).map(Encoded).into()),
            // Sixteen digits are more than a JavaScript number holds.
            ("article_number", self.get_part(Part::ArticleNumber).into()),
        ]
    }
}
