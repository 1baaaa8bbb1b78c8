//! What validators use: host policy, IRIs, conversions and the WHATWG reading.

use urigram::policy::Policy;
use urigram::reference::explain_whatwg_reading;
use urigram::{AnyUri, HttpUri, Iri, Uri};
use url::{Host, Url};

use crate::measure::{Times, create_benchmark, filter_inputs, measure};

/// The `http` and `https` URIs that both urigram and the url crate accept.
pub fn select_web_links<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    filter_inputs(lines, |line| HttpUri::try_parse(line).is_some() && Url::parse(line).is_ok())
}

pub fn parse_with_both<'a>(lines: &[&'a str]) -> Option<Vec<(HttpUri<&'a str>, Url)>> {
    let parse_line = |line| HttpUri::try_parse(line).zip(Url::parse(line).ok());
    select_web_links(lines).into_iter().map(parse_line).collect()
}

/// From the text to a webhook's validation result. The peer is the check that a user of the url
/// crate would write, which has fewer rules.
pub fn measure_policy(lines: &[&str]) -> Option<Times> {
    let lines = &select_web_links(lines);
    let policy = Policy::new()
        .allow_schemes(["http", "https"])
        .allow_ports([80, 443])
        .deny_hosts(["*.example.com".parse().ok()?])
        .require_public_host();
    let is_allowed_by_url = |url: Url| {
        let is_allowed_host = url.host().is_some_and(|host| match host {
            Host::Domain(name) => {
                let suffixes = [".localhost", ".local", ".internal", ".example.com"];
                name.contains('.') && !suffixes.iter().any(|suffix| name.ends_with(suffix))
            }
            Host::Ipv4(address) => !address.is_private() && !address.is_loopback(),
            Host::Ipv6(address) => !address.is_unique_local() && !address.is_loopback(),
        });
        is_allowed_host
            && matches!(url.scheme(), "http" | "https")
            && matches!(url.port_or_known_default(), Some(80 | 443))
    };
    let benchmarks = vec![
        create_benchmark("urigram", lines, move |line| policy.parse(line).is_ok()),
        create_benchmark("url", lines, move |line| Url::parse(line).is_ok_and(is_allowed_by_url)),
    ];
    measure(lines.len(), benchmarks)
}

/// The default validation of IRIs that are not ASCII, against the peers' generic parse.
pub fn measure_iri_validation(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| !line.is_ascii() && urigram::parse_iri(line).is_ok());
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| urigram::parse_iri(line)),
        create_benchmark("fluent-uri", lines, |line| fluent_uri::Iri::parse(*line)),
        create_benchmark("oxiri", lines, |line| oxiri::Iri::parse(*line)),
    ];
    measure(lines.len(), benchmarks)
}

/// Punycode to Unicode, with an internationalised label before each host. The peer converts only the host.
pub fn measure_unicode_host(lines: &[&str]) -> Option<Times> {
    let inputs: Vec<Uri<String>> = select_web_links(lines)
        .iter()
        .filter_map(|line| line.replacen("://", "://xn--bcher-kva.", 1).parse().ok())
        .collect();
    let benchmarks = vec![
        create_benchmark("urigram", &inputs, |uri| uri.to_iri_with_unicode_host()),
        create_benchmark("url", &inputs, |uri| uri.host_str().map(url::quirks::domain_to_unicode)),
    ];
    measure(inputs.len(), benchmarks)
}

/// From the text to the user, the password, the port as a number, and the text without its fragment.
pub fn measure_accessors(lines: &[&str]) -> Option<Times> {
    let lines =
        &filter_inputs(lines, |line| Uri::try_parse(line).is_some_and(|uri| uri.has_authority()));
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| {
            let uri = Uri::parse(line).ok()?;
            Some((
                uri.user(),
                uri.password(),
                uri.port_number().ok(),
                uri.without_fragment().as_str().len(),
            ))
        }),
        create_benchmark("fluent-uri", lines, |line| {
            let uri = fluent_uri::Uri::parse(*line).ok()?;
            let authority = uri.authority()?;
            let credentials = authority.userinfo().map(|userinfo| userinfo.split_once(':'));
            Some((credentials, authority.port_to_u16().ok(), uri.strip_fragment().as_str().len()))
        }),
    ];
    measure(lines.len(), benchmarks)
}

/// From a `String` through `Iri`, `Uri` and `AnyUri` back to a `String`. The peer only parses it.
pub fn measure_owned_conversions(lines: &[&str]) -> Option<Times> {
    let lines = &select_web_links(lines);
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| {
            let uri = Uri::from(Iri::<String>::try_from(line.to_string()).ok()?);
            AnyUri::<String>::try_from(uri).ok().map(String::from)
        }),
        create_benchmark("fluent-uri", lines, |line| {
            fluent_uri::Uri::parse(line.to_string()).ok().map(fluent_uri::Uri::into_string)
        }),
    ];
    measure(lines.len(), benchmarks)
}

/// Into `url::Url` and `http::Uri`. The peer is their parsers alone, so the ratio is the cost of
/// verifying that the conversion changed nothing.
pub fn measure_interop_conversions(lines: &[&str]) -> Option<Times> {
    let inputs = &parse_with_both(&filter_inputs(lines, |line| !line.contains('#')))?;
    let benchmarks = vec![
        create_benchmark("urigram", inputs, |(uri, _)| {
            (Url::try_from(uri), http::Uri::try_from(uri))
        }),
        create_benchmark("url and http", inputs, |(uri, _)| {
            (Url::parse(uri.as_str()), http::Uri::try_from(uri.as_str()))
        }),
    ];
    measure(inputs.len(), benchmarks)
}

/// The WHATWG reading as text for people. The peer is the parse that it includes.
pub fn measure_whatwg_reading(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| line.starts_with("http"));
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| explain_whatwg_reading(line)),
        create_benchmark("url", lines, |line| Url::parse(line)),
    ];
    measure(lines.len(), benchmarks)
}
