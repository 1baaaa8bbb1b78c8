//! The check of one file, which runs on a worker thread.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use urigram_lint::{
    DocumentFormat, FixPlan, Link, LinkKind, ReadError, ReadErrorKind, ReadOptions, read_links,
    read_links_and_near_links, read_links_with_outline,
};

use super::arguments::Arguments;
use super::event::{EmitEvent, FileEvent};
use super::fix::{apply_plan, emit_diff};
use super::link_check::LinkChecker;
use super::local::LocalFiles;
use super::skipped::SkipReason;
use super::walk::Target;
use crate::display::display_path;
use crate::document::reject_compressed;
use crate::input::source::STDIN_PATH;
use crate::output::Output;

pub struct FileChecker<'a> {
    arguments: &'a Arguments,
    options: ReadOptions,
    link_checker: LinkChecker<'a>,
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
        let link_checker = LinkChecker::new(arguments, output)?;
        Ok(Self { arguments, options, link_checker, local_files: LocalFiles::new(arguments)? })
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
        match open_file(&target.path) {
            Ok(reader) => self.check_links(target, reader, emit_event),
            Err(error) => emit_event(FileEvent::ReadError(error.into())),
        }
    }

    fn check_links(
        &self,
        target: &Target,
        reader: Box<dyn Read>,
        emit_event: &mut EmitEvent<'_>,
    ) -> ControlFlow<()> {
        let (mut link_count, mut template_count, mut skip_reason) = (0, 0, None);
        let local_checker = self.local_files.create_checker(target);
        // JSON is streamed, so a syntax error that skips the file can follow its first finding.
        let mut needs_syntax_check = !target.is_explicit && target.format == DocumentFormat::Json;
        let visit_item = |item: Result<Link<'_>, ReadError>| match item {
            Ok(link) => {
                link_count += u64::from(!matches!(link.kind, LinkKind::NearLink(_)));
                let error =
                    self.link_checker.find_error(&link, &local_checker, &mut template_count);
                let Some(error) = error.filter(|_| !self.arguments.diff) else {
                    return ControlFlow::Continue(());
                };
                if std::mem::take(&mut needs_syntax_check) && is_malformed(target, &self.options) {
                    skip_reason = Some(SkipReason::Malformed);
                    return ControlFlow::Break(());
                }
                emit_event(FileEvent::Finding(self.link_checker.create_finding(&link, error)))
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
        };
        match self.arguments.check_targets {
            true => read_links_with_outline(reader, target.format, &self.options, visit_item),
            false => read_links_and_near_links(reader, target.format, &self.options, visit_item),
        }
        emit_event(
            match skip_reason.filter(|&reason| link_count == 0 || reason == SkipReason::Malformed) {
                Some(reason) => FileEvent::Skipped(reason),
                None => FileEvent::Checked { link_count, template_count },
            },
        )
    }

    /// Applies the fixes, or emits their diff, and returns their number.
    fn fix_file(
        &self,
        Target { path, format, .. }: &Target,
        emit_event: &mut EmitEvent<'_>,
    ) -> Result<usize> {
        let is_selected = |link: &Link<'_>| self.link_checker.needs_fix(link);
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
    read_links(reader, target.format, options, |item| {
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
