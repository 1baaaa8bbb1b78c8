//! The module of the entry point `urigram`. Each file has the calls of its namesake in `src/`.

#![allow(unsafe_code, reason = "exporting a function by name is an unsafe attribute")]

mod components;
mod edit;
mod encoding;
#[path = "../formats/formats.rs"]
mod formats;
mod operations;
mod policy;
mod resolver;
mod template;
mod uri;
#[path = "../validate/validation.rs"]
mod validation;

urigram_wasm::export_operations! {
    components: explain_syntax;
    edit: edit_uri, build_uri;
    encoding: encode_component, decode_component, encode_pairs, decode_pairs, convert_uri;
    operations: resolve_reference, relativize_uri, normalize_uri, is_equivalent,
        compute_equivalence_key, repair_uri, extract_uris, build_tree, mask_secrets;
    policy: compile_policy, validate_by_policy, allows_uri, allows_address;
    resolver: normalize_schema_id, resolve_schema_id, serialize_schema_id;
    template: expand_template, match_template, format_number;
    uri: validate_text, compute_details, find_specification, decode_user, decode_password,
        parse_port_number, compute_canonical_host, decode_segments, decode_query_pairs;
    validation: find_rule;
}

/// JavaScript calls only the exports.
fn main() {}
