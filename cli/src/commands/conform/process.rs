//! A child process that can neither block nor outlive this process.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::display::display_path;

/// The time that a child has to exit, or to close standard error, after its output has ended.
const EXIT_TIMEOUT: Duration = Duration::from_millis(300);
const MAX_STDERR_LENGTH: usize = 16 << 10;

/// The running child. It is global so that the signal handler can kill it.
static CHILD: Mutex<Option<Child>> = Mutex::new(None);

fn lock_child() -> MutexGuard<'static, Option<Child>> {
    CHILD.lock().unwrap_or_else(PoisonError::into_inner)
}

pub enum Event {
    Line(String),
    EndOfOutput,
    Timeout,
}

pub struct Process {
    stdout_lines: Receiver<String>,
    stderr_tail: Receiver<Vec<u8>>,
}

impl Process {
    /// Starts `command` with `input`. Each pipe has its own thread, so a full pipe cannot deadlock.
    pub fn spawn(command: &[OsString], input: Vec<u8>) -> Result<Self> {
        let (program, arguments) = command.split_first().context("COMMAND is missing")?;
        let mut builder = Command::new(program);
        builder.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        {
            static HANDLER: std::sync::Once = std::sync::Once::new();
            HANDLER.call_once(|| crate::termination::register_cleanup(kill_child_before_exit));
            std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        }
        let mut slot = lock_child();
        let describe_error = || format!("cannot run {}", display_path(program.as_ref()));
        let child = slot.insert(builder.spawn().with_context(describe_error)?);
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.context("the command has no pipes")?;

        // A response may quote its input several times. A longer line is truncated, and so malformed.
        let max_input_length = input.split(|&byte| byte == b'\n').map(<[u8]>::len).max();
        let max_line_length = (1 << 20) + 16 * max_input_length.unwrap_or(0) as u64;
        // A write error is detected through the responses that are missing.
        thread::spawn(move || stdin.write_all(&input));
        Ok(Self {
            stdout_lines: spawn_line_reader(stdout, max_line_length),
            stderr_tail: spawn_tail_reader(stderr),
        })
    }

    pub fn receive_event(&self, timeout: Duration) -> Event {
        match self.stdout_lines.recv_timeout(timeout) {
            Ok(line) => Event::Line(line),
            Err(RecvTimeoutError::Timeout) => Event::Timeout,
            Err(RecvTimeoutError::Disconnected) => Event::EndOfOutput,
        }
    }

    /// Describes how the child exited. Call it after [`Event::EndOfOutput`].
    pub fn describe_exit(&self) -> String {
        let start_time = Instant::now();
        while start_time.elapsed() < EXIT_TIMEOUT {
            if let Some(Ok(Some(status))) = lock_child().as_mut().map(Child::try_wait) {
                return status.to_string();
            }
            thread::sleep(Duration::from_millis(2));
        }
        "it closed its output".into()
    }

    /// Kills the child, and returns the end of its standard error, or nothing after a timeout.
    pub fn kill_and_read_stderr(self) -> String {
        kill_child(&mut lock_child());
        match self.stderr_tail.recv_timeout(EXIT_TIMEOUT) {
            Ok(bytes) => String::from_utf8_lossy(&bytes).into(),
            Err(_) => String::new(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill_child(&mut lock_child());
    }
}

fn spawn_line_reader(stdout: ChildStdout, max_line_length: u64) -> Receiver<String> {
    let (sender, receiver) = mpsc::sync_channel(256);
    thread::spawn(move || {
        let (mut reader, mut line) = (BufReader::new(stdout), Vec::new());
        while let Ok(1..) = reader.by_ref().take(max_line_length).read_until(b'\n', &mut line)
            && sender.send(String::from_utf8_lossy(line.trim_ascii()).into_owned()).is_ok()
        {
            line.clear();
        }
    });
    receiver
}

fn spawn_tail_reader(mut stderr: ChildStderr) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut tail = Vec::new();
        while let Ok(1..) = stderr.by_ref().take(MAX_STDERR_LENGTH as u64).read_to_end(&mut tail) {
            tail.drain(..tail.len().saturating_sub(MAX_STDERR_LENGTH));
        }
        sender.send(tail)
    });
    receiver
}

/// Kills the child and, on Unix, its process group. An error means that they have already exited.
fn kill_child(slot: &mut Option<Child>) {
    let Some(mut child) = slot.take() else { return };
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
    let _ = child.wait();
}

/// A termination signal does not reach the child's separate process group.
#[cfg(unix)]
fn kill_child_before_exit() {
    let mut slot = lock_child();
    kill_child(&mut slot);
    // The lock is held until exit, so that no other child starts.
    std::mem::forget(slot);
}
