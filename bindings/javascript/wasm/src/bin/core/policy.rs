//! The calls of `src/policy.ts`.

use std::cell::RefCell;

use serde::Deserialize;
use urigram::policy::Policy;
use urigram_bindings::error::Result;
use urigram_bindings::input::IndexUnit;
use urigram_bindings::policy::{PolicyOptions, parse_address, parse_allowed_uri};
use urigram_wasm::cache::Cache;
use urigram_wasm::protocol::create_input;

thread_local! {
    static POLICIES: RefCell<Cache<u64, Policy>> = RefCell::default();
}

/// A method of the JavaScript class.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Check {
    ParseUri,
    AllowsUri,
    AllowsAddress,
}

pub fn compile_policy(id: u64, options: &PolicyOptions) -> Result<()> {
    let compile = || options.compile_policy(["allowHosts", "denyHosts"], IndexUnit::Utf16);
    POLICIES.with_borrow_mut(|cache| cache.get_or_create(&id, compile).map(drop))
}

/// Returns whether `text` passes `check`, or `None` if the policy `id` is not in the cache.
pub fn check_policy(id: u64, check: Check, text: &str) -> Result<Option<bool>> {
    POLICIES.with_borrow_mut(|cache| {
        let Ok(policy) = cache.get_or_create(&id, || Err(())) else { return Ok(None) };
        Ok(Some(match check {
            Check::ParseUri => {
                parse_allowed_uri(policy, create_input("text", text)).map(|_| true)?
            }
            Check::AllowsUri => policy.parse(text).is_ok(),
            Check::AllowsAddress => {
                policy.allows_address(parse_address(create_input("address", text))?)
            }
        }))
    })
}
