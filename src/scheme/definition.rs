//! The definition of a scheme, which every operation and tool reads.

use alloc::string::String;
use core::fmt;

use urigram_engine::{CharSet, NamedRule, RuleInfo};

use super::detail::LazyDetail;
use super::matching::validate_by_rule;
use crate::diagnostics::descriptor::SchemeError;
use crate::diagnostics::error::Error;
use crate::scheme_properties::name::SchemeName;
use crate::scheme_properties::{Access, PathKind, SchemeProperties, SecretFinder};
use crate::uri::identifier::Reference;

/// All that is known about one URI scheme. Only its name is required.
///
/// The built-in ones are in [`all`](Self::all). Define your own as a constant, and add it to a
/// [`Validator`](crate::Validator). For semantic checks, details, secrets and a normal form, declare it
/// in [`typed_uri!`](crate::typed_uri).
///
/// ```
/// use urigram::scheme::SchemeDefinition;
///
/// let https = SchemeDefinition::find("HTTPS").unwrap();
/// assert_eq!((https.specification(), https.default_port()), (Some("RFC 9110"), Some(443)));
/// assert!(SchemeDefinition::find("x-unknown").is_none());
///
/// const RELAY: SchemeDefinition = SchemeDefinition::new("relay+tls").with_default_port(7000);
/// assert_eq!(RELAY.rule(), None);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct SchemeDefinition {
    pub(crate) properties: SchemeProperties,
    specification: Option<&'static str>,
    description: Option<&'static str>,
    rule: Option<&'static RuleInfo>,
    labelled_rules: &'static [&'static str],
    errors: &'static [SchemeError],
    /// Validates text that starts with the scheme's name. `None` means the generic syntax.
    pub(crate) validate: Option<Validation>,
    pub(crate) operations: Option<&'static Operations>,
}

type Validation = fn(&str) -> Result<(), Error>;
pub(crate) type DetailVisitor<'v> = dyn FnMut(&'static str, &LazyDetail<'_>) + 'v;

/// The methods of a [`Scheme`](super::Scheme), on text that starts with the scheme's name. Each
/// does nothing if the text does not match the scheme's rule.
pub struct Operations {
    pub(super) for_each_detail: fn(&str, &mut DetailVisitor<'_>),
    pub(super) compute_normal_form: fn(&str) -> Option<String>,
    pub(super) compute_comparison_key: fn(&str) -> Option<String>,
}

impl SchemeDefinition {
    /// A scheme that has the generic syntax.
    ///
    /// # Panics
    ///
    /// Unless `name` is a lower-case letter followed by lower-case letters, digits, `+`, `-` or `.`.
    /// In a constant, that is a compiler error.
    pub const fn new(name: &'static str) -> Self {
        let (bytes, mut index) = (name.as_bytes(), 0);
        assert!(matches!(bytes, [b'a'..=b'z', ..]), "`name` must start with a lower-case letter");
        while index < bytes.len() {
            assert!(
                matches!(bytes[index], b'a'..=b'z' | b'0'..=b'9' | b'+' | b'-' | b'.'),
                "`name` may hold only lower-case letters, digits, `+`, `-` and `.`"
            );
            index += 1;
        }
        Self {
            properties: SchemeProperties { name, ..SchemeProperties::GENERIC },
            specification: None,
            description: None,
            rule: None,
            labelled_rules: &[],
            errors: &[],
            validate: None,
            operations: None,
        }
    }

    /// Requires a URI to match `R`, with or without its fragment, as well as the generic syntax.
    pub const fn with_rule<R: NamedRule>(mut self) -> Self {
        self.properties.has_rule = true;
        Self { rule: Some(R::INFO), validate: Some(validate_by_rule::<R>), ..self }
    }

    /// Names the document that defines the scheme, such as `RFC 5870`.
    pub const fn with_specification(self, specification: &'static str) -> Self {
        Self { specification: Some(specification), ..self }
    }

    /// Sets the sentences with which an explanation says what such a URI identifies.
    pub const fn with_description(self, description: &'static str) -> Self {
        Self { description: Some(description), ..self }
    }

    /// Names the rules of a built-in scheme whose matches an explanation labels, such as `NID`.
    pub(super) const fn with_labelled_rules(self, labelled_rules: &'static [&'static str]) -> Self {
        Self { labelled_rules, ..self }
    }

    /// Lists the errors of the scheme's semantic checks, so that tools know their codes.
    pub const fn with_errors(self, errors: &'static [SchemeError]) -> Self {
        Self { errors, ..self }
    }

    /// Says that the authority names a server, which has `port` unless another is written.
    ///
    /// The normal form omits that port, hosts compare in their canonical form, and a policy's rule
    /// about ports applies to it.
    pub const fn with_default_port(mut self, port: u16) -> Self {
        self.properties.default_port = Some(port);
        self
    }

    /// Says what the path is. The default is [`PathKind::Hierarchical`].
    pub const fn with_path_kind(mut self, kind: PathKind) -> Self {
        self.properties.path_kind = kind;
        self
    }

