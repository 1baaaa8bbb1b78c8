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
