//! JSON and JSON Lines, streamed token by token.
//!
//! The parser reports a comment, a trailing comma and a lone surrogate as errors, and can continue
//! after each. All three are accepted here. Parsers for JSON with comments do not stream.

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::json_extensions::{EMPTY_STRING, parse_lenient_string, read_comment};
use super::selection::{Segment, Selection};
use crate::buffer::InputBuffer;
use crate::decode::decode_lossy;
use crate::error::ReadError;
use crate::escaping::Escaping;
use crate::link::LinkKind;
use crate::sink::{Abort, Excerpt, ReadResult, Sink};

const MAX_DEPTH: usize = 1000;

pub(super) fn read_json(buffer: &mut InputBuffer<'_>, sink: &mut Sink<'_>) -> ReadResult {
    let mut walker = Walker { selection: Selection::new(sink) };
    walker.read_value(buffer, None, sink)?;
    walker.selection.report_unmatched_pointers(sink)
}

pub(super) fn read_json_lines(buffer: &mut InputBuffer<'_>, sink: &mut Sink<'_>) -> ReadResult {
    let mut walker = Walker { selection: Selection::new(sink) };
    while let Some(length) = buffer.peek_line()? {
        let end_offset = buffer.get_position().offset + length as u64;
        match walker.read_value(buffer, Some(length), sink) {
            Err(Abort::Error(error)) => sink.emit_error(error)?,
            result => result?,
        }
        buffer.consume_bytes((end_offset - buffer.get_position().offset) as usize);
    }
    walker.selection.report_unmatched_pointers(sink)
}

struct Walker {
    selection: Selection,
}

impl Walker {
    /// Reads one JSON text: the next `line_length` bytes, or else the rest of the stream.
    fn read_value(
        &mut self,
        buffer: &mut InputBuffer<'_>,
        mut line_length: Option<usize>,
        sink: &mut Sink<'_>,
    ) -> ReadResult {
        // The parser's offsets do not count comments.
        let (mut parser, mut parsed_length, mut is_empty) = (LowLevelJsonParser::new(), 0, true);
        self.selection.path.clear();
        loop {
            let (bytes, position) = (buffer.as_bytes(), buffer.get_position());
            let input = &bytes[..line_length.unwrap_or(bytes.len())];
            let is_last_input = line_length.is_some() || buffer.is_at_end();
            let result = parser.parse_next(input, is_last_input);
            let (mut consumed_length, needs_input) =
                (result.consumed_bytes, result.event.is_none());
            let is_separator = |byte: &&u8| b" \t\r\n,:".contains(byte);
            let start = input[..consumed_length].iter().take_while(is_separator).count();
            let token = Excerpt {
                source: &decode_lossy(&input[start..consumed_length]),
                escaping: Escaping::Backslash,
                position: position.advance_over(&input[..start]),
                buffered_bytes: &bytes[start..],
            };
            let error_offset =
                |offset: u64| (offset.saturating_sub(parsed_length) as usize).min(input.len());
            let mut starts_comment = false;
            match result.event {
                Some(Ok(event)) => {
                    is_empty = false;
                    self.process_event(&event, token, sink)?;
                }
                Some(Err(_)) if token.source == "/" => starts_comment = true,
                Some(Err(_)) if is_empty && input.trim_ascii().is_empty() => return Ok(()),
                // The next call yields the end of the array or object.
                Some(Err(error)) if error.message().starts_with("Trailing comma") => {}
                Some(Err(error))
                    if error.message().contains("surrogate")
                        && let Some(event) = parse_lenient_string(&mut parser, token.source) =>
                {
                    (parsed_length, is_empty) = (parsed_length + EMPTY_STRING.len() as u64, false);
                    self.process_event(&event, token, sink)?;
                }
                Some(Err(error)) => {
                    let position = position
                        .advance_over(&input[..error_offset(error.location().start.offset)]);
                    return Err(ReadError::from_syntax("JSON", error.message(), position).into());
                }
                None if is_last_input => return Ok(()),
                None => {}
            }
            parsed_length += consumed_length as u64;
            buffer.consume_bytes(consumed_length);
            if starts_comment {
                consumed_length +=
                    read_comment(buffer, line_length.map(|length| length - consumed_length), sink)?;
            }
            line_length = line_length.map(|length| length - consumed_length);
            if needs_input {
                buffer.read_more("string")?;
            }
        }
    }

    fn process_event(
        &mut self,
        event: &JsonEvent<'_>,
        token: Excerpt<'_>,
        sink: &mut Sink<'_>,
    ) -> ReadResult {
        let pointers = &sink.options.pointers;
        let get_content = || token.slice(1..token.source.len() - 1);
        match (event, self.selection.path.last_mut()) {
            (JsonEvent::EndArray | JsonEvent::EndObject, _) => {
                self.selection.path.pop();
                return Ok(());
            }
            (JsonEvent::ObjectKey(key), Some(Segment::Key(current_key))) => {
                (**key).clone_into(current_key);
                return if pointers.is_empty() {
                    sink.search_value(key, get_content())
                } else {
                    Ok(())
                };
            }
            (_, Some(Segment::ElementCount(count))) => *count += 1,
            _ => {}
        }
        let is_selected = self.selection.match_pointers(pointers);
        match event {
            JsonEvent::String(value) if pointers.is_empty() => {
                sink.search_value(value, get_content())?
            }
            JsonEvent::String(value) => {
                self.selection.record_string_pointer();
                if is_selected {
                    sink.emit_link(value, LinkKind::Absolute, get_content())?;
                }
            }
            _ if is_selected => sink.emit_link(token.source, LinkKind::NonString, token)?,
            _ => {}
        }
        match event {
            JsonEvent::StartArray => self.selection.path.push(Segment::ElementCount(0)),
            JsonEvent::StartObject => self.selection.path.push(Segment::Key(String::new())),
            _ => {}
        }
        if self.selection.path.len() > MAX_DEPTH {
            let reason = format!("the nesting is deeper than the limit of {MAX_DEPTH} levels");
            return Err(ReadError::from_syntax("JSON", reason, token.position).into());
        }
        Ok(())
    }
}
