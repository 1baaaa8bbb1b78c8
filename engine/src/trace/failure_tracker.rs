//! The listener that finds how far an input is valid, and what could have come next.

use core::cell::{Cell, RefCell};

use super::hint_builder::{FailedTerminal, HintBuilder};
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

/// The part of the stack of rules that an error can name.
#[derive(Clone, Copy)]
struct Context {
    current: Frame,
    /// The innermost rule that had consumed input when the current one started.
    enclosing: Frame,
    /// The child of `enclosing` that is or holds the current rule.
    child: &'static RuleInfo,
}

struct FailureTracker<'g> {
    root: Frame,
    hidden_grammars: &'g [&'g str],
    context: Cell<Context>,
    /// The last rule that consumed input, and its end.
    last_match: Cell<(Frame, usize)>,
    /// The greatest offset that any derivation reached.
    offset: Cell<usize>,
    expected: RefCell<Expected>,
    /// Of the rules that failed at `offset`, the one that the error names.
    reported: Cell<Frame>,
    hint: RefCell<HintBuilder<&'static RuleInfo>>,
}

impl FailureTracker<'_> {
    /// Adds `expected` to the error, unless the parse has been further than `offset`.
    fn add_expected(&self, offset: usize, expected: &CharSet) -> bool {
        if offset < self.offset.get() {
            return false;
        }
        if offset > self.offset.replace(offset) {
            self.expected.replace(Expected::new(*expected, false));
            self.reported.set(self.root);
            self.hint.borrow_mut().clear();
        } else {
            self.expected.borrow_mut().add(expected);
        }
        // Report the rule that started last, among those that consumed input or that take free
        // text. Any other rule only might have started at `offset`.
        let Context { current, enclosing, .. } = self.context.get();
        let has_started = current.start < offset || expected.has_escapes;
        let candidate = if has_started { current } else { enclosing };
        let reported = self.reported.get();
        if (candidate.start, candidate.depth) > (reported.start, reported.depth) {
            self.reported.set(candidate);
        }
        true
    }
}

impl Listener for FailureTracker<'_> {
    fn trace_rule<'a, 't>(
        &self,
        rule: &'static RuleInfo,
        input: TracedCursor<'a, 't>,
        body: RuleBody<'a, 't>,
    ) -> Option<TracedCursor<'a, 't>> {
        if rule.is_character {
            return body(input);
        }
        let (outer, timestamp) = (self.context.get(), self.hint.borrow().get_timestamp());
        let current = Frame { rule, start: input.offset, depth: outer.current.depth + 1 };
        let is_visible = !self.hidden_grammars.contains(&rule.grammar);
        if is_visible {
            self.context.set(match outer.current.start < input.offset {
                true => Context { current, enclosing: outer.current, child: rule },
                false => Context { current, ..outer },
            });
        }
        let end = body(input);
        self.context.set(outer);
        let end_offset = end?.offset;
        if end_offset == self.offset.get() {
            self.hint.borrow_mut().mark_optional(timestamp);
        }
        if is_visible && end_offset > current.start {
            self.last_match.set((current, end_offset));
        }
        end
    }

    fn record_expected(&self, offset: usize, expected: &CharSet, keyword: Option<&[u8]>) {
        if !self.add_expected(offset, expected) {
            return;
        }
        let Context { current, enclosing, child } = self.context.get();
        let (parent, next) =
            if current.start < offset { (current, None) } else { (enclosing, Some(child)) };
        let (last, last_end) = self.last_match.get();
        let is_previous =
            last_end == offset && last.depth == parent.depth + 1 && last.start >= parent.start;
        self.hint.borrow_mut().add_terminal(&FailedTerminal {
            set: expected,
            exceeds_ascii: false,
            keyword,
            parent: parent.rule,
            previous: is_previous.then_some(last.rule),
            next,
        });
    }
}

/// Runs `parser`, which is reported as `rule`, on a `text` that it rejected.
///
/// A rule of `hidden_grammars` counts as a part of the rule that uses it.
#[cold]
pub(crate) fn explain_failure(
    parser: TracedParser,
    rule: &'static RuleInfo,
    text: &[u8],
    hidden_grammars: &[&str],
) -> SyntaxError {
    let root = Frame { rule, start: 0, depth: 0 };
    let tracker = FailureTracker {
        root,
        hidden_grammars,
        context: Context { current: root, enclosing: root, child: rule }.into(),
        last_match: (root, 0).into(),
        offset: 0.into(),
        expected: Expected::new(CharSet::EMPTY, false).into(),
        reported: root.into(),
        hint: RefCell::default(),
    };
    let end = parser(text, &tracker, TraceLevel::Failures).map(|(end, _)| end);
    if let Some(end) = end {
        tracker.add_expected(end, &CharSet::EMPTY);
    }
    let (offset, mut expected) = (tracker.offset.get(), tracker.expected.into_inner());
    expected.allows_end = end == Some(offset);
    let hint = tracker.hint.borrow().build(rule, offset, text.len(), expected.allows_end);
    SyntaxError::new(offset, expected, tracker.reported.get().rule).with_hint(hint)
}
