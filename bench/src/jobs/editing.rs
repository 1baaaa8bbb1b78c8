//! Editing a parsed link.

use super::validation::parse_with_both;
use crate::measure::{Times, create_benchmark, filter_inputs, measure};

/// Pops a segment, appends two, and removes the fragment. Both leave their input unchanged.
pub fn measure_path_edit(lines: &[&str]) -> Option<Times> {
    const SEGMENTS: [&str; 2] = ["a b", "c"];
    let inputs = &parse_with_both(lines)?;
    let benchmarks = vec![
        create_benchmark("urigram", inputs, |(uri, _)| {
            uri.edit().pop_segment().push_segments(SEGMENTS).fragment(None).build()
        }),
        create_benchmark("url", inputs, |(_, url)| {
            let mut url = url.clone();
            url.path_segments_mut().expect("a web link has a path").pop().extend(SEGMENTS);
            url.set_fragment(None);
            url
        }),
    ];
    measure(inputs.len(), benchmarks)
}

/// Sets the path and the query from their own encoded text.
pub fn measure_encoded_edit(lines: &[&str]) -> Option<Times> {
    let inputs = &parse_with_both(lines)?;
    let benchmarks = vec![
        create_benchmark("urigram", inputs, |(uri, _)| {
            uri.edit().encoded_path(uri.path()).encoded_query(uri.query()).build()
        }),
        create_benchmark("url", inputs, |(_, original)| {
            let mut url = original.clone();
            url.set_path(original.path());
            url.set_query(original.query());
            url
        }),
    ];
    measure(inputs.len(), benchmarks)
}

/// Removes the pairs that match `utm_*`, and sorts the others.
pub fn measure_query_edit(lines: &[&str]) -> Option<Times> {
    let inputs = &parse_with_both(&filter_inputs(lines, |line| line.contains('?')))?;
    let benchmarks = vec![
        create_benchmark("urigram", inputs, |(uri, _)| {
            uri.edit().remove_pairs_matching("utm_*").sort_query().build()
        }),
        create_benchmark("url", inputs, |(_, original)| {
            let mut pairs: Vec<_> =
                original.query_pairs().filter(|(name, _)| !name.starts_with("utm_")).collect();
            pairs.sort_by(|left, right| left.0.cmp(&right.0));
            let mut url = original.clone();
            url.query_pairs_mut().clear().extend_pairs(pairs);
            url
        }),
    ];
    measure(inputs.len(), benchmarks)
}
