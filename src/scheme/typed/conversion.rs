//! Operations whose result is converted back to the typed URI that they started from.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::diagnostics::error::Error;
use crate::uri::identifier::{Uri, UriRef};
use crate::uri::resolve::locate_in_reference;

/// The target of `reference` as a `T`.
///
/// # Errors
///
/// If `reference` is malformed, or its target is not a `T`. The offsets are in `reference`.
pub fn join<T: TryFrom<Uri<String>, Error = Error>>(
    base: Uri<&str>,
    reference: &str,
) -> Result<T, Error> {
    let reference = UriRef::parse(reference)?;
    T::try_from(base.resolve(&reference)).map_err(|error| {
        // The conversion consumed the target.
        let target = base.resolve(&reference);
        error.move_to(locate_in_reference(reference.reference(), target.reference(), error.span()))
    })
}

/// `normal` as a `T`, or else `original` if that has the same text or `normal` is not a `T`.
pub fn convert_normal_form<'a, T: TryFrom<Uri<Cow<'a, str>>> + AsRef<str>>(
    original: T,
    normal: Uri<Cow<'a, str>>,
) -> T {
    if normal == original { original } else { T::try_from(normal).unwrap_or(original) }
}
