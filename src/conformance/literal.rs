//! The results of RFC 3986's algorithms, applied literally.
//!
//! urigram departs from them where they would change a URI's meaning: for some schemes, and in a
//! rootless path. A scheme that urigram does not know gets none of the first kind of exception.

use crate::uri::identifier::{Uri, UriRef};

const UNKNOWN_SCHEME: &str = "x";

/// Returns `text`, which starts with `scheme`, with the unknown scheme instead.
fn replace_scheme(text: &str, scheme: &str) -> Uri<String> {
    let text = [UNKNOWN_SCHEME, &text[scheme.len()..]].concat();
    text.parse().expect("the generic syntax is the same for every scheme")
}

fn restore_scheme(text: &str, scheme: &str) -> String {
    [scheme, &text[UNKNOWN_SCHEME.len()..]].concat()
}

/// RFC 3986 section 5.2.
pub(super) fn resolve_literally(base: &Uri<&str>, reference: &UriRef<&str>) -> String {
    let generic_base = replace_scheme(base.as_str(), base.scheme());
    match reference.scheme() {
        Some(scheme) => restore_scheme(
            generic_base.resolve(&replace_scheme(reference.as_str(), scheme)).as_str(),
            scheme,
        ),
        None => restore_scheme(generic_base.resolve(reference).as_str(), base.scheme()),
    }
}

/// RFC 3986 section 6.2.2. It does not define the dot segments of a relative reference.
pub(super) fn normalize_literally(reference: &UriRef<&str>) -> String {
    let Some(scheme) = reference.scheme() else { return reference.normalize().into_string() };
    let generic = replace_scheme(reference.as_str(), scheme);
    let normalized = generic.normalize();
    // Resolving a URI removes the dot segments of any path.
    restore_scheme(normalized.resolve(&normalized).as_str(), &scheme.to_ascii_lowercase())
}

/// Returns `uri` without the `/.` that urigram puts before a path that starts with `//`, if it has
/// that guard. Sections 5.2.4 and 5.3 write none, so their result reads as an authority.
fn remove_path_guard(uri: &str) -> Option<String> {
    let (scheme, rest) = uri.split_once(':')?;
    Some(format!("{scheme}://{}", rest.strip_prefix("/.//")?))
}

pub(super) fn needs_path_guard(base: &Uri<&str>, reference: &UriRef<&str>) -> bool {
    remove_path_guard(&resolve_literally(base, reference)).is_some()
}

/// Returns the targets for each optional normalisation of the base (section 5.2.1), by a strict
/// and by a non-strict parser (section 5.2.2), with and without a path guard.
pub(super) fn list_permitted_targets(base: &Uri<&str>, reference: &UriRef<&str>) -> Vec<String> {
    let base_reference = UriRef::try_parse(base.as_str()).expect("a URI is a reference");
    let mut bases = list_permitted_normal_forms(&base_reference);
    // Resolving a URI removes its dot segments, and changes nothing else.
    bases.extend([base.as_str().into(), resolve_literally(base, &base_reference)]);

    let non_strict_text = (reference.scheme())
        .filter(|scheme| scheme.eq_ignore_ascii_case(base.scheme()))
        .map(|scheme| &reference.as_str()[scheme.len() + 1..]);
    let non_strict_reference =
        non_strict_text.and_then(UriRef::try_parse).filter(|rest| rest.scheme().is_none());

    let mut targets = Vec::new();
    for base in bases.iter().filter_map(|base| Uri::try_parse(base)) {
        for reference in [reference].into_iter().chain(&non_strict_reference) {
            let target = resolve_literally(&base, reference);
            targets.extend(remove_path_guard(&target).into_iter().chain([target]));
        }
    }
    targets
}

/// Returns the normal forms by section 6.2.2, with and without a path guard, and by section 6.2.3.
pub(super) fn list_permitted_normal_forms(reference: &UriRef<&str>) -> Vec<String> {
    let literal = normalize_literally(reference);
    let unguarded = reference.scheme().and_then(|_| remove_path_guard(&literal));
    [literal, reference.normalize_by_scheme().into_string()].into_iter().chain(unguarded).collect()
}
