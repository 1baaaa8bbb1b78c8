//! Two runs with a delimiter between them, as one scan.

use core::marker::PhantomData;

use crate::capture::Capture;
use crate::char_set::HasCharSet;
use crate::cursor::Cursor;
use crate::scan::SplitSet;

/// `*item [ DELIMITER *( item / DELIMITER ) ]`, which captures the two runs as `first` and `second`.
///
/// It has no branch on whether the delimiter is present, which the CPU could mispredict. It adds
/// nothing to a tree or an error, so use it inside [`refine`](super::refine).
pub const fn split_run<const DELIMITER: u8, C: HasCharSet + Copy, K: Capture>(
    _item: C,
    first: K,
    second: K,
) -> SplitRun<Delimited<C, DELIMITER>, K> {
    SplitRun { first, second, sets: PhantomData }
}

pub trait HasSplitSet {
    const SETS: &'static SplitSet;
}

#[derive(Clone, Copy)]
pub struct Delimited<C, const DELIMITER: u8>(PhantomData<C>);

impl<C: HasCharSet, const DELIMITER: u8> HasSplitSet for Delimited<C, DELIMITER> {
    const SETS: &'static SplitSet = {
        assert!(
            C::IS_SINGLE && !C::HAS_CAPTURE,
            "the item of `split_run` must match one character, and have no capture"
        );
        &SplitSet::new(C::CHAR_SET, DELIMITER)
    };
}

#[derive(Clone, Copy)]
pub struct SplitRun<D, K> {
    first: K,
    second: K,
    sets: PhantomData<D>,
}

crate::__impl_parser! {
    impl<'a, O, S, D, K> for SplitRun<D, K> where [D: HasSplitSet, K: Capture],
    |SplitRun { first, second, .. }, input| {
        let (split, end) = input.scanner.find_split_run_ends(D::SETS, input.text, input.offset);
        let mut observer = input.observer.record_capture(*first, input.offset..split);
        if split < end {
            observer = observer.record_capture(*second, split + 1..end);
        }
        Some(Cursor { offset: end, observer, ..input })
    }
}
