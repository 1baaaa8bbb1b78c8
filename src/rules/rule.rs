//! A rule as a value.

use core::fmt;

/// A rule that is chosen at run time.
///
/// ```
/// use urigram::Rule;
///
/// let rule = Rule::find("dec-octet")?;
/// assert_eq!(rule.name(), "rfc3986:dec-octet");
/// assert!(rule.matches("255"));
/// assert_eq!(rule.check("256").unwrap_err().offset(), 2);
/// # Ok::<(), urigram::rules::LookupError>(())
/// ```
#[derive(PartialEq, Eq)]
pub struct Rule(pub(super) urigram_engine::Rule);

impl Rule {
    #[cfg(feature = "conformance")]
    pub(crate) const fn of<R: urigram_engine::NamedRule>() -> Self {
        Self(R::RULE)
    }

    /// The same rule without the diagnostics that are specific to URIs.
    pub const fn as_engine_rule(&self) -> &urigram_engine::Rule {
        &self.0
    }

    /// The qualified name, such as `rfc3986:URI-reference`.
    pub fn name(&self) -> &'static str {
        self.0.name()
    }

    /// The name of the rule's grammar, such as `rfc3986`.
    pub fn grammar(&self) -> &'static str {
        self.0.info().grammar
    }

    /// The name within the grammar, such as `URI-reference`.
    pub fn short_name(&self) -> &'static str {
        self.0.info().short_name()
    }

    /// The length of the longest prefix of `input` that the rule matches.
    pub fn prefix(&self, input: impl AsRef<[u8]>) -> Option<usize> {
        self.0.prefix(input)
    }

    /// Whether the rule matches all of `input`.
    pub fn matches(&self, input: impl AsRef<[u8]>) -> bool {
        self.0.matches(input)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.0, f)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
