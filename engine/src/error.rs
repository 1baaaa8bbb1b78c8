//! Why a rule rejected an input.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use crate::escape::RejectedEscape;
use crate::expected::Expected;
use crate::hint::Hint;
use crate::rule_info::RuleInfo;

/// Where an input stops being valid, and what could have come there. It holds none of the input.
///
/// `R` identifies a rule: the [`RuleInfo`] of a compiled one, or the name of one that was loaded at
/// run time. `Display` describes a long expected set, or a missing part, by the name of a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError<R = &'static RuleInfo> {
    /// The length in bytes of the longest prefix that some valid input starts with.
    pub offset: usize,
    /// All that could have come at the offset.
    pub expected: Expected,
    /// The innermost rule that was being matched at the offset.
    pub rule: R,
    hint: Hint<R>,
}

impl<R> SyntaxError<R> {
    /// Creates an error from its fields.
    pub const fn new(offset: usize, expected: Expected, rule: R) -> Self {
        Self { offset, expected, rule, hint: Hint::None }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_hint(self, hint: Hint<R>) -> Self {
        Self { hint, ..self }
    }

    #[doc(hidden)]
    pub fn hint(&self) -> &Hint<R> {
        &self.hint
    }

    /// The same error, with each rule converted by `convert`.
    pub fn map_rules<T>(self, convert: impl Fn(R) -> T) -> SyntaxError<T> {
        let Self { offset, expected, rule, hint } = self;
        SyntaxError { offset, expected, rule: convert(rule), hint: hint.map_rule(convert) }
    }

    /// The byte offset of the first character that no valid input can have after the preceding
    /// text. It is the length of the input if that ends too soon.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// All that could have come at the offset.
    pub fn expected(&self) -> &Expected {
        &self.expected
    }
}

impl SyntaxError {
    /// The innermost rule that was being matched at the offset.
    pub fn rule(&self) -> &'static RuleInfo {
        self.rule
    }
}

impl<R: fmt::Display> SyntaxError<R> {
    /// The cause in English, without its offset. Unlike `Display`, it quotes the unexpected
    /// character or percent-escape of `input`, which is the text that was rejected.
    ///
    /// It quotes that text as `escape` returns it, and does not decode a percent-escape that
    /// `escape` changes, so a mask hides both.
    ///
    /// # Panics
    ///
    /// If `input` is shorter than the error's offset.
    pub fn format_message(&self, input: &str, escape: impl Fn(&str) -> Cow<'_, str>) -> String {
        let format_short_name = |rule: &R| {
            let name = rule.to_string();
            name.rsplit(':').next().unwrap_or_default().to_string()
        };
        let is_expected = |character| self.expected.contains(character);
        if let Some(RejectedEscape { range, byte }) =
            RejectedEscape::find(input.as_bytes(), self.offset, &is_expected)
        {
            let (text, name) = (&input[range], format_short_name(&self.rule));
            let meaning = RejectedEscape::describe_byte(byte);
            return match escape(text) {
                quoted if quoted != text => format!("unexpected `{quoted}` in <{name}>"),
                _ => format!("unexpected `{text}`, which stands for {meaning}, in <{name}>"),
            };
        }
        let expected = self.describe_expected(format_short_name);
        let end = input.ceil_char_boundary(self.offset + 1);
        match &input[input.floor_char_boundary(self.offset)..end] {
            "" => format!("the input ends too soon; expected {expected}"),
            character => format!("unexpected `{}`; expected {expected}", escape(character)),
        }
    }

    fn describe_expected(&self, format_name: impl Fn(&R) -> String) -> String {
        match &self.hint {
            Hint::None => self.expected.to_string(),
            Hint::Rule(rule, relation) => {
                relation.describe(&format_name(rule), self.expected.clone(), &[]).to_string()
            }
            Hint::Keywords(keywords) => keywords.describe(self.expected.allows_end).to_string(),
        }
    }
}

impl<R: fmt::Display> fmt::Display for SyntaxError<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.describe_expected(R::to_string))?;
        match &self.hint {
            Hint::Rule(_, relation) if relation.names_rule(&self.expected, &[]) => {}
            _ => write!(f, " in {}", self.rule)?,
        }
        write!(f, " (at byte {})", self.offset)
    }
}

impl<R: fmt::Debug + fmt::Display> core::error::Error for SyntaxError<R> {}

/// Why an input has no parse tree or no captures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
