//! `ldap`: RFC 4516.

mod strings;

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use borrow_or_share::BorrowOrShare;

use crate::diagnostics::descriptor::{Cause, SchemeError};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::rfc4516::{Part, syntax::ldapurl};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::{Detail, LazyDetail};
use crate::scheme::server;
use crate::scheme::text_parts::{decodes_to_utf8, lower_parts, split_pairs};
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::PathKind;
use crate::text::split::LenientParts;
use crate::typed_uri;

const BAD_DN: SchemeError = SchemeError::new(
    "bad-ldap-dn",
    "this is not a distinguished name such as `cn=Anna,dc=example`, which has no space around \
     its commas and escapes special characters with `%5C`",
)
.with_citation("RFC 4514 section 3");
const BAD_ATTRIBUTE: SchemeError = SchemeError::new(
    "bad-ldap-attribute",
    "an attribute is `*`, `+`, or a name or an OID with optional options, as in `cn;lang-en`",
)
.with_citation("RFC 4516 section 2");
const BAD_FILTER: SchemeError = SchemeError::new(
    "bad-ldap-filter",
    "a search filter is in parentheses, as `(cn=Anna)` is, and has at most 64 levels; this is not one",
)
.with_citation("RFC 4515 section 3");
const BAD_EXTENSION: SchemeError = SchemeError::new(
    "bad-ldap-extension",
    "an extension has a name or an OID as its type, and UTF-8 text as its value",
)
.with_citation("RFC 4516 section 2");

const LDAP: SchemeDefinition = SchemeDefinition::new("ldap")
    .with_specification("RFC 4516")
    .with_hash_as_data()
    .with_labelled_rules(&["dn", "selector", "scope", "filter", "extension"])
    .with_default_port(389)
    .with_path_kind(PathKind::Opaque)
    .with_errors(&[BAD_DN, BAD_ATTRIBUTE, BAD_FILTER, BAD_EXTENSION]);

typed_uri! {
    /// An `ldap` URL (RFC 4516): a search in a directory.
    ///
    /// Once decoded, its distinguished name meets RFC 4514 and its filter RFC 4515. The host may be
    /// empty, which leaves the server to the client.
    ///
    /// ```
    /// use urigram::{LdapUri, scheme::LdapScope};
    ///
    /// let uri = LdapUri::parse("ldap://example.com/o=A%20B,c=US?cn,mail?sub?(cn=a*)")?;
    /// assert_eq!(uri.dn().decode().unwrap(), "o=A B,c=US");
    /// assert_eq!((uri.scope(), uri.filter().as_str()), (LdapScope::Subtree, "(cn=a*)"));
    /// assert_eq!(LdapUri::parse("ldap:///???cn=a").unwrap_err().code(), "bad-ldap-filter");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub struct LdapUri {
        schemes: [ldapurl => LDAP],
        parts: Part,
    }
}

/// The entries that an [`LdapUri`] searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LdapScope {
    /// `base`: the entry that the distinguished name identifies.
    Base,
    /// `one`: its children.
    OneLevel,
    /// `sub`: the entry and all its descendants.
    Subtree,
}

impl LdapScope {
    /// The name in a URL.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Base => "base",
            Self::OneLevel => "one",
            Self::Subtree => "sub",
        }
    }
}

/// An extension of an [`LdapUri`].
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct LdapExtension<'a> {
    /// Whether it has a `!`, so that a client that lacks it must not use the URL.
    pub is_critical: bool,
    /// Its type: a name or an OID.
    pub name: Encoded<'a>,
    /// Its value, if it has an `=`.
    pub value: Option<Encoded<'a>>,
}

/// Omits the value, which can be a password.
impl core::fmt::Debug for LdapExtension<'_> {
    #[inline]
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("LdapExtension")
            .field("is_critical", &self.is_critical)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

