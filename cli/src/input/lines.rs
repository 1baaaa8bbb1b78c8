//! Splitting of a stream into lines, in bounded memory. LF, CRLF and CR each end a line.

use std::hint::cold_path;
use std::io::{self, Read};

use super::chunk::{Chunk, ChunkReader};
use super::terminators::Terminators;

/// The maximum length of a line, in bytes.
const MAX_LINE_LENGTH: usize = 64 << 20;
/// The maximum number of bytes that are read for one chunk.
pub const CHUNK_LENGTH: usize = 128 << 10;

/// A line without its terminator.
#[derive(Clone, Copy)]
pub enum Line<'a> {
    Text(&'a str),
    Undecodable(&'a [u8]),
    TooLong,
}

impl<'a> Line<'a> {
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        str::from_utf8(bytes).map_or(Self::Undecodable(bytes), Self::Text)
    }

    /// Whether the line is empty or contains only white space.
    #[inline(always)]
    pub fn is_blank(self) -> bool {
        let Self::Text(text) = self else { return false };
        !text.as_bytes().first().is_some_and(u8::is_ascii_graphic) && text.trim_start().is_empty()
    }
}

/// Consecutive complete lines of a stream.
#[derive(Default)]
pub struct LineChunk {
    /// The complete lines, then the start of the next line, then unused space.
    buffer: Vec<u8>,
    /// The length of the complete lines, with their terminators.
    length: usize,
    /// One offset for each line. That of a CRLF is the offset of its CR.
    terminators: Terminators,
    first_line_number: u64,
    /// Whether the first line exceeds `MAX_LINE_LENGTH`. No later line of a chunk can.
    starts_with_long_line: bool,
    read_length: usize,
}

impl Chunk for LineChunk {
    fn get_length(&self) -> usize {
        self.length
    }

    fn get_read_length(&self) -> usize {
        self.read_length
    }
}

impl LineChunk {
    /// Calls `process_line` with each line and its number.
    #[inline(always)]
    pub fn for_each_line<'c, E>(
        &'c self,
        mut process_line: impl FnMut(u64, Line<'c>) -> Result<(), E>,
    ) -> Result<(), E> {
        let bytes = &self.buffer[..self.length];
        // Validating the whole chunk is much faster than validating each line.
        let text = simdutf8::basic::from_utf8(bytes).ok();
        let mut line_ends = (self.first_line_number..).zip(self.terminators.as_slice());
        let mut next_start = 0;
        if self.starts_with_long_line
            && let Some((line_number, &end)) = line_ends.next()
        {
            next_start = end as usize + 1;
            process_line(line_number, Line::TooLong)?;
        }
        for (line_number, &end) in line_ends {
            let end = end as usize;
            let mut start = std::mem::replace(&mut next_start, end + 1);
            if bytes[start] == b'\n' {
                // The line is empty or follows a CRLF. A branch is faster than a conditional move.
                cold_path();
                start = end.min(start + 1);
            }
            let line = match text.and_then(|text| text.get(start..end)) {
                Some(text) => Line::Text(text),
                None => {
                    cold_path();
                    Line::from_bytes(&bytes[start..end])
                }
            };
            process_line(line_number, line)?;
        }
        Ok(())
    }
}

/// Reads a stream as a sequence of chunks of lines.
pub struct LineReader {
    reader: Box<dyn Read>,
    /// Whether reads never wait for input, so that several can fill one chunk without a delay.
    is_regular_file: bool,
    /// An error that followed the bytes of the current chunk.
    read_error: Option<io::Error>,
    chunk: LineChunk,
    /// The length of the incomplete line that follows the lines of `chunk` in its buffer.
    incomplete_length: usize,
    line_count: u64,
    /// Whether the start of the incomplete line was discarded for exceeding `MAX_LINE_LENGTH`.
    is_truncated: bool,
    /// Whether the last byte read was a CR, so that an immediate LF belongs to it.
    follows_cr: bool,
}

