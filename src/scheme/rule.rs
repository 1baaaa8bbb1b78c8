//! The results of a [`Rule`] that need the diagnostics of every scheme.

use super::definition::SchemeDefinition;
use crate::rules::rfc3986::syntax::uri;
use urigram_engine::tree::Tree;
use urigram_engine::{MatchError, NamedRule};

use super::any::diagnose_by_scheme;
use super::tel::diagnose_subscriber;
use crate::diagnostics::catalog::{TOO_LONG, TOO_LONG_FOR_TREE};
use crate::diagnostics::descriptor::ErrorDescriptor;
use crate::diagnostics::diagnose::diagnose;
use crate::diagnostics::error::{Error, check_length};
use crate::diagnostics::failure::Failure;
use crate::diagnostics::template::diagnose_template;
use crate::rules::rfc6570::syntax::uri_template;
use crate::rules::{Components, Rule, UriPart};

impl Rule {
    /// Validates all of `input`. It does not allocate.
    ///
    /// # Errors
    ///
    /// If the rule does not match all of `input`, or `input` is longer than [`MAX_INPUT`](crate::MAX_INPUT).
    pub fn check(&self, input: impl AsRef<[u8]>) -> Result<(), Error> {
        let (rule, input) = (self.as_engine_rule(), input.as_ref());
        check_length(rule.info(), input)?;
        if rule.matches(input) { Ok(()) } else { Err(self.diagnose(input)) }
    }

    /// The parse tree of `input`.
    ///
    /// ```
    /// let tree = urigram::Rule::find("authority")?.tree("example.com:80")?;
    /// let parts: Vec<_> = tree.root().children().map(|node| (node.rule(), node.text())).collect();
    /// assert_eq!(parts, [("rfc3986:host", "example.com"), ("rfc3986:port", "80")]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rule does not match all of `input`, or `input` is longer than [`Tree::MAX_INPUT`].
    #[inline]
    pub fn tree<'a>(&self, input: &'a str) -> Result<Tree<'a>, Error> {
        self.as_engine_rule()
            .tree(input)
            .map_err(|error| self.convert_error(error, input, &TOO_LONG_FOR_TREE))
    }

    /// The components of `input`.
    ///
    /// A rule for a part of a URI gives the components that it holds: `authority` gives the
    /// userinfo, host and port. The rules of RFC 1738 and RFC 1808 split a URL as those RFCs do.
    /// In a compiled grammar, such as sip's, only the scheme's own rule has components.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check).
    #[inline]
    pub fn components<'a>(&self, input: &'a str) -> Result<Components<'a>, Error> {
        if self.is_compiled() {
            // Its captures are the scheme's own parts, so the generic syntax splits a whole URI.
            self.check(input)?;
            let is_whole_uri =
                SchemeDefinition::all().any(|scheme| scheme.rule() == Some(self.name()));
            let captures = uri::parse::<UriPart>(input).ok().filter(|_| is_whole_uri);
            return Ok(captures.map(Components::from).unwrap_or_default());
        }
        let captures = self.as_engine_rule().captures::<UriPart>(input);
        captures.map(Components::from).map_err(|error| self.convert_error(error, input, &TOO_LONG))
    }

    #[inline]
    fn convert_error(
        &self,
        error: MatchError,
        input: &str,
        too_long: &'static ErrorDescriptor,
    ) -> Error {
        match error {
            MatchError::TooLong { limit } => {
                let offset = input.floor_char_boundary(limit);
                Error::new(too_long, self.as_engine_rule().info(), offset..offset)
            }
            _ => self.diagnose(input.as_bytes()),
        }
    }

    #[inline]
    fn diagnose(&self, input: &[u8]) -> Error {
        let failure = Failure::explain_rule(self.as_engine_rule(), input);
        if failure.has_grammar_of::<uri_template>() {
            return diagnose_template(failure, input);
        }
        diagnose(failure, input, |failure, text, parts| {
            diagnose_by_scheme(failure, text, parts).or_else(|| diagnose_subscriber(failure, text))
        })
    }
}
