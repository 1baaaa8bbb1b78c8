//! Buffered standard output, in bounded memory.

use std::io::{self, Write};

use indicatif::ProgressBar;

use super::recording::{DeferredWrite, Recorder};

/// The buffer is flushed when it exceeds this length, and a longer value bypasses it.
const MAX_BUFFER_LENGTH: usize = 1 << 20;
/// A replayed slice of this length is written without a copy to the buffer.
const MIN_DIRECT_WRITE_LENGTH: usize = 16 << 10;

/// Appending never fails: a write error is stored, and the next `flush` returns it.
#[derive(Default)]
pub struct StdoutBuffer {
    pub(super) bytes: Vec<u8>,
    /// The progress bar, which is hidden during each write.
    pub(super) progress_bar: Option<ProgressBar>,
    write_error: Option<io::Error>,
    /// On a worker thread, the destination that replaces standard output.
    pub(super) recorder: Option<Recorder>,
}

impl StdoutBuffer {
    #[inline(always)]
    pub fn append_bytes(&mut self, bytes: &[u8]) {
        if bytes.len() > MAX_BUFFER_LENGTH {
            self.write_through(bytes);
        } else {
            self.bytes.extend_from_slice(bytes);
        }
    }

    #[inline]
    pub fn flush_if_full(&mut self) -> io::Result<()> {
        if self.bytes.len() > MAX_BUFFER_LENGTH { self.flush() } else { Ok(()) }
    }

    pub(super) fn append_recorded_bytes(&mut self, bytes: &[u8]) {
        if bytes.len() < MIN_DIRECT_WRITE_LENGTH {
            self.append_bytes(bytes);
        } else {
            self.write_through(bytes);
        }
    }

    /// Records `write` at the current offset. Only a buffer with a recorder can defer a write.
    pub(super) fn defer_write(&mut self, write: DeferredWrite) {
        let recorder = self.recorder.as_mut().expect("the buffer has a recorder");
        recorder.deferred_length += write.get_length();
        recorder.deferred_writes.push((self.bytes.len(), write));
        if recorder.deferred_length > MAX_BUFFER_LENGTH {
            self.write_through(&[]);
        }
    }

    pub(super) fn suspend_progress_bar<T>(&self, action: impl FnOnce() -> T) -> T {
        match &self.progress_bar {
            Some(bar) => bar.suspend(action),
            None => action(),
        }
    }

    /// Writes the buffer and then `suffix`, unless an earlier write failed.
    #[cold]
    fn write_through(&mut self, suffix: &[u8]) {
        if let Some(recorder) = &mut self.recorder {
            self.bytes.extend_from_slice(suffix);
            let fragment = recorder.create_fragment(std::mem::take(&mut self.bytes));
            // A receiver that has ended rejects every later fragment too.
            self.write_error = (recorder.send_fragment)(fragment).err();
            self.bytes = recorder.buffer_pool.take_buffer();
        } else if self.write_error.is_none() {
            let result = self.suspend_progress_bar(|| {
                let mut stdout = io::stdout().lock();
                stdout.write_all(&self.bytes)?;
                stdout.write_all(suffix)?;
                stdout.flush()
            });
            self.write_error = result.err();
        }
        self.bytes.clear();
    }
}

impl Write for StdoutBuffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() > MAX_BUFFER_LENGTH {
            self.write_through(bytes);
        } else {
            self.append_bytes(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.bytes.is_empty() {
            self.write_through(&[]);
        }
        self.write_error.take().map_or(Ok(()), Err)
    }
}
