//! Times urigram and its peers side by side.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A library's name, and a function that makes one pass over all inputs.
pub type Benchmark<'a> = (&'static str, Box<dyn FnMut() + 'a>);

/// The shortest time that a benchmark runs before the next one does. Some CPUs take about 50 µs to
/// power their vector units, which is as long as a whole pass over a small file.
const MIN_ROUND_TIME: Duration = Duration::from_micros(200);
const MIN_ROUND_COUNT: usize = 10;
const MIN_TOTAL_TIME: Duration = Duration::from_millis(250);
const MIN_INPUT_COUNT: usize = 50;

pub fn filter_inputs<'a>(lines: &[&'a str], predicate: impl Fn(&str) -> bool) -> Vec<&'a str> {
    lines.iter().copied().filter(|line| predicate(line)).collect()
}

/// The loop is compiled for each `operation`, so that none pays for an indirect call on each input.
pub fn create_benchmark<'a, T, R>(
    name: &'static str,
    inputs: &'a [T],
    mut operation: impl FnMut(&'a T) -> R + 'a,
) -> Benchmark<'a> {
    let run_pass = move || {
        for input in inputs {
            black_box(&operation(black_box(input)));
        }
    };
    (name, Box::new(run_pass))
}

/// The best time of each library for one input, in nanoseconds. urigram's is first.
pub struct Times(pub Vec<(&'static str, f64)>);

/// Interleaves the `benchmarks`, so that noise affects all alike. Too few inputs give no result.
pub fn measure(input_count: usize, mut benchmarks: Vec<Benchmark<'_>>) -> Option<Times> {
    if input_count < MIN_INPUT_COUNT {
        return None;
    }
    let mut best_times = vec![Duration::MAX; benchmarks.len()];
    let (start, mut round_count) = (Instant::now(), 0);
    while round_count < MIN_ROUND_COUNT || start.elapsed() < MIN_TOTAL_TIME {
        for (best_time, (_, run_pass)) in best_times.iter_mut().zip(&mut benchmarks) {
            let round_start = Instant::now();
            while round_start.elapsed() < MIN_ROUND_TIME {
                let pass_start = Instant::now();
                run_pass();
                *best_time = pass_start.elapsed().min(*best_time);
            }
        }
        round_count += 1;
    }
    let nanoseconds = best_times.iter().map(|time| time.as_nanos() as f64 / input_count as f64);
    Some(Times(benchmarks.iter().map(|(name, _)| *name).zip(nanoseconds).collect()))
}

impl Times {
    /// How many times as fast urigram is as the fastest peer.
    pub fn compute_ratio(&self) -> f64 {
        self.0[1..].iter().map(|(_, time)| *time).fold(f64::MAX, f64::min) / self.0[0].1
    }
}
