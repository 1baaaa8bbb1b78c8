//! The readers and the fixes, through the public API.

mod anchors;
mod data;
mod fix;
mod markdown_extensions;
mod markup;
mod placeholders;
#[path = "../../../tests/support/sampling.rs"]
mod sampling;
mod sections;
mod warnings;
mod xml;
mod yaml;

use std::ops::ControlFlow;

use urigram_lint::{DocumentFormat, ReadOptions, read_links};

/// Returns `line:column text` for each link, and `line:column error: message` for each error.
fn list_items(
    document: impl AsRef<[u8]>,
    format: DocumentFormat,
    options: &ReadOptions,
) -> Vec<String> {
    let mut items = Vec::new();
    read_links(document.as_ref(), format, options, |item| {
        let (position, text) = match item {
            Ok(link) if link.is_ignored => (Some(link.position), format!("ignored: {}", link.text)),
            Ok(link) => (Some(link.position), link.text.to_owned()),
            Err(error) => (error.position, format!("error: {error}")),
        };
        let location = position.map(|position| format!("{}:{} ", position.line, position.column));
        items.push(location.unwrap_or_default() + &text);
        ControlFlow::Continue(())
    });
    items
}

/// Returns `document` with each line terminator and in each encoding.
fn create_variants(document: &str) -> Vec<Vec<u8>> {
    let mut variants = Vec::new();
    for terminator in ["\n", "\r\n", "\r"] {
        let text = document.replace('\n', terminator);
        let marked = format!("\u{FEFF}{text}");
        variants.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        variants.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        variants.extend([text.into_bytes(), marked.into_bytes()]);
    }
    variants
}

/// Asserts that every variant of `document` has the `expected` items.
#[track_caller]
fn assert_items(document: &str, format: DocumentFormat, options: &ReadOptions, expected: &[&str]) {
    for (index, variant) in create_variants(document).iter().enumerate() {
        assert_eq!(
            list_items(variant, format, options),
            expected,
            "variant {index} of {document:?}"
        );
    }
}

fn include_code() -> ReadOptions {
    ReadOptions { includes_code: true, ..ReadOptions::default() }
}

fn select_column(name: &str) -> ReadOptions {
    ReadOptions { columns: vec![name.into()], ..ReadOptions::default() }
}

fn select_pointer(pointer: &str) -> ReadOptions {
    ReadOptions { pointers: vec![pointer.parse().unwrap()], ..ReadOptions::default() }
}
