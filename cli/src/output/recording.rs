//! Output that a worker thread records, and that the main thread replays in input order.

use std::io;
use std::sync::{Arc, Mutex};

/// The buffers of replayed fragments. Reusing them avoids page faults.
#[derive(Clone, Default)]
pub struct BufferPool(Arc<Mutex<Vec<Vec<u8>>>>);

impl BufferPool {
    /// Returns an empty buffer.
    pub(super) fn take_buffer(&self) -> Vec<u8> {
        self.0.lock().expect("no thread panics under the lock").pop().unwrap_or_default()
    }

    pub(super) fn return_buffer(&self, mut buffer: Vec<u8>) {
        buffer.clear();
        self.0.lock().expect("no thread panics under the lock").push(buffer);
    }
}

/// A part of a recording.
pub struct Fragment {
    /// The bytes for standard output.
    pub(super) bytes: Vec<u8>,
    /// Each deferred write, with the offset in `bytes` at which it belongs.
    pub(super) deferred_writes: Vec<(usize, DeferredWrite)>,
}

/// A write that depends on earlier output, or that may go to standard error.
pub(super) enum DeferredWrite {
    Separator,
    Diagnostic(String),
    /// Both forms of a diagnostic, since the rejections of earlier jobs are not yet counted.
    Rejection {
        snippet: String,
        line: String,
        /// The snippet applies if the earlier jobs have at most this many rejections.
        max_snippet_count: u64,
    },
}

impl DeferredWrite {
    pub(super) fn get_length(&self) -> usize {
        match self {
            Self::Separator => 1,
            Self::Diagnostic(text) => text.len(),
            Self::Rejection { snippet, line, .. } => snippet.len() + line.len(),
        }
    }
}

/// The destination of a worker's output.
pub(super) struct Recorder {
    pub deferred_writes: Vec<(usize, DeferredWrite)>,
    /// The total length of `deferred_writes`, in bytes.
    pub deferred_length: usize,
    pub buffer_pool: BufferPool,
    pub send_fragment: Box<dyn FnMut(Fragment) -> io::Result<()> + Send>,
}

impl Recorder {
    /// Combines `bytes` with the writes that were deferred since the previous fragment.
    pub fn create_fragment(&mut self, bytes: Vec<u8>) -> Fragment {
        self.deferred_length = 0;
        Fragment { bytes, deferred_writes: std::mem::take(&mut self.deferred_writes) }
    }
}
