//! The check of one file, which runs on a worker thread.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use urigram::IriRef;
use urigram::policy::Policy;
use urigram_lint::{
    DocumentFormat, FixPlan, Link, LinkKind, Position, ReadError, ReadErrorKind, ReadOptions,
    read_links,
};

use super::arguments::Arguments;
use super::walk::Target;
use crate::atomic_file::replace_atomically;
use crate::display::display_path;
use crate::host_policy::check_policy;
use crate::input::source::STDIN_PATH;
use crate::input_error::InputError;
use crate::validator::Validator;

pub const NON_STRING_CODE: &str = "not-a-string";

/// An invalid link.
pub struct Finding {
    pub text: String,
    pub position: Position,
    pub error: Box<InputError>,
    pub secret_ranges: Vec<Range<usize>>,
}

pub enum FileEvent {
    Finding(Finding),
    ReadError(ReadError),
    FixError(anyhow::Error),
    Fixed { link_count: usize },
    Checked { link_count: u64 },
    SkippedBinary,
}

pub struct FileChecker<'a> {
    arguments: &'a Arguments,
    options: ReadOptions,
    reference_validator: Validator,
    host_policy: Option<Policy>,
}

impl<'a> FileChecker<'a> {
    pub fn new(arguments: &'a Arguments) -> Result<Self> {
        let options = ReadOptions {
            includes_code: arguments.include_code,
            rejects_binary: true,
            columns: arguments.columns.clone(),
            pointers: arguments.pointers.clone(),
        };
        let reference_validator = Validator::from_rule_name("IRI-reference")?;
        let host_policy = arguments.host_policy.build_policy()?;
        Ok(Self { arguments, options, reference_validator, host_policy })
    }

    /// Calls `emit_event` with each event of `target`, until it breaks.
    pub fn check_file(
        &self,
        target: &Target,
        emit_event: &mut dyn FnMut(FileEvent) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.arguments.fix {
            emit_event(match self.fix_file(target) {
                Ok(link_count) => FileEvent::Fixed { link_count },
                Err(error) => FileEvent::FixError(error),
            })?;
        }
        let reader = match open_file(&target.path) {
            Ok(reader) => reader,
            Err(error) => return emit_event(FileEvent::ReadError(error.into())),
        };
        // A named document with NUL bytes is probably UTF-16, and must not pass unread.
        let may_be_binary = !target.is_explicit
            || DocumentFormat::from_path(&target.path).is_none()
                && target.path != Path::new(STDIN_PATH);
        let (mut link_count, mut is_binary) = (0, false);
        read_links(reader, target.format, &self.options, |item| match item {
            Ok(link) => {
                link_count += 1;
                match self.find_error(&link) {
                    Some(error) => emit_event(FileEvent::Finding(Finding {
                        text: link.text.into(),
                        position: link.position,
                        error,
                        secret_ranges: link.find_secret_ranges(),
                    })),
                    None => ControlFlow::Continue(()),
                }
            }
            Err(ReadError { kind: ReadErrorKind::Binary, .. }) if may_be_binary => {
                is_binary = true;
                ControlFlow::Continue(())
            }
            Err(error) => emit_event(FileEvent::ReadError(error)),
        });
        emit_event(if is_binary {
            FileEvent::SkippedBinary
        } else {
            FileEvent::Checked { link_count }
        })
    }

    /// Returns the error to report for `link`, unless it is valid or ignored.
    fn find_error(&self, link: &Link<'_>) -> Option<Box<InputError>> {
        if link.is_ignored {
            return None;
        }
        let error = if link.kind == LinkKind::NonString {
            let message = "the selected value is not a string; `/*` selects each item of an array";
            InputError::new(NON_STRING_CODE, message, 0..link.text.len())
        } else if let Err(error) = link.validate() {
            if link.is_template() {
                return None;
            }
            let validator =
                if link.is_absolute() { Validator::DefaultIri } else { self.reference_validator };
            InputError::from_parse_error(error, validator)
        } else {
            let policy = self.host_policy.as_ref().filter(|_| is_subject_to_policy(link.text))?;
            check_policy(policy, link.text).err()?
        };
        Some(error)
            .filter(|error| !self.arguments.ignored_codes.iter().any(|code| code == error.code))
    }

    /// Returns the number of links fixed.
    fn fix_file(&self, Target { path, format, .. }: &Target) -> Result<usize> {
        let is_selected = |link: &Link<'_>| self.find_error(link).is_some();
        // The check that follows reports a file that is unreadable or malformed.
        let Ok(mut file) = File::open(path) else { return Ok(0) };
        let describe_error = || format!("cannot fix {}", display_path(path));
        let metadata = file.metadata().with_context(describe_error)?;
        ensure!(metadata.is_file(), "{}: it is not a regular file", describe_error());
        let plan = match FixPlan::new(&file, *format, &self.options, is_selected) {
            Ok(plan) if plan.count_fixes() > 0 => plan,
            _ => return Ok(0),
        };
        replace_atomically(path, |fixed| {
            ensure!(!metadata.permissions().readonly(), "the file is read-only");
            file.rewind()?;
            plan.write_fixed(&file, &mut *fixed)?;
            fixed.rewind()?;
            plan.verify_fixed(&*fixed)?;
            let is_unchanged = fs::metadata(path)?.modified()? == metadata.modified()?;
            ensure!(is_unchanged, "another program changed the file");
            Ok(())
        })
        .with_context(describe_error)?;
        Ok(plan.count_fixes())
    }
}

/// The policy rejects a link with no host, but a relative path stays on the document's own site,
/// and a mail address, a telephone number or a URN loads nothing.
fn is_subject_to_policy(text: &str) -> bool {
    let is_exempt_scheme = |scheme: &str| {
        ["mailto", "tel", "urn"].iter().any(|name| name.eq_ignore_ascii_case(scheme))
    };
    !IriRef::try_parse(text).is_some_and(|reference| {
        !reference.has_authority() && reference.scheme().is_none_or(is_exempt_scheme)
    })
}

fn open_file(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new(STDIN_PATH) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}
