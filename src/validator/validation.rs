//! Running a validator.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use urigram_engine::Syntax as _;

use super::added_scheme::AddedScheme;
use super::base::validate_target;
use super::options::{Extensions, Syntax, Validator};
use super::parsed::{Form, Parsed};
use super::report::Report;
use crate::diagnostics::error::Error;
use crate::repair::find_repair;
use crate::rules::rfc3986;
use crate::scheme::any::{AnyUri, parse};
use crate::scheme::iri::{parse_http_with_userinfo, parse_iri};
use crate::scheme::typed::traits::TypedUri;
use crate::scheme::{HttpUriWithUserinfo, SchemeDefinition};
use crate::text::mask::{find_secret_ranges_by_scheme, find_secret_ranges_in_text};
use crate::uri::identifier::{Iri, IriRef, Reference, Uri, UriRef};

impl Validator {
    /// Whether `text` is valid. It is the fastest way to reject text.
    // Always inline, so that a program does not link the parsers that its validator cannot select.
    #[inline(always)]
    pub fn matches(&self, text: &str) -> bool {
        match (&self.syntax, self.allows_relative) {
            _ if self.extensions.is_some() || self.allows_iris => self.parse_any(text).is_ok(),
            (Syntax::Default, false) => AnyUri::try_parse(text).is_some(),
            (Syntax::Generic, false) | (Syntax::UriRule { allows_relative: false }, _) => {
                Uri::try_parse(text).is_some()
            }
            (Syntax::Generic, true) | (Syntax::UriRule { allows_relative: true }, _) => {
                UriRef::try_parse(text).is_some()
            }
            (Syntax::Rule(rule), _) => rule.matches(text),
            (Syntax::Default | Syntax::Loaded(_), _) => self.parse_any(text).is_ok(),
        }
    }

    /// Validates `text`.
    ///
    /// # Errors
    ///
    /// The first requirement that `text` does not meet: the syntax, its scheme's, and then each
    /// restriction in the order in which it was added.
    #[inline(always)]
    pub fn validate(&self, text: &str) -> Result<(), Box<Report>> {
        self.parse(text).map(drop)
    }

