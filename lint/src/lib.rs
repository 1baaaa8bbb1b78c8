//! Finds the links in documents and data files, decodes them, and locates them in the source.
//!
//! [`read_links`] reads Markdown, MDX, HTML, XML, CSV, TSV, JSON, JSON Lines, YAML, N-Triples,
//! N-Quads and plain text.
//! [`Link::validate`] checks a link, and [`FixPlan`] repairs a file. No link is ever fetched.
//! [`Link::find_warning`] finds a probable mistake, and [`Outline`] has the anchors of a document.
//!
//! ```
//! use std::ops::ControlFlow;
//! use urigram_lint::{DocumentFormat, ReadOptions, read_links};
//!
//! let page = "[a](../a.md) and\n<img src='https://example.com/100%'>";
//! let mut results = Vec::new();
//! read_links(page.as_bytes(), DocumentFormat::Markdown, &ReadOptions::default(), |item| {
//!     let link = item.expect("the page is well-formed");
//!     results.push((link.position.line, link.validate().map_err(|error| error.code())));
//!     ControlFlow::Continue(())
//! });
//! assert_eq!(results, [(1, Ok(())), (2, Err("bad-escape"))]);
//! ```

mod buffer;
mod decode;
mod diff;
mod error;
mod escaping;
mod fix;
mod format;
mod lines;
mod link;
mod names;
mod options;
mod outline;
mod placeholder;
mod position;
mod problem;
mod readers;
mod safe_fix;
mod sink;
mod structure;
mod warning;

pub use buffer::MAX_UNIT_LENGTH;
pub use decode::decode_stream;
pub use diff::Hunk;
pub use error::{ReadError, ReadErrorKind};
pub use fix::{FixError, FixPlan};
pub use format::DocumentFormat;
pub use link::{Link, LinkKind};
pub use names::{find_file_extension, find_nearest_name};
pub use options::{JsonPointer, PointerError, ReadOptions};
pub use outline::Outline;
pub use position::Position;
pub use problem::{Problem, ProblemKind, Severity};
pub use readers::text::{TextBatch, read_text_batches};
pub use readers::{read_links, read_links_and_near_links, read_links_with_outline};
