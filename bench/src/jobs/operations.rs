//! Resolving, normalising and extracting.

use fluent_uri::resolve::Resolver;
use iri_string::format::ToDedicatedString;
use iri_string::types::{UriAbsoluteStr, UriReferenceStr, UriStr};
use urigram::{Uri, UriRef};

use crate::measure::{Times, create_benchmark, filter_inputs, measure};

/// From the text of a relative reference to its target.
pub fn measure_resolution(lines: &[&str]) -> Option<Times> {
    const BASE: &str = "https://www.example.com/news/2024/story.html?page=2";
    let lines = &filter_inputs(lines, |line| {
        UriRef::try_parse(line).is_some_and(|uri| uri.scheme().is_none())
    });
    let ours = Uri::parse(BASE).ok()?;
    let oxiri = oxiri::Iri::parse(BASE).ok()?;
    let fluent = Resolver::with_base(fluent_uri::Uri::parse(BASE).ok()?);
    let iri_string = UriAbsoluteStr::new(BASE).ok()?;
    let (mut our_buffer, mut their_buffer) = (String::new(), String::new());
    let benchmarks = vec![
        create_benchmark("urigram", lines, move |line| {
            UriRef::parse(line)
                .map(|reference| ours.resolve_into(&reference, &mut our_buffer).as_str().len())
        }),
        create_benchmark("oxiri", lines, move |line| {
            their_buffer.clear();
            oxiri::IriRef::parse(*line)
                .map(|reference| oxiri.resolve_into(&reference, &mut their_buffer))
        }),
        create_benchmark("fluent-uri", lines, move |line| {
            fluent_uri::UriRef::parse(*line).map(|reference| fluent.resolve(&reference))
        }),
        create_benchmark("iri-string", lines, move |line| {
            UriReferenceStr::new(line)
                .map(|reference| reference.resolve_against(iri_string).to_dedicated_string())
        }),
    ];
    measure(lines.len(), benchmarks)
}

pub fn measure_normalization(lines: &[&str]) -> Option<Times> {
    let ours: Vec<_> = lines.iter().filter_map(|line| Uri::try_parse(line)).collect();
    let fluent: Vec<_> =
        lines.iter().filter_map(|line| fluent_uri::Uri::parse(*line).ok()).collect();
    let iri_string: Vec<_> = lines.iter().filter_map(|line| UriStr::new(line).ok()).collect();
    let benchmarks = vec![
        create_benchmark("urigram", &ours, |uri| uri.normalize()),
        create_benchmark("fluent-uri", &fluent, |uri| uri.normalize()),
        create_benchmark("iri-string", &iri_string, |uri| uri.normalize().to_dedicated_string()),
    ];
    measure(ours.len(), benchmarks)
}

/// Each link in a sentence of its own.
pub fn measure_extraction(lines: &[&str]) -> Option<Times> {
    let lines = filter_inputs(lines, |line| line.contains("://"));
    let sentence = |line: &&str| {
        format!("One more thing to note: the details (and a map) are offset {line}.\n")
    };
    let text = [lines.iter().map(sentence).collect::<String>()];
    let mut finder = linkify::LinkFinder::new();
    finder.kinds(&[linkify::LinkKind::Url]);
    let benchmarks = vec![
        create_benchmark("urigram", &text, |text| {
            urigram::extract(text).map(|found| found.span().end).sum::<usize>()
        }),
        create_benchmark("linkify", &text, move |text| {
            finder.links(text).map(|found| found.end()).sum::<usize>()
        }),
    ];
    measure(lines.len(), benchmarks)
}
