//! Rules that have a name: as types, as values, and as nom functions.

use alloc::vec::Vec;
use core::fmt;

use nom::error::{ErrorKind, ParseError};
use nom::{AsBytes, IResult, Input};

use crate::capture::{Capture, CaptureRanges, Captures};
use crate::error::{MatchError, SyntaxError};
use crate::inlining::AnyText;
use crate::rule_info::{Declaration, RuleInfo};
use crate::syntax::Syntax;
use crate::trace::{
    CaptureSource, TracedParser, build_tree, collect_capture_sources, collect_captures,
    explain_failure, run_traced,
};
use crate::tree::Tree;

/// A rule that [`grammar!`](crate::grammar) declares.
pub trait NamedRule: Syntax {
    /// The rule's name and kind.
    const INFO: &'static RuleInfo;

    /// The rule as a value, which gives errors and trees.
    const RULE: Rule =
        Rule { declaration: Some(Self::DECLARATION), ..Rule::new::<Self>(Self::INFO) };

    #[doc(hidden)]
    const DECLARATION: &'static Declaration;

    /// Matches all of `text`, and returns its captures of type `K`. It does not allocate, except in
    /// a [guided](crate::combinators::guided_pair) combinator.
    ///
    /// # Errors
    ///
    /// If the rule does not match all of `text`, or `text` is longer than [`CaptureRanges::MAX_INPUT`].
    #[inline]
    fn parse<K: Capture>(text: &str) -> Result<Captures<'_, K>, MatchError> {
        check_length(text, CaptureRanges::<K>::MAX_INPUT)?;
        match Self::parse_complete(AnyText, text, |_, ranges| ranges) {
            Some(ranges) => Ok(Captures { text, ranges }),
            None => {
                Err(MatchError::Syntax(SyntaxError::explain::<Self>(Self::INFO, text.as_bytes())))
            }
        }
    }
}

/// The nom function of `R`.
///
/// # Errors
///
/// [`ErrorKind::Verify`] if no prefix of `input` matches.
pub fn recognize<R: Syntax, I: Input + AsBytes, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    // A rule over bytes can end inside a character, where a string cannot be split.
    let is_boundary = |length: usize| {
        !matches!(input.as_bytes().get(length), Some(0x80..=0xBF))
            || input.iter_indices().map(|(index, _)| index).find(|&index| index >= length)
                == Some(length)
    };
    match R::find_prefix_length(input.as_bytes()) {
        Some(length) if is_boundary(length) => Ok(input.take_split(length)),
        _ => Err(nom::Err::Error(E::from_error_kind(input, ErrorKind::Verify))),
    }
}

fn check_length(text: &str, limit: usize) -> Result<(), MatchError> {
    if text.len() > limit { Err(MatchError::TooLong { limit }) } else { Ok(()) }
}

/// A rule as a value, for errors, trees, and choosing a rule at run time.
#[derive(Clone, Copy)]
pub struct Rule {
    info: &'static RuleInfo,
    declaration: Option<&'static Declaration>,
    find_prefix_length: fn(&[u8]) -> Option<usize>,
    traced_parser: TracedParser,
}

impl Rule {
    /// The parser `R`, whose errors name `info` where no inner rule applies.
    pub const fn new<R: Syntax>(info: &'static RuleInfo) -> Self {
        Self {
            info,
            declaration: None,
            find_prefix_length: R::find_prefix_length,
            traced_parser: run_traced::<R>,
        }
    }

