//! Parsing, expanding and matching a template. A tab separates it from a text.

#![no_main]

#[path = "../../tests/template/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (template, text) = input.split_once('\t').unwrap_or((input, ""));
    invariants::assert_template_invariants(template, text);
});
