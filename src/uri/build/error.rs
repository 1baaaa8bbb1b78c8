//! Why an edit failed.

use core::fmt;

use urigram_engine::NamedRule;

use crate::diagnostics::descriptor::error_descriptors;
use crate::diagnostics::error::Error;
use crate::rules::rfc3986::syntax::uri_reference;

/// Why a [`Builder`](crate::Builder) could not build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildError {
    /// The scheme has a character that no scheme can have. Schemes cannot be percent-encoded.
    BadScheme,
    /// A `Uri` or an `Iri` was left without a scheme.
    MissingScheme,
    /// There is userinfo or a port but no host, or an edit left a scheme such as `http` without a
    /// host. Browsers would find a host in the path.
    MissingHost,
    /// The host that was set has a port, or the host of a scheme such as `http` has a delimiter.
    BadHost,
    /// A pushed segment was `.` or `..`, which is a step in the path even when it is encoded.
    DotSegment,
    /// A header field of a `mailto` URI has a line break, which could start another field.
    LineBreak,
    /// A part was to be removed, but the text has it where it is not that component, as the
    /// password is in `jdbc:postgresql://user:password@host`.
    NotRemovable,
    /// The password was to be removed, but a pair such as `?password=…` or `;PWD=…` has one.
    PasswordInPair,
    /// An empty segment was pushed as the first of a path with no root, and would have made it one.
    EmptyFirstSegment,
    /// Text that was passed as encoded is not valid for the component with this name.
    BadEncoding(&'static str),
    /// The result does not meet its scheme's specification. The error's offsets are in that result.
    Invalid(Error),
}

error_descriptors! {
    BAD_SCHEME BadEdit "": "a scheme is a letter followed by letters, digits, `+`, `-` or `.`";
    MISSING_SCHEME BadEdit "": "a URI needs a scheme";
    MISSING_HOST BadEdit "": "a host is needed, by the scheme or by the userinfo or port";
    BAD_HOST BadEdit "":
        "a host is one name or address, with no scheme, user, port or path; set those separately";
    DOT_SEGMENT BadEdit "":
        "a segment cannot be `.` or `..`, which are steps in a path even when encoded";
    LINE_BREAK BadEdit "": "a header field other than `body` cannot have a line break";
    NOT_REMOVABLE BadEdit "":
        "the part cannot be removed, because it is not a component of this URI but lies inside another";
    PASSWORD_IN_PAIR BadEdit "":
        "a password would remain as the value of a `name=value` pair; remove that pair too";
    EMPTY_FIRST_SEGMENT BadEdit "":
        "a path that does not start with `/` cannot have an empty first segment";
    BAD_ENCODING BadEdit "":
        "an encoded component has a malformed escape, or a character that must be percent-encoded";
}

/// Lets `?` serve parsing and building in one function. [`BuildError::Invalid`] gives its own error,
/// and any other variant one of the kind [`BadEdit`](crate::ErrorKind::BadEdit).
impl From<BuildError> for Error {
    #[inline]
    fn from(error: BuildError) -> Self {
        let descriptor = match error {
            BuildError::BadScheme => &BAD_SCHEME,
            BuildError::MissingScheme => &MISSING_SCHEME,
            BuildError::MissingHost => &MISSING_HOST,
            BuildError::BadHost => &BAD_HOST,
            BuildError::DotSegment => &DOT_SEGMENT,
            BuildError::LineBreak => &LINE_BREAK,
            BuildError::NotRemovable => &NOT_REMOVABLE,
            BuildError::PasswordInPair => &PASSWORD_IN_PAIR,
            BuildError::EmptyFirstSegment => &EMPTY_FIRST_SEGMENT,
            BuildError::BadEncoding(_) => &BAD_ENCODING,
            BuildError::Invalid(error) => return error,
        };
        Self::new(descriptor, uri_reference::INFO, 0..0)
    }
}

impl fmt::Display for BuildError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadEncoding(name) => write!(
                f,
                "the encoded {name} has a malformed escape, or a character that must be percent-encoded"
            ),
            Self::Invalid(error) => write!(f, "the result would be invalid: {}", error.message()),
            _ => Error::from(*self).fmt(f),
        }
    }
}

impl core::error::Error for BuildError {}
