//! The five styles of YAML scalar, and the source of each character of their values.

use std::borrow::Cow;
use std::ops::Range;

use saphyr_parser::ScalarStyle::{self, DoubleQuoted, Folded, Literal, Plain, SingleQuoted};

use super::candidates::{Candidate, Content, locate_slice};
use crate::escaping::{Escaping, skip_line_continuations};
use crate::link::LinkKind;
use crate::options::ReadOptions;

/// The plain scalars that are null or a boolean in the core schema (YAML 1.2.2 section 10.3.2).
const CONSTANTS: [&str; 11] =
    ["", "~", "null", "Null", "NULL", "true", "True", "TRUE", "false", "False", "FALSE"];

pub(super) struct Scalar<'d> {
    value: Cow<'d, str>,
    style: ScalarStyle,
    /// The source, without quotes, a block's header, or white space that only folds a line.
    pub range: Range<usize>,
}

impl<'d> Scalar<'d> {
    /// `span` is the range that the parser reports.
    pub fn new(
        document: &str,
        value: Cow<'d, str>,
        style: ScalarStyle,
        span: Range<usize>,
    ) -> Self {
        let source = skip_properties(&document[span]);
        let content = match style {
            Plain if value.is_empty() => &source[..0],
            Plain => source,
            SingleQuoted => source.strip_circumfix('\'', '\'').unwrap_or(source),
            DoubleQuoted => {
                skip_line_continuations(source.strip_circumfix('"', '"').unwrap_or(source))
            }
            Literal | Folded => {
                source[source.find(['\n', '\r']).unwrap_or(source.len())..].trim_ascii()
            }
        };
        Self { value, style, range: locate_slice(document, content) }
    }

    fn get_escaping(&self) -> Escaping {
        match self.style {
            SingleQuoted => Escaping::SingleQuotedYaml,
            DoubleQuoted => Escaping::DoubleQuotedYaml,
            Plain | Literal | Folded => Escaping::None,
        }
    }

    /// Returns the scalar as a value that a pointer selects.
    pub fn into_link(self, has_tag: bool) -> Candidate<'d> {
        let is_constant = CONSTANTS.contains(&&*self.value) || self.value.parse::<f64>().is_ok();
        let is_string = self.style != Plain || has_tag || !is_constant;
        let kind = if is_string { LinkKind::Absolute } else { LinkKind::NonString };
        let escaping = self.get_escaping();
        Candidate { range: self.range, escaping, content: Content::Link(self.value, kind) }
    }

    /// Returns the scalar as a value that may start with a link, unless it cannot contain one.
    pub fn into_guess(
        self,
        document: &'d str,
        options: &ReadOptions,
        is_code: bool,
    ) -> Option<Candidate<'d>> {
        if !self.value.contains(':') || is_code && !options.includes_code {
            return None;
        }
        let (escaping, mut range) = (self.get_escaping(), self.range);
        let source = &document[range.clone()];
        let content = if escaping == Escaping::None {
            // Folding changes only the white space between words.
            Content::Value(source.into())
        } else if !source.contains(['\n', '\r']) {
            Content::Value(self.value)
        } else if options.includes_code && self.value.trim().contains(char::is_whitespace) {
            Content::Code
        } else {
            // After a folded line, the characters no longer correspond to those of the source.
            let word = self.value.split(char::is_whitespace).next()?;
            let pieces = escaping.split_characters(source).take(word.chars().count());
            range.end = range.start + pieces.map(str::len).sum::<usize>();
            Content::Value(word.to_owned().into())
        };
        Some(Candidate { range, escaping, content })
    }
}

/// Removes the anchor and the tag from the start of a node, with the comments after them.
fn skip_properties(mut source: &str) -> &str {
    loop {
        let terminators = match source.as_bytes() {
            [b'&' | b'!', ..] => &[' ', '\t', '\n', '\r'][..],
            [b'#', ..] => &['\n', '\r'],
            _ => return source,
        };
        source = source[source.find(terminators).unwrap_or(source.len())..].trim_ascii_start();
    }
}
