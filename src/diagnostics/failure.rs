//! A syntax error before its cause is diagnosed.

use urigram_engine::__private::{Hint, RejectedEscape, Relation};
use urigram_engine::{NamedRule, Rule, RuleInfo, Syntax, SyntaxError};

use super::descriptor::Cause;
use super::error::Error;
use super::expected::{Expected, NamedSets};
use crate::rules::rfc2397::syntax::dataurl;
use crate::rules::rfc3261::syntax::sip_uri;
use crate::rules::rfc3966::syntax::telephone_uri;
use crate::rules::rfc3986::syntax::{ip_literal, ipv6address};
use crate::rules::rfc4151::syntax::tag_uri;
use crate::rules::rfc5538::syntax::news_url;
use crate::rules::rfc5870::syntax::geo_uri;
use crate::rules::rfc6068::syntax::addr_spec;
use crate::rules::{rfc1738, rfc1808};
use crate::text::mask::is_in_secret;

/// The furthest offset that any derivation reached.
#[derive(Clone, Copy)]
pub struct Failure {
    /// The rule that the whole input was to match.
    pub root: &'static RuleInfo,
    pub offset: usize,
    pub expected: Expected,
    /// The innermost rule at `offset`.
    pub rule: &'static RuleInfo,
    /// The rule that best describes `expected`.
    hint: Option<(&'static RuleInfo, Relation)>,
}

impl Failure {
    fn new(root: &'static RuleInfo, error: &SyntaxError) -> Self {
        // tel, data, sip and geo use RFC 2396's sets, which differ from RFC 3986's of the same names.
        let has_other_sets = predates_rfc3986(root)
            || [telephone_uri::INFO, dataurl::INFO, sip_uri::INFO, geo_uri::INFO]
                .iter()
                .any(|rule| rule.grammar == root.grammar);
        let named_sets = if has_other_sets { NamedSets::Core } else { NamedSets::Rfc3986 };
        let expected = Expected::new(error.expected(), named_sets);
        // An `Error` has no room for keywords.
        let hint = match *error.hint() {
            Hint::Rule(rule, relation) => Some((rule, relation)),
            Hint::None | Hint::Keywords(_) => None,
        };
        let (rule, hint) = match hint {
            // After `[`, the expected set also has the "v" of IPvFuture.
            Some((rule, _)) if rule == ipv6address::INFO && expected.contains('v') => {
                (ip_literal::INFO, None)
            }
            _ => (error.rule(), hint),
        };
        Self { root, offset: error.offset(), expected, rule, hint }
    }

    /// Runs `R` again on a `text` that it rejected.
    #[cold]
    pub fn explain<R: Syntax>(root: &'static RuleInfo, text: &[u8]) -> Self {
        Self::new(root, &SyntaxError::explain_hiding::<R>(root, text, list_hidden_grammars(root)))
    }

    /// Like [`explain`](Self::explain), for a rule that is chosen at run time.
    #[cold]
    #[inline]
    pub fn explain_rule(rule: &Rule, text: &[u8]) -> Self {
        let root = rule.info();
        Self::new(root, &rule.explain_failure_hiding(text, list_hidden_grammars(root)))
    }

    /// The well-formed escape in `text` that the grammar rejects for the byte that it stands for.
    pub fn find_rejected_escape(&self, text: &[u8]) -> Option<RejectedEscape> {
        RejectedEscape::find(text, self.offset, &|character| self.expected.contains(character))
    }

    /// The innermost rule, and the rule that best describes the expected set.
    pub fn iter_rules(&self) -> impl Iterator<Item = &'static RuleInfo> {
        [self.rule].into_iter().chain(self.hint.map(|(rule, _)| rule))
    }

    pub fn has_root<R: NamedRule>(&self) -> bool {
        self.root == R::INFO
    }

    /// Whether the root is in the same grammar as `R`.
    pub fn has_grammar_of<R: NamedRule>(&self) -> bool {
        self.root.grammar == R::INFO.grammar
    }

    /// Combines the exact failure in `text` with its likely cause.
    pub fn into_error(self, (descriptor, span): Cause, text: &[u8]) -> Error {
        let mut error = Error::new(descriptor, self.rule, span.clone())
            .with_expected(self.offset, self.expected);
        // What precedes the "@" of a mail address is not userinfo.
        let is_secret = || {
            !(self.has_grammar_of::<addr_spec>() && !text.contains(&b':'))
                && is_in_secret(text, span.start)
        };
        for placeholder in descriptor.iter_placeholders() {
            let character = match (placeholder, self.hint) {
                ("character", _) => decode_first_char(&text[span.start..]),
                ("meaning", _) => self.find_rejected_escape(text).map(|escape| escape.byte.into()),
                ("expected", Some((rule, relation))) => {
                    error = error.with_relation(rule, relation);
                    None
                }
                _ => None,
            };
            if let Some(character) = character.filter(|_| !is_secret()) {
                error = error.with_character(character);
            }
        }
        error
    }
}

/// The grammars whose rules an error of `root` must not name.
///
/// sip, geo, tag and news reuse rules of tel and mailto, which a reader of their RFCs would not know.
fn list_hidden_grammars(root: &RuleInfo) -> &'static [&'static str] {
    const REUSING_GRAMMARS: [&str; 4] = [
        sip_uri::INFO.grammar,
        geo_uri::INFO.grammar,
        tag_uri::INFO.grammar,
        news_url::INFO.grammar,
    ];
    const REUSED_GRAMMARS: &[&str] = &[telephone_uri::INFO.grammar, addr_spec::INFO.grammar];
    if REUSING_GRAMMARS.contains(&root.grammar) { REUSED_GRAMMARS } else { &[] }
}

/// Whether `rule` is from a grammar that has no IPv6 and none of RFC 3986's character sets.
pub(super) fn predates_rfc3986(rule: &RuleInfo) -> bool {
    [rfc1738::syntax::url::INFO.grammar, rfc1808::syntax::url::INFO.grammar].contains(&rule.grammar)
}

/// The character that `text` starts with, unless it is empty or does not start with UTF-8.
pub(super) fn decode_first_char(text: &[u8]) -> Option<char> {
    match *text.first()? {
        byte @ ..0x80 => Some(byte.into()),
        _ => text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next(),
    }
}
