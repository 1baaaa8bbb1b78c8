//! The document formats, and their selection by file extension.

use std::path::Path;

/// The syntax of a file, which selects its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DocumentFormat {
    /// Plain text, searched with [`urigram::extract`].
    Text,
    /// CommonMark, with GFM's extensions, maths, front matter, and MkDocs admonitions and tabs.
    Markdown,
    /// HTML.
    Html,
    /// Delimited values. The delimiter is detected, and a comma wins a tie.
    Csv,
    /// Tab-separated values, in which no field contains a tab or a line break.
    Tsv,
    /// One JSON value, which may have comments and trailing commas.
    Json,
    /// One JSON value per line.
    JsonLines,
    /// RDF triples.
    NTriples,
    /// RDF triples, each with an optional graph name.
    NQuads,
    /// Markdown with JSX, expressions and module statements.
    Mdx,
    /// HTML in XML syntax.
    Xhtml,
    /// YAML 1.2, with any number of documents.
    Yaml,
    /// XML, such as SVG, a sitemap or a feed. Only predefined entities and character references
    /// are decoded.
    Xml,
    /// Markup that has no parser here, such as reStructuredText. It is searched like plain text,
    /// except for what looks like code or like the markup's own syntax.
    OtherMarkup,
}

impl DocumentFormat {
    /// Whether this is Markdown, MDX or HTML, whose anchors an [`Outline`](crate::Outline) has.
    pub fn has_anchors(self) -> bool {
        matches!(self, Self::Markdown | Self::Mdx | Self::Html | Self::Xhtml)
    }

    /// Returns the format that the extension of `path` indicates, in any case.
    pub fn from_path(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "txt" | "text" | "log" => Self::Text,
            "md" | "markdown" | "mdown" | "mkd" => Self::Markdown,
            "mdx" => Self::Mdx,
            "html" | "htm" => Self::Html,
            "xhtml" => Self::Xhtml,
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "json" | "jsonc" | "jsonld" | "geojson" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "yaml" | "yml" | "cff" => Self::Yaml,
            "xml" | "svg" | "rss" | "atom" | "opml" => Self::Xml,
            "nt" => Self::NTriples,
            "nq" => Self::NQuads,
            _ => return None,
        })
    }

    /// Returns the format in which to search `path` if [`from_path`](Self::from_path) has none:
    /// [`OtherMarkup`](Self::OtherMarkup) or [`Text`](Self::Text).
    pub fn select_fallback(path: &Path) -> Self {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
            "rst" | "adoc" | "asciidoc" | "org" | "tex" | "typ" | "pod" | "rdoc" | "textile"
            | "wiki" | "mediawiki" | "rmd" | "qmd" => Self::OtherMarkup,
            _ => Self::Text,
        }
    }
}
