//! The input that rules run on.

use nom::error::{ErrorKind, ParseError};
use nom::{Check, Complete, OutputM, Parser};

use crate::char_set::CharSet;
use crate::scan::{DynamicScanner, Scan};

/// An offset in a text, with the observer and the scanner of the current parse.
// With `text` first, the error of a nom result overlays it, and not half of a SIMD register.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Cursor<'a, O, S = DynamicScanner> {
    pub(crate) text: &'a [u8],
    pub(crate) offset: usize,
    pub(crate) observer: O,
    pub(crate) scanner: S,
}

impl<'a, O> Cursor<'a, O> {
    #[inline(always)]
    pub(crate) fn new(text: &'a [u8], observer: O) -> Self {
        Self { text, offset: 0, observer, scanner: DynamicScanner }
    }

    #[inline(always)]
    pub(crate) fn with_scanner<S>(self, scanner: S) -> Cursor<'a, O, S> {
        Cursor { text: self.text, offset: self.offset, observer: self.observer, scanner }
    }
}

impl<'a, O, S> Cursor<'a, O, S> {
    #[inline(always)]
    pub(crate) fn remaining(&self) -> &'a [u8] {
        // Without a bounds check that can panic, the compiler merges more branches.
        self.text.get(self.offset..).unwrap_or(&[])
    }

    #[inline(always)]
    pub(crate) fn advance_to(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    #[inline(always)]
    pub(crate) fn skip_run(self, set: &CharSet) -> Self
    where
        S: Scan,
    {
        let end = self.scanner.find_run_end(set, self.text, self.offset);
        self.advance_to(end)
    }

    /// The same offset, for a lookahead that the observer must not record.
    #[inline(always)]
    pub(crate) fn without_observer(self) -> Cursor<'a, (), S> {
        Cursor { text: self.text, offset: self.offset, observer: (), scanner: self.scanner }
    }

    /// Runs `parse` with the scanner that caches nothing about the text.
    #[inline(always)]
    pub(crate) fn run_with_dynamic_scanner(
        self,
        parse: impl FnOnce(Cursor<'a, O>) -> Option<Cursor<'a, O>>,
    ) -> Option<Self> {
        let end = parse(Cursor::new(self.text, self.observer).advance_to(self.offset))?;
        Some(Self { offset: end.offset, observer: end.observer, ..self })
    }
}

/// The error of a rule as a nom parser. It carries nothing: a second run builds the explanation.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoMatch;

impl<I> ParseError<I> for NoMatch {
    #[inline(always)]
    fn from_error_kind(_: I, _: ErrorKind) -> Self {
        Self
    }

    #[inline(always)]
    fn append(_: I, _: ErrorKind, _: Self) -> Self {
        Self
    }
}

/// Any nom parser of cursors, run for its end offset alone.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a parser, or has a part that is not",
    label = "not a parser",
    note = "write a string as `lit(\"text\")`, or as `exact(\"text\")` if its case matters",
    note = "write a sequence as `(a, b)`, and alternatives as one tuple of at most 16: `alt((a, b))`",
    note = "outside `grammar!`, write a rule as `syntax::name`, since `name` is its nom function"
)]
pub trait Step<'a, O, S> {
    /// Returns the cursor after a match at `input`.
    fn step(&mut self, input: Cursor<'a, O, S>) -> Option<Cursor<'a, O, S>>;
}

// A bound on `P::Error` would double rustc's work at each level of nested combinators.
impl<'a, O, S, P: Parser<Cursor<'a, O, S>>> Step<'a, O, S> for P {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, input: Cursor<'a, O, S>) -> Option<Cursor<'a, O, S>> {
        match self.process::<OutputM<Check, Check, Complete>>(input) {
            Ok((rest, ())) => Some(rest),
            Err(_) => None,
        }
    }
}
