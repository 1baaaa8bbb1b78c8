//! Any built-in rule against its ABNF. The first two bytes select the rule.

#![no_main]

#[path = "../../tests/differential/oracle.rs"]
mod oracle;

use std::sync::LazyLock;

use oracle::UriOracle;

static ORACLES: LazyLock<Vec<UriOracle>> =
    LazyLock::new(|| urigram::Rule::all().map(UriOracle::new).collect());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((selector, input)) = data.split_first_chunk() {
        let index = usize::from(u16::from_le_bytes(*selector)) % ORACLES.len();
        ORACLES[index].assert_syntax(input);
        ORACLES[index].assert_diagnostics(input);
    }
});
