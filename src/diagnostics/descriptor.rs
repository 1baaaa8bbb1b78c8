//! The static part of an error.

use core::iter;
use core::ops::Range;

use urigram_engine::combinators::chars;

use super::kind::ErrorKind;

/// One error message, with its kind, its source and its fix.
pub(crate) struct ErrorDescriptor {
    pub kind: ErrorKind,
    /// May have the placeholders `{character}`, its `{escape}`, and `{expected}`.
    pub message: &'static str,
    /// Empty if the grammar is the only source.
    pub citation: &'static str,
    /// `None` where any change would be a guess.
    pub fix: Option<Fix>,
}

impl ErrorDescriptor {
    /// Whether the message has the placeholder `{character}`.
    pub fn names_character(&self) -> bool {
        iter::successors(split_placeholder(self.message), |(.., rest)| split_placeholder(rest))
            .any(|(_, name, _)| name == "character")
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
        self.message == other.message
    }
}

impl Eq for ErrorDescriptor {}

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
            $crate::diagnostics::descriptor::ErrorDescriptor {
                kind: $crate::diagnostics::kind::ErrorKind::$kind,
                message: $message,
                citation: $citation,
                fix: [$(Some($fix),)? None][0],
            };
    )+};
}

pub(crate) use error_descriptors;
