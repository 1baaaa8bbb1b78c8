//! Repetition of any parser.

use core::ops::RangeInclusive;

use crate::cursor::{Cursor, Step};

/// Any number of times: ABNF's bare `*`.
pub const ANY: RangeInclusive<usize> = 0..=usize::MAX;

/// `min*max item`, where `counts` is `min..=max`. It takes as many items as match.
pub const fn repeat<P>(counts: RangeInclusive<usize>, item: P) -> Repeat<P> {
    Repeat { min: *counts.start(), max: *counts.end(), item }
}

#[derive(Clone, Copy)]
pub struct Repeat<P> {
    min: usize,
    max: usize,
    item: P,
}

crate::__impl_parser! {
    impl<'a, O, S, P> for Repeat<P> where [P: Step<'a, O, S>],
    |Repeat { min, max, item }, input| {
        let (mut end, mut count) = (input, 0);
        while count < *max && let Some(next) = item.step(end) {
            // An empty item matches any number of times, so only the minimum is taken.
            if next.offset == end.offset && count >= *min {
                break;
            }
            (end, count) = (next, count + 1);
        }
        if count >= *min { Some(end) } else { None }
    }
}

/// `item *( separator item )`, where `separator` cannot be empty. It compiles `item` only once.
pub const fn repeat_separated<P, D>(item: P, separator: D) -> RepeatSeparated<P, D> {
    RepeatSeparated { item, separator }
}

#[derive(Clone, Copy)]
pub struct RepeatSeparated<P, D> {
    item: P,
    separator: D,
}

crate::__impl_parser! {
    impl<'a, O, S, P, D> for RepeatSeparated<P, D> where [P: Step<'a, O, S>, D: Step<'a, O, S>],
    |RepeatSeparated { item, separator }, input| {
        let (mut start, mut end) = (input, None);
        while let Some(next) = item.step(start) {
            end = Some(next);
            match separator.step(next) {
                Some(after) if after.offset > next.offset => start = after,
                _ => break,
            }
        }
        end
    }
}

/// `*max item tail`, where the items could consume the tail.
///
/// It tries the tail after every item and keeps the longest match, so its time is linear if a tail
/// reads no further than an item.
pub const fn repeat_then<P, T>(max: usize, item: P, tail: T) -> RepeatThen<P, T> {
    RepeatThen { max, item, tail }
}

#[derive(Clone, Copy)]
pub struct RepeatThen<P, T> {
    max: usize,
    item: P,
    tail: T,
}

crate::__impl_parser! {
    impl<'a, O, S, P, T> for RepeatThen<P, T> where [P: Step<'a, O, S>, T: Step<'a, O, S>],
    |RepeatThen { max, item, tail }, input| {
        let (mut tail_start, mut count) = (input, 0);
        let (mut best_start, mut best) = (input, None::<Cursor<'a, O, S>>);
        loop {
            if let Some(end) = tail.step(tail_start) && best.is_none_or(|best| end.offset > best.offset) {
                (best_start, best) = (tail_start, Some(end));
            }
            if count < *max && let Some(next) = item.step(tail_start) && next.offset > tail_start.offset {
                (tail_start, count) = (next, count + 1);
            } else {
                break;
            }
        }
        // Later attempts overwrote the log entries of the best tail.
        if O::IS_TRACING && input.has_shared_log() { tail.step(best_start) } else { best }
    }
}

/// Up to `max` items with a `separator` between them, and then the parser that `create_tail` returns
/// for their number.
pub const fn count_separated<P, D, F>(
    max: usize,
    item: P,
    separator: D,
    create_tail: F,
) -> CountSeparated<P, D, F> {
    CountSeparated { max, item, separator, create_tail }
}

#[derive(Clone, Copy)]
pub struct CountSeparated<P, D, F> {
    max: usize,
    item: P,
    separator: D,
    create_tail: F,
}

crate::__impl_parser! {
    impl<'a, O, S, P, D, F, T> for CountSeparated<P, D, F>
    where [P: Step<'a, O, S>, D: Step<'a, O, S>, F: Fn(usize) -> T, T: Step<'a, O, S>],
    |CountSeparated { max, item, separator, create_tail }, input| {
        let (mut end, mut count) = (input, 0);
        while count < *max
            && let Some(start) = if count == 0 { Some(end) } else { separator.step(end) }
            && let Some(next) = item.step(start)
        {
            (end, count) = (next, count + 1);
        }
        create_tail(count).step(end)
    }
}
