//! The error type.

use core::fmt::{self, Write};
use core::ops::Range;

use urigram_engine::__private::{RejectedEscape, Relation};
use urigram_engine::{NamedRule, RuleInfo};

use super::catalog::{MALFORMED_ESCAPE, NOT_UTF8, TOO_LONG};
use super::descriptor::{ErrorDescriptor, split_placeholder};
use super::expected::Expected;
use super::kind::ErrorKind;
use crate::encoding::DecodeError;
use crate::rules::rfc3986::syntax::pct_encoded;

/// The longest input that the library takes, in bytes: one less than 4 GiB.
pub const MAX_INPUT: usize = u32::MAX as usize;

/// Why an input was rejected.
///
/// It holds none of the input, except that a message may name the one invalid character if that is
/// not part of a secret. So it is safe to log, and creating one does not allocate.
///
/// ```
/// use urigram::{ErrorKind, Uri};
///
/// let error = Uri::parse("http://a:80x/").unwrap_err();
///
/// // Until the slash, "a:80x" could have been a user and a password.
/// assert_eq!(error.offset(), 12);
/// assert!(error.expected().contains('@'));
///
/// // The likely mistake is the port.
/// assert_eq!((error.kind(), error.code(), error.span()), (ErrorKind::BadPort, "bad-port", 9..12));
/// assert_eq!(error.to_string(), "a port may hold only digits (at byte 9)");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error {
    pub(crate) descriptor: &'static ErrorDescriptor,
    rule: &'static RuleInfo,
    offset: u32,
    start: u32,
    end: u32,
    expected: Expected,
    /// How `rule` describes `expected` in the message, if it does.
    relation: Option<Relation>,
    /// The character that the message names, unless it is part of a secret.
    character: Option<char>,
}

impl Error {
    /// An error from a semantic check: a requirement that an RFC states outside its ABNF.
    #[cold]
    pub(crate) fn new(
        descriptor: &'static ErrorDescriptor,
        rule: &'static RuleInfo,
        span: Range<usize>,
    ) -> Self {
        let [start, end] = [span.start, span.end].map(saturate);
        Self {
            descriptor,
            rule,
            offset: start,
            start,
            end,
            expected: Expected::NOTHING,
            relation: None,
            character: None,
        }
    }

    pub(crate) fn with_character(self, character: char) -> Self {
        Self { character: Some(character), ..self }
    }

    /// The same error about `character`, if it names one.
    pub(crate) fn replace_character(self, character: char) -> Self {
        Self { character: self.character.and(Some(character)), ..self }
    }

    pub(super) fn with_expected(self, offset: usize, expected: Expected) -> Self {
        Self { offset: saturate(offset), expected, ..self }
    }

    /// The same error in `rule`, through which its message describes the expected set.
    pub(super) fn with_relation(self, rule: &'static RuleInfo, relation: Relation) -> Self {
        Self { rule, relation: Some(relation), ..self }
    }

    /// The same error in another text, where `convert` gives the new value of each offset.
    pub(crate) fn map_offsets(self, convert: impl Fn(usize) -> usize) -> Self {
        let [offset, start, end] =
            [self.offset, self.start, self.end].map(|old| saturate(convert(old as usize)));
        Self { offset, start, end, ..self }
    }

    /// The same error at `span` of another text. The offset moves with the span, if it is inside.
    #[inline]
    pub(crate) fn move_to(self, span: Range<usize>) -> Self {
        let offset = (span.start + self.offset().saturating_sub(self.span().start)).min(span.end);
        let [offset, start, end] = [offset, span.start, span.end].map(saturate);
        Self { offset, start, end, ..self }
    }

    /// Where the input stops being valid, in bytes and on a character boundary.
    ///
    /// For a syntax error, this is the first character that no valid input can have after the
    /// preceding text, or the length if the input ends too soon. For a semantic check, it is the
    /// start of the invalid part.
    pub fn offset(&self) -> usize {
        self.offset as usize
    }

