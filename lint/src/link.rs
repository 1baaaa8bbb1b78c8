//! A link in a document, and its validation.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use urigram::text::{find_secret_ranges, mask_secrets};
use urigram::{Error, IriRef, Report, Validator};

use crate::decode::decode_lossy;
use crate::escaping::Escaping;
use crate::placeholder::{
    find_split_placeholder, is_cross_reference, is_pattern, iter_placeholders,
};
use crate::position::Position;
use crate::problem::ProblemKind;
use crate::structure::Structure;

/// The maximum distance after a link at which an `@` can end a password that starts in the link.
const MAX_PASSWORD_LOOKAHEAD: usize = 1024;

static DEFAULT_VALIDATOR: Validator = Validator::new().allow_iris().omit_fixes();
static RELATIVE_VALIDATOR: Validator =
    Validator::from_generic_syntax().allow_iris().allow_relative().omit_fixes();

/// The reason that a text counts as a link, which determines how it is validated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// A destination in Markdown or HTML. It may be a relative reference.
    Reference,
    /// A value that must be an absolute IRI: a selected CSV or JSON value, or an RDF term.
    Absolute,
    /// Text that looks like an absolute link, in prose or in an unselected value.
    Detected,
    /// A selected JSON value that is not a string. The link's text is its first token.
    NonString,
    /// Markdown that was probably meant to be a link and leads nowhere, such as `[a] (b.md)`. The
    /// link's text is all of it. Only [`read_links_and_near_links`](crate::read_links_and_near_links)
    /// yields this kind.
    NearLink(ProblemKind),
}

/// A link, which may or may not be valid.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    /// The link, with the escapes of the document's format decoded.
    pub text: &'a str,
    /// The location of its first character.
    pub position: Position,
    /// The reason that it counts as a link.
    pub kind: LinkKind,
    /// Whether it is the first link after a `urigram-ignore` comment.
    pub is_ignored: bool,
    /// Whether it is in the visible text of another link, and so leads nowhere.
    pub is_in_label: bool,
    /// The whole CSV, JSON or attribute value, if the link is [detected](LinkKind::Detected) at its
    /// start and is only a part of it.
    pub enclosing_value: Option<&'a str>,
    /// The link as the document writes it.
    pub(crate) source: &'a str,
    pub(crate) escaping: Escaping,
    /// The buffered bytes after `source`.
    pub(crate) following_bytes: &'a [u8],
    pub(crate) structure: Option<&'a Structure>,
}

impl<'a> Link<'a> {
    /// Returns the location after its last character, as the document writes it.
    pub fn compute_end_position(&self) -> Position {
        self.position.advance_over(self.source.as_bytes())
    }

    /// Whether the link is meant to be absolute, as opposed to a relative reference.
    #[inline]
    pub fn is_absolute(&self) -> bool {
        self.kind != LinkKind::Reference || split_scheme(self.text).0.is_some()
    }

    /// Whether the link contains a placeholder that a program or a reader replaces before use.
    ///
    /// It may have any common syntax, such as `{name}`, `{{ name }}`, `%NAME%` or `%s`. A
    /// [detected](LinkKind::Detected) link may also be a regular expression, or have the port
    /// `port`. A cross-reference such as `xref:List` is a template too. A value that must be
    /// [absolute](LinkKind::Absolute) is never a template.
    pub fn is_template(&self) -> bool {
        self.find_placeholders().next().is_some()
            || self.kind == LinkKind::Detected && is_pattern(self.text)
            || self.kind == LinkKind::Reference && is_cross_reference(self.text)
    }

    /// Yields the ranges of the placeholders in [`text`](Self::text), in order.
    pub fn find_placeholders(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let may_be_template = matches!(self.kind, LinkKind::Reference | LinkKind::Detected);
        let bare_text = if self.kind == LinkKind::Detected { self.text } else { "" };
        let split_range = find_split_placeholder(bare_text, self.following_bytes)
            .map(|start| start..bare_text.len());
        iter_placeholders(if may_be_template { self.text } else { "" }).chain(split_range)
    }

    /// Validates the link: an absolute one as an IRI that meets its scheme's specification, and a
    /// relative one as an IRI reference. A Markdown destination may contain spaces, since the
    /// renderer encodes them.
    ///
    /// # Errors
    ///
    /// Returns the first error in [`text`](Self::text).
    pub fn validate(&self) -> Result<(), Error> {
        let result = self.validate_with(&DEFAULT_VALIDATOR);
        result.map_err(|report| report.error().expect("a built-in rule gives an `Error`"))
    }

