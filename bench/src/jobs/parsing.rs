//! Parsing and validation.

use iri_string::types::{IriReferenceStr, UriReferenceStr};
use urigram::{AnyUri, IriRef, UriRef, Urn};

use crate::measure::{Times, create_benchmark, filter_inputs, measure};

pub fn measure_parsing(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| UriRef::try_parse(line).is_some());
    let mut benchmarks = vec![
        create_benchmark("urigram", lines, |line| UriRef::parse(line)),
        create_benchmark("fluent-uri", lines, |line| fluent_uri::UriRef::parse(*line)),
        create_benchmark("oxiri", lines, |line| oxiri::IriRef::parse(*line)),
        create_benchmark("iri-string", lines, |line| UriReferenceStr::new(line)),
    ];
    // These two reject many kinds of reference, and an early rejection is not a parse.
    let accepts_most =
        |accepts: fn(&str) -> bool| filter_inputs(lines, accepts).len() * 100 >= lines.len() * 95;
    if accepts_most(|line| http::Uri::try_from(line).is_ok()) {
        benchmarks.push(create_benchmark("http", lines, |line| http::Uri::try_from(*line)));
    }
    if accepts_most(|line| url::Url::parse(line).is_ok()) {
        benchmarks.push(create_benchmark("url", lines, |line| url::Url::parse(line)));
    }
    measure(lines.len(), benchmarks)
}

/// The last few characters of each line, from a delimiter on: `/`, `#a` and the like.
pub fn measure_short_parsing(lines: &[&str]) -> Option<Times> {
    let tail = |line: &&'_ str| {
        line.rfind(['/', '#', '?']).map(|offset| line[offset..].chars().take(3).collect::<String>())
    };
    let tails: Vec<_> = lines.iter().filter_map(tail).collect();
    measure_parsing(&tails.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn measure_rejection(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| {
        UriRef::try_parse(line).is_none() && oxiri::IriRef::parse(line).is_err()
    });
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| UriRef::try_parse(line)),
        create_benchmark("fluent-uri", lines, |line| fluent_uri::UriRef::parse(*line)),
        create_benchmark("oxiri", lines, |line| oxiri::IriRef::parse(*line)),
    ];
    measure(lines.len(), benchmarks)
}

/// Our full check of the scheme, against the peers' generic parse.
pub fn measure_scheme_validation(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| AnyUri::try_parse(line).is_some());
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| urigram::parse(line)),
        create_benchmark("fluent-uri", lines, |line| fluent_uri::Uri::parse(*line)),
        create_benchmark("oxiri", lines, |line| oxiri::Iri::parse(*line)),
    ];
    measure(lines.len(), benchmarks)
}

pub fn measure_iri_parsing(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| IriRef::try_parse(line).is_some());
    if filter_inputs(lines, |line| !line.is_ascii()).len() * 10 < lines.len() {
        return None;
    }
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| IriRef::parse(line)),
        create_benchmark("fluent-uri", lines, |line| fluent_uri::IriRef::parse(*line)),
        create_benchmark("oxiri", lines, |line| oxiri::IriRef::parse(*line)),
        create_benchmark("iri-string", lines, |line| IriReferenceStr::new(line)),
    ];
    measure(lines.len(), benchmarks)
}

pub fn measure_urn_parsing(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| Urn::try_parse(line).is_some());
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| Urn::parse(line)),
        create_benchmark("urn", lines, |line| urn::UrnSlice::try_from(*line)),
    ];
    measure(lines.len(), benchmarks)
}
