//! A sliding window over a stream, with the position of its start.

use std::io::Read;

use crate::decode::decode_stream;
use crate::error::{ReadError, ReadErrorKind};
use crate::position::Position;

/// The maximum length in bytes of what is held in memory at once: a Markdown or HTML document, a
/// line, a CSV field or a JSON string.
pub const MAX_UNIT_LENGTH: usize = 64 << 20;
const CHUNK_LENGTH: usize = 64 << 10;

pub(crate) struct InputBuffer<'r> {
    reader: Box<dyn Read + 'r>,
    bytes: Vec<u8>,
    /// The index in `bytes` of the first unconsumed byte.
    start: usize,
    position: Position,
    is_at_end: bool,
}

impl<'r> InputBuffer<'r> {
    /// Decodes `reader` to UTF-8, and reads its first chunk.
    pub fn new(reader: impl Read + 'r) -> Result<Self, ReadError> {
        let reader = decode_stream(reader)?;
        let (bytes, position) = (Vec::new(), Position::START);
        let mut buffer = Self { reader, bytes, start: 0, position, is_at_end: false };
        buffer.read_more("line")?;
        Ok(buffer)
    }

    /// Returns the bytes that are read but not consumed.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    pub fn get_position(&self) -> Position {
        self.position
    }

    /// Whether the stream has no bytes beyond [`as_bytes`](Self::as_bytes).
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    pub fn consume_bytes(&mut self, length: usize) {
        self.position = self.position.advance_over(&self.as_bytes()[..length]);
        self.start += length;
    }

    /// Consumes `length` bytes and returns them. Only the bytes after them are copied.
    pub fn take_bytes(&mut self, length: usize) -> Vec<u8> {
        self.bytes.drain(..std::mem::take(&mut self.start));
        let remainder = self.bytes.split_off(length);
        self.position = self.position.advance_over(&self.bytes);
        std::mem::replace(&mut self.bytes, remainder)
    }

    /// Doubles the unconsumed bytes, so that rescanning them takes linear time in total.
    ///
    /// Fails if they exceed the limit. `unit_name` says what they are.
    pub fn read_more(&mut self, unit_name: &'static str) -> Result<(), ReadError> {
        self.bytes.drain(..std::mem::take(&mut self.start));
        let length = self.bytes.len();
        if length > MAX_UNIT_LENGTH {
            return Err(ReadError::at_position(ReadErrorKind::TooLong(unit_name), self.position));
        }
        let limit = length.max(CHUNK_LENGTH).min(MAX_UNIT_LENGTH + 1 - length);
        self.bytes.reserve_exact(limit);
        let byte_count = self.reader.by_ref().take(limit as u64).read_to_end(&mut self.bytes)?;
        self.is_at_end = byte_count < limit;
        Ok(())
    }

    /// Reads the rest of the stream, and returns all unconsumed bytes.
    pub fn read_document(&mut self) -> Result<&mut [u8], ReadError> {
        while !self.is_at_end {
            self.read_more("document")?;
        }
        Ok(&mut self.bytes[self.start..])
    }

    /// Buffers the next non-empty line, and returns its length without the terminator.
    ///
    /// A line above the limit is consumed before the error is returned, so reading can continue.
    pub fn peek_line(&mut self) -> Result<Option<usize>, ReadError> {
        loop {
            match memchr::memchr2(b'\n', b'\r', self.as_bytes()) {
                Some(0) => self.consume_bytes(1),
                Some(length) => return Ok(Some(length)),
                None if self.is_at_end => {
                    return Ok(Some(self.as_bytes().len()).filter(|&length| length > 0));
                }
                None => match self.read_more("line") {
                    Err(error) if matches!(error.kind, ReadErrorKind::TooLong(_)) => {
                        self.skip_line()?;
                        return Err(error);
                    }
                    result => result?,
                },
            }
        }
    }

    fn skip_line(&mut self) -> Result<(), ReadError> {
        loop {
            let terminator_index = memchr::memchr2(b'\n', b'\r', self.as_bytes());
            self.consume_bytes(terminator_index.unwrap_or(self.as_bytes().len()));
            if terminator_index.is_some() || self.is_at_end {
                return Ok(());
            }
            self.read_more("line")?;
        }
    }
}
