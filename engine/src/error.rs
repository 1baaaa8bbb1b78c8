//! Why a rule rejected an input.

use core::fmt;

use crate::expected::Expected;
use crate::rule_info::RuleInfo;

/// Where an input stops being valid, and what could have come there. It holds none of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub(crate) offset: usize,
    pub(crate) expected: Expected,
    pub(crate) rule: &'static RuleInfo,
}

impl SyntaxError {
    /// The byte offset of the first character that no valid input can have after the preceding
    /// text. It is the length of the input if that ends too soon.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// All that could have come at the offset.
    pub fn expected(&self) -> &Expected {
        &self.expected
    }

    /// The innermost rule that was being matched at the offset.
    pub fn rule(&self) -> &'static RuleInfo {
        self.rule
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {} in {} (at byte {})", self.expected, self.rule.name, self.offset)
    }
}

impl core::error::Error for SyntaxError {}

/// Why an input has no parse tree or no captures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchError {
    /// The rule does not match the input.
    Syntax(SyntaxError),
    /// The input is longer than `limit`, and was not read.
    TooLong {
        /// The maximum length in bytes.
        limit: usize,
    },
}

impl fmt::Display for MatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(error) => error.fmt(f),
            Self::TooLong { limit } => {
                write!(f, "the input is longer than the limit of {limit} bytes")
            }
        }
    }
}

impl core::error::Error for MatchError {}
