//! The typed URIs, each against the crates that parse its scheme.

use urigram::scheme::{DidUri, GeoUri, LdapUri, SipUri};
use url::Url;

use crate::measure::{Times, create_benchmark, filter_inputs, measure};

pub fn measure_sip_parsing(lines: &[&str]) -> Option<Times> {
    let parse_by_sip_uri = |line: &str| line.parse::<sip_uri::SipUri>();
    let parse_by_rsip = |line: &str| rsip::Uri::try_from(line);
    let lines = &filter_inputs(lines, |line| {
        SipUri::try_parse(line).is_some()
            && parse_by_sip_uri(line).is_ok()
            && parse_by_rsip(line).is_ok()
    });
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| SipUri::parse(line)),
        create_benchmark("sip-uri", lines, move |line| parse_by_sip_uri(line)),
        create_benchmark("rsip", lines, move |line| parse_by_rsip(line)),
    ];
    measure(lines.len(), benchmarks)
}

/// To the coordinates as numbers, which the peer always converts.
pub fn measure_geo_parsing(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| {
        GeoUri::try_parse(line).is_some() && geo_uri::GeoUri::parse(line).is_ok()
    });
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| {
            let uri = GeoUri::parse(line).ok()?;
            Some([uri.latitude(), uri.longitude(), uri.altitude(), uri.uncertainty()])
        }),
        create_benchmark("geo-uri", lines, |line| geo_uri::GeoUri::parse(line)),
    ];
    measure(lines.len(), benchmarks)
}

pub fn measure_did_parsing(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| {
        DidUri::try_parse(line).is_some() && did_url_parser::DID::parse(line).is_ok()
    });
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| DidUri::parse(line)),
        create_benchmark("did_url_parser", lines, did_url_parser::DID::parse),
    ];
    measure(lines.len(), benchmarks)
}

/// The peer splits the fields, and checks neither the name nor the filter.
pub fn measure_ldap_parsing(lines: &[&str]) -> Option<Times> {
    let is_valid_for_ldap3 =
        |line: &str| Url::parse(line).is_ok_and(|url| ldap3::get_url_params(&url).is_ok());
    let lines = &filter_inputs(lines, |line| {
        LdapUri::try_parse(line).is_some() && is_valid_for_ldap3(line)
    });
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| LdapUri::parse(line)),
        create_benchmark("ldap3", lines, move |line| is_valid_for_ldap3(line)),
    ];
    measure(lines.len(), benchmarks)
}
