//! The check of one file, which runs on a worker thread.

use std::fs::File;
use std::io::{self, Read};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use urigram::Validator;
use urigram_lint::{
    DocumentFormat, FixPlan, Link, LinkKind, Position, Problem, ProblemKind, ReadError,
    ReadErrorKind, ReadOptions, read_links_and_near_links,
};

use super::arguments::{Arguments, ReportFormat};
use super::codes::NON_STRING_CODE;
use super::fix::{apply_plan, emit_diff};
use super::host_check::check_host;
use super::local::{LocalChecker, LocalFiles};
use super::skipped::SkipReason;
use super::walk::Target;
use crate::display::display_path;
use crate::document::reject_compressed;
use crate::input::source::STDIN_PATH;
use crate::input_error::{InputError, RecordResult};
use crate::output::Output;

/// An invalid link, or a link with a warning.
pub struct Finding {
    pub text: String,
    pub enclosing_value: Option<String>,
    pub position: Position,
    pub end_position: Position,
    /// For SARIF, what `--fix` would write in place of the link.
    pub fixed_source: Option<String>,
    pub error: Box<InputError>,
    pub secret_ranges: Vec<Range<usize>>,
}

pub enum FileEvent {
    Finding(Finding),
    ReadError(ReadError),
    Failure(anyhow::Error),
    /// A line of the output of `--diff`, without its LF.
    DiffLine(Vec<u8>),
    Fixed {
        link_count: usize,
    },
    Checked {
        link_count: u64,
        template_count: u64,
    },
    Skipped(SkipReason),
}

pub type EmitEvent<'e> = dyn FnMut(FileEvent) -> ControlFlow<()> + 'e;

pub struct FileChecker<'a> {
    arguments: &'a Arguments,
    options: ReadOptions,
    /// The syntax and the schemes. The policy is separate, since it also applies to an invalid link.
    validator: Validator,
    host_validator: Option<Validator>,
    /// All that a suggested fix must pass: for an absolute link, and for a relative one.
    fix_validators: [Validator; 2],
    local_files: LocalFiles<'a>,
}

impl<'a> FileChecker<'a> {
    pub fn new(arguments: &'a Arguments, output: &mut Output) -> Result<Self> {
        let options = ReadOptions {
            includes_code: arguments.include_code,
            rejects_binary: true,
            columns: arguments.columns.clone(),
            pointers: arguments.pointers.clone(),
        };
        let validator = Validator::new().allow_iris().omit_fixes();
        let validator = arguments.schemes.add_required_schemes(validator, output)?;
        let (mut host_validator, mut fix_validator) = (None, validator.clone());
        if let Some(policy) = arguments.host_policy.build_policy()? {
            let references = Validator::from_generic_syntax().allow_iris().allow_relative();
            host_validator = Some(references.omit_fixes().with_link_policy(policy.clone()));
            fix_validator = fix_validator.with_link_policy(policy);
        }
        let fix_validators = [fix_validator.clone(), fix_validator.allow_relative()];
        let local_files = LocalFiles::new(arguments)?;
        Ok(Self { arguments, options, validator, host_validator, fix_validators, local_files })
    }

