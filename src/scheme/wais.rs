//! `wais`: RFC 4156.

use crate::diagnostics::descriptor::Cause;
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::rfc4156::{Part, syntax::wais_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::server;
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::PathKind;
use crate::text::split::LenientParts;
use crate::typed_uri;

const WAIS: SchemeDefinition = SchemeDefinition::new("wais")
    .with_specification("RFC 4156")
    .with_labelled_rules(&["database", "search", "wtype", "wpath"])
    .with_default_port(210)
    .with_path_kind(PathKind::Opaque);

typed_uri! {
    pub struct WaisUri {
        schemes: [wais_uri => WAIS],
        parts: Part,
        api: none,
    }
}

impl<'a> Scheme<'a> for WaisUri<&'a str> {
    const HAS_OWN_EQUIVALENCE: bool = false;

    fn validate_semantics(&self) -> Result<(), Error> {
        server::validate(self)
    }

    fn diagnose_failure(_: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_missing_slashes_or_userinfo(text, parts)
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let decode_part = |part| self.get_part(part).map(Encoded).into();
        [
            ("effective_port", server::get_effective_port(self, self.get_properties()).into()),
            ("database", decode_part(Part::Database)),
            ("search", decode_part(Part::Search)),
            ("document_type", decode_part(Part::Wtype)),
            ("document_id", decode_part(Part::Wpath)),
        ]
    }
}
