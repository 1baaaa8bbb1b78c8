//! The listener that records captures.

use alloc::vec::Vec;
use core::any::TypeId;
use core::cell::RefCell;
use core::ops::Range;

use super::tracer::{Listener, TracedParser};
use crate::capture::{Capture, CaptureRanges, Captures};
use crate::observer::TraceLevel;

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

/// The captures of type `K`, if `parser` matches all of `text`.
pub(crate) fn collect_captures<K: Capture>(
    parser: TracedParser,
    text: &str,
) -> Option<Captures<'_, K>> {
    let log = CaptureLog { capture_type: TypeId::of::<K>(), entries: Vec::with_capacity(8).into() };
    let (end, log_length) = parser(text.as_bytes(), &log, TraceLevel::Captures)?;
    let mut ranges = CaptureRanges::default();
    for (index, range) in log.entries.into_inner().into_iter().take(log_length) {
        ranges.set(index, range);
    }
    (end == text.len()).then_some(Captures { text, ranges })
}
