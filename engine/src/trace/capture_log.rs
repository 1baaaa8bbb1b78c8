//! The listener that records captures.

use alloc::vec::Vec;
use core::any::TypeId;
use core::cell::RefCell;
use core::ops::Range;

use super::tracer::{Listener, TracedParser, run_traced};
use crate::capture::{Capture, CaptureRanges, Captures};
use crate::observer::TraceLevel;
use crate::syntax::Syntax;

struct CaptureLog {
    capture_type: TypeId,
    entries: RefCell<Vec<(usize, Range<usize>)>>,
}

impl Listener for CaptureLog {
    fn record_capture(&self, log_length: u32, part: (TypeId, usize), range: Range<usize>) -> u32 {
        let (capture_type, index) = part;
        if capture_type != self.capture_type {
            return log_length;
        }
        let mut entries = self.entries.borrow_mut();
        entries.truncate(log_length as usize);
        entries.push((index, range));
        log_length + 1
    }
}

/// Each match of a capture of type `capture_type`, with the index of its variant, if `parser`
/// matches all of `text`.
fn log_captures(
    parser: TracedParser,
    capture_type: TypeId,
    text: &str,
) -> Option<Vec<(usize, Range<usize>)>> {
    let log = CaptureLog { capture_type, entries: Vec::with_capacity(8).into() };
    let (end, log_length) = parser(text.as_bytes(), &log, TraceLevel::Captures)?;
    let mut entries = log.entries.into_inner();
    entries.truncate(log_length);
    (end == text.len()).then_some(entries)
}

/// Each match of a capture of type `K`, with the index of its variant, if `R` matches all of `text`.
pub fn list_captures<R: Syntax, K: Capture>(text: &str) -> Option<Vec<(usize, Range<usize>)>> {
    log_captures(run_traced::<R>, TypeId::of::<K>(), text)
}

/// The captures of type `K`, if `parser` matches all of `text`.
pub(crate) fn collect_captures<K: Capture>(
    parser: TracedParser,
    text: &str,
) -> Option<Captures<'_, K>> {
    let mut ranges = CaptureRanges::default();
    for (index, range) in log_captures(parser, TypeId::of::<K>(), text)? {
        ranges.set(index, range);
    }
    Some(Captures { text, ranges })
}
