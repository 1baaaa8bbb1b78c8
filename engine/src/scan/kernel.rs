//! The interface between code that scans and the instruction sets.

use crate::char_set::CharSet;

/// Tests the bytes of one text against a character set.
///
/// A scanner may cache bytes, so each method must get the text that [`Kernel::run`] received. An
/// offset must not exceed that text's length.
pub trait Scan: Copy {
    /// SIMD instructions are only inlined into the function that enables them, so the rules that
    /// use them must be too.
    const INLINES_RULES: bool = false;

    /// How many bytes [`Scan::compute_member_mask`] covers, at most 64.
    const WIDTH: usize;

    /// Runs `kernel` with the scanner that suits a parser, which makes many short scans of `text`.
    #[inline(always)]
    fn run_parser<'a, K: Kernel<&'a str>>(self, text: &'a str, kernel: K) -> K::Output {
        kernel.run(text, self)
    }

    /// The end of the longest run of `set` that starts at `offset`, which must not be inside a
    /// UTF-8 character. To limit the scan, pass a prefix of the text, whose end the result may pass.
    fn find_run_end(self, set: &CharSet, text: &[u8], offset: usize) -> usize;

    /// The ends of the runs at `offset` without the delimiter of `sets`, and with it.
    #[inline(always)]
    fn find_split_run_ends(
        self,
        sets: &DelimitedSet,
        text: &[u8],
        offset: usize,
    ) -> (usize, usize) {
        let split = self.find_run_end(&sets.without_delimiter, text, offset);
        match text.get(split) == Some(&sets.delimiter) {
            true => (split, self.find_run_end(&sets.with_delimiter, text, split + 1)),
            false => (split, split),
        }
    }

    /// Bit `n` is set if `text[offset + n]` is an ASCII member of `set`.
    fn compute_member_mask(self, set: &CharSet, text: &[u8], offset: usize) -> u64;

    /// [`compute_member_mask`](Self::compute_member_mask) for each of `sets`, which should be constants.
    #[inline(always)]
    fn compute_member_masks<const N: usize>(
        self,
        sets: [&CharSet; N],
        text: &[u8],
        offset: usize,
    ) -> [u64; N] {
        sets.map(|set| self.compute_member_mask(set, text, offset))
    }

    /// The offset of the first ASCII member of `set` at or after `offset`.
    #[inline(always)]
    fn find_member(self, set: &CharSet, text: &[u8], mut offset: usize) -> Option<usize> {
        while offset < text.len() {
            match self.compute_member_mask(set, text, offset) {
                0 => offset += Self::WIDTH,
                mask => return Some(offset + mask.trailing_zeros() as usize),
            }
        }
        None
    }
}

/// A character set, without and with a delimiter.
pub struct DelimitedSet {
    pub(super) without_delimiter: CharSet,
    pub(super) with_delimiter: CharSet,
    pub(super) delimiter: u8,
}

impl DelimitedSet {
    pub(crate) const fn new(set: &CharSet, delimiter: u8) -> Self {
        assert!(
            !set.contains_byte(delimiter) && delimiter.is_ascii_punctuation() && delimiter != b'%',
            "a delimiter must be ASCII punctuation other than `%`, and not a member of the set"
        );
        Self { without_delimiter: *set, with_delimiter: set.with(delimiter), delimiter }
    }
}

/// Work on a text of type `T`, which `dispatch` compiles once for each instruction set.
pub trait Kernel<T> {
    /// The result.
    type Output;

    /// Whether to compile a copy for AVX-512, which otherwise runs the copy for AVX2.
    const HAS_AVX512_COPY: bool = true;

    /// Whether a parser gets separate copies for short and long text.
    const IS_SPECIALIZED: bool = false;

    /// Does the work. Mark it `#[inline(always)]`, so that it gets the instruction set.
    fn run<S: Scan>(self, text: T, scanner: S) -> Self::Output;
}

/// A kernel that runs with [`Scan::run_parser`].
pub(crate) struct ParserKernel<K>(pub K);

impl<'a, K: Kernel<&'a str>> Kernel<&'a str> for ParserKernel<K> {
    type Output = K::Output;
    // A parser is large, and tests at most two windows itself.
    const HAS_AVX512_COPY: bool = false;

    #[inline(always)]
    fn run<S: Scan>(self, text: &'a str, scanner: S) -> K::Output {
        scanner.run_parser(text, self.0)
    }
}

/// Declares a function of a text whose body is compiled for each instruction set.
///
/// The body gets the [scanner](crate::scan::Scan) and its type under the names between the bars.
///
/// ```
/// use urigram_engine::combinators::chars;
///
/// urigram_engine::vectorized! {
///     fn count_commas<'a>(text) -> u32 = |scanner: S| {
///         let offsets = (0..text.len()).step_by(S::WIDTH);
///         offsets.map(|offset| scanner.compute_member_mask(&chars(","), text, offset).count_ones()).sum()
///     }
/// }
///
/// assert_eq!(count_commas(b"a,b,c"), 2);
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! vectorized {
    (
        $(#[$doc:meta])*
        $visibility:vis fn $name:ident<$a:lifetime>($text:ident $(, $argument:ident: $type:ty)*) -> $output:ty
        = |$scanner:ident: $S:ident| $body:block
    ) => {
        $(#[$doc])*
        #[inline]
        $visibility fn $name<$a>($text: &$a [u8] $(, $argument: $type)*) -> $output {
            struct Arguments<$a>(($($type,)*), ::core::marker::PhantomData<&$a ()>);

            impl<$a> $crate::__private::Kernel<&$a [u8]> for Arguments<$a> {
                type Output = $output;

                #[inline(always)]
                fn run<$S: $crate::scan::Scan>(self, $text: &$a [u8], $scanner: $S) -> $output {
                    let ($($argument,)*) = self.0;
                    $body
                }
            }

            $crate::__private::dispatch($text, Arguments(($($argument,)*), ::core::marker::PhantomData))
        }
    };
}
