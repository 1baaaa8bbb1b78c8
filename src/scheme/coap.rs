//! `coap` and `coaps`: RFC 7252 section 6.

use alloc::borrow::Cow;

use crate::diagnostics::descriptor::Cause;
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::rfc7252::syntax::{coap_uri, coaps_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::{Detail, LazyDetail};
use crate::scheme::server;
use crate::scheme::typed::traits::Scheme;
use crate::text::split::LenientParts;
use crate::typed_uri;

const COAP: SchemeDefinition = define_scheme("coap", 5683);
const COAPS: SchemeDefinition = define_scheme("coaps", 5684);

const fn define_scheme(name: &'static str, port: u16) -> SchemeDefinition {
    SchemeDefinition::new(name).with_specification("RFC 7252").with_default_port(port)
}

typed_uri! {
    pub struct CoapUri {
        schemes: [coap_uri => COAP, coaps_uri => COAPS],
        api: none,
    }
}

impl<'a> Scheme<'a> for CoapUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        server::validate(self)
    }

    fn diagnose_failure(_: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_missing_slashes_or_userinfo(text, parts)
    }

    /// Section 6.4: the values of the Uri-Path and Uri-Query options.
    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let decode_items = |list: Option<&str>, separator: char| -> Detail<'a> {
            let items = list.into_iter().flat_map(|list| list.split(separator));
            items.map(|item| Encoded(item).decode_or_raw().into_owned()).collect()
        };
        // Step 2 removes the dot segments.
        let normal = self.normalize();
        let segments = normal.path().strip_prefix('/').filter(|segments| !segments.is_empty());
        [
            ("effective_port", server::get_effective_port(self, self.get_properties()).into()),
            ("segments", decode_items(segments, '/').into()),
            ("arguments", decode_items(self.query(), '&').into()),
        ]
    }

    /// Section 6.3: an IP literal has the form of RFC 5952.
    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        let is_literal = self.host_str().is_some_and(|host| host.starts_with('['));
        match is_literal.then(|| server::replace_with_canonical_host(self.reference())).flatten() {
            Some(canonical) => Cow::Owned(canonical.into_storage()),
            None => Cow::Borrowed(self.as_str()),
        }
    }
}
