//! The checks of all files, on worker threads, with their events in file order.

use std::ops::ControlFlow;
use std::thread;

use anyhow::Result;

use super::event::FileEvent;
use super::file_check::FileChecker;
use super::report::Reporter;
use super::walk::Target;
use crate::ordered_pool::{MessageSender, OrderedPool, OwnerLoad};

/// The number of consecutive files in one job, at most. Fewer jobs need fewer thread wake-ups.
const MAX_JOB_LENGTH: usize = 16;
/// The number of jobs that may be ahead of the report.
const MAX_PENDING_JOB_COUNT: usize = 64;
/// The number of events in one message.
const BATCH_LENGTH: usize = 256;

type Batch<'t> = Vec<(&'t Target, FileEvent)>;

/// Checks `targets`, and reports their events on this thread. An error of `reporter` ends the run.
pub fn check_targets(
    targets: &[Target],
    max_thread_count: usize,
    checker: &FileChecker<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<()> {
    let thread_count = max_thread_count.min(targets.len());
    let job_length = (targets.len() / (8 * thread_count).max(1)).clamp(1, MAX_JOB_LENGTH);
    thread::scope(|scope| {
        let run_job = |(targets, sender)| check_batch(targets, checker, &sender);
        let Some(mut pool) =
            OrderedPool::start_workers(scope, thread_count, OwnerLoad::Idle, run_job)
        else {
            return targets.iter().try_for_each(|target| check_directly(target, checker, reporter));
        };
        let mut jobs = targets.chunks(job_length);
        loop {
            let max_pending_count = match jobs.next() {
                Some(job) => {
                    pool.submit_job(|sender| (job, sender)).map(|()| MAX_PENDING_JOB_COUNT)?
                }
                None if pool.has_pending_jobs() => 0,
                None => return Ok(()),
            };
            while let Some(batch) = pool.receive_message(max_pending_count)? {
                batch
                    .into_iter()
                    .try_for_each(|(target, event)| reporter.report_event(&target.path, event))?;
            }
        }
    })
}

/// Sends each full batch of events, and returns the rest.
fn check_batch<'t>(
    targets: &'t [Target],
    checker: &FileChecker<'_>,
    sender: &MessageSender<Batch<'t>>,
) -> Option<Batch<'t>> {
    let mut batch = Batch::new();
    for target in targets {
        let mut emit_event = |event| {
            batch.push((target, event));
            let is_open = batch.len() < BATCH_LENGTH
                || sender.send_message(std::mem::take(&mut batch)).is_some();
            if is_open { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        checker.check_file(target, &mut emit_event).continue_value()?;
    }
    Some(batch)
}

fn check_directly(
    target: &Target,
    checker: &FileChecker<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<()> {
    let mut result = Ok(());
    // The check breaks only on an error, which `result` has.
    let _ = checker.check_file(target, &mut |event| {
        if result.is_ok() {
            result = reporter.report_event(&target.path, event);
        }
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    result
}
