//! `telnet`: RFC 4248.

use crate::diagnostics::descriptor::Cause;
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::rfc4248::syntax::telnet_uri;
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::server;
use crate::scheme::typed::traits::Scheme;
use crate::text::split::LenientParts;
use crate::typed_uri;

const TELNET: SchemeDefinition =
    SchemeDefinition::new("telnet").with_specification("RFC 4248").with_default_port(23);

typed_uri! {
    pub struct TelnetUri {
        schemes: [telnet_uri => TELNET],
        api: none,
    }
}

impl<'a> Scheme<'a> for TelnetUri<&'a str> {
    const HAS_OWN_EQUIVALENCE: bool = false;

    fn validate_semantics(&self) -> Result<(), Error> {
        server::validate(self)
    }

    fn diagnose_failure(_: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_missing_slashes(text, parts)
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let user = self.userinfo().and_then(|userinfo| userinfo.split(':').next());
        [
            ("user", user.map(Encoded).into()),
            ("effective_port", server::get_effective_port(self, self.get_properties()).into()),
        ]
    }
}
