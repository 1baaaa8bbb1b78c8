//! Typed captures: the ranges that marked parts of a rule matched.

use core::any::Any;
use core::fmt;
use core::ops::Range;

/// An enum that names the parts of a match. Declare one with [`captures!`](crate::captures).
pub trait Capture: Copy + 'static {
    /// One start and one end offset for each variant.
    type Storage: Copy + AsRef<[[u32; 2]]> + AsMut<[[u32; 2]]>;

    /// The storage in which every part is absent, which is a start after the end.
    const ABSENT: Self::Storage;

    /// The index of this variant.
    fn to_index(self) -> usize;

    /// This value as a `K`, if that is its type. The compiler resolves the test.
    #[inline]
    fn downcast<K: Capture>(self) -> Option<K> {
        (&self as &dyn Any).downcast_ref().copied()
    }
}

/// For a parse that captures nothing.
impl Capture for core::convert::Infallible {
    type Storage = [[u32; 2]; 0];
    const ABSENT: Self::Storage = [];

    fn to_index(self) -> usize {
        match self {}
    }
}

/// The byte range of each part of a match, without the text.
#[derive(Clone, Copy)]
pub struct CaptureRanges<K: Capture>(K::Storage);

impl<K: Capture> Default for CaptureRanges<K> {
    #[inline(always)]
    fn default() -> Self {
        Self(K::ABSENT)
    }
}

impl<K: Capture> CaptureRanges<K> {
    /// The longest input that can have captures, in bytes: one less than 4 GiB.
    pub const MAX_INPUT: usize = u32::MAX as usize;

    /// Takes the result of `into_storage`, for a value that is computed at compile time.
    #[doc(hidden)]
    pub const fn from_storage(storage: K::Storage) -> Self {
        Self(storage)
    }

    #[doc(hidden)]
    pub fn into_storage(self) -> K::Storage {
        self.0
    }

    /// The range of `part`, if it matched. A part that matched several times has its last range.
    #[inline]
    pub fn get(&self, part: K) -> Option<Range<usize>> {
        let [start, end] = self.0.as_ref()[part.to_index()];
        (start <= end).then_some(start as usize..end as usize)
    }

    /// `range` must end at or before [`Self::MAX_INPUT`].
    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, range: Range<usize>) {
        self.0.as_mut()[index] = [range.start as u32, range.end as u32];
    }
}

/// The text that a rule matched, and its parts.
#[derive(Clone, Copy)]
pub struct Captures<'a, K: Capture> {
    pub(crate) text: &'a str,
    pub(crate) ranges: CaptureRanges<K>,
}

impl<'a, K: Capture> Captures<'a, K> {
    /// All of the text that the rule matched.
    pub fn as_str(&self) -> &'a str {
        self.text
    }

    /// The text of `part`, if it matched. A part that matched several times has its last text.
    ///
    /// In a grammar over bytes, a part that starts or ends inside a character has a
    /// [range](Self::ranges) but no text.
    #[inline]
    pub fn get(&self, part: K) -> Option<&'a str> {
        self.text.get(self.ranges.get(part)?)
    }

    /// The ranges of the parts in [`as_str`](Self::as_str).
    pub fn ranges(&self) -> CaptureRanges<K> {
        self.ranges
    }
}

/// The text of a part that the rule always matches.
///
/// # Panics
///
/// If the part is absent.
impl<K: Capture> core::ops::Index<K> for Captures<'_, K> {
    type Output = str;

    fn index(&self, part: K) -> &str {
        self.get(part).expect("the rule did not match this part; use `get` for an optional part")
    }
}

/// Shows no text, which could hold a secret.
impl<K: Capture> fmt::Debug for Captures<'_, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges = self.ranges.0.as_ref().iter();
        f.debug_list()
            .entries(ranges.map(|&[start, end]| (start <= end).then_some(start..end)))
            .finish()
    }
}
