//! The document formats, and their selection by file extension.

use std::path::Path;

/// The syntax of a file, which selects its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DocumentFormat {
    /// Plain text, searched with [`urigram::extract`].
    Text,
    /// CommonMark, with tables, footnotes and front matter.
    Markdown,
    /// HTML.
    Html,
    /// Delimited values. The delimiter is detected, and a comma wins a tie.
    Csv,
    /// Delimited values. The delimiter is detected, and a tab wins a tie.
    Tsv,
    /// One JSON value.
    Json,
    /// One JSON value per line.
    JsonLines,
    /// RDF triples.
    NTriples,
    /// RDF triples, each with an optional graph name.
    NQuads,
}

impl DocumentFormat {
    /// Returns the format that the extension of `path` indicates, in any case.
    pub fn from_path(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "txt" | "text" | "log" => Self::Text,
            "md" | "markdown" | "mdown" | "mkd" | "mdx" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "json" | "jsonld" | "geojson" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "nt" => Self::NTriples,
            "nq" => Self::NQuads,
            _ => return None,
        })
    }
}
