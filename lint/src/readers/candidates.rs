//! The second half of the YAML and XML readers: from the values of a parsed document to links.
//!
//! A document is parsed to its end before a link is emitted, so a malformed one yields none.

use std::borrow::Cow;
use std::ops::Range;

use urigram::scheme::SchemeDefinition;
use urigram::{FileUri, IriRef};

use super::unparsed::{has_template_tag, search_template};
use crate::error::{ReadError, ReadErrorKind};
use crate::escaping::Escaping;
use crate::link::{LinkKind, split_scheme};
use crate::position::Position;
use crate::sink::{Excerpt, IGNORE_MARKER, ReadResult, Sink};

/// A part of a document that can contain a link.
pub(super) struct Candidate<'d> {
    pub range: Range<usize>,
    pub escaping: Escaping,
    pub content: Content<'d>,
}

pub(super) enum Content<'d> {
    /// The decoded text of a link that the format declares or a pointer selects.
    Link(Cow<'d, str>, LinkKind),
    /// A decoded value that may start with a link.
    Value(Cow<'d, str>),
    /// Text that is searched only with `includes_code`.
    Code,
    /// A comment that ignores the next link.
    IgnoreComment,
}

impl Content<'_> {
    /// Classifies the `text` of a comment, without its delimiters.
    pub fn from_comment(text: &str) -> Self {
        if text.trim_start().starts_with(IGNORE_MARKER) { Self::IgnoreComment } else { Self::Code }
    }
}

pub(super) struct SyntaxError {
    pub offset: usize,
    pub reason: String,
}

/// The candidates of a document, in document order.
pub(super) type ParseResult<'d> = Result<Vec<Candidate<'d>>, SyntaxError>;

/// Emits the links of `document`, for which a parser of `format` has returned `result`.
pub(super) fn emit_candidates(
    document: &str,
    format: &'static str,
    result: ParseResult<'_>,
    may_be_template: bool,
    sink: &mut Sink<'_>,
) -> ReadResult {
    let mut remainder = Excerpt::from_document(document);
    let candidates = match result {
        Ok(candidates) => candidates,
        Err(_) if may_be_template && has_template_tag(document) => {
            if sink.options.includes_code {
                return sink.search_prose(remainder);
            }
            sink.emit_error(ReadErrorKind::Template.into())?;
            return search_template(document, sink);
        }
        Err(SyntaxError { offset, reason }) => {
            let position = Position::START.advance_over(&document.as_bytes()[..offset]);
            return Err(ReadError::from_syntax(format, reason, position).into());
        }
    };
    for Candidate { range, escaping, content } in candidates {
        let excerpt = Excerpt { escaping, ..remainder.seek_range(Position::START, range) };
        match content {
            Content::Link(text, kind) => sink.emit_link(&text, kind, excerpt)?,
            Content::Value(value) if !sink.options.includes_code && is_program_setting(&value) => {}
            Content::Value(value) => sink.search_value(&value, excerpt)?,
            Content::Code if sink.options.includes_code => sink.search_prose(excerpt)?,
            Content::Code => {}
            Content::IgnoreComment => sink.ignores_next_link = true,
        }
    }
    Ok(())
}

/// Whether `value` is an address in a program's own syntax, such as `PLAINTEXT://:9092,SSL://:9093`
/// or `file://relative/path`. Configuration files have many.
fn is_program_setting(value: &str) -> bool {
    let word = value.split_whitespace().next().unwrap_or_default();
    match split_scheme(word).0.and_then(SchemeDefinition::find) {
        Some(scheme) => FileUri::SCHEMES.iter().any(|file| file.name() == scheme.name()),
        None => IriRef::try_parse(word).is_none(),
    }
}

/// Returns the range of `part`, which is a slice of `document`.
pub(super) fn locate_slice(document: &str, part: &str) -> Range<usize> {
    document.substr_range(part).expect("`part` is a slice of `document`").into()
}
