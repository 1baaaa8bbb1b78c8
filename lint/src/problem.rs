//! The mistakes that validation does not find: missing targets, and links that are probably wrong.

use std::ops::Range;

/// Whether a problem is certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The problem is certain.
    Error,
    /// The problem is probable.
    Warning,
}

impl Severity {
    /// Returns `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

macro_rules! define_problem_kinds {
    ($($name:ident, $severity:ident, $code:literal, $description:literal;)*) => {
        /// The cause of a [`Problem`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum ProblemKind {
            $(#[doc = $description] $name,)*
        }

        impl ProblemKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Returns the stable name, such as `missing-file`.
            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code,)* }
            }

            /// Returns one sentence that describes the kind.
            pub fn description(self) -> &'static str {
                match self { $(Self::$name => $description,)* }
            }

            /// Returns whether the kind is certain.
            pub fn severity(self) -> Severity {
                match self { $(Self::$name => Severity::$severity,)* }
            }
        }
    };
}

define_problem_kinds! {
    MissingFile, Error, "missing-file", "A relative link names a file that does not exist.";
    MissingAnchor, Error, "missing-anchor", "A fragment matches no heading, id or name in its document.";
    MisspelledScheme, Warning, "misspelled-scheme", "The scheme is probably a misspelling of http, https or mailto.";
    DoubledScheme, Warning, "doubled-scheme", "A second scheme is in the position of the host.";
    HostAsPath, Warning, "host-as-path", "A host name without a scheme is a relative path.";
    EmailAsPath, Warning, "email-as-path", "An email address without mailto: is a relative path.";
    BadDnsName, Warning, "bad-dns-name", "The host of an http link is not a DNS name.";
    EmptyDestination, Warning, "empty-destination", "A Markdown link has no destination.";
    UnrenderedLink, Warning, "unrendered-link", "A space prevents a Markdown link from rendering.";
    UndefinedReference, Warning, "undefined-reference", "A Markdown reference link has no definition.";
    UnparsedDefinition, Warning, "unparsed-definition", "The definition of a Markdown reference link is read as text.";
}

/// A mistake in a link that is not a syntax error.
#[derive(Clone)]
pub struct Problem {
    /// The cause.
    pub kind: ProblemKind,
    /// The cause in English. It does not quote the link, which may contain a secret.
    pub message: String,
    /// The bytes of [`Link::text`](crate::Link::text) that are the likely mistake.
    pub span: Range<usize>,
    /// The text that was probably meant. It is not masked, and it is never applied to a file.
    pub suggestion: Option<String>,
}

impl Problem {
    /// Returns a problem without a suggestion.
    #[cold]
    pub fn new(kind: ProblemKind, message: &str, span: Range<usize>) -> Self {
        Self { kind, message: message.into(), span, suggestion: None }
    }

    /// Suggests `text` with `replacement` in the span.
    pub(crate) fn suggest_replacement(mut self, text: &str, replacement: &str) -> Self {
        let Range { start, end } = self.span;
        self.suggestion = Some([&text[..start], replacement, &text[end..]].concat());
        self
    }
}
