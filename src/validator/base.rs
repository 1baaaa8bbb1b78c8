//! Validating a relative reference by its target.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;

use super::report::{Origin, Report};
use crate::uri::identifier::{Iri, Reference};
use crate::uri::resolve::locate_in_reference;

/// Runs `validate` on the target of `reference`, and moves the span of its error into `reference`.
#[inline]
pub(super) fn validate_target(
    base: &Iri<String>,
    reference: Reference<'_>,
    validate: impl FnOnce(&str) -> Result<(), Box<Report>>,
) -> Result<(), Box<Report>> {
    let target = base.resolve(&reference);
    validate(target.as_str()).map_err(|report| {
        let span = locate_in_reference(reference, target.reference(), report.span.clone());
        let moved = Report::new(report.code, format!("once resolved, {}", report.message), span);
        Box::new(Report { origin: report.error().map_or(Origin::Caller, Origin::Target), ..moved })
    })
}
