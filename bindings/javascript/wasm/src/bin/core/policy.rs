//! Host policy. Each operation takes the ID of a policy first.

use std::cell::RefCell;

use urigram::Validator;
use urigram::policy::Policy;
use urigram_bindings::input::IndexUnit;
use urigram_bindings::parse::validate_input;
use urigram_bindings::policy::{PolicyOptions, parse_address};
use urigram_wasm::cache::Cache;
use urigram_wasm::exception::Exception;
use urigram_wasm::operands::Operands;
use urigram_wasm::response::{Response, Result};

thread_local! {
    static POLICIES: RefCell<Cache<u32, (Policy, Validator)>> = RefCell::default();
}

pub fn compile_policy<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (id, options) = (operands.read_integer(), operands.read_json::<PolicyOptions>()?);
    let compile = || {
        let policy = options.compile_policy(["allowHosts", "denyHosts"], IndexUnit::Utf16)?;
        Ok::<_, Exception>((policy.clone(), options.create_validator(policy)))
    };
    POLICIES.with_borrow_mut(|cache| cache.get_or_create(&id, compile).map(|_| Response::Null))
}

/// Returns the result of `check`, or `null` if the policy `id` is not in the cache.
fn check_policy(
    id: u32,
    check: impl FnOnce(&Policy, &Validator) -> urigram_bindings::error::Result<bool>,
) -> Result<'static> {
    POLICIES.with_borrow_mut(|cache| match cache.get_or_create(&id, || Err(())) {
        Ok((policy, validator)) => Ok(Response::Boolean(check(policy, validator)?)),
        Err(()) => Ok(Response::Null),
    })
}

pub fn validate_by_policy<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (id, input) = (operands.read_integer(), operands.read_input("text"));
    check_policy(id, |_, validator| validate_input(validator, input).map(|()| true))
}

pub fn allows_uri<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (id, text) = (operands.read_integer(), operands.read_text());
    check_policy(id, |_, validator| Ok(validator.matches(text)))
}

pub fn allows_address<'a>(operands: &mut Operands<'a>) -> Result<'a> {
    let (id, input) = (operands.read_integer(), operands.read_input("address"));
    check_policy(id, |policy, _| Ok(policy.allows_address(parse_address(input)?)))
}
