//! YAML. An alias is never expanded: a scalar is checked once, where it is written.

use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, Parser, Tag};

use super::candidates::{
    Candidate, Content, ParseResult, SyntaxError, emit_candidates, locate_slice,
};
use super::selection::{Segment, Selection};
use super::yaml_scalar::Scalar;
use super::yaml_view::View;
use crate::buffer::InputBuffer;
use crate::decode::decode_lossy;
use crate::escaping::Escaping;
use crate::link::LinkKind;
use crate::options::ReadOptions;
use crate::sink::{ReadResult, Sink};

pub(super) fn read_yaml(buffer: &mut InputBuffer<'_>, sink: &mut Sink<'_>) -> ReadResult {
    let document = &*decode_lossy(buffer.read_document()?);
    let mut view = View::new(document);
    loop {
        let mut selection = Selection::new(sink);
        let walker = Walker {
            document,
            options: sink.options,
            selection: &mut selection,
            collections: Vec::new(),
            candidates: Vec::new(),
            anchored_scalars: HashMap::new(),
            scalar_end: 0,
        };
        let result = walker.collect_candidates(&view);
        if let Some(next) = result.as_ref().err().and_then(|error| view.indent_line(error)) {
            view = next;
            continue;
        }
        emit_candidates(document, "YAML", result, sink.options.pointers.is_empty(), sink)?;
        return selection.report_unmatched_pointers(sink);
    }
}

/// A mapping or sequence that has started and not ended.
struct Collection {
    expects_key: bool,
    /// Whether it is, or is inside, a key or a node with an application's tag such as `!Join`.
    is_opaque: bool,
}

struct Walker<'d, 'w> {
    document: &'d str,
    options: &'w ReadOptions,
    selection: &'w mut Selection,
    collections: Vec<Collection>,
    candidates: Vec<Candidate<'d>>,
    /// By anchor id, the link that a scalar becomes if a pointer selects an alias of it.
    anchored_scalars: HashMap<usize, Candidate<'d>>,
    /// The end offset of the latest scalar.
    scalar_end: usize,
}

impl<'d> Walker<'d, '_> {
    fn collect_candidates(mut self, view: &'d View<'_>) -> ParseResult<'d> {
        let mut cursor = view.create_cursor();
        for item in Parser::new_from_str(&view.text) {
            let (event, span) = item.map_err(|error| SyntaxError {
                offset: cursor.seek_marker(*error.marker()),
                reason: error.info().into(),
            })?;
            let range = cursor.seek_marker(span.start)..cursor.seek_marker(span.end);
            match event {
                Event::SequenceEnd | Event::MappingEnd => {
                    self.collections.pop();
                    self.selection.path.pop();
                }
                Event::StreamEnd => self.add_comments(self.document.len()),
                Event::Alias(_)
                | Event::Scalar(..)
                | Event::SequenceStart(..)
                | Event::MappingStart(..) => self.process_node(event, range),
                _ => {}
            }
        }
        // An alias adds the scalar of its anchor, which is earlier.
        self.candidates.sort_by_key(|candidate| candidate.range.start);
        Ok(self.candidates)
    }

    fn process_node(&mut self, event: Event<'d>, range: Range<usize>) {
        let is_key = self.advance_path(&event);
        let tag = match &event {
            Event::Scalar(.., tag) | Event::SequenceStart(_, tag) | Event::MappingStart(_, tag) => {
                tag.as_deref()
            }
            _ => None,
        };
        let (has_tag, pointers) = (tag.is_some(), &self.options.pointers);
        let is_inside_opaque = self.collections.last().is_some_and(|parent| parent.is_opaque);
        let is_opaque = is_inside_opaque || !tag.is_none_or(Tag::is_yaml_core_schema);
        let is_selected =
            !is_key && !is_inside_opaque && self.selection.match_pointers(pointers) && !is_opaque;
        match event {
            Event::Scalar(value, style, anchor_id, _) => {
                let scalar = Scalar::new(self.document, value, style, range);
                // An omitted scalar has the span of a neighbouring token.
                if !scalar.range.is_empty() {
                    self.add_comments(scalar.range.start);
                    self.scalar_end = scalar.range.end;
                }
                if pointers.is_empty() {
                    let candidate = scalar.into_guess(self.document, self.options, is_opaque);
                    return self.candidates.extend(candidate);
                }
                if !is_key {
                    self.selection.record_string_pointer();
                }
                if is_selected {
                    self.candidates.push(scalar.into_link(has_tag));
                } else if anchor_id != 0 && !is_opaque {
                    self.anchored_scalars.insert(anchor_id, scalar.into_link(has_tag));
                }
            }
            Event::Alias(anchor_id) if is_selected => {
                self.candidates.extend(self.anchored_scalars.remove(&anchor_id));
            }
            Event::Alias(_) => {}
            _ => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                if is_selected {
                    let text = if is_mapping { "{" } else { "[" };
                    let content = Content::Link(text.into(), LinkKind::NonString);
                    self.candidates.push(Candidate { range, escaping: Escaping::None, content });
                }
                let is_opaque = is_opaque || is_key;
                self.collections.push(Collection { expects_key: is_mapping, is_opaque });
                self.selection.path.push(match is_mapping {
                    true => Segment::Key(String::new()),
                    false => Segment::ElementCount(0),
                });
            }
        }
    }

    /// Moves the path to the node that `event` starts, and returns whether that node is a key.
    fn advance_path(&mut self, event: &Event<'_>) -> bool {
        match (self.selection.path.last_mut(), self.collections.last_mut()) {
            (Some(Segment::Key(key)), Some(Collection { expects_key, .. })) => {
                if *expects_key {
                    key.clear();
                    key.push_str(if let Event::Scalar(text, ..) = event { text } else { "" });
                }
                *expects_key = !*expects_key;
                !*expects_key
            }
            (Some(Segment::ElementCount(count)), _) => {
                *count += 1;
                false
            }
            _ => false,
        }
    }

    /// Adds the comments between the latest scalar and `end`. The parser reports none.
    fn add_comments(&mut self, end: usize) {
        let gap = self.document.get(self.scalar_end..end).unwrap_or_default();
        for line in gap.split(['\n', '\r']) {
            let Some((_, comment)) = line.split_once('#') else { continue };
            let (range, content) =
                (locate_slice(self.document, comment), Content::from_comment(comment));
            if self.options.includes_code || matches!(content, Content::IgnoreComment) {
                self.candidates.push(Candidate { range, escaping: Escaping::None, content });
            }
        }
    }
}
