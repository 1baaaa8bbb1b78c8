//! The extension module `urigram._native`. Doc comments on its items are their Python docstrings.

// A module imports only from the groups above its own.
mod results;

mod arguments;

mod operations;
mod template;
mod uri;
mod validation;

mod policy;

/// The functions and classes of `urigram` that are written in Rust.
#[pyo3::pymodule(name = "_native", module = "urigram")]
mod native {
    #[pymodule_export]
    use crate::{
        operations::{
            build_tree, extract_uris, mask_secrets, normalize_uri, repair_uri, resolve_reference,
        },
        policy::Policy,
        template::expand_template,
        uri::{Uri, parse_iri, parse_reference, parse_uri},
        validation::{find_error, is_valid, is_valid_iri, validate_batch},
    };
}