    /// The rule's name and kind.
    pub const fn info(&self) -> &'static RuleInfo {
        self.info
    }

    /// How `grammar!` declared the rule, if it did.
    #[doc(hidden)]
    pub const fn declaration(&self) -> Option<&'static Declaration> {
        self.declaration
    }

    /// The qualified name, such as `rfc3986:URI-reference`.
    pub const fn name(&self) -> &'static str {
        self.info.name
    }

    /// The length of the longest prefix of `input` that the rule matches.
    pub fn prefix(&self, input: impl AsRef<[u8]>) -> Option<usize> {
        (self.find_prefix_length)(input.as_ref())
    }

    /// [`prefix`](Self::prefix) as a pointer, for a constant that must not link errors and trees.
    #[doc(hidden)]
    pub const fn get_prefix_finder(&self) -> fn(&[u8]) -> Option<usize> {
        self.find_prefix_length
    }

    /// Whether the rule matches all of `input`.
    pub fn matches(&self, input: impl AsRef<[u8]>) -> bool {
        self.prefix(&input) == Some(input.as_ref().len())
    }

    /// Validates all of `input`.
    ///
    /// # Errors
    ///
    /// If the rule does not match all of `input`.
    pub fn check(&self, input: impl AsRef<[u8]>) -> Result<(), SyntaxError> {
        if self.matches(&input) { Ok(()) } else { Err(self.explain_failure(input.as_ref())) }
    }

    /// The error for an `input` that the caller knows to be invalid. It saves [`check`](Self::check)'s
    /// first parse.
    pub fn explain_failure(&self, input: &[u8]) -> SyntaxError {
        self.explain_failure_hiding(input, &[])
    }

    /// Like [`explain_failure`](Self::explain_failure), but it names no rule of `hidden_grammars`.
    #[doc(hidden)]
    pub fn explain_failure_hiding(&self, input: &[u8], hidden_grammars: &[&str]) -> SyntaxError {
        explain_failure(self.traced_parser, self.info, input, hidden_grammars)
    }

    /// The captures of type `K` in `input`. [`NamedRule::parse`] is faster, and does not allocate.
    ///
    /// # Errors
    ///
    /// If the rule does not match all of `input`, or `input` is longer than [`CaptureRanges::MAX_INPUT`].
    pub fn captures<'a, K: Capture>(&self, input: &'a str) -> Result<Captures<'a, K>, MatchError> {
        check_length(input, CaptureRanges::<K>::MAX_INPUT)?;
        collect_captures(self.traced_parser, input)
            .ok_or_else(|| MatchError::Syntax(self.explain_failure(input.as_bytes())))
    }

    /// The length of the prefix of `input` that a parse for captures matches, and each assignment
    /// to a capture of any type.
    #[doc(hidden)]
    #[inline]
    pub fn trace_captures(&self, input: &[u8]) -> Option<(usize, Vec<CaptureSource>)> {
        collect_capture_sources(self.traced_parser, input)
    }

    /// The parse tree of `input`.
    ///
    /// # Errors
    ///
    /// If the rule does not match all of `input`, or `input` is longer than [`Tree::MAX_INPUT`].
    pub fn tree<'a>(&self, input: &'a str) -> Result<Tree<'a>, MatchError> {
        check_length(input, Tree::MAX_INPUT)?;
        build_tree(self.traced_parser, input)
            .ok_or_else(|| MatchError::Syntax(self.explain_failure(input.as_bytes())))
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Rule {}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rule").field(&self.name()).finish()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The rules of one [`grammar!`](crate::grammar), which declares it as the constant `GRAMMAR`.
#[derive(Clone, Copy, Debug)]
pub struct Grammar {
    /// The prefix of the rules' qualified names.
    pub name: &'static str,
    /// The rules, in the order of their declaration.
    pub rules: &'static [Rule],
    /// The rules of other grammars that its `use` lines name.
    pub imports: &'static [Rule],
}

impl SyntaxError {
    /// The error for an `input` that the parser `R` rejected. It names `info` where no inner rule applies.
    pub fn explain<R: Syntax>(info: &'static RuleInfo, input: &[u8]) -> Self {
        Self::explain_hiding::<R>(info, input, &[])
    }

    /// Like [`explain`](Self::explain), but it names no rule of `hidden_grammars`.
    #[doc(hidden)]
    pub fn explain_hiding<R: Syntax>(
        info: &'static RuleInfo,
        input: &[u8],
        hidden_grammars: &[&str],
    ) -> Self {
        explain_failure(run_traced::<R>, info, input, hidden_grammars)
    }
}
