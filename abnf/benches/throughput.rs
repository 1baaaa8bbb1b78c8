//! Times a loaded rule beside the abnf-oracle crate. `throughput.py` does the same for Python.
//!
//! `cargo bench -p urigram-abnf -- GRAMMAR_FILE RULE CORPUS_FILE`, with absolute paths.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs};

use urigram_abnf::{Grammar, Recognizer};

/// Returns the shortest time of several runs of `run`, in microseconds, and the last result.
fn measure_time<T>(run_count: usize, mut run: impl FnMut() -> T) -> (f64, T) {
    let mut measure_once = || {
        let start = Instant::now();
        let result = black_box(run());
        (start.elapsed().as_secs_f64() * 1e6, result)
    };
    (1..run_count).fold(measure_once(), |(best_time, _), _| {
        let (time, result) = measure_once();
        (time.min(best_time), result)
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> =
        env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [grammar_path, rule_name, corpus_path] = &arguments[..] else {
        return Err("expected the arguments GRAMMAR_FILE RULE CORPUS_FILE".into());
    };
    let (abnf, corpus) = (fs::read_to_string(grammar_path)?, fs::read_to_string(corpus_path)?);
    let (load_time, matcher) = measure_time(5, || -> Result<_, Box<dyn Error>> {
        Ok(Grammar::load("grammar", &abnf)?
            .find_rule(rule_name)
            .ok_or("unknown RULE")?
            .compile()?)
    });
    let matcher = matcher?;
    println!("{:24}{load_time:10.0} µs", "load and compile");

    let oracle = abnf_oracle::Grammar::parse(&abnf.replace('\n', "\r\n"))?;
    let oracle = oracle.check().map_err(|errors| format!("{errors:?}"))?;
    let inputs: Vec<&str> = corpus.lines().collect();
    let report_throughput = |label: &str, run_count: usize, is_valid: &dyn Fn(&str) -> bool| {
        let (time, valid_count) =
            measure_time(run_count, || inputs.iter().filter(|input| is_valid(input)).count());
        println!("{label:24}{:10.3} µs per input, {valid_count} valid", time / inputs.len() as f64);
    };
    report_throughput("validate", 20, &|input| matcher.validate(input.as_bytes()).is_ok());
    report_throughput("build_tree", 5, &|input| black_box(matcher.build_tree(input)).is_ok());
    report_throughput("abnf-oracle, validate", 1, &|input| {
        abnf_oracle::Recognizer::new(&oracle, input)
            .accepts(rule_name)
            .is_ok_and(|is_valid| is_valid)
    });
    Ok(())
}