    /// Validates `text`, and gives access to its components and details.
    ///
    /// # Errors
    ///
    /// As [`validate`](Self::validate).
    #[inline(always)]
    pub fn parse<'a>(&self, text: &'a str) -> Result<Parsed<'a>, Box<Report>> {
        let result = match self {
            Self {
                syntax: Syntax::Default,
                allows_iris: false,
                allows_relative: false,
                extensions: None,
                ..
            } => parse(text).map(Form::BuiltIn).map_err(Into::into),
            _ => self.parse_any(text),
        };
        result.map(Parsed).map_err(|report| self.add_fix(report, text))
    }

    /// Applies automatic fixes to `text` until it is valid. Valid text is returned unchanged.
    ///
    /// # Errors
    ///
    /// The report for `text` as it was, if a fix would be a guess or would not be valid.
    #[inline]
    pub fn repair<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, Box<Report>> {
        match self.parse_any(text) {
            Ok(_) => Ok(Cow::Borrowed(text)),
            Err(report) => self.find_fix(&report, text).map(Cow::Owned).ok_or(report),
        }
    }

    /// The [fix](Report::fix) for `report`, which is about `text`.
    #[inline]
    pub fn find_fix(&self, report: &Report, text: &str) -> Option<String> {
        let validate = |text: &str| self.parse_any(text).map(drop).map_err(|report| report.error());
        find_repair(text, report.error()?, &validate)
    }

    /// The definition that applies to the scheme `name`, in any case: an added one or a built-in one.
    #[inline]
    pub fn find_scheme(&self, name: &str) -> Option<&'static SchemeDefinition> {
        match self.extensions.as_ref().and_then(|extensions| extensions.find_scheme(name)) {
            Some(added) => added.get_definition(),
            None => SchemeDefinition::find(name),
        }
    }

    /// Whether this is the default validation, and not the generic syntax or one rule alone.
    #[inline]
    pub fn checks_schemes(&self) -> bool {
        matches!(self.syntax, Syntax::Default)
    }

    /// Names what a valid `text` was checked against beyond the generic syntax: its scheme's
    /// specification, such as `RFC 9110`, or else the rule of an added scheme.
    #[inline]
    pub fn find_specification(&self, text: &str) -> Option<&str> {
        let name = find_scheme_name(text).filter(|_| self.checks_schemes())?;
        if let Some(AddedScheme::Loaded { rule_name, .. }) = self.find_added_scheme(text) {
            return Some(rule_name);
        }
        let definition = self.find_scheme(name)?;
        definition.rule().map(|rule| definition.specification().unwrap_or(rule))
    }

    /// Like [`find_secret_ranges`](crate::text::find_secret_ranges), with the secrets of the added
    /// schemes. Input to a loaded rule is read as [other text](find_secret_ranges_in_text).
    #[inline]
    pub fn find_secret_ranges(&self, text: &str) -> Vec<Range<usize>> {
        if let Syntax::Loaded(_) = self.syntax {
            return find_secret_ranges_in_text(text);
        }
        // Invalid text may have white space or a quote before its scheme.
        let uri = text.trim_start_matches(|first: char| !first.is_ascii_alphabetic());
        let added = self.find_added_scheme(uri).and_then(AddedScheme::get_definition);
        find_secret_ranges_by_scheme(text, added.map(|scheme| &scheme.properties))
    }

    #[cold]
    #[inline]
    fn add_fix(&self, mut report: Box<Report>, text: &str) -> Box<Report> {
        if self.finds_fixes {
            report.fix = self.find_fix(&report, text);
        }
        report
    }

    #[inline]
    fn parse_any<'a>(&self, text: &'a str) -> Result<Form<'a>, Box<Report>> {
        let Some(extensions) = &self.extensions else { return self.parse_syntax(text) };
        extensions.restrictions.iter().try_for_each(|rule| rule.validate_length(text))?;
        if let Some(base) = &extensions.base
            && let reference = parse_generic(text, self.accepts_iris(), true)?
            && reference.scheme().is_none()
        {
            let validate = |target: &str| self.parse_restricted(target, extensions).map(drop);
            return validate_target(base, reference, validate).map(|()| Form::Generic(reference));
        }
        self.parse_restricted(text, extensions)
    }

    #[inline]
    fn parse_restricted<'a>(
        &self,
        text: &'a str,
        extensions: &Extensions,
    ) -> Result<Form<'a>, Box<Report>> {
        let parsed = Parsed(self.parse_syntax(text)?);
        let added = if let Form::Added(_, scheme) = parsed.0 { scheme } else { None };
        for restriction in &extensions.restrictions {
            let properties = added.map(|scheme| &scheme.properties);
            restriction.validate(text, parsed.to_reference(), properties)?;
        }
        Ok(parsed.0)
    }

    #[inline]
    fn parse_syntax<'a>(&self, text: &'a str) -> Result<Form<'a>, Box<Report>> {
        let Self { allows_iris, allows_relative, .. } = *self;
        Ok(match &self.syntax {
            Syntax::Rule(rule) => rule.check(text).map(|()| Form::Rule(text, rule))?,
            Syntax::Loaded(validate) => validate(text).map(|()| Form::Loaded(text))?,
            Syntax::UriRule { allows_relative } => {
                Form::Generic(parse_generic(text, false, *allows_relative)?)
            }
            Syntax::Generic => Form::Generic(parse_generic(text, allows_iris, allows_relative)?),
            Syntax::Default if allows_relative && find_scheme_name(text).is_none() => {
                Form::Generic(parse_generic(text, allows_iris, true)?)
            }
            Syntax::Default if let Some(added) = self.find_added_scheme(text) => {
                Form::Added(added.parse(text, allows_iris)?, added.get_definition())
            }
            Syntax::Default if self.allows_userinfo() && HttpUriWithUserinfo::has_scheme(text) => {
                Form::Generic(parse_http_with_userinfo(text, allows_iris)?.into())
            }
            Syntax::Default if allows_iris && !text.is_ascii() => {
                Form::Generic(parse_iri(text)?.into())
            }
            Syntax::Default => Form::BuiltIn(parse(text)?),
        })
    }

    #[inline]
    fn allows_userinfo(&self) -> bool {
        self.extensions.as_ref().is_some_and(|extensions| extensions.allows_userinfo)
    }

    #[inline]
    fn find_added_scheme(&self, text: &str) -> Option<&AddedScheme> {
        let extensions = self.extensions.as_ref().filter(|all| !all.schemes.is_empty())?;
        extensions.find_scheme(find_scheme_name(text)?)
    }

    /// Whether it [allows IRIs](Self::allow_iris), or has a rule of RFC 3987.
    #[inline]
    pub fn accepts_iris(&self) -> bool {
        self.allows_iris || matches!(self.syntax, Syntax::Rule(rule) if rule.grammar() == "rfc3987")
    }
}

impl Extensions {
    #[inline]
    fn find_scheme(&self, name: &str) -> Option<&AddedScheme> {
        self.schemes.iter().rfind(|scheme| scheme.name().eq_ignore_ascii_case(name))
    }
}

#[inline]
fn find_scheme_name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(rfc3986::syntax::scheme::find_prefix_length(text.as_bytes())?);
    rest.starts_with(':').then_some(name)
}

#[inline]
fn parse_generic(text: &str, is_iri: bool, allows_relative: bool) -> Result<Reference<'_>, Error> {
    match (is_iri, allows_relative) {
        (false, false) => Uri::parse(text).map(Into::into),
        (false, true) => UriRef::parse(text).map(Into::into),
        (true, false) => Iri::parse(text).map(Into::into),
        (true, true) => IriRef::parse(text),
    }
}
