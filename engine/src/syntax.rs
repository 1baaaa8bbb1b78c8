//! Running a rule, or an expression of rules, on a text.

use core::iter;
use core::marker::PhantomData;

use nom::{Mode, OutputMode, PResult};

use crate::capture::{Capture, CaptureRanges, Captures};
use crate::cursor::{Cursor, NoMatch};
use crate::inlining::Inlining;
use crate::observer::Observer;
use crate::scan::{Scan, TextParser};

/// A rule, or an expression of rules. [`grammar!`](crate::grammar) and [`syntax!`](crate::syntax)
/// implement it.
pub trait Syntax: Sized {
    /// Consumes the longest prefix of `input` that is in the language.
    #[doc(hidden)]
    fn match_prefix<O: Observer, S: Scan>(input: Cursor<'_, O, S>) -> Option<Cursor<'_, O, S>>;

    /// The length of the longest prefix of `text` that matches.
    #[inline]
    fn find_prefix_length(text: &[u8]) -> Option<usize> {
        Some(match_prefix_uninlined::<Self, _, _>(Cursor::new(text, ()))?.offset)
    }

    /// Whether all of `text` matches.
    #[inline]
    fn matches(text: impl AsRef<[u8]>) -> bool {
        Self::find_prefix_length(text.as_ref()) == Some(text.as_ref().len())
    }

    /// The longest prefix of `text` that matches, with its captures of type `K`.
    ///
    /// A prefix that is longer than [`CaptureRanges::MAX_INPUT`], or ends inside a character, does not match.
    #[inline]
    fn capture_prefix<K: Capture>(text: &str) -> Option<Captures<'_, K>> {
        let start = Cursor::new(text.as_bytes(), CaptureRanges::default());
        let end = match_prefix_uninlined::<Self, _, _>(start)?;
        u32::try_from(end.offset).ok()?;
        Some(Captures { text: text.get(..end.offset)?, ranges: end.observer })
    }

    /// Consecutive non-empty matches from the start of `text`. This is how to read a repeated part.
    #[inline]
    fn capture_repeated<K: Capture>(
        mut text: &str,
    ) -> impl Iterator<Item = Captures<'_, K>> + Clone {
        iter::from_fn(move || {
            let captures =
                Self::capture_prefix(text).filter(|captures| !captures.text.is_empty())?;
            text = &text[captures.text.len()..];
            Some(captures)
        })
    }

    /// Matches all of `text`, and returns what the observer `O` recorded.
    #[doc(hidden)]
    #[inline]
    fn observe_complete<O: Observer + Default>(text: &[u8]) -> Option<O> {
        let end = match_prefix_uninlined::<Self, _, _>(Cursor::new(text, O::default()))?;
        (end.offset == text.len()).then_some(end.observer)
    }

    /// Passes `text` to `finish`, with the length of the longest prefix that matches and what the
    /// observer `O` recorded.
    ///
    /// It is faster than the methods above, since it compiles further copies of the parser, in which
    /// the SIMD scan and `finish` are inlined. Keep it for the entry points that matter.
    #[doc(hidden)]
    #[inline(always)]
    fn parse_prefix<'a, I: Inlining, O: Observer + Default, T>(
        _inlining: I,
        text: &'a str,
        finish: impl FnOnce(&'a str, Option<(usize, O)>) -> T,
    ) -> T {
        let parser = InlinedParser::<Self, O, I, _>(finish, PhantomData);
        // Without optimisation, the copies would be no faster.
        cfg_select! {
            debug_assertions => parser.run_uninlined(text),
            _ => crate::scan::dispatch::dispatch(text, crate::scan::kernel::ParserKernel(parser)),
        }
    }

    /// Like [`parse_prefix`](Self::parse_prefix), but all of `text` must match.
    #[doc(hidden)]
    #[inline(always)]
    fn parse_complete<'a, O: Observer + Default, T>(
        inlining: impl Inlining,
        text: &'a str,
        finish: impl FnOnce(&'a str, Option<O>) -> T,
    ) -> T {
        Self::parse_prefix(
            inlining,
            text,
            #[inline(always)]
            move |text, prefix| {
                let observer = match prefix {
                    Some((length, observer)) if length == text.len() => Some(observer),
                    _ => None,
                };
                finish(text, observer)
            },
        )
    }
}

/// [`Syntax::match_prefix`] as a function that the optimiser is free not to inline.
#[inline(always)]
pub fn match_prefix_uninlined<R: Syntax, O: Observer, S: Scan>(
    input: Cursor<'_, O, S>,
) -> Option<Cursor<'_, O, S>> {
    fn match_prefix<R: Syntax, O: Observer, S: Scan>(
        input: Cursor<'_, O, S>,
    ) -> Option<Cursor<'_, O, S>> {
        R::match_prefix(input)
    }

    // rustc would inline a direct call before it knows the size of the rule, and so copy every rule
    // into every caller. A pointer leaves the choice to LLVM, which resolves it.
    let pointer: fn(_) -> _ = match_prefix::<R, O, S>;
    pointer(input)
}

/// Converts the cursor after a match to the result of [`nom::Parser::process`].
///
/// # Errors
///
/// [`NoMatch`] if `end` is `None`.
#[inline(always)]
pub fn to_nom_result<M: OutputMode, I>(end: Option<I>) -> PResult<M, I, (), NoMatch> {
    // Closures would be compiled again for each `M` and `I`.
    match end {
        Some(end) => Ok((end, M::Output::bind(<()>::default))),
        None => Err(nom::Err::Error(M::Error::bind(NoMatch::default))),
    }
}

/// The rule `R` under the observer `O`, and the function `F` that takes its result.
struct InlinedParser<R, O, I, F>(F, PhantomData<(R, O, I)>);

impl<'a, R, O, I, F, T> TextParser<'a> for InlinedParser<R, O, I, F>
where
    R: Syntax,
    O: Observer + Default,
    I: Inlining,
    F: FnOnce(&'a str, Option<(usize, O)>) -> T,
{
    type Output = T;
    const IS_SPECIALIZED: bool = I::IS_SPECIALIZED;

    #[inline(always)]
    fn run_inlined<S: Scan>(self, text: &'a str, scanner: S) -> T {
        if text.len() > I::MAX_LENGTH {
            return self.run_uninlined(text);
        }
        match R::match_prefix(Cursor::new(text.as_bytes(), O::default()).with_scanner(scanner)) {
            Some(end) => self.0(text, Some((end.offset, end.observer))),
            None => self.0(text, None),
        }
    }

    #[inline(never)]
    fn run_uninlined(self, text: &'a str) -> T {
        let end = match_prefix_uninlined::<R, O, _>(Cursor::new(text.as_bytes(), O::default()));
        self.0(text, end.map(|end| (end.offset, end.observer)))
    }
}
