//! `gopher`: RFC 4266.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

use crate::diagnostics::descriptor::{Cause, SchemeError};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::encoding::iter_decoded_bytes;
use crate::rules::rfc4266::{Part, syntax::gopher_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::server;
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::PathKind;
use crate::text::split::LenientParts;
use crate::typed_uri;

const LINE_BREAK: SchemeError = SchemeError::new(
    "bad-gopher-selector",
    "a Gopher item type or selector cannot hold a line break (`%0D` or `%0A`)",
)
.with_citation("RFC 4266 section 2.1");

const GOPHER: SchemeDefinition = SchemeDefinition::new("gopher")
    .with_specification("RFC 4266")
    .with_labelled_rules(&["gophertype", "selector", "search", "gopher-string"])
    .with_default_port(70)
    .with_path_kind(PathKind::Opaque)
    .with_errors(&[LINE_BREAK]);

typed_uri! {
    pub struct GopherUri {
        schemes: [gopher_uri => GOPHER],
        parts: Part,
        api: none,
    }
}

/// The type of a directory, which an empty path means.
const DEFAULT_ITEM_TYPE: &str = "1";

impl<'a> Scheme<'a> for GopherUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        server::validate(self)?;
        let has_line_break =
            |part: &&str| iter_decoded_bytes(part.as_bytes()).any(|byte| b"\r\n".contains(&byte));
        let parts = [Part::Gophertype, Part::Selector].map(|part| self.get_part(part));
        match parts.into_iter().flatten().find(has_line_break) {
            Some(part) => Err(self.create_error(&LINE_BREAK, part)),
            None => Ok(()),
        }
    }

    fn diagnose_failure(_: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_missing_slashes_or_userinfo(text, parts)
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let item_type = self.get_part(Part::Gophertype).unwrap_or(DEFAULT_ITEM_TYPE);
        [
            ("effective_port", server::get_effective_port(self, self.get_properties()).into()),
            ("item_type", Encoded(item_type).into()),
            ("selector", Encoded(self.get_part(Part::Selector).unwrap_or("")).into()),
            ("search", self.get_part(Part::Search).map(Encoded).into()),
            ("gopher_plus", self.get_part(Part::GopherString).map(Encoded).into()),
        ]
    }

    /// The top-level directory has the path `/`.
    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        match self.path().strip_prefix('/') {
            Some(item_type @ DEFAULT_ITEM_TYPE) if self.query().is_none() => {
                let head = &self.as_str()[..self.span_of(item_type).start];
                Cow::Owned([head, self.query_and_fragment()].concat())
            }
            _ => Cow::Borrowed(self.as_str()),
        }
    }

    /// No character is reserved, so each escape is equivalent to its character.
    #[inline]
    fn compute_comparison_key(&self) -> String {
        let (head, request) = self.before_fragment().split_at(self.span_of(self.path()).start);
        format!("{head} {:?} {:?}", Encoded(request).decode_bytes(), self.fragment())
    }
}
