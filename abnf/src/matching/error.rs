//! Why an input was not matched.

use std::borrow::Cow;
use std::ops::Range;

use crate::limits::LimitError;

/// The engine's syntax error, with the qualified name of its rule.
pub type SyntaxError = urigram_engine::SyntaxError<String>;

/// A prose value that an input reached, where no derivation without one gives the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} in {rule} (at byte {offset})", self.format_message())]
#[non_exhaustive]
pub struct ProseValueError {
    /// The offset in the input at which the prose value starts. Of several, it is the greatest.
    pub offset: usize,
    /// The qualified name of the rule that has the prose value.
    pub rule: String,
    /// The text between `<` and `>`.
    pub text: String,
}

impl ProseValueError {
    fn format_message(&self) -> String {
        format!("the result is undecided, since it depends on the prose value <{}>", self.text)
    }
}

/// Why an input has no successful result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The rule does not match the input.
    #[error(transparent)]
    Syntax(Box<SyntaxError>),
    /// The input may or may not be valid.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The input is valid only if a part of it matches a prose value.
    #[error(transparent)]
    ProseValue(Box<ProseValueError>),
}

impl MatchError {
    /// Returns the stable code of this error about `input`: `unexpected`, `ends-early`,
    /// `prose-value`, `match-limit` or `too-long`.
    pub fn get_code(&self, input: &str) -> &'static str {
        match self {
            Self::Syntax(error) if error.offset >= input.len() => "ends-early",
            Self::Syntax(_) => "unexpected",
            Self::Limit(LimitError::TreeInputLength) => "too-long",
            Self::Limit(_) => "match-limit",
            Self::ProseValue(_) => "prose-value",
        }
    }

    /// Returns the range of the character at the error's offset, which in a grammar over bytes can
    /// be inside it. The range is empty at the end of `input`, and `0..0` for a limit.
    pub fn get_span(&self, input: &str) -> Range<usize> {
        let offset = match self {
            Self::Syntax(error) => error.offset,
            Self::ProseValue(error) => error.offset,
            Self::Limit(_) => return 0..0,
        };
        input.floor_char_boundary(offset)..input.ceil_char_boundary(offset + 1)
    }

    /// Returns the qualified name of the innermost rule at the error's offset.
    pub fn get_rule(&self) -> Option<&str> {
        match self {
            Self::Syntax(error) => Some(&error.rule),
            Self::ProseValue(error) => Some(&error.rule),
            Self::Limit(_) => None,
        }
    }

    /// Returns each item of the expected set as text. Only a syntax error has any.
    pub fn describe_expected_items(&self) -> Vec<String> {
        match self {
            Self::Syntax(error) => error.expected.describe_items(),
            _ => Vec::new(),
        }
    }

    /// Returns the cause in English, without its offset.
    ///
    /// The message quotes the unexpected character or percent-escape of `input`, or the prose
    /// value, as `escape` returns it.
    pub fn format_message(&self, input: &str, escape: impl Fn(&str) -> Cow<'_, str>) -> String {
        match self {
            Self::Syntax(error) => error.format_message(input, escape),
            Self::ProseValue(error) => escape(&error.format_message()).into_owned(),
            Self::Limit(error) => error.to_string(),
        }
    }
}

impl From<urigram_engine::SyntaxError> for MatchError {
    fn from(error: urigram_engine::SyntaxError) -> Self {
        Self::Syntax(error.map_rules(|rule| rule.name.into()).into())
    }
}

impl From<urigram_engine::MatchError> for MatchError {
    fn from(error: urigram_engine::MatchError) -> Self {
        match error {
            urigram_engine::MatchError::Syntax(error) => error.into(),
            _ => LimitError::TreeInputLength.into(),
        }
    }
}