    /// Says what a client does with such a URI. The default is [`Access::Remote`].
    pub const fn with_access(mut self, access: Access) -> Self {
        self.properties.access = access;
        self
    }

    /// Makes a builder encode `delimiters` in a path segment, beyond the generic ones.
    pub const fn with_segment_delimiters(mut self, delimiters: &'static CharSet) -> Self {
        self.properties.segment_delimiters = delimiters;
        self
    }

    /// Makes a builder encode `delimiters` in a query pair, beyond the generic ones.
    pub const fn with_pair_delimiters(mut self, delimiters: &'static CharSet) -> Self {
        self.properties.pair_delimiters = delimiters;
        self
    }

    /// Says that an escape differs from the character that it stands for, so that none is decoded.
    pub const fn with_significant_escapes(mut self) -> Self {
        self.properties.keeps_escapes = true;
        self
    }

    /// Says that the query holds mail header fields: names ignore case, and `+` is not a space.
    pub const fn with_header_fields(mut self) -> Self {
        self.properties.has_header_fields = true;
        self
    }

    /// Says that people write a `#` in data without encoding it, so that a repair would be a guess.
    pub(super) const fn with_hash_as_data(mut self) -> Self {
        self.properties.may_have_hash_as_data = true;
        self
    }

    /// Says that the path is a document, which may have commas and quote other links.
    pub(super) const fn with_embedded_content(mut self) -> Self {
        self.properties.embeds_content = true;
        self
    }

    /// Makes a search of prose take the name and a colon for a link if `continues_link` accepts the
    /// rest of the text. It must read at most `MAX_LOOKAHEAD` bytes. By default, `//` must follow.
    pub(super) const fn with_link_test(mut self, continues_link: fn(&[u8]) -> bool) -> Self {
        self.properties.continues_link = Some(continues_link);
        self
    }

    /// Attaches what [`typed_uri!`](crate::typed_uri) derives from a typed URI.
    #[doc(hidden)]
    pub const fn with_typed_uri(
        mut self,
        rule: &'static RuleInfo,
        validate: Validation,
        operations: &'static Operations,
        find_secrets: Option<SecretFinder>,
    ) -> Self {
        self.properties.has_rule = true;
        self.properties.find_secrets = find_secrets;
        Self { rule: Some(rule), validate: Some(validate), operations: Some(operations), ..self }
    }

    #[doc(hidden)]
    pub const fn prepare_name(&self) -> SchemeName {
        SchemeName::new(self.name())
    }

    /// The name, in lower case.
    pub const fn name(&self) -> &'static str {
        self.properties.name
    }

    /// The document that defines the scheme. It is checked only if there is a [`rule`](Self::rule).
    pub const fn specification(&self) -> Option<&'static str> {
        self.specification
    }

    /// What such a URI identifies, in English.
    pub const fn description(&self) -> Option<&'static str> {
        self.description
    }

    /// The qualified name of the scheme's rule, or `None` if it has only the generic syntax.
    pub fn rule(&self) -> Option<&'static str> {
        self.rule.map(|rule| rule.name)
    }

    /// The short names of the rules whose matches are the scheme's own parts, such as `NID`.
    pub const fn labelled_rules(&self) -> &'static [&'static str] {
        self.labelled_rules
    }

    /// The errors that have a code of the scheme's own.
    pub const fn errors(&self) -> &'static [SchemeError] {
        self.errors
    }

    /// The port of a URI that has none.
    pub const fn default_port(&self) -> Option<u16> {
        self.properties.default_port
    }

    /// What the path is.
    pub const fn path_kind(&self) -> PathKind {
        self.properties.path_kind
    }

    /// What a client does with such a URI.
    pub const fn access(&self) -> Access {
        self.properties.access
    }

    /// Whether the query holds [mail header fields](Self::with_header_fields).
    pub const fn has_header_fields(&self) -> bool {
        self.properties.has_header_fields
    }

    /// Passes each detail of `uri` to `visit`, if it is a valid URI of this scheme.
    #[inline]
    pub(crate) fn for_each_detail(&self, uri: Reference<'_>, visit: &mut DetailVisitor<'_>) {
        match self.operations {
            Some(operations) => (operations.for_each_detail)(uri.to_uri().as_str(), visit),
            None => visit_port_detail(uri, &self.properties, visit),
        }
    }
}

/// The one detail of a scheme that has a default port and no typed URI.
#[inline]
pub(super) fn visit_port_detail<'a>(
    uri: Reference<'_>,
    scheme: &SchemeProperties,
    mut visit: impl FnMut(&'static str, &LazyDetail<'a>),
) {
    if let Some(default_port) = scheme.default_port.filter(|_| uri.has_authority()) {
        let port = uri.port_number().ok().map(|written| written.unwrap_or(default_port));
        visit("effective_port", &port.into());
    }
}

impl fmt::Debug for SchemeDefinition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SchemeDefinition").field(&self.name()).finish()
    }
}
