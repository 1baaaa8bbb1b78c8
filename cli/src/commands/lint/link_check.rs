//! The check of one link: its syntax, the host policy, its target and its warnings.

use anyhow::Result;
use urigram::Validator;
use urigram_lint::{Link, LinkKind, Problem, ProblemKind};

use super::arguments::{Arguments, ReportFormat};
use super::codes::NON_STRING_CODE;
use super::event::Finding;
use super::host_check::check_host;
use super::local::LocalChecker;
use crate::input_error::{InputError, RecordResult};
use crate::output::Output;

pub struct LinkChecker<'a> {
    arguments: &'a Arguments,
    /// The syntax and the schemes. The policy is separate, since it also applies to an invalid link.
    validator: Validator,
    host_validator: Option<Validator>,
    /// All that a suggested fix must pass: for an absolute link, and for a relative one.
    fix_validators: [Validator; 2],
}

impl<'a> LinkChecker<'a> {
    pub fn new(arguments: &'a Arguments, output: &mut Output) -> Result<Self> {
        let validator = Validator::new().allow_iris().omit_fixes();
        let validator = arguments.schemes.add_required_schemes(validator, output)?;
        let (mut host_validator, mut fix_validator) = (None, validator.clone());
        if let Some(policy) = arguments.host_policy.build_policy()? {
            let references = Validator::from_generic_syntax().allow_iris().allow_relative();
            host_validator = Some(references.omit_fixes().with_link_policy(policy.clone()));
            fix_validator = fix_validator.with_link_policy(policy);
        }
        let fix_validators = [fix_validator.clone(), fix_validator.allow_relative()];
        Ok(Self { arguments, validator, host_validator, fix_validators })
    }

    /// Returns the error to report for `link`, and counts the link if only a placeholder excuses it.
    pub fn find_error(
        &self,
        link: &Link<'_>,
        local_checker: &LocalChecker<'_>,
        template_count: &mut u64,
    ) -> Option<Box<InputError>> {
        if self.is_ignored(link) {
            return None;
        }
        if matches!(link.kind, LinkKind::NearLink(_)) {
            return self.find_problem(link, local_checker);
        }
        let syntax_error = self.validate_link(link).err();
        let is_valid = syntax_error.is_none();
        let is_template = syntax_error.is_some() && link.is_template();
        *template_count += u64::from(is_template);
        let error =
            syntax_error.filter(|error| !is_template && self.is_reported(error)).or_else(|| {
                let policy =
                    self.host_validator.as_ref().filter(|_| link.kind != LinkKind::NonString)?;
                check_host(policy, link).err().filter(|error| self.is_reported(error))
            });
        error.or_else(|| is_valid.then(|| self.find_problem(link, local_checker))?)
    }

    /// Returns the missing target of a valid link, or else the warning of a link or a near-link.
    fn find_problem(
        &self,
        link: &Link<'_>,
        local_checker: &LocalChecker<'_>,
    ) -> Option<Box<InputError>> {
        let is_excused = |warning: &Problem| {
            warning.kind == ProblemKind::MisspelledScheme
                && self.arguments.schemes.defines_scheme(&link.text[warning.span.clone()])
                || local_checker.excuses_warning(link, warning)
        };
        let warning =
            link.find_warning().filter(|warning| !link.is_in_label && !is_excused(warning));
        let problems = local_checker.find_missing_target(link).into_iter().chain(warning);
        problems.map(InputError::from_problem).find(|error| self.is_reported(error))
    }

    fn validate_link(&self, link: &Link<'_>) -> RecordResult {
        if link.kind == LinkKind::NonString {
            let message = "the selected value is not a string; `/*` selects each item of an array";
            return Err(InputError::new(NON_STRING_CODE, message, 0..link.text.len()));
        }
        link.validate_with(&self.validator).map_err(|report| {
            InputError::from_report(*report, &self.fix_validators[usize::from(!link.is_absolute())])
        })
    }

    /// Whether `link` has a reported syntax error for which there is a repair.
    pub fn needs_fix(&self, link: &Link<'_>) -> bool {
        let is_fixable = |error: Box<InputError>| {
            self.is_reported(&error) && error.compute_fix(link.text).is_some()
        };
        !self.is_ignored(link) && self.validate_link(link).is_err_and(is_fixable)
    }

    pub fn create_finding(&self, link: &Link<'_>, error: Box<InputError>) -> Finding {
        let has_sarif_fix =
            self.arguments.format == ReportFormat::Sarif && error.compute_fix(link.text).is_some();
        Finding {
            text: link.text.into(),
            enclosing_value: link.enclosing_value.map(String::from),
            position: link.position,
            end_position: link.compute_end_position(),
            fixed_source: has_sarif_fix.then(|| link.compute_fixed_source()).flatten(),
            error,
            secret_ranges: link.find_secret_ranges(),
        }
    }

    fn is_ignored(&self, link: &Link<'_>) -> bool {
        link.is_ignored || self.arguments.ignores_link(link.text)
    }

    fn is_reported(&self, error: &InputError) -> bool {
        !self.arguments.ignored_codes.iter().any(|code| code == error.code)
    }
}
