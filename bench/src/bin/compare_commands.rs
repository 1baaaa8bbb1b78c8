//! Runs two commands alternately, so that noise affects both alike, and prints the median ratio.
//! `compare_commands ROUNDS OURS... -- THEIRS...`

use std::env;
use std::error::Error;
use std::io;
use std::process::{Command, Stdio};
use std::time::Instant;

const USAGE: &str = "compare_commands ROUNDS OURS... -- THEIRS...";

fn measure_seconds(command: &[String]) -> io::Result<f64> {
    let (program, arguments) = command.split_first().ok_or_else(|| io::Error::other(USAGE))?;
    let start = Instant::now();
    let status = Command::new(program).args(arguments).stdout(Stdio::null()).status()?;
    // Status 1 only says that some input was invalid.
    match status.code() {
        Some(0 | 1) => Ok(start.elapsed().as_secs_f64()),
        _ => Err(io::Error::other(format!("{program} ended with {status}"))),
    }
}

fn compute_median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let (round_count, commands) = arguments.split_first().ok_or(USAGE)?;
    let separator_index = commands.iter().position(|argument| argument == "--").ok_or(USAGE)?;
    let times = (0..round_count.parse::<u32>()?)
        .map(|_| {
            Ok((
                measure_seconds(&commands[..separator_index])?,
                measure_seconds(&commands[separator_index + 1..])?,
            ))
        })
        .collect::<io::Result<Vec<_>>>()?;
    let ratio = compute_median(times.iter().map(|(ours, theirs)| theirs / ours));
    let milliseconds = 1e3 * compute_median(times.iter().map(|(ours, _)| *ours));
    println!("{ratio:.2}x as fast, in {milliseconds:.1} ms, or {:.2}x the time", 1.0 / ratio);
    Ok(())
}
