//! Plain text as chunks, whose boundaries keep a link that spans lines whole.

use std::io::{self, Read};

use urigram_lint::{ReadError, TextBatch, read_text_batches};

use super::chunk::{Chunk, ChunkReader};

/// `None` ends the stream. An error has no length, so the thread that can report it processes it.
pub type ProseChunk = Option<Result<TextBatch, ReadError>>;

impl Chunk for ProseChunk {
    fn get_length(&self) -> usize {
        self.iter().flatten().map(TextBatch::get_length).sum()
    }

    fn get_read_length(&self) -> usize {
        self.get_length()
    }
}

pub struct ProseReader {
    batches: Box<dyn Iterator<Item = Result<TextBatch, ReadError>>>,
    chunk: ProseChunk,
}

impl ProseReader {
    pub fn new(reader: Box<dyn Read>) -> Self {
        Self { batches: Box::new(read_text_batches(reader)), chunk: None }
    }
}

impl ChunkReader for ProseReader {
    type Chunk = ProseChunk;

    fn read_chunk(&mut self) -> io::Result<bool> {
        // Freeing the previous batch first keeps only one long line in memory.
        self.chunk = None;
        self.chunk = self.batches.next();
        Ok(self.chunk.is_some())
    }

    fn get_chunk(&self) -> &ProseChunk {
        &self.chunk
    }

    fn replace_chunk(&mut self, _spare: ProseChunk) -> ProseChunk {
        self.chunk.take()
    }
}
