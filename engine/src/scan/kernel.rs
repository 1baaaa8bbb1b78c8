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

    /// Runs `parser` with the scanner that suits many short scans of `text`.
    #[inline(always)]
    fn run_parser<'a, P: TextParser<'a>>(self, text: &'a str, parser: P) -> P::Output {
        parser.run_uninlined(text)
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
pub trait Kernel<T>: Sized {
    /// The result.
    type Output;

    /// Does the work. Mark it `#[inline(always)]`, so that it gets the instruction set.
    fn run<S: Scan>(self, text: T, scanner: S) -> Self::Output;

    /// Calls the copy to run on a CPU with AVX-512. With an `if`, rustc would resolve both.
    #[inline(always)]
    fn select_copy(
        self,
        text: T,
        avx512: impl FnOnce(T, Self) -> Self::Output,
        _avx2: impl FnOnce(T, Self) -> Self::Output,
    ) -> Self::Output {
        avx512(text, self)
    }
}

/// A parse of one text, which has a copy of its rules for SIMD scanners and one for all others.
pub trait TextParser<'a> {
    /// The result.
    type Output;

    /// Whether short and long text get separate inlined copies.
    const IS_SPECIALIZED: bool;

    /// Runs the rules, inlined with `scanner`.
    fn run_inlined<S: Scan>(self, text: &'a str, scanner: S) -> Self::Output;

    /// Runs the rules that select the instruction set for each run.
    fn run_uninlined(self, text: &'a str) -> Self::Output;
}

/// A kernel that runs with [`Scan::run_parser`].
#[cfg_attr(debug_assertions, allow(dead_code, reason = "a debug build inlines no parser"))]
pub(crate) struct ParserKernel<P>(pub P);

impl<'a, P: TextParser<'a>> Kernel<&'a str> for ParserKernel<P> {
    type Output = P::Output;

    #[inline(always)]
    fn run<S: Scan>(self, text: &'a str, scanner: S) -> P::Output {
        scanner.run_parser(text, self.0)
    }

    // A parser is large, and tests at most two windows itself.
    #[inline(always)]
    fn select_copy(
        self,
        text: &'a str,
        _avx512: impl FnOnce(&'a str, Self) -> P::Output,
        avx2: impl FnOnce(&'a str, Self) -> P::Output,
    ) -> P::Output {
        avx2(text, self)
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
