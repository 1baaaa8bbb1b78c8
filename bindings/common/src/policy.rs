//! Host policy.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use urigram::policy::{HostPattern, Policy};
use urigram::{Report, Validator};

use crate::error::Result;
use crate::input::{IndexUnit, Input};
use crate::parse::select_default_validator;

/// The rules of a [`Policy`], as plain data. `None` is no rule.
#[derive(PartialEq, Hash, Serialize, Deserialize)]
pub struct PolicyOptions {
    /// See [`Policy::allow_schemes`].
    pub allow_schemes: Option<Vec<String>>,
    /// See [`Policy::allow_hosts`].
    pub allow_hosts: Option<Vec<String>>,
    /// See [`Policy::deny_hosts`].
    pub deny_hosts: Option<Vec<String>>,
    /// See [`Policy::allow_ports`].
    pub allow_ports: Option<Vec<u16>>,
    /// See [`Policy::require_public_host`].
    pub require_public_host: bool,
    /// See [`Policy::limit_length`].
    pub max_length: Option<usize>,
    /// See [`Validator::allow_iris`].
    #[serde(default)]
    pub allow_iris: bool,
    /// See [`Validator::allow_userinfo`].
    #[serde(default)]
    pub allow_userinfo: bool,
}

impl PolicyOptions {
    /// Creates the policy. `names` are the caller's names for `allow_hosts` and `deny_hosts`.
    ///
    /// # Errors
    ///
    /// If a host pattern is invalid.
    pub fn compile_policy(&self, names: [&'static str; 2], unit: IndexUnit) -> Result<Policy> {
        let [allow_hosts_name, deny_hosts_name] = names;
        let mut policy = Policy::new();
        if let Some(schemes) = &self.allow_schemes {
            policy = policy.allow_schemes(schemes);
        }
        if let Some(patterns) = &self.allow_hosts {
            policy = policy.allow_hosts(parse_patterns(allow_hosts_name, patterns, unit)?);
        }
        if let Some(patterns) = &self.deny_hosts {
            policy = policy.deny_hosts(parse_patterns(deny_hosts_name, patterns, unit)?);
        }
        if let Some(ports) = &self.allow_ports {
            policy = policy.allow_ports(ports.iter().copied());
        }
        if self.require_public_host {
            policy = policy.require_public_host();
        }
        if let Some(max_length) = self.max_length {
            policy = policy.limit_length(max_length);
        }
        Ok(policy)
    }

    /// Creates the validator that applies the default validation and then `policy`.
    pub fn create_validator(&self, policy: Policy) -> Validator {
        let validator = select_default_validator(self.allow_iris).with_policy(policy);
        if self.allow_userinfo { validator.allow_userinfo() } else { validator }
    }
}

fn parse_patterns(
    name: &'static str,
    texts: &[String],
    unit: IndexUnit,
) -> Result<Vec<HostPattern>> {
    let parse_pattern = |(index, text): (usize, &String)| {
        HostPattern::parse(text).map_err(|error| {
            let mut error = Input { name, text, unit }.create_error(error);
            error.argument = format!("{name}[{index}]").into();
            error
        })
    };
    texts.iter().enumerate().map(parse_pattern).collect()
}

/// Parses an IPv4 or IPv6 address as a resolver prints it, without brackets.
///
/// # Errors
///
/// If `input` is not such an address.
pub fn parse_address(input: Input<'_>) -> Result<IpAddr> {
    input.text.parse().map_err(|_| {
        let message = "expected an IPv4 or IPv6 address, without brackets or a zone";
        input.create_error(Report::new("bad-host", message, 0..0))
    })
}
