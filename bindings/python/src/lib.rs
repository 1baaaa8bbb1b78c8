//! The extension module `urigram._native`. Doc comments on its items are their Python docstrings.

// A module imports only from the groups above its own.
mod results;
mod text;

mod arguments;

mod scalars;

mod batch;
mod edit;
mod encoding;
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
        batch::{ArrowArray, normalize_rows, parse_rows, validate_rows},
        edit::{build_uri, edit_uri},
        encoding::{convert_uri, decode_component, decode_pairs, encode_component, encode_pairs},
        operations::{
            build_tree, compute_equivalence_key, extract_uris, is_equivalent, mask_secrets,
            normalize_uri, relativize_uri, repair_uri, resolve_reference,
        },
        policy::Policy,
        template::{expand_template, match_template},
        text::Uri,
        uri::{parse_iri, parse_reference, parse_uri, restore_uri},
        validation::{find_error, generate_inputs, is_valid, is_valid_iri},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
