//! `xmpp`: RFC 5122.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;

use crate::diagnostics::descriptor::SchemeError;
use crate::diagnostics::error::Error;
use crate::encoding::Encoded;
use crate::encoding::iter_decoded_bytes;
use crate::rules::rfc5122::{Part, syntax::xmppuri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::{Detail, LazyDetail};
use crate::scheme::server;
use crate::scheme::text_parts::{decodes_to_utf8, lower_parts, split_pairs};
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::PathKind;
use crate::typed_uri;

const BAD_NODE: SchemeError = SchemeError::new(
    "bad-xmpp-node",
    "once decoded, a node is 1 to 1023 bytes of UTF-8, with no space, no control character and \
     none of `\"&'/:<>@`",
)
.with_citation("RFC 5122 section 2.2");
const BAD_RESOURCE: SchemeError = SchemeError::new(
    "bad-xmpp-resource",
    "once decoded, a resource is 1 to 1023 bytes of UTF-8, with no control character",
)
.with_citation("RFC 5122 section 2.2");

const XMPP: SchemeDefinition = SchemeDefinition::new("xmpp")
    .with_specification("RFC 5122")
    .with_hash_as_data()
    .with_labelled_rules(&["nodeid", "host", "resid", "querytype", "key", "value"])
    .with_description("It names an XMPP address. An authority is the account to log in as.")
    .with_path_kind(PathKind::Opaque)
    .with_errors(&[BAD_NODE, BAD_RESOURCE]);

typed_uri! {
    pub struct XmppUri {
        schemes: [xmppuri => XMPP],
        parts: Part,
        api: none,
    }
}

/// The limit of RFC 3920 section 3.1 on each part of an address, in bytes.
const MAX_PART_LENGTH: usize = 1023;

/// Whether `part` can be in an address. Of the stringprep profiles, it checks only the ASCII range.
fn is_valid_part(part: &str, prohibited_bytes: &[u8]) -> bool {
    let mut bytes = iter_decoded_bytes(part.as_bytes());
    (1..=MAX_PART_LENGTH).contains(&bytes.clone().count())
        && decodes_to_utf8(part)
        && !bytes.any(|byte| byte.is_ascii_control() || prohibited_bytes.contains(&byte))
}

impl<'a> XmppUri<&'a str> {
    /// The node and the host of the account, and then of the address.
    fn list_addresses(&self) -> [[Option<&'a str>; 2]; 2] {
        let address = [Part::Nodeid, Part::Host].map(|part| self.get_part(part));
        [[self.userinfo(), self.host_str()], address]
    }
}

impl<'a> Scheme<'a> for XmppUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        for [node, host] in self.list_addresses() {
            if let Some(node) = node.filter(|node| !is_valid_part(node, b" \"&'/:<>@")) {
                return Err(self.create_error(&BAD_NODE, node));
            }
            if let Some(host) = host {
                server::validate_server_in_path(self.as_str(), host, None)?;
            }
        }
        match self.get_part(Part::Resid).filter(|resource| !is_valid_part(resource, b"")) {
            Some(resource) => Err(self.create_error(&BAD_RESOURCE, resource)),
            None => Ok(()),
        }
    }

    /// The account is omitted, since it is userinfo.
    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let decode_part = |part| self.get_part(part).map(Encoded).into();
        let query = self.get_part(Part::Querycomp);
        let (action, pairs) =
            query.map(|query| query.split_once(';').unwrap_or((query, ""))).unzip();
        [
            ("node", decode_part(Part::Nodeid)),
            ("host", decode_part(Part::Host)),
            ("resource", decode_part(Part::Resid)),
            ("action", action.map(Encoded).into()),
            ("parameters", split_pairs(pairs.unwrap_or(""), b';').collect::<Detail<'a>>().into()),
        ]
    }

    /// Nodeprep and nameprep fold case, but resourceprep does not.
    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        lower_parts(self.as_str(), self.list_addresses().into_iter().flatten().flatten())
    }

    #[inline]
    fn compute_comparison_key(&self) -> String {
        let decode = |part: Option<&'a str>| part.map(|part| Encoded(part).decode_bytes());
        let addresses = self
            .list_addresses()
            .map(|[node, host]| (decode(node), host.map(server::compute_host_key)));
        let resource = decode(self.get_part(Part::Resid));
        format!("xmpp: {addresses:?} {resource:?} {}", self.query_and_fragment())
    }
}
