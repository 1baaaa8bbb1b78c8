//! What a validator holds, and how it is set up.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use borrow_or_share::Bos;

use super::added_scheme::AddedScheme;
use super::report::Report;
use crate::rules::Rule;
use crate::scheme::SchemeDefinition;
use crate::scheme_properties::SchemeProperties;
use crate::uri::identifier::{Identifier, Iri, Reference};
use crate::uri::kind::Absolute;

/// A validation whose rule, schemes, policy and base are chosen at run time.
///
/// The command, the linter and both packages validate with it. A rejection is a [`Report`], whose fix
/// passes the same validator. A clone is cheap, and can be sent to another thread.
///
/// ```
/// use urigram::{Uri, Validator};
///
/// let validator = Validator::new().allow_iris().with_base(&Uri::parse("https://example.com/")?);
/// assert!(validator.matches("../wiki/Käse"));
///
/// let report = validator.validate("//127.1/a").unwrap_err();
/// assert_eq!((report.code, report.span), ("numeric-host", 2..7));
/// # Ok::<(), urigram::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Validator {
    pub(super) syntax: Syntax,
    pub(super) allows_iris: bool,
    pub(super) allows_relative: bool,
    pub(super) finds_fixes: bool,
    pub(super) extensions: Option<Arc<Extensions>>,
}

#[derive(Clone)]
pub(super) enum Syntax {
    /// The generic syntax and the scheme's specification.
    Default,
    Generic,
    /// The rule `URI` or `URI-reference`, which have a faster parser than other rules.
    UriRule {
        allows_relative: bool,
    },
    Rule(&'static Rule),
    #[cfg_attr(not(feature = "conformance"), expect(dead_code))]
    Loaded(LoadedRule),
}

// Loaded rules and policies are trait objects, so that only a program that has one links its code.
pub(super) type LoadedRule = Arc<dyn Fn(&str) -> Result<(), Box<Report>> + Send + Sync>;

/// A requirement on text that meets the syntax.
pub(super) trait Restriction: Send + Sync {
    /// Runs before `text` is parsed.
    fn validate_length(&self, _text: &str) -> Result<(), Box<Report>> {
        Ok(())
    }

    /// `reference` is `text`, if that is an IRI reference.
    fn validate(
        &self,
        text: &str,
        reference: Option<Reference<'_>>,
        added_scheme: Option<&SchemeProperties>,
    ) -> Result<(), Box<Report>>;
}

#[derive(Clone, Default)]
pub(super) struct Extensions {
    pub schemes: Vec<AddedScheme>,
    pub restrictions: Vec<Arc<dyn Restriction>>,
    pub base: Option<Iri<String>>,
    pub allows_userinfo: bool,
}

impl Validator {
    /// The [default validation](crate::parse): a URI that also meets its scheme's specification.
    #[inline(always)]
    pub const fn new() -> Self {
        Self::from_syntax(Syntax::Default)
    }

    /// The generic syntax alone, as [`Uri`](crate::Uri) has it.
    #[inline(always)]
    pub const fn from_generic_syntax() -> Self {
        Self::from_syntax(Syntax::Generic)
    }

    /// One built-in rule alone.
    #[inline]
    pub fn from_rule(rule: &'static Rule) -> Self {
        match rule.name() {
            "rfc3986:URI" => Self::from_syntax(Syntax::UriRule { allows_relative: false }),
            "rfc3986:URI-reference" => Self::from_syntax(Syntax::UriRule { allows_relative: true }),
            _ => Self::from_syntax(Syntax::Rule(rule)),
        }
    }

    #[inline(always)]
    pub(super) const fn from_syntax(syntax: Syntax) -> Self {
        let (allows_iris, allows_relative) = (false, false);
        Self { syntax, allows_iris, allows_relative, finds_fixes: true, extensions: None }
    }

    /// Also accepts IRIs (RFC 3987). It does not change what a single rule matches.
    #[inline(always)]
    pub const fn allow_iris(mut self) -> Self {
        self.allows_iris = true;
        self
    }

    /// Also accepts relative references, such as `../a`. It does not change what a single rule matches.
    #[inline(always)]
    pub const fn allow_relative(mut self) -> Self {
        self.allows_relative = true;
        self
    }

    /// Also accepts userinfo in an `http` or `https` URI, as proxy settings have it. It changes only
    /// the default validation.
    ///
    /// ```
    /// let validator = urigram::Validator::new().allow_userinfo();
    /// assert!(validator.matches("http://anna:secret@proxy.example:3128"));
    /// assert!(!validator.matches("http://anna@127.1/"));
    /// ```
    #[inline]
    pub fn allow_userinfo(mut self) -> Self {
        self.extend().allows_userinfo = true;
        self
    }

    /// Leaves the fix of each report empty, which makes a rejection several times faster.
    /// [`find_fix`](Self::find_fix) still gives it.
    #[inline(always)]
    pub const fn omit_fixes(mut self) -> Self {
        self.finds_fixes = false;
        self
    }

    /// Resolves each relative reference against `base`, and validates the result.
    pub fn with_base(mut self, base: &Identifier<impl Absolute, impl Bos<str>>) -> Self {
        self.extend().base = Some(base.reference().into_owned().cast());
        self
    }

    /// Adds `definitions` to the default validation. Each replaces any scheme of the same name.
    #[inline]
    pub fn add_schemes(mut self, definitions: &'static [SchemeDefinition]) -> Self {
        self.extend().schemes.extend(definitions.iter().map(AddedScheme::Defined));
        self
    }

    #[inline]
    pub(super) fn extend(&mut self) -> &mut Extensions {
        Arc::make_mut(self.extensions.get_or_insert_default())
    }
}

impl Default for Validator {
    fn default() -> Self {
        Self::new()
    }
}

/// Shows no base, which could hold a password.
impl fmt::Debug for Validator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Validator").finish_non_exhaustive()
    }
}
