//! What `extract` and `lint` share: the choice of a document reader, and its errors.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use urigram_lint::{DocumentFormat, Position, ReadError, ReadErrorKind};

use crate::display::{display_path, display_text};

const COMPRESSED_EXTENSIONS: [&str; 8] = ["gz", "tgz", "bz2", "xz", "zst", "br", "lz4", "zip"];

// Not a doc comment, which clap would show instead of the subcommand's summary.
#[derive(Args)]
pub struct DocumentFormatOption {
    /// Read every file in this format. Without it, the file extension selects the format, and
    /// anything else is plain text
    #[arg(long, value_name = "FORMAT")]
    document_format: Option<FormatName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    #[value(alias = "txt")]
    Text,
    #[value(alias = "md")]
    Markdown,
    Mdx,
    Html,
    Xhtml,
    Csv,
    Tsv,
    Json,
    #[value(aliases = ["json-lines", "ndjson"])]
    Jsonl,
    #[value(alias = "yml")]
    Yaml,
    Xml,
    #[value(aliases = ["n-triples", "nt"])]
    Ntriples,
    #[value(aliases = ["n-quads", "nq"])]
    Nquads,
}

impl DocumentFormatOption {
    /// Returns the format that the option names, or else the one that the extension of `path` does.
    pub fn select_format(&self, path: &Path) -> Option<DocumentFormat> {
        let Some(name) = self.document_format else { return DocumentFormat::from_path(path) };
        Some(match name {
            FormatName::Text => DocumentFormat::Text,
            FormatName::Markdown => DocumentFormat::Markdown,
            FormatName::Mdx => DocumentFormat::Mdx,
            FormatName::Xhtml => DocumentFormat::Xhtml,
            FormatName::Html => DocumentFormat::Html,
            FormatName::Csv => DocumentFormat::Csv,
            FormatName::Tsv => DocumentFormat::Tsv,
            FormatName::Json => DocumentFormat::Json,
            FormatName::Jsonl => DocumentFormat::JsonLines,
            FormatName::Yaml => DocumentFormat::Yaml,
            FormatName::Xml => DocumentFormat::Xml,
            FormatName::Ntriples => DocumentFormat::NTriples,
            FormatName::Nquads => DocumentFormat::NQuads,
        })
    }
}

/// Fails if the extension of `path` is that of a compressed file, in which no link would be found.
pub fn reject_compressed(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default();
    ensure!(
        !COMPRESSED_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)),
        "{}: the file is compressed; decompress it to standard input, and pass `-` with --document-format",
        display_path(path)
    );
    Ok(())
}

/// Adds the location to `error`, and masks the text that it quotes from the file.
pub fn convert_read_error(error: &ReadError, display_name: &str) -> anyhow::Error {
    let format_list = |items: &[String]| {
        let quoted: Vec<_> =
            items.iter().map(|item| format!("\"{}\"", display_text(item))).collect();
        if quoted.is_empty() { "(none)".into() } else { quoted.join(", ") }
    };
    match (&error.kind, error.position) {
        (ReadErrorKind::Io(_), _) => anyhow!("cannot read {display_name}: {error}"),
        (ReadErrorKind::MissingColumn { available, .. }, _) => {
            anyhow!("{display_name}: {error}; its columns are {}", format_list(available))
        }
        (ReadErrorKind::UnmatchedPointer { available, .. }, _) => {
            anyhow!("{display_name}: {error}; it has strings at {}", format_list(available))
        }
        (_, Some(Position { line, column, .. })) => {
            anyhow!("{display_name}:{line}:{column}: {error}")
        }
        (_, None) => anyhow!("{display_name}: {error}"),
    }
}
