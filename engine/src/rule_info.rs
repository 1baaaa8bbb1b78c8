//! The identity of a rule.

use core::fmt;

/// What errors and trees know about a rule. `Display` prints its qualified name.
#[derive(Debug, PartialEq, Eq)]
pub struct RuleInfo {
    /// The qualified name, such as `rfc3986:dec-octet`.
    pub name: &'static str,
    /// The name of the grammar, such as `rfc3986`.
    pub grammar: &'static str,
    /// Whether the rule matches one member of a character set.
    pub is_character: bool,
}

impl RuleInfo {
    /// The name within the grammar, such as `dec-octet`.
    pub fn short_name(&self) -> &'static str {
        &self.name[self.grammar.len() + 1..]
    }
}

impl fmt::Display for RuleInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// What generated code must know to use a rule.
#[derive(Debug)]
pub struct Declaration {
    /// The ABNF name and the kind.
    pub info: RuleInfo,
    /// The Rust name.
    pub identifier: &'static str,
    /// Whether the rule can be a member of `one_of!`.
    pub is_member: bool,
}
