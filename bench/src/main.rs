//! Times urigram beside its peers, and prints how many times as fast it is as the fastest.

mod corpus;
mod jobs;
mod measure;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use urigram::Scanner;

use crate::corpus::{Corpus, collect_dependency_links, read_corpora};
use crate::jobs::{JOBS, Job};

#[derive(Parser)]
struct Arguments {
    /// Files with one URI on each line, or directories of such `.txt` files [default: the links in
    /// the sources of this workspace's dependencies]
    corpora: Vec<PathBuf>,
    /// Run only these jobs
    #[arg(long, value_delimiter = ',', value_parser = JOBS.iter().map(|(name, _)| *name).collect::<Vec<_>>())]
    jobs: Vec<String>,
    /// Restrict urigram to one instruction set, such as avx2
    #[arg(long)]
    scanner: Option<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    if let Some(name) = &arguments.scanner {
        let has_name = |scanner: &Scanner| format!("{scanner:?}").eq_ignore_ascii_case(name);
        Scanner::available().find(has_name).ok_or("this CPU has no such scanner")?.select();
    }
    let corpora = match &arguments.corpora[..] {
        [] => vec![collect_dependency_links()?],
        paths => read_corpora(paths)?,
    };
    println!("scanner: {:?}; times are nanoseconds for one input", Scanner::current());
    for &(name, job) in JOBS {
        if arguments.jobs.is_empty() || arguments.jobs.iter().any(|selected| selected == name) {
            run_job(name, job, &corpora);
        }
    }
    Ok(())
}

fn run_job(name: &str, job: Job, corpora: &[Corpus]) {
    let mut ratios = Vec::new();
    for corpus in corpora {
        let Some(times) = job(&corpus.text.lines().collect::<Vec<_>>()) else { continue };
        let columns: Vec<_> =
            times.0.iter().map(|(name, time)| format!("{name} {time:.1}")).collect();
        let ratio = times.compute_ratio();
        println!("{name:12}{:16}{ratio:5.2}x  {}", corpus.name, columns.join(", "));
        ratios.push(ratio);
    }
    if ratios.len() > 1 {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("{name:12}{:16}{mean:5.2}x", "geometric mean");
    }
}
