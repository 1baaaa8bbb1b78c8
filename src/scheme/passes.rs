//! The two ways to match a scheme's grammar and find the generic components.
//!
//! Each is a type, because rustc would resolve a scheme's rules for both branches of an `if`.

use core::marker::PhantomData;

use urigram_engine::inlining::{AnyText, Inlining};
use urigram_engine::{Capture, CaptureRanges, Observer, Syntax};

use crate::uri::identifier::Uri;

/// A URI and the captures of its scheme's grammar.
pub type Match<'a, K> = Option<(Uri<&'a str>, CaptureRanges<K>)>;

/// Matches the grammar `G` of a scheme, with captures of type `K`.
pub trait Passes {
    /// Whether `G` matches only URIs, so that the generic parser does not run.
    const IS_SINGLE: bool;

    /// Matches all of `text`, with no inlined copy of `G`.
    fn match_uninlined<G: Syntax, K: Capture>(text: &str) -> Match<'_, K>;

    /// Passes `text` and its match to `finish`, inside an inlined copy of `G`.
    fn match_inlined<'a, G: Syntax, K: Capture, R>(
        text: &'a str,
        finish: impl FnOnce(&'a str, Match<'a, K>) -> R,
    ) -> R;

    /// The one of those two that is worth its build time in the default validation, which every
    /// dependent compiles.
    fn match_by_default<'a, G: Syntax, K: Capture, R>(
        text: &'a str,
        finish: impl FnOnce(&'a str, Match<'a, K>) -> R,
    ) -> R;
}

/// For a grammar that also captures the generic components. `I` selects its inlined copies.
pub struct SinglePass<I>(PhantomData<I>);

impl<I: Inlining> Passes for SinglePass<I> {
    const IS_SINGLE: bool = true;

    #[inline(always)]
    fn match_uninlined<G: Syntax, K: Capture>(text: &str) -> Match<'_, K> {
        Uri::from_observer(text, G::observe_complete(text.as_bytes()))
    }

    #[inline(always)]
    fn match_inlined<'a, G: Syntax, K: Capture, R>(
        text: &'a str,
        finish: impl FnOnce(&'a str, Match<'a, K>) -> R,
    ) -> R {
        G::parse_complete(
            I::default(),
            text,
            #[inline(always)]
            move |text, observer| finish(text, Uri::from_observer(text, observer)),
        )
    }

    #[inline(always)]
    fn match_by_default<'a, G: Syntax, K: Capture, R>(
        text: &'a str,
        finish: impl FnOnce(&'a str, Match<'a, K>) -> R,
    ) -> R {
        Self::match_inlined::<G, K, R>(text, finish)
    }
}

/// Runs the generic parser and then the grammar, which may know nothing of the generic components.
pub enum TwoPasses {}

impl TwoPasses {
    /// Matches `G` with or without the fragment, and returns what the observer `O` recorded.
    #[inline(never)]
    pub(super) fn observe<G: Syntax, O: Observer + Default>(text: &str) -> Option<(Uri<&str>, O)> {
        let uri = Uri::parse_uninlined(text)?;
        let mut matched = text;
        loop {
            match G::observe_complete(matched.as_bytes()) {
                Some(observer) => return Some((uri, observer)),
                // A rule that has "#" as data may have consumed a part of the fragment.
                None if uri.before_fragment().len() < matched.len() => {
                    matched = uri.before_fragment()
                }
                None => return None,
            }
        }
    }
}

impl Passes for TwoPasses {
    const IS_SINGLE: bool = false;

    #[inline(always)]
    fn match_uninlined<G: Syntax, K: Capture>(text: &str) -> Match<'_, K> {
        Self::observe::<G, _>(text)
    }

    #[inline(always)]
    fn match_inlined<'a, G: Syntax, K: Capture, R>(
        text: &'a str,
        finish: impl FnOnce(&'a str, Match<'a, K>) -> R,
    ) -> R {
        let Some(uri) = &Uri::parse_uninlined(text) else { return finish(text, None) };
        G::parse_complete(
            AnyText,
            text,
            #[inline(always)]
            move |text, parts| match parts {
                Some(parts) => finish(text, Some((*uri, parts))),
                None if uri.fragment().is_some() => Self::match_by_default::<G, K, R>(text, finish),
                None => finish(text, None),
            },
        )
    }

    #[inline(never)]
    fn match_by_default<'a, G: Syntax, K: Capture, R>(
        text: &'a str,
        finish: impl FnOnce(&'a str, Match<'a, K>) -> R,
    ) -> R {
        finish(text, Self::match_uninlined::<G, K>(text))
    }
}
