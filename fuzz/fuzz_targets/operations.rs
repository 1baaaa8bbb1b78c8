//! The scheme views and every operation. A tab separates a base from a reference.

#![no_main]

#[path = "../../tests/library/invariants.rs"]
mod invariants;

libfuzzer_sys::fuzz_target!(|text: &str| {
    invariants::assert_unary_invariants(text);
    if let Some((base, reference)) = text.split_once('\t') {
        invariants::assert_binary_invariants(base, reference);
    }
});
