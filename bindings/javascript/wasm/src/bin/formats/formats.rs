//! The URI formats of JSON Schema. The modules `validate` and `core` include this file too.

use urigram::template::Template;
use urigram::{IriRef, UriRef};
use urigram_wasm::protocol::read_input;

/// Returns whether the input has the format at `format_index` in `src/formats.ts`.
///
/// # Safety
///
/// The first `length` bytes of the input buffer must be UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn matches_format(length: usize, format_index: usize) -> bool {
    // A URI is a reference with a scheme, so two parsers serve four formats.
    let allows_relative = format_index % 2 == 1;
    let matches = |text: &str| match format_index {
        0 | 1 => {
            UriRef::try_parse(text).is_some_and(|uri| allows_relative || uri.scheme().is_some())
        }
        2 | 3 => {
            IriRef::try_parse(text).is_some_and(|iri| allows_relative || iri.scheme().is_some())
        }
        _ => Template::try_parse(text).is_some(),
    };
    // SAFETY: the caller guarantees the encoding.
    unsafe { read_input(length, matches) }
}