const DEFAULT_FILTER: &str = "(objectClass=*)";

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> LdapUri<S> {
    /// The port that is written, or else 389.
    pub fn effective_port(&'i self) -> u16 {
        server::get_effective_port(&self.uri.borrowed(), self.get_properties())
    }

    /// The distinguished name of the entry where the search starts. It is empty for the root.
    pub fn dn(&'i self) -> Encoded<'o> {
        Encoded(self.get_part(Part::Dn).unwrap_or(""))
    }

    /// The attributes to return. None means all user attributes.
    pub fn attributes(&'i self) -> impl Iterator<Item = Encoded<'o>> + use<'o, S> {
        self.get_part(Part::Attributes).unwrap_or("").split_terminator([',']).map(Encoded)
    }

    /// The scope that is written, or else [`LdapScope::Base`].
    pub fn scope(&'i self) -> LdapScope {
        let name = self.get_part(Part::Scope).unwrap_or("");
        let mut scopes = [LdapScope::OneLevel, LdapScope::Subtree].into_iter();
        scopes.find(|scope| name.eq_ignore_ascii_case(scope.as_str())).unwrap_or(LdapScope::Base)
    }

    /// The filter that is written, or else `(objectClass=*)`.
    pub fn filter(&'i self) -> Encoded<'o> {
        Encoded(self.get_part(Part::Filter).unwrap_or(DEFAULT_FILTER))
    }

    /// The extensions, in order.
    pub fn extensions(&'i self) -> impl Iterator<Item = LdapExtension<'o>> + use<'o, S> {
        split_pairs(self.get_part(Part::Extensions).unwrap_or(""), b',').map(
            |(Encoded(text), value)| {
                let name = Encoded(text.trim_start_matches('!'));
                LdapExtension { is_critical: text.starts_with('!'), name, value }
            },
        )
    }
}

impl<'a> Scheme<'a> for LdapUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        // The client knows a server if the host is empty, but the port must still be one.
        match self.host_str() {
            Some("") => self.port_number().map(drop)?,
            _ => server::validate(self)?,
        }
        let require = |is_valid: fn(&str) -> bool, Encoded(part): Encoded<'_>, error| {
            if is_valid(part) { Ok(()) } else { Err(self.create_error(error, part)) }
        };
        require(strings::is_distinguished_name, self.dn(), &BAD_DN)?;
        self.attributes()
            .try_for_each(|name| require(strings::is_selector, name, &BAD_ATTRIBUTE))?;
        if let Some(filter) = self.get_part(Part::Filter) {
            require(strings::is_filter, Encoded(filter), &BAD_FILTER)?;
        }
        self.extensions().try_for_each(|LdapExtension { name, value, .. }| {
            require(strings::is_oid, name, &BAD_EXTENSION)?;
            value.map_or(Ok(()), |value| require(decodes_to_utf8, value, &BAD_EXTENSION))
        })
    }

    fn diagnose_failure(_: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        server::diagnose_missing_slashes_or_userinfo(text, parts)
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let extensions = split_pairs(self.get_part(Part::Extensions).unwrap_or(""), b',');
        [
            ("effective_port", self.effective_port().into()),
            ("dn", self.dn().into()),
            ("attributes", self.attributes().collect::<Detail<'a>>().into()),
            ("scope", self.scope().as_str().into()),
            ("filter", self.filter().into()),
            ("extensions", extensions.collect::<Detail<'a>>().into()),
        ]
    }

    /// The scope is in lower case, and empty fields at the end are omitted.
    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        let (text, fragment) = self.as_str().split_at(self.before_fragment().len());
        let lowered = lower_parts(text, self.get_part(Part::Scope));
        Cow::Owned([lowered.trim_end_matches('?'), fragment].concat())
    }

    /// Each field is decoded, and has the default of section 3. Whether case matters in a value
    /// depends on the directory's schema, so it is kept.
    #[inline]
    fn compute_comparison_key(&self) -> String {
        let lower_name = |name: Encoded<'_>| name.decode_bytes().to_ascii_lowercase();
        let attributes: Vec<_> = self.attributes().map(lower_name).collect();
        let filter = self.filter();
        let filter = (!filter.equals_ignoring_case(DEFAULT_FILTER)).then(|| filter.decode_bytes());
        let extensions: Vec<_> = self
            .extensions()
            .map(|item| {
                (item.is_critical, lower_name(item.name), item.value.map(Encoded::decode_bytes))
            })
            .collect();
        let search = (self.dn().decode_bytes(), attributes, self.scope(), filter, extensions);
        format!("ldap: {:?} {search:?} {:?}", self.authority(), self.fragment())
    }
}
