//! The methods of [`Output`] that create a recording for a worker thread, and replay it.

use std::io;

use super::Output;
use super::recording::{BufferPool, DeferredWrite, Fragment, Recorder};
use super::stdout::StdoutBuffer;

impl Output {
    /// Returns an output with the same settings, which passes each full buffer to `send_fragment`.
    pub fn create_recording(
        &self,
        buffer_pool: &BufferPool,
        send_fragment: impl FnMut(Fragment) -> io::Result<()> + Send + 'static,
    ) -> Self {
        let mut stdout = StdoutBuffer::default();
        stdout.bytes = buffer_pool.take_buffer();
        stdout.recorder = Some(Recorder {
            deferred_writes: Vec::new(),
            deferred_length: 0,
            buffer_pool: buffer_pool.clone(),
            send_fragment: Box::new(send_fragment),
        });
        Self {
            stdout,
            rejection_count: 0,
            earlier_rejection_count: self.rejection_count,
            progress: None,
            ..*self
        }
    }

    /// Returns the part of a recording that was not passed to `send_fragment`.
    pub fn take_fragment(&mut self) -> Fragment {
        let recorder = self.stdout.recorder.as_mut().expect("the output is a recording");
        recorder.create_fragment(std::mem::take(&mut self.stdout.bytes))
    }

    /// Prints `fragment` and returns its buffer to `buffer_pool`.
    pub fn replay_fragment(
        &mut self,
        fragment: Fragment,
        buffer_pool: &BufferPool,
    ) -> io::Result<()> {
        let mut start = 0;
        for (offset, write) in fragment.deferred_writes {
            self.stdout.append_recorded_bytes(&fragment.bytes[start..offset]);
            start = offset;
            match write {
                DeferredWrite::Separator => self.print_separator(),
                DeferredWrite::Diagnostic(text) => self.print_diagnostic(&text)?,
                DeferredWrite::Rejection { snippet, line, max_snippet_count } => {
                    self.print_rejection(max_snippet_count, |_| snippet, || line)?;
                }
            }
        }
        self.stdout.append_recorded_bytes(&fragment.bytes[start..]);
        buffer_pool.return_buffer(fragment.bytes);
        io::Write::flush(&mut self.stdout)
    }

    /// Counts the rejections of a recording, after its last fragment has been replayed.
    pub fn add_rejections(&mut self, count: u64) {
        self.rejection_count += count;
    }
}
