//! Host policy.

use std::hash::{Hash, Hasher};
use std::net::IpAddr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};
use urigram::Validator;
use urigram_bindings::input::IndexUnit;
use urigram_bindings::policy::{PolicyOptions, parse_address};

use crate::arguments::{Text, collect_texts, create_type_error, read_input, try_read_input};
use crate::results::Result;
use crate::uri::Uri;

/// Rules that a URI must meet, as a webhook or an OAuth redirect must. It is immutable.
///
/// A list that is None allows everything, and an empty one allows nothing. A host pattern is a
/// name, an address, an address range such as "10.0.0.0/8", or "*.example.com" for subdomains at any
/// depth. `max_length` is in bytes. An invalid pattern raises `ParseError`.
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
    let read_string = |text| Ok(read_input(name, text)?.text.into());
    collect_texts(name, texts)?.iter().map(read_string).collect::<Result<_>>().map(Some)
}

fn read_ports(ports: &Bound<'_, PyAny>) -> PyResult<Vec<u16>> {
    let read_port = |port: PyResult<Bound<'_, PyAny>>| match port? {
        port if port.is_instance_of::<PyInt>() => port.extract().map_err(|_| {
            PyValueError::new_err(format!("a port must be from 0 to 65535, not {port}"))
        }),
        other => Err(create_type_error("an item of allow_ports", "int", &other)),
    };
    ports.try_iter()?.map(read_port).collect()
}

#[pymethods]
impl Policy {
    #[new]
    #[pyo3(signature = (
        *, allow_schemes=None, allow_hosts=None, deny_hosts=None, allow_ports=None,
        require_public_host=false, max_length=None
    ))]
    fn new(
        allow_schemes: Option<&Bound<'_, PyAny>>,
        allow_hosts: Option<&Bound<'_, PyAny>>,
        deny_hosts: Option<&Bound<'_, PyAny>>,
        allow_ports: Option<&Bound<'_, PyAny>>,
        require_public_host: bool,
        max_length: Option<usize>,
    ) -> Result<Self> {
        let options = PolicyOptions {
            allow_schemes: read_strings("allow_schemes", allow_schemes)?,
            allow_hosts: read_strings("allow_hosts", allow_hosts)?,
            deny_hosts: read_strings("deny_hosts", deny_hosts)?,
            allow_ports: allow_ports.map(read_ports).transpose()?,
            require_public_host,
            max_length,
            allow_iris: false,
            allow_userinfo: false,
        };
        let compiled =
            options.compile_policy(["allow_hosts", "deny_hosts"], IndexUnit::CodePoint)?;
        Ok(Self { options, validator: Validator::new().with_policy(compiled.clone()), compiled })
    }

    /// Parse `text` as `urigram.parse_uri` does, and raise `ParseError` if it fails the policy too.
    fn parse_uri(&self, text: &Text<'_>) -> Result<Uri> {
        Uri::parse(text, &self.validator)
    }

    /// Return whether `text` is a valid URI that meets the policy.
    fn allows_uri(&self, text: &Text<'_>) -> PyResult<bool> {
        Ok(try_read_input("text", text)?.is_ok_and(|input| self.validator.matches(input.text)))
    }

    /// Return whether a program may connect to `address`, which it resolved from an allowed host.
    ///
    /// It applies `require_public_host` and `deny_hosts`. `address` is a str or an address of the
    /// module ipaddress. Raise `ParseError` if a str is not an IP address.
    fn allows_address(&self, address: &Bound<'_, PyAny>) -> Result<bool> {
        let address = match address.cast::<PyString>() {
            Ok(text) => parse_address(read_input("address", text)?)?,
            Err(_) => address.extract::<IpAddr>().map_err(|_| {
                create_type_error("address", "str, IPv4Address or IPv6Address", address)
            })?,
        };
        Ok(self.compiled.allows_address(address))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (_, keywords) = self.__getnewargs_ex__(py)?;
        let items = keywords.iter().filter(|(_, value)| !value.is_none());
        let arguments: Vec<_> = items.map(|(name, value)| format!("{name}={value:?}")).collect();
        Ok(format!("Policy({})", arguments.join(", ")))
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((), Bound<'py, PyDict>)> {
        Ok(((), pythonize::pythonize(py, &self.options)?.cast_into()?))
    }
}
