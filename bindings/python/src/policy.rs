//! Host policy.

use std::hash::{Hash, Hasher};
use std::net::IpAddr;

use bumpalo::Bump;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use urigram::Validator;
use urigram_bindings::input::IndexUnit;
use urigram_bindings::policy::{PolicyOptions, parse_address};

use crate::arguments::{read_input, read_port, try_read_input};
use crate::results::Result;
use crate::scalars::ScalarReader;
use crate::text::{Text, Uri, create_type_error};

/// Rules that a URI must meet, as a webhook or an OAuth redirect must. It is immutable.
///
/// A list that is None allows everything, and an empty one allows nothing. A host pattern is a
/// name, an address, an address range such as "10.0.0.0/8", or "*.example.com" for subdomains at any
/// depth. `max_length` is in bytes. An invalid pattern raises `ParseError`. `allow_iris` accepts
/// IRIs, and `allow_userinfo` a user and password in an http or https URI.
///
/// A policy reads only the text, and never resolves a name. A program that connects must also pass
/// each resolved address to `allows_address`, and check each redirect.
#[pyclass(frozen, eq, hash, module = "urigram")]
pub struct Policy {
    options: PolicyOptions,
    compiled: urigram::policy::Policy,
    validator: Validator,
}

impl PartialEq for Policy {
    fn eq(&self, other: &Self) -> bool {
        self.options == other.options
    }
}

impl Hash for Policy {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.options.hash(state);
    }
}

fn read_strings(
    name: &'static str,
    texts: Option<&Bound<'_, PyAny>>,
) -> Result<Option<Vec<String>>> {
    let Some(texts) = texts else { return Ok(None) };
    let arena = Bump::new();
    let texts = ScalarReader { name, arena: &arena }.read_texts(texts)?;
    Ok(Some(texts.into_iter().map(String::from).collect()))
}

fn read_ports(ports: &Bound<'_, PyAny>) -> PyResult<Vec<u16>> {
    ports.try_iter()?.map(|port| read_port("an item of allow_ports", &port?)).collect()
}

#[pymethods]
impl Policy {
    #[new]
    #[pyo3(signature = (
        *, allow_schemes=None, allow_hosts=None, deny_hosts=None, allow_ports=None,
        require_public_host=false, max_length=None, allow_iris=false, allow_userinfo=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keyword arguments")]
    fn new(
        allow_schemes: Option<&Bound<'_, PyAny>>,
        allow_hosts: Option<&Bound<'_, PyAny>>,
        deny_hosts: Option<&Bound<'_, PyAny>>,
        allow_ports: Option<&Bound<'_, PyAny>>,
        require_public_host: bool,
        max_length: Option<usize>,
        allow_iris: bool,
        allow_userinfo: bool,
    ) -> Result<Self> {
        let options = PolicyOptions {
            allow_schemes: read_strings("allow_schemes", allow_schemes)?,
            allow_hosts: read_strings("allow_hosts", allow_hosts)?,
            deny_hosts: read_strings("deny_hosts", deny_hosts)?,
            allow_ports: allow_ports.map(read_ports).transpose()?,
            require_public_host,
            max_length,
            allow_iris,
            allow_userinfo,
        };
        let compiled =
            options.compile_policy(["allow_hosts", "deny_hosts"], IndexUnit::CodePoint)?;
        Ok(Self { validator: options.create_validator(compiled.clone()), options, compiled })
    }

    /// Parse `text` as `urigram.parse_uri` does, and raise `ParseError` if it fails the policy too.
    fn parse_uri(&self, text: Text<'_>) -> Result<Uri> {
        Uri::parse(text, &self.validator)
    }

    /// Return whether `text` is a valid URI that meets the policy.
    fn allows_uri(&self, text: Text<'_>) -> PyResult<bool> {
        Ok(try_read_input("text", &text)?.is_ok_and(|input| self.validator.matches(input.text)))
    }

    /// Return whether a program may connect to `address`, which it resolved from an allowed host.
    ///
    /// It applies `require_public_host` and `deny_hosts`. `address` is a str or an address of the
    /// module ipaddress. Raise `ParseError` if a str is not an IP address.
    fn allows_address(&self, address: &Bound<'_, PyAny>) -> Result<bool> {
        let address = match Text::from_value(address) {
            Some(text) => parse_address(read_input("address", &text)?)?,
            None => address.extract::<IpAddr>().map_err(|_| {
                create_type_error("address", "str, IPv4Address or IPv6Address", address)
            })?,
        };
        Ok(self.compiled.allows_address(address))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (_, keywords) = self.__getnewargs_ex__(py)?;
        let items = keywords
            .iter()
            .filter(|(_, value)| !value.is_none() && !value.is(PyBool::new(py, false)));
        let arguments: Vec<_> = items.map(|(name, value)| format!("{name}={value:?}")).collect();
        Ok(format!("Policy({})", arguments.join(", ")))
    }

    #[pyo3(signature = (source, handler, /))]
    fn __get_pydantic_core_schema__<'py>(
        policy: &Bound<'py, Self>,
        source: &Bound<'py, PyAny>,
        handler: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let arguments = (source, handler, policy, policy.get().options.allow_iris);
        policy.py().import("urigram._pydantic")?.call_method1("create_policy_schema", arguments)
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((), Bound<'py, PyDict>)> {
        Ok(((), pythonize::pythonize(py, &self.options)?.cast_into()?))
    }
}
