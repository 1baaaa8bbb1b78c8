//! The listener that finds how far an input is valid, and what could have come next.

use core::cell::{Cell, RefCell};

use super::tracer::{Listener, RuleBody, TracedCursor, TracedParser};
use crate::char_set::CharSet;
use crate::error::SyntaxError;
use crate::expected::Expected;
use crate::observer::TraceLevel;
use crate::rule_info::RuleInfo;

/// A rule that is being matched.
#[derive(Clone, Copy)]
struct Frame {
    rule: &'static RuleInfo,
    start: usize,
    depth: usize,
}

struct FailureTracker {
    root: Frame,
    current: Cell<Frame>,
    /// The innermost rule that had consumed input when the current one started.
    enclosing: Cell<Frame>,
    /// The greatest offset that any derivation reached.
    offset: Cell<usize>,
    expected: RefCell<Expected>,
    /// Of the rules that failed at `offset`, the one that the error names.
    reported: Cell<Frame>,
}

impl Listener for FailureTracker {
    fn trace_rule<'a, 't>(
        &self,
        rule: &'static RuleInfo,
        input: TracedCursor<'a, 't>,
        body: RuleBody<'a, 't>,
    ) -> Option<TracedCursor<'a, 't>> {
        if rule.is_character {
            return body(input);
        }
        let (outer, enclosing) = (self.current.get(), self.enclosing.get());
        self.current.set(Frame { rule, start: input.offset, depth: outer.depth + 1 });
        if outer.start < input.offset {
            self.enclosing.set(outer);
        }
        let end = body(input);
        self.current.set(outer);
        self.enclosing.set(enclosing);
        end
    }

    fn record_expected(&self, offset: usize, expected: &CharSet) {
        if offset < self.offset.get() {
            return;
        }
        if offset > self.offset.replace(offset) {
            self.expected.replace(Expected::new(*expected, false));
            self.reported.set(self.root);
        } else {
            self.expected.borrow_mut().add(expected);
        }
        // Report the rule that started last, among those that consumed input or that take free
        // text. Any other rule only might have started at `offset`.
        let has_started = self.current.get().start < offset || expected.has_escapes;
        let candidate = if has_started { self.current.get() } else { self.enclosing.get() };
        let reported = self.reported.get();
        if (candidate.start, candidate.depth) > (reported.start, reported.depth) {
            self.reported.set(candidate);
        }
    }
}

/// Runs `parser`, which is reported as `rule`, on a `text` that it rejected.
#[cold]
pub(crate) fn explain_failure(
    parser: TracedParser,
    rule: &'static RuleInfo,
    text: &[u8],
) -> SyntaxError {
    let root = Frame { rule, start: 0, depth: 0 };
    let tracker = FailureTracker {
        root,
        current: root.into(),
        enclosing: root.into(),
        offset: 0.into(),
        expected: Expected::new(CharSet::EMPTY, false).into(),
        reported: root.into(),
    };
    let end = parser(text, &tracker, TraceLevel::Failures).map(|(end, _)| end);
    if let Some(end) = end {
        tracker.record_expected(end, &CharSet::EMPTY);
    }
    let (offset, mut expected) = (tracker.offset.get(), tracker.expected.into_inner());
    expected.allows_end = end == Some(offset);
    SyntaxError { offset, expected, rule: tracker.reported.get().rule }
}
