//! How many copies of a parser are compiled with the SIMD scan inlined.
//!
//! Each copy makes the parser faster, and adds to the build time and to the program's size.

/// A choice of copies, for [`Syntax::parse_prefix`](crate::Syntax::parse_prefix).
pub trait Inlining: Default {
    /// Whether there is a further copy for short text.
    const IS_SPECIALIZED: bool = false;
    /// The length in bytes of the longest text that an inlined copy parses.
    const MAX_LENGTH: usize = usize::MAX;
}

/// One small copy, for text of fewer than 64 bytes. Longer text makes a call for each run.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShortText;

impl Inlining for ShortText {
    const MAX_LENGTH: usize = 63;
}

/// One copy, for text of any length.
#[derive(Clone, Copy, Debug, Default)]
pub struct AnyText;

impl Inlining for AnyText {}

/// Copies for short and for long text. This is the fastest.
#[derive(Clone, Copy, Debug, Default)]
pub struct Specialized;

impl Inlining for Specialized {
    const IS_SPECIALIZED: bool = true;
}