impl LineReader {
    pub fn new(reader: Box<dyn Read>, is_regular_file: bool) -> Self {
        Self {
            reader,
            is_regular_file,
            read_error: None,
            chunk: LineChunk::default(),
            incomplete_length: 0,
            line_count: 0,
            is_truncated: false,
            follows_cr: false,
        }
    }

    /// Reads up to `CHUNK_LENGTH` bytes into the buffer at `start`, and returns their number.
    fn fill_buffer(&mut self, start: usize) -> io::Result<usize> {
        grow_buffer(&mut self.chunk.buffer, start + CHUNK_LENGTH);
        let space = &mut self.chunk.buffer[start..start + CHUNK_LENGTH];
        let mut read_length = 0;
        while self.read_error.is_none() && read_length < space.len() {
            match self.reader.read(&mut space[read_length..]) {
                Ok(0) => break,
                Ok(length) if self.is_regular_file => read_length += length,
                Ok(length) => return Ok(length),
                Err(error) => self.read_error = Some(error),
            }
        }
        self.read_error.take_if(|_| read_length == 0).map_or(Ok(read_length), Err)
    }
}

impl ChunkReader for LineReader {
    type Chunk = LineChunk;

    fn get_chunk(&self) -> &LineChunk {
        &self.chunk
    }

    fn replace_chunk(&mut self, mut spare: LineChunk) -> LineChunk {
        let incomplete_line = &self.chunk.buffer[self.chunk.length..][..self.incomplete_length];
        grow_buffer(&mut spare.buffer, incomplete_line.len());
        spare.buffer[..incomplete_line.len()].copy_from_slice(incomplete_line);
        spare.length = 0;
        // Otherwise each reused buffer would in time grow to the length of the longest line.
        let retained_length = self.chunk.length.max(2 * CHUNK_LENGTH);
        self.chunk.buffer.truncate(retained_length);
        self.chunk.buffer.shrink_to(retained_length);
        std::mem::replace(&mut self.chunk, spare)
    }

    fn read_chunk(&mut self) -> io::Result<bool> {
        if self.incomplete_length > MAX_LINE_LENGTH {
            (self.incomplete_length, self.is_truncated) = (0, true);
        }
        let (start, previous_length) = (self.incomplete_length, self.chunk.length);
        if previous_length > 0 {
            self.chunk.buffer.copy_within(previous_length..previous_length + start, 0);
        }
        let read_length = self.fill_buffer(start)?;
        let chunk = &mut self.chunk;
        let mut filled_length = start + read_length;
        // The last line needs no terminator.
        if read_length == 0 && (start > 0 || self.is_truncated) {
            chunk.buffer[start] = b'\n';
            filled_length += 1;
        }
        let filled = &chunk.buffer[..filled_length];
        let search_start = u32::try_from(start).expect("`MAX_LINE_LENGTH` is below 4 GiB");
        let has_cr = chunk.terminators.find_all(filled, search_start);
        chunk.length = chunk.terminators.as_slice().last().map_or(0, |&end| end as usize + 1);
        if has_cr || self.follows_cr {
            chunk.terminators.merge_crlf(filled, self.follows_cr);
        }
        let line_ends = chunk.terminators.as_slice();
        chunk.starts_with_long_line = line_ends.first().is_some_and(|&end| {
            std::mem::take(&mut self.is_truncated) || end as usize > MAX_LINE_LENGTH
        });
        (chunk.first_line_number, chunk.read_length) = (self.line_count + 1, read_length);
        self.line_count += line_ends.len() as u64;
        self.incomplete_length = filled_length - chunk.length;
        self.follows_cr = filled.ends_with(b"\r");
        Ok(read_length > 0)
    }
}

fn grow_buffer(buffer: &mut Vec<u8>, min_length: usize) {
    if buffer.is_empty() {
        // Unlike `resize`, a zeroed allocation does not touch the pages that stay unused.
        *buffer = vec![0; min_length.max(2 * CHUNK_LENGTH)];
    } else if buffer.len() < min_length {
        buffer.resize(min_length, 0);
    }
}