    /// The bytes that are the likely mistake. They can lie before [`offset`](Self::offset).
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The qualified name of the rule that was being matched at the offset. If the message names a
    /// rule, as in `expected "/" after <server>`, it is that one.
    pub fn rule(&self) -> &'static str {
        self.rule.name
    }

    /// All that could have come at the offset. It is empty for a semantic check.
    pub fn expected(&self) -> Expected {
        self.expected
    }

    /// The likely cause.
    pub fn kind(&self) -> ErrorKind {
        self.descriptor.kind
    }

    /// The stable name of the cause, such as `space` or `bad-port`. It is the code of the
    /// [kind](Self::kind), or the scheme's own for [`ErrorKind::SchemeSpecific`].
    pub fn code(&self) -> &'static str {
        self.descriptor.code
    }

    /// The likely cause in English, without its offset.
    pub fn message(&self) -> impl fmt::Display + use<> {
        let Self { descriptor, character, expected, relation, rule, .. } = *self;
        fmt::from_fn(move |f| {
            let mut rest = descriptor.message;
            if descriptor.kind == ErrorKind::SchemeSpecific {
                return f.write_str(rest);
            }
            if character.is_none() && descriptor.names_character() {
                rest = "a character in a password or another secret is not allowed there";
            }
            while let Some((text, placeholder, suffix)) = split_placeholder(rest) {
                f.write_str(text)?;
                match (placeholder, character) {
                    ("escape", Some(character)) => write!(f, "%{:02X}", character as u32),
                    ("meaning", Some(character)) => {
                        fmt::Display::fmt(&RejectedEscape::describe_byte(character as u8), f)
                    }
                    ("rule", _) => f.write_str(rule.name),
                    ("name", _) => f.write_str(rule.short_name()),
                    // Messages use backticks as quotes.
                    ("character", Some('`')) => f.write_str("backtick"),
                    ("character", Some(character)) => ['`', character, '`']
                        .into_iter()
                        .try_for_each(|character| f.write_char(character)),
                    _ if let Some(relation) = relation => {
                        let (expected, named_sets) = expected.expand();
                        let summary = relation.describe(rule.short_name(), expected, named_sets);
                        fmt::Display::fmt(&summary, f)
                    }
                    _ => fmt::Display::fmt(&expected, f),
                }?;
                rest = suffix;
            }
            f.write_str(rest)
        })
    }

    /// Where the requirement is written, such as `RFC 3986 section 3.2.3`.
    pub fn citation(&self) -> Option<&'static str> {
        Some(self.descriptor.citation).filter(|citation| !citation.is_empty())
    }
}

fn saturate(offset: usize) -> u32 {
    offset.min(MAX_INPUT) as u32
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            ErrorKind::BadEdit => self.message().fmt(f),
            _ => write!(f, "{} (at byte {})", self.message(), self.start),
        }
    }
}

impl core::error::Error for Error {}

/// The offset stays that in the text that was decoded.
impl From<DecodeError> for Error {
    #[inline]
    fn from(error: DecodeError) -> Self {
        let descriptor = match error {
            DecodeError::BadEscape(_) => &MALFORMED_ESCAPE,
            DecodeError::NotUtf8(_) | DecodeError::LoneSurrogate(_) => &NOT_UTF8,
        };
        Self::new(descriptor, pct_encoded::INFO, error.offset()..error.offset() + 1)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("code", &self.code())
            .field("message", &format_args!("{}", self.message()))
            .field("offset", &self.offset)
            .field("span", &self.span())
            .field("rule", &self.rule())
            .finish_non_exhaustive()
    }
}

/// Rejects an input that is longer than [`MAX_INPUT`] without reading it.
#[inline]
pub(crate) fn check_length(rule: &'static RuleInfo, text: &[u8]) -> Result<(), Error> {
    if text.len() > MAX_INPUT { Err(Error::new(&TOO_LONG, rule, 0..0)) } else { Ok(()) }
}
