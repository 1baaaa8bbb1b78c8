//! The static part of an error.

use core::ops::Range;
use core::{fmt, iter};

use urigram_engine::combinators::chars;

use super::kind::ErrorKind;

/// One error message, with its kind, its source and its fix.
#[derive(Clone, Copy)]
pub struct ErrorDescriptor {
    pub kind: ErrorKind,
    /// The code of its kind, unless that is `SchemeSpecific`.
    pub code: &'static str,
    /// May have the placeholders `{character}`, its `{escape}`, the `{meaning}` of a rejected escape,
    /// `{expected}`, and the `{rule}` or its short `{name}`.
    pub message: &'static str,
    /// Empty if the grammar is the only source.
    pub citation: &'static str,
    /// `None` where any change would be a guess.
    pub(crate) fix: Option<Fix>,
}

impl ErrorDescriptor {
    pub(crate) const fn new(
        kind: ErrorKind,
        message: &'static str,
        citation: &'static str,
        fix: Option<Fix>,
    ) -> Self {
        Self { kind, code: kind.code(), message, citation, fix }
    }

    /// The names of the placeholders in the message.
    pub fn iter_placeholders(&self) -> impl Iterator<Item = &'static str> {
        iter::successors(split_placeholder(self.message), |(.., rest)| split_placeholder(rest))
            .map(|(_, name, _)| name)
    }

    /// Whether the message names a character of the input.
    pub fn names_character(&self) -> bool {
        self.iter_placeholders().any(|name| matches!(name, "character" | "meaning"))
    }
}

/// The text before the first placeholder of `message`, its name, and the text after it.
pub(super) fn split_placeholder(message: &str) -> Option<(&str, &str, &str)> {
    let start = const { &chars("{") }.find_first(message.as_bytes())?;
    let end = start + message[start..].bytes().position(|byte| byte == b'}')?;
    Some((&message[..start], &message[start + 1..end], &message[end + 1..]))
}

impl PartialEq for ErrorDescriptor {
    fn eq(&self, other: &Self) -> bool {
        (self.code, self.message) == (other.code, other.message)
    }
}

impl Eq for ErrorDescriptor {}

/// An error that a [scheme's semantic check](crate::scheme::Scheme::validate_semantics) can report.
///
/// Its [`Error`](crate::Error) has the kind [`ErrorKind::SchemeSpecific`], and this code.
///
/// ```
/// use urigram::scheme::SchemeError;
///
/// const BAD_LATITUDE: SchemeError = SchemeError::new("bad-latitude", "a latitude is from -90 to 90")
///     .with_citation("RFC 5870 section 3.4.2");
/// assert_eq!(BAD_LATITUDE.code(), "bad-latitude");
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub struct SchemeError(pub(crate) ErrorDescriptor);

impl SchemeError {
    /// `code` is a stable name for programs, and `message` the cause in English.
    pub const fn new(code: &'static str, message: &'static str) -> Self {
        Self(ErrorDescriptor {
            code,
            ..ErrorDescriptor::new(ErrorKind::SchemeSpecific, message, "", None)
        })
    }

    /// Says where the requirement is written, such as `RFC 5870 section 3.4.2`.
    pub const fn with_citation(self, citation: &'static str) -> Self {
        Self(ErrorDescriptor { citation, ..self.0 })
    }

    /// The stable name.
    pub const fn code(&self) -> &'static str {
        self.0.code
    }

    /// The cause in English.
    pub const fn message(&self) -> &'static str {
        self.0.message
    }
}

impl fmt::Debug for SchemeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SchemeError").field(&self.code()).finish()
    }
}

/// An error and the bytes that have it.
pub(crate) type Cause = (&'static ErrorDescriptor, Range<usize>);

/// How to repair the span of an error.
#[derive(Clone, Copy)]
pub(crate) enum Fix {
    /// Percent-encode it, and each later character where the predicate holds for the text from there.
    Encode(fn(&str) -> bool),
    /// Replace it with this text.
    Replace(&'static str),
    /// Insert these before and after it.
    Surround(&'static str, &'static str),
    /// Remove it, and the character that closes it at the end of the input.
    Unwrap,
    /// Write the input as a `file` URI.
    WindowsPath,
    /// Write each encoded line break, from the span to the end of its header field, as CRLF.
    LineBreaks,
}

/// Declares descriptors as `NAME Kind "citation": "message" => fix;`.
macro_rules! error_descriptors {
    ($($name:ident $kind:ident $citation:literal: $message:expr $(=> $fix:expr)?;)+) => {$(
        pub(crate) static $name: $crate::diagnostics::descriptor::ErrorDescriptor =
            $crate::diagnostics::descriptor::ErrorDescriptor::new(
                $crate::diagnostics::kind::ErrorKind::$kind,
                $message,
                $citation,
                [$(Some($fix),)? None][0],
            );
    )+};
}

pub(crate) use error_descriptors;
