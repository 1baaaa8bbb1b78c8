//! Building a `mailto` URI from data.

use alloc::format;
use alloc::string::String;
use core::fmt;

use urigram_engine::combinators::chars;
use urigram_engine::{HasCharSet, Syntax};

use super::uri::MailtoUri;
use crate::diagnostics::error::Error;
use crate::encoding::Encoder;
use crate::rules::rfc6068::syntax::{addr_spec, qchar};
use crate::uri::build::query::convert_to_crlf;

/// Why [`MailtoUri::build`] could not build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MailtoError {
    /// The recipient with this index is not one bare address.
    BadAddress(usize),
    /// The header field with this index has a line break, which could start another field.
    LineBreak(usize),
    /// A header field has an invalid name, or is repeated although a message can have it only once.
    BadHeader(Error),
}

impl fmt::Display for MailtoError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadAddress(index) => {
                write!(f, "recipient {index} is not a mail address of the form `name@domain`")
            }
            Self::LineBreak(index) => {
                write!(f, "header field {index} has a line break, which only `body` may have")
            }
            Self::BadHeader(error) => write!(f, "{}", error.message()),
        }
    }
}

impl core::error::Error for MailtoError {}

impl MailtoUri<String> {
    /// Builds a URI from unencoded recipients and header fields.
    ///
    /// Line breaks in `body` are written as CRLF, as the RFC requires.
    ///
    /// ```
    /// let uri = urigram::MailtoUri::build(&["a&b@example.org"], &[("subject", "1+1=2?")])?;
    /// assert_eq!(uri, "mailto:a%26b@example.org?subject=1%2B1%3D2%3F");
    /// # Ok::<(), urigram::scheme::MailtoError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a recipient is not one address, or a header field has an invalid name, has a line break
    /// outside the body, or is repeated although a message can have it only once.
    #[inline]
    pub fn build(to: &[&str], headers: &[(&str, &str)]) -> Result<Self, MailtoError> {
        let mut text = String::from("mailto:");
        for (index, address) in to.iter().enumerate() {
            let encoded = address
                .rsplit_once('@')
                .map(|(local_part, domain)| format!("{}@{}", encode(local_part), encode(domain)))
                .filter(|encoded| addr_spec::matches(encoded))
                .ok_or(MailtoError::BadAddress(index))?;
            text.extend([if index == 0 { "" } else { "," }, &encoded]);
        }
        for (index, (name, value)) in headers.iter().enumerate() {
            let line_breaks = ['\r', '\n'];
            if name.contains(line_breaks)
                || value.contains(line_breaks) && !name.eq_ignore_ascii_case("body")
            {
                return Err(MailtoError::LineBreak(index));
            }
            text.extend([
                if index == 0 { "?" } else { "&" },
                &encode(name),
                "=",
                &encode(&convert_to_crlf(value)),
            ]);
        }
        Self::try_from(text).map_err(MailtoError::BadHeader)
    }
}

#[inline]
fn encode(data: &str) -> String {
    // A raw "+" is valid, but some mail programs read it as a space (section 5).
    const { &Encoder::keeping(qchar::CHAR_SET.difference(chars("+,;@"))) }
        .encode_bytes(data.as_bytes())
}