    /// Calls `emit_event` with each event of `target`, until it breaks.
    pub fn check_file(&self, target: &Target, emit_event: &mut EmitEvent<'_>) -> ControlFlow<()> {
        if target.is_explicit
            && let Err(error) = reject_compressed(&target.path)
        {
            return emit_event(FileEvent::Failure(error));
        }
        if self.arguments.fix || self.arguments.diff {
            let result = self.fix_file(target, emit_event);
            emit_event(
                match result.with_context(|| format!("cannot fix {}", display_path(&target.path))) {
                    Ok(link_count) => FileEvent::Fixed { link_count },
                    Err(error) => FileEvent::Failure(error),
                },
            )?;
        }
        let reader = match open_file(&target.path) {
            Ok(reader) => reader,
            Err(error) => return emit_event(FileEvent::ReadError(error.into())),
        };
        let (mut link_count, mut template_count, mut skip_reason) = (0, 0, None);
        let local_checker = self.local_files.create_checker(target);
        // JSON is streamed, so a syntax error that skips the file can follow its first finding.
        let mut needs_syntax_check = !target.is_explicit && target.format == DocumentFormat::Json;
        read_links_and_near_links(reader, target.format, &self.options, |item| match item {
            Ok(link) => {
                link_count += u64::from(!matches!(link.kind, LinkKind::NearLink(_)));
                match self
                    .find_error(&link, &local_checker, &mut template_count)
                    .filter(|_| !self.arguments.diff)
                {
                    Some(_)
                        if std::mem::take(&mut needs_syntax_check)
                            && is_malformed(target, &self.options) =>
                    {
                        skip_reason = Some(SkipReason::Malformed);
                        ControlFlow::Break(())
                    }
                    Some(error) => emit_event(FileEvent::Finding(Finding {
                        text: link.text.into(),
                        enclosing_value: link.enclosing_value.map(String::from),
                        position: link.position,
                        end_position: link.compute_end_position(),
                        fixed_source: self.find_fixed_source(&link, &error),
                        error,
                        secret_ranges: link.find_secret_ranges(),
                    })),
                    None => ControlFlow::Continue(()),
                }
            }
            Err(error)
                if !target.is_explicit
                    && let Some(reason) = SkipReason::from_error(&error.kind, target.format) =>
            {
                skip_reason = Some(reason);
                ControlFlow::Break(())
            }
            Err(ReadError { kind: ReadErrorKind::Template, .. }) => ControlFlow::Continue(()),
            Err(error) => emit_event(FileEvent::ReadError(error)),
        });
        emit_event(
            match skip_reason.filter(|&reason| link_count == 0 || reason == SkipReason::Malformed) {
                Some(reason) => FileEvent::Skipped(reason),
                None => FileEvent::Checked { link_count, template_count },
            },
        )
    }

    /// Returns the error to report for `link`, and counts the link if only a placeholder excuses it.
    fn find_error(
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
        let fix_validator = &self.fix_validators[usize::from(!link.is_absolute())];
        link.validate_with(&self.validator)
            .map_err(|report| InputError::from_report(*report, fix_validator))
    }

    fn find_fixed_source(&self, link: &Link<'_>, error: &InputError) -> Option<String> {
        let is_sarif = self.arguments.format == ReportFormat::Sarif;
        (is_sarif && error.compute_fix(link.text).is_some()).then(|| link.compute_fixed_source())?
    }

    fn is_ignored(&self, link: &Link<'_>) -> bool {
        link.is_ignored || self.arguments.ignores_link(link.text)
    }

    fn is_reported(&self, error: &InputError) -> bool {
        !self.arguments.ignored_codes.iter().any(|code| code == error.code)
    }

    /// Applies the fixes, or emits their diff, and returns their number.
    fn fix_file(
        &self,
        Target { path, format, .. }: &Target,
        emit_event: &mut EmitEvent<'_>,
    ) -> Result<usize> {
        let is_selected = |link: &Link<'_>| {
            !self.is_ignored(link)
                && self.validate_link(link).is_err_and(|error| {
                    self.is_reported(&error) && error.compute_fix(link.text).is_some()
                })
        };
        // The check that follows reports a file that is unreadable or malformed.
        let Ok(file) = File::open(path) else { return Ok(0) };
        let metadata = file.metadata()?;
        ensure!(metadata.is_file(), "it is not a regular file");
        let plan = match FixPlan::new(&file, *format, &self.options, is_selected) {
            Ok(plan) if plan.count_fixes() > 0 => plan,
            _ => return Ok(0),
        };
        match self.arguments.diff {
            true => emit_diff(&plan, path, &file, |line| {
                let result = emit_event(FileEvent::DiffLine(line)).continue_value();
                result.ok_or(io::ErrorKind::BrokenPipe.into())
            })?,
            false => apply_plan(&plan, path, &file, &metadata)?,
        }
        Ok(plan.count_fixes())
    }
}

fn is_malformed(target: &Target, options: &ReadOptions) -> bool {
    let Ok(reader) = open_file(&target.path) else { return false };
    let mut has_syntax_error = false;
    read_links_and_near_links(reader, target.format, options, |item| {
        has_syntax_error |=
            matches!(item, Err(ReadError { kind: ReadErrorKind::Malformed { .. }, .. }));
        ControlFlow::Continue(())
    });
    has_syntax_error
}

fn open_file(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new(STDIN_PATH) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}
