//! The interface between a reader and the threads that process what it reads.

use std::io;

/// A part of a stream that can be processed without the others.
pub trait Chunk: Default + Send + 'static {
    /// The number of bytes to process.
    fn get_length(&self) -> usize;

    /// The number of bytes that were read for this chunk, which is 0 at the end of the stream.
    fn get_read_length(&self) -> usize;
}

/// Reads a stream as a sequence of chunks.
pub trait ChunkReader {
    type Chunk: Chunk;

    /// Reads the next chunk, which may be empty. Returns `false` if it is the last one.
    fn read_chunk(&mut self) -> io::Result<bool>;

    fn get_chunk(&self) -> &Self::Chunk;

    /// Returns the current chunk. The next one may reuse the buffers of `spare`.
    fn replace_chunk(&mut self, spare: Self::Chunk) -> Self::Chunk;
}
