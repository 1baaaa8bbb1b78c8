//! The receiver of what a reader finds, and the link detection that all readers share.

use std::ops::{ControlFlow, Range};

use crate::decode::restore_replacement_characters;
use crate::error::ReadError;
use crate::escaping::Escaping;
use crate::link::{Link, LinkKind};
use crate::options::ReadOptions;
use crate::position::Position;
use crate::structure::Structure;

/// The word that makes a comment ignore the next link.
pub(crate) const IGNORE_MARKER: &str = "urigram-ignore";

/// The reason that a reader stops early.
pub(crate) enum Abort {
    Cancelled,
    Error(ReadError),
}

impl From<ReadError> for Abort {
    fn from(error: ReadError) -> Self {
        Self::Error(error)
    }
}

pub(crate) type ReadResult<T = ()> = Result<T, Abort>;
pub(crate) type Visitor<'v> = dyn FnMut(Result<Link<'_>, ReadError>) -> ControlFlow<()> + 'v;

/// A part of a document, as the document writes it.
#[derive(Clone, Copy)]
pub(crate) struct Excerpt<'a> {
    pub source: &'a str,
    pub escaping: Escaping,
    pub position: Position,
    /// The buffered bytes from the start of `source` on.
    pub buffered_bytes: &'a [u8],
}

impl<'a> Excerpt<'a> {
    pub fn from_document(source: &'a str) -> Self {
        let (position, buffered_bytes) = (Position::START, source.as_bytes());
        Self { source, escaping: Escaping::None, position, buffered_bytes }
    }

    /// Returns the excerpt for `range` of `source`.
    pub fn slice(self, range: Range<usize>) -> Self {
        Self {
            position: self.position.advance_over(&self.source.as_bytes()[..range.start]),
            buffered_bytes: &self.buffered_bytes[range.start..],
            source: &self.source[range],
            escaping: self.escaping,
        }
    }

    /// Returns the excerpt for `range` of `source`, and removes all before it from `self`.
    ///
    /// `range` is relative to the original excerpt, whose position was `origin`. Calls in
    /// ascending order take linear time in total.
    pub fn seek_range(&mut self, origin: Position, range: Range<usize>) -> Self {
        let removed_length = (self.position.offset - origin.offset) as usize;
        *self = self.slice(range.start - removed_length..self.source.len());
        Self { source: &self.source[..range.len()], ..*self }
    }
}

pub(crate) struct Sink<'s> {
    pub options: &'s ReadOptions,
    pub visitor: &'s mut Visitor<'s>,
    pub ignores_next_link: bool,
    /// Whether the current text is the label of a link.
    pub is_in_label: bool,
    pub includes_near_links: bool,
    pub records_structure: bool,
    pub structure: Option<Structure>,
}

impl<'s> Sink<'s> {
    pub fn new(options: &'s ReadOptions, visitor: &'s mut Visitor<'s>) -> Self {
        Self {
            options,
            visitor,
            ignores_next_link: false,
            is_in_label: false,
            includes_near_links: false,
            records_structure: false,
            structure: None,
        }
    }

    /// Emits the link `text`, which the document writes as `excerpt`.
    #[inline]
    pub fn emit_link(&mut self, text: &str, kind: LinkKind, excerpt: Excerpt<'_>) -> ReadResult {
        self.emit_link_in_value(text, kind, excerpt, None)
    }

    #[inline]
    fn emit_link_in_value(
        &mut self,
        text: &str,
        kind: LinkKind,
        excerpt: Excerpt<'_>,
        enclosing_value: Option<&str>,
    ) -> ReadResult {
        let Excerpt { source, escaping, position, buffered_bytes } = excerpt;
        let following_bytes = &buffered_bytes[source.len()..];
        let text = &*restore_replacement_characters(text);
        let is_ignored = std::mem::take(&mut self.ignores_next_link);
        let is_in_label = self.is_in_label;
        let link = Link {
            text,
            position,
            kind,
            is_ignored,
            is_in_label,
            enclosing_value,
            source,
            escaping,
            following_bytes,
            structure: self.structure.as_ref(),
        };
        (self.visitor)(Ok(link)).continue_value().ok_or(Abort::Cancelled)
    }

    /// Emits an error after which reading continues.
    pub fn emit_error(&mut self, error: ReadError) -> ReadResult {
        (self.visitor)(Err(error)).continue_value().ok_or(Abort::Cancelled)
    }

    /// Emits the links in prose. They are delimited in the source, and then decoded.
    pub fn search_prose(&mut self, prose: Excerpt<'_>) -> ReadResult {
        for found in urigram::extract(prose.source) {
            let excerpt = Excerpt {
                source: &prose.source[found.span()],
                escaping: prose.escaping,
                position: prose.position.advance_to_link(&found),
                buffered_bytes: &prose.buffered_bytes[found.span().start..],
            };
            let text = prose.escaping.decode_markup(found.as_str());
            self.emit_link(&text, LinkKind::Detected, excerpt)?;
        }
        Ok(())
    }

    /// Emits `value`, the decoded form of `excerpt`, if it is one word that looks like a link.
    /// A value with more words is text that contains links.
    pub fn search_value(&mut self, value: &str, mut excerpt: Excerpt<'_>) -> ReadResult {
        let Some(first_link) = urigram::extract(value).next() else { return Ok(()) };
        // The common case needs no mapping of offsets.
        if first_link.span() == (0..value.len()) {
            return self.emit_link(value, LinkKind::Detected, excerpt);
        }
        let starts_with_link = value[..first_link.span().start].trim_start().is_empty();
        if !starts_with_link && !self.options.includes_code {
            return Ok(());
        }
        let origin = excerpt.position;
        let mut pieces = excerpt.escaping.split_characters(excerpt.source);
        let (mut value_offset, mut source_offset) = (0, 0);
        let mut map_offset = |offset: usize| {
            let character_count = value[value_offset..offset].chars().count();
            source_offset += pieces.by_ref().take(character_count).map(str::len).sum::<usize>();
            value_offset = offset;
            source_offset
        };
        let word = value.trim();
        let mut enclosing_value = starts_with_link.then_some(value);
        let has_one_link = || urigram::extract(&value[first_link.span().end..]).next().is_none();
        if starts_with_link && !word.contains(char::is_whitespace) && has_one_link() {
            let start = first_link.span().start;
            let range = map_offset(start)..map_offset(start + word.len());
            return self.emit_link_in_value(
                word,
                LinkKind::Detected,
                excerpt.seek_range(origin, range),
                enclosing_value.filter(|_| word != value),
            );
        }
        for found in urigram::extract(value) {
            let range = map_offset(found.span().start)..map_offset(found.span().end);
            self.emit_link_in_value(
                found.as_str(),
                LinkKind::Detected,
                excerpt.seek_range(origin, range),
                enclosing_value.take(),
            )?;
        }
        Ok(())
    }
}
