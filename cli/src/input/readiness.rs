//! Detection of whether a read from a pipe or a terminal would have to wait.

#[cfg(unix)]
use std::os::fd::{AsFd, OwnedFd};

pub struct ReadinessProbe {
    /// `None` if the descriptor of the stream cannot be duplicated.
    #[cfg(unix)]
    descriptor: Option<OwnedFd>,
}

#[cfg(unix)]
impl ReadinessProbe {
    pub fn new(stream: &impl AsFd) -> Self {
        Self { descriptor: stream.as_fd().try_clone_to_owned().ok() }
    }

    /// Returns `true` only if the next read will not block.
    pub fn poll_input(&self) -> bool {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};

        /// The time that the writer has to refill a pipe that was just emptied.
        const TIMEOUT: Timespec = Timespec { tv_sec: 0, tv_nsec: 2_000_000 };
        self.descriptor.as_ref().is_some_and(|descriptor| {
            let mut requests = [PollFd::new(descriptor, PollFlags::IN)];
            // macOS reports `NVAL` for a device that it cannot poll.
            poll(&mut requests, Some(&TIMEOUT)) == Ok(1)
                && !requests[0].revents().contains(PollFlags::NVAL)
        })
    }
}

#[cfg(not(unix))]
impl ReadinessProbe {
    pub fn new<S>(_stream: &S) -> Self {
        Self {}
    }

    /// Without `poll`, any read may block.
    pub fn poll_input(&self) -> bool {
        false
    }
}
