//! Each job, with the fastest equivalent call of every peer: borrowed input, and reused buffers where a
//! peer offers them. A job runs on the lines that all of them accept.

mod editing;
mod encoding;
mod operations;
mod parsing;
mod schemes;
mod template;
mod validation;

use crate::measure::Times;

pub type Job = fn(&[&str]) -> Option<Times>;

pub const JOBS: &[(&str, Job)] = &[
    ("parse", parsing::measure_parsing),
    ("short", parsing::measure_short_parsing),
    ("reject", parsing::measure_rejection),
    ("scheme", parsing::measure_scheme_validation),
    ("iri", parsing::measure_iri_parsing),
    ("urn", parsing::measure_urn_parsing),
    ("sip", schemes::measure_sip_parsing),
    ("geo", schemes::measure_geo_parsing),
    ("did", schemes::measure_did_parsing),
    ("ldap", schemes::measure_ldap_parsing),
    ("resolve", operations::measure_resolution),
    ("normalize", operations::measure_normalization),
    ("encode", encoding::measure_encoding),
    ("decode", encoding::measure_decoding),
    ("form-encode", encoding::measure_form_encoding),
    ("form-decode", encoding::measure_form_decoding),
    ("extract", operations::measure_extraction),
    ("template", template::measure_parsing),
    ("expand", template::measure_expansion),
    ("match", template::measure_matching),
    ("policy", validation::measure_policy),
    ("iri-scheme", validation::measure_iri_validation),
    ("unicode", validation::measure_unicode_host),
    ("edit-path", editing::measure_path_edit),
    ("edit-raw", editing::measure_encoded_edit),
    ("edit-query", editing::measure_query_edit),
    ("accessors", validation::measure_accessors),
    ("owned", validation::measure_owned_conversions),
    ("interop", validation::measure_interop_conversions),
    ("whatwg", validation::measure_whatwg_reading),
];
