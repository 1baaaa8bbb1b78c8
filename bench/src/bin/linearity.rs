//! Checks that time is linear: every rule and operation on repetitive input, at two sizes.

use std::hint::black_box;
use std::time::Instant;

use urigram::{IriRef, Rule, Uri, encoding};

const REPEATED_UNITS: [&str; 19] = [
    ":",
    "@",
    "%",
    ".",
    "/",
    "a.",
    "a-",
    ",",
    "../",
    "%41",
    "a",
    "1",
    " ",
    "é",
    "a://b ",
    "<URL:a:",
    "tel:",
    "data:",
    ";phone-context=a",
];
const SMALL_LENGTH: usize = 10_000;

type Operation = Box<dyn Fn(&str)>;

fn list_operations() -> Vec<(&'static str, Operation)> {
    fn apply_to_reference<T>(
        operation: impl Fn(Uri<&str>, IriRef<&str>) -> T + 'static,
    ) -> Operation {
        let base = Uri::parse("http://a/b/c").expect("a valid base");
        Box::new(move |text| {
            drop(black_box(IriRef::try_parse(text).map(|uri| operation(base, uri))))
        })
    }
    vec![
        ("parse", Box::new(|text| drop(black_box(urigram::parse(text).map(|uri| uri.details()))))),
        ("repair", Box::new(|text| drop(black_box(urigram::repair(text))))),
        ("extract", Box::new(|text| _ = black_box(urigram::extract(text).count()))),
        ("redact", Box::new(|text| drop(black_box(urigram::text::redact(text))))),
        (
            "decode",
            Box::new(|text| {
                drop(black_box((encoding::decode_uri(text), encoding::unescape(text))))
            }),
        ),
        ("normalize", apply_to_reference(|_, uri| uri.is_equivalent(&uri.to_iri()))),
        (
            "resolve",
            apply_to_reference(|base, uri| {
                let base = urigram::Iri::from(base);
                base.relativize(&base.resolve(&uri))
            }),
        ),
    ]
}

fn measure_seconds(operation: &Operation, text: &str, run_count: usize) -> f64 {
    let measure_once = |_| {
        let start = Instant::now();
        operation(text);
        start.elapsed().as_secs_f64()
    };
    (0..run_count).map(measure_once).fold(f64::MAX, f64::min)
}

fn main() {
    let prefixes = [
        "",
        "a:",
        "http://",
        "http://a/",
        "ftp://",
        "gopher://a/1",
        "mailto:",
        "mailto:a@",
        "tel:1",
        "urn:ab:c?+",
        "data:;base64,",
    ];
    let create_rule_operation = |rule: &'static Rule| -> (&str, Operation) {
        (rule.name(), Box::new(move |text| _ = black_box(rule.check(text))))
    };
    let mut rows = Vec::new();
    for (name, operation) in Rule::all().map(create_rule_operation).chain(list_operations()) {
        for (prefix, unit) in
            prefixes.iter().flat_map(|prefix| REPEATED_UNITS.map(|unit| (prefix, unit)))
        {
            for suffix in ["", "|"] {
                let text =
                    |length: usize| format!("{prefix}{}{suffix}", unit.repeat(length / unit.len()));
                let times = |run_count| {
                    [SMALL_LENGTH, 10 * SMALL_LENGTH]
                        .map(|length| measure_seconds(&operation, &text(length), run_count))
                };
                // A shorter run rejected the input near its start, and its ratio is noise.
                if measure_seconds(&operation, &text(SMALL_LENGTH), 2) > 2e-6 {
                    let [small, large] = Some(times(1))
                        .filter(|[small, large]| large / small < 12.0)
                        .unwrap_or_else(|| times(20));
                    rows.push((
                        large / small,
                        large * 1e9 / (10 * SMALL_LENGTH) as f64,
                        format!("{name} on {prefix}({unit})*{suffix}"),
                    ));
                }
            }
        }
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!(
        "{} cases; the median growth for 10x the input is {:.1}x",
        rows.len(),
        rows[rows.len() / 2].0
    );
    rows.iter().take(3).for_each(|(growth, _, case)| println!("grows {growth:.1}x: {case}"));
    rows.sort_by(|a, b| b.1.total_cmp(&a.1));
    rows.iter().take(3).for_each(|(_, cost, case)| println!("{cost:.0} ns a byte: {case}"));
}
