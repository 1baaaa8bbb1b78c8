//! `prospero`: RFC 4157.

use urigram_engine::combinators::chars;

use crate::diagnostics::descriptor::Cause;
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::rfc4157::{Part, syntax::prospero_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::{Detail, LazyDetail};
use crate::scheme::server;
use crate::scheme::text_parts::split_pairs;
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::PathKind;
use crate::text::split::LenientParts;
use crate::typed_uri;

const PROSPERO: SchemeDefinition = SchemeDefinition::new("prospero")
    .with_specification("RFC 4157")
    .with_labelled_rules(&["hsoname", "fieldspec"])
    .with_default_port(1525)
    .with_path_kind(PathKind::Opaque)
    .with_segment_delimiters(&chars(";"));

typed_uri! {
    pub struct ProsperoUri {
        schemes: [prospero_uri => PROSPERO],
        parts: Part,
        api: none,
    }
}

impl<'a> Scheme<'a> for ProsperoUri<&'a str> {
    const HAS_OWN_EQUIVALENCE: bool = false;

    fn validate_semantics(&self) -> Result<(), Error> {
        server::validate(self)
    }

    fn diagnose_failure(_: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_missing_slashes_or_userinfo(text, parts)
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let name = self.get_part(Part::Hsoname).expect("the name may be empty, not absent");
        let fields = &self.before_fragment()[self.span_of(name).end..];
        [
            ("effective_port", server::get_effective_port(self, self.get_properties()).into()),
            ("object_name", Encoded(name).into()),
            ("fields", split_pairs(fields, b';').collect::<Detail<'a>>().into()),
        ]
    }
}
