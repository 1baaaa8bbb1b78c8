//! Options that select the links to read.

use std::str::FromStr;

/// Selects the links that [`read_links`](crate::read_links) yields.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Also search text that is not a link in its format: code, comments, front matter, link
    /// labels, HTML text, RDF literals, and sentences in CSV and JSON values.
    pub includes_code: bool,
    /// Report a file with a NUL byte in its first 8 KiB as binary, instead of reading it.
    pub rejects_binary: bool,
    /// The CSV columns to read, case-insensitive. With none, values that look like links are read.
    pub columns: Vec<String>,
    /// The JSON and YAML values to read. With none, strings that look like links are read.
    pub pointers: Vec<JsonPointer>,
}

/// A JSON pointer (RFC 6901), in which the segment `*` matches any key or index.
#[derive(Clone, Debug)]
pub struct JsonPointer {
    pub(crate) text: String,
    pub(crate) segments: Vec<String>,
}

/// The text is not a JSON pointer.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a JSON pointer starts with `/`, as in /links/0/href, and writes `~` as `~0`")]
#[non_exhaustive]
pub struct PointerError;

impl FromStr for JsonPointer {
    type Err = PointerError;

    fn from_str(text: &str) -> Result<Self, PointerError> {
        let mut segments = text.split('/');
        let has_valid_escapes =
            text.split('~').skip(1).all(|suffix| suffix.starts_with(['0', '1']));
        if segments.next() != Some("") || !has_valid_escapes {
            return Err(PointerError);
        }
        let segments = segments.map(|segment| segment.replace("~1", "/").replace("~0", "~"));
        Ok(Self { text: text.into(), segments: segments.collect() })
    }
}
