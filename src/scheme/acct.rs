//! `acct`: RFC 7565.

use alloc::borrow::Cow;

use crate::diagnostics::descriptor::{Cause, SchemeError};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::encoding::iter_decoded_bytes;
use crate::rules::rfc7565::{Part, syntax::acct_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::server;
use crate::scheme::text_parts::{decodes_to_utf8, lower_parts};
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::{Access, PathKind};
use crate::text::split::LenientParts;
use crate::typed_uri;

const BAD_USER: SchemeError = SchemeError::new(
    "bad-account-name",
    "once decoded, an account's name is UTF-8 text with no space or control character",
)
.with_citation("RFC 7565 section 6");

const ACCT: SchemeDefinition = SchemeDefinition::new("acct")
    .with_specification("RFC 7565")
    .with_labelled_rules(&["userpart", "host"])
    .with_description("It is a name: it identifies an account, and does not say how to reach it.")
    .with_path_kind(PathKind::Opaque)
    .with_access(Access::None)
    .with_errors(&[BAD_USER]);

typed_uri! {
    pub struct AcctUri {
        schemes: [acct_uri => ACCT],
        parts: Part,
        api: none,
    }
}

impl<'a> AcctUri<&'a str> {
    fn get_user_and_host(&self) -> [&'a str; 2] {
        [Part::Userpart, Part::Host]
            .map(|part| self.get_part(part).expect("the rule requires both"))
    }
}

impl<'a> Scheme<'a> for AcctUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        let [user, host] = self.get_user_and_host();
        let is_excluded = |byte: u8| byte == b' ' || byte.is_ascii_control();
        if !decodes_to_utf8(user) || iter_decoded_bytes(user.as_bytes()).any(is_excluded) {
            return Err(self.create_error(&BAD_USER, user));
        }
        server::validate_server_in_path(self.as_str(), host, None)
    }

    fn diagnose_failure(_: &Failure, _: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_extra_slashes(parts)
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let [user, host] = self.get_user_and_host().map(Encoded);
        [("user", user.into()), ("host", host.into())]
    }

    /// Section 4: the case normalisation of RFC 3986, which lowers a host.
    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        lower_parts(self.as_str(), self.get_part(Part::Host))
    }
}
