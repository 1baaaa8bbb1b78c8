//! Operations on text.

use pyo3::prelude::*;
use pyo3::types::PyString;
use urigram_bindings::{extract, transform, tree};

use crate::arguments::{find_rule, is_scheme_level, read_input};
use crate::results::{Result, create_match, create_tree_node};
use crate::text::Text;

/// Resolve `reference` against `base`, by RFC 3986 section 5.2. With `iri`, both may be IRIs.
///
/// Raise `ParseError` if either does not meet the generic syntax, or `base` has no scheme.
#[pyfunction]
#[pyo3(signature = (base, reference, *, iri=false))]
pub fn resolve_reference(base: Text<'_>, reference: Text<'_>, iri: bool) -> Result<String> {
    let (base, reference) = (read_input("base", &base)?, read_input("reference", &reference)?);
    Ok(transform::resolve_reference(base, reference, iri)?)
}

/// Return the shortest reference that `resolve_reference` turns into `target`, against `base`.
///
/// Raise `ParseError` if either is not a URI by the generic syntax, or `target` has a "." or ".."
/// segment. With `iri`, both may be IRIs.
#[pyfunction]
#[pyo3(signature = (base, target, *, iri=false))]
pub fn relativize_uri(base: Text<'_>, target: Text<'_>, iri: bool) -> Result<String> {
    Ok(transform::relativize_uri(read_input("base", &base)?, read_input("target", &target)?, iri)?)
}

/// Return the normal form of a URI or a relative reference, by RFC 3986 section 6.2.
///
/// The level "syntax" normalises case, escapes and dot segments. The level "scheme" also applies the
/// scheme's own rules, such as its default port. With `iri`, `text` may be an IRI.
///
/// Raise `ParseError` if `text` does not meet the generic syntax.
#[pyfunction]
#[pyo3(signature = (text, *, level="syntax", iri=false))]
pub fn normalize_uri<'py>(text: Text<'py>, level: &str, iri: bool) -> Result<Bound<'py, PyString>> {
    let by_scheme = is_scheme_level(level)?;
    Ok(text.convert_result(transform::normalize_reference(
        read_input("text", &text)?,
        by_scheme,
        iri,
    )?))
}

/// Return whether the references `a` and `b` are equivalent, by RFC 3986 and their scheme's rules.
///
/// Raise `ParseError` if either does not meet the generic syntax. With `iri`, both may be IRIs.
#[pyfunction]
#[pyo3(signature = (a, b, *, iri=false))]
pub fn is_equivalent(a: Text<'_>, b: Text<'_>, iri: bool) -> Result<bool> {
    Ok(transform::is_equivalent(read_input("a", &a)?, read_input("b", &b)?, iri)?)
}

/// Return a str that is equal for exactly the references that `is_equivalent` finds equivalent.
///
/// It is not always a URI, holds any secret of `text`, and may change between releases. Raise
/// `ParseError` if `text` does not meet the generic syntax. With `iri`, it may be an IRI.
#[pyfunction]
#[pyo3(signature = (text, *, iri=false))]
pub fn compute_equivalence_key(text: Text<'_>, iri: bool) -> Result<String> {
    Ok(transform::compute_equivalence_key(read_input("text", &text)?, iri)?)
}

/// Apply automatic fixes to `text` until it is a valid URI or, with `iri`, a valid IRI.
///
/// Valid text is returned unchanged. Raise `ParseError` if a fix would be a guess.
#[pyfunction]
#[pyo3(signature = (text, *, iri=false))]
pub fn repair_uri(text: Text<'_>, iri: bool) -> Result<String> {
    Ok(transform::repair_uri(read_input("text", &text)?, iri)?)
}

/// Return a `Match` for each link in plain text, valid or not, in order.
///
/// Raise `ParseError` if `text` has a lone surrogate.
#[pyfunction]
pub fn extract_uris<'py>(text: Text<'py>) -> Result<Vec<Bound<'py, PyAny>>> {
    let links = extract::extract_uris(read_input("text", &text)?);
    Ok(links.map(|link| create_match(text.py(), link)).collect::<PyResult<_>>()?)
}

/// Return the root `TreeNode` of the parse of `text` by the ABNF rule named `rule`.
///
/// Raise `ParseError` if the rule does not match, or `text` is longer than 1 MiB.
#[pyfunction]
pub fn build_tree<'py>(text: Text<'py>, rule: Text<'_>) -> Result<Bound<'py, PyAny>> {
    let root = tree::build_tree(read_input("text", &text)?, find_rule(&rule)?)?;
    Ok(create_tree_node(text.py(), root)?)
}

/// Return `text`, which need not be valid, with "***" for its userinfo and its credentials.
#[pyfunction]
pub fn mask_secrets(text: Text<'_>) -> Result<Bound<'_, PyString>> {
    Ok(text.convert_result(urigram::text::mask_secrets(read_input("text", &text)?.text)))
}