    /// Like [`validate`](Self::validate), with `validator` in place of the default validation for
    /// IRIs. A relative link needs only the generic syntax.
    ///
    /// # Errors
    ///
    /// Returns the report of the first error in [`text`](Self::text).
    pub fn validate_with(&self, validator: &Validator) -> Result<(), Box<Report>> {
        let validator = if self.is_absolute() { validator } else { &RELATIVE_VALIDATOR };
        let Err(report) = validator.validate(self.text) else { return Ok(()) };
        let is_destination =
            self.kind == LinkKind::Reference && self.escaping == Escaping::Markdown;
        if !is_destination || !self.text.contains(' ') || self.text.trim() != self.text {
            return Err(report);
        }
        validator.validate(&self.text.replace(' ', "%20")).map_err(|_| {
            // A substitute of the same length keeps the offsets of an error elsewhere.
            let other = validator.validate(&self.text.replace(' ', "_")).err();
            other.filter(|other| !self.text[other.span.clone()].contains(' ')).unwrap_or(report)
        })
    }

    /// Returns the valid link that an invalid one was probably meant to be, as a suggestion.
    ///
    /// [`FixPlan`](crate::FixPlan) applies only the repairs that are certain.
    pub fn compute_fix(&self) -> Option<String> {
        let result = self.validate_with(&DEFAULT_VALIDATOR);
        let report = result.err().filter(|_| self.kind != LinkKind::NonString)?;
        if self.find_secret_ranges().iter().any(|range| range.contains(&report.span.start)) {
            return None;
        }
        let validator = DEFAULT_VALIDATOR.clone();
        let validator = if self.is_absolute() { validator } else { validator.allow_relative() };
        validator.repair(self.text).ok().map(Cow::into_owned)
    }

    /// Returns the sorted, disjoint ranges of [`text`](Self::text) that may be secrets.
    ///
    /// A delimiter in a password can end a link early, so the rest of the line is considered too.
    pub fn find_secret_ranges(&self) -> Vec<Range<usize>> {
        let lookahead =
            &self.following_bytes[..self.following_bytes.len().min(MAX_PASSWORD_LOOKAHEAD)];
        let line_length = memchr::memchr2(b'\n', b'\r', lookahead).unwrap_or(lookahead.len());
        let mut ranges = find_secret_ranges(self.text);
        if let Some(at_sign_index) = memchr::memrchr(b'@', &lookahead[..line_length])
            && self.may_end_in_password()
        {
            let line = [self.text, &decode_lossy(&lookahead[..=at_sign_index]), " "].concat();
            let length = self.text.len();
            let line_ranges = find_secret_ranges(&line).into_iter();
            ranges.extend(line_ranges.map(|range| range.start..range.end.min(length)));
            ranges.retain(|range| !range.is_empty());
            ranges.sort_by_key(|range| range.start);
            ranges.dedup_by(|next, previous| {
                let overlaps = next.start <= previous.end;
                if overlaps {
                    previous.end = previous.end.max(next.end);
                }
                overlaps
            });
        }
        ranges
    }

    /// Whether the link could end inside a password, which then reads as a port or a host.
    fn may_end_in_password(&self) -> bool {
        match parse_reference(self.text) {
            Some(reference) if reference.userinfo().is_some() => true,
            // A delimited link with a port and a path is taken as complete.
            Some(reference) => {
                reference.port().is_some()
                    && (self.kind == LinkKind::Detected || reference.path().is_empty())
            }
            None => self.text.matches(':').nth(1).is_some(),
        }
    }
}

/// Masks secrets, so that a link is safe to log.
impl fmt::Debug for Link<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { line, column, .. } = self.position;
        write!(formatter, "Link({:?} at {line}:{column})", mask_secrets(self.text))
    }
}

/// Each call of `try_parse` compiles a copy of the parser, so the crate has only this one.
pub(crate) fn parse_reference(text: &str) -> Option<IriRef<&str>> {
    IriRef::try_parse(text)
}

/// Returns the scheme of `text`, which need not be valid, and the text after its colon.
pub(crate) fn split_scheme(text: &str) -> (Option<&str>, &str) {
    match text.bytes().position(|byte| matches!(byte, b':' | b'/' | b'?' | b'#')) {
        Some(index)
            if text.as_bytes()[index] == b':'
                && parse_reference(&text[..=index])
                    .is_some_and(|prefix| prefix.scheme().is_some()) =>
        {
            (Some(&text[..index]), &text[index + 1..])
        }
        _ => (None, text),
    }
}
