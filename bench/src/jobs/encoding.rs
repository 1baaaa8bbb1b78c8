//! Percent-encoding and form pairs.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use urigram::UriRef;
use urigram::encoding::{self, form};

use crate::measure::{Times, create_benchmark, filter_inputs, measure};

pub fn measure_encoding(lines: &[&str]) -> Option<Times> {
    const UNRESERVED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'!');
    const COMPONENT: &AsciiSet =
        &UNRESERVED.remove(b'~').remove(b'*').remove(b'\'').remove(b'(').remove(b')');
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| encoding::encode_uri_component(line)),
        create_benchmark("percent-encoding", lines, |line| {
            let mut encoded = String::with_capacity(line.len() * 2);
            encoded.extend(utf8_percent_encode(line, COMPONENT));
            encoded
        }),
    ];
    measure(lines.len(), benchmarks)
}

pub fn measure_decoding(lines: &[&str]) -> Option<Times> {
    let lines = &filter_inputs(lines, |line| line.contains('%') && encoding::decode(line).is_ok());
    let benchmarks = vec![
        create_benchmark("urigram", lines, |line| encoding::decode(line)),
        create_benchmark("percent-encoding", lines, |line| percent_decode_str(line).decode_utf8()),
    ];
    measure(lines.len(), benchmarks)
}

fn select_queries<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let queries = lines.iter().filter_map(|line| UriRef::try_parse(line)?.query());
    queries.filter(|query| form::pairs(query).all(|pair| pair.is_ok())).collect()
}

pub fn measure_form_encoding(lines: &[&str]) -> Option<Times> {
    let forms: Vec<Vec<_>> =
        select_queries(lines).iter().map(|query| form::pairs(query).flatten().collect()).collect();
    let benchmarks = vec![
        create_benchmark("urigram", &forms, |pairs| {
            form::encode_pairs(pairs.iter().map(|(name, value)| (name, value)))
        }),
        create_benchmark("form_urlencoded", &forms, |pairs| {
            form_urlencoded::Serializer::new(String::with_capacity(256))
                .extend_pairs(pairs)
                .finish()
        }),
    ];
    measure(forms.len(), benchmarks)
}

pub fn measure_form_decoding(lines: &[&str]) -> Option<Times> {
    fn consume<T>(pair: T) {
        std::hint::black_box(&pair);
    }
    let queries = &select_queries(lines);
    let benchmarks = vec![
        create_benchmark("urigram", queries, |query| form::pairs(query).for_each(consume)),
        create_benchmark("form_urlencoded", queries, |query| {
            form_urlencoded::parse(query.as_bytes()).for_each(consume)
        }),
    ];
    measure(queries.len(), benchmarks)
}
