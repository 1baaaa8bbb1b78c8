//! The options of `urigram lint`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use globset::{Glob, GlobMatcher};
use urigram_lint::JsonPointer;

use crate::document::DocumentFormatOption;
use crate::host_policy::HostPolicyOptions;
use crate::options::ThreadOption;
use crate::validator_options::SchemeOptions;

const AFTER_HELP: &str = "\
A comment that starts with `urigram-ignore` ignores the next link. No link is ever fetched.

The [lint] table of the nearest urigram.toml sets options by their long names. An option on the
command line replaces its key, and --no-KEY, such as --no-fix, discards it.

Examples:
  urigram lint README.md docs
  urigram lint --column url --fix links.csv
  urigram lint --baseline links.baseline --format sarif > links.sarif";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// The files and directories to check; `-` is standard input
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// In CSV and TSV, require an absolute IRI in this column. Repeatable
    #[arg(long = "column", value_name = "NAME")]
    pub columns: Vec<String>,
    /// In JSON and YAML, require an absolute IRI here; the segment `*` matches any key or index. Repeatable
    #[arg(long = "pointer", value_name = "JSON_POINTER")]
    pub pointers: Vec<JsonPointer>,
    /// Skip the files and directories that match this pattern. Repeatable
    #[arg(long = "exclude", value_name = "GLOB")]
    pub exclude_patterns: Vec<String>,
    /// Do not report errors with this code, such as `space`. Repeatable
    #[arg(long = "ignore-code", value_name = "CODE", value_delimiter = ',')]
    pub ignored_codes: Vec<String>,
    /// Do not check the links that match this pattern, in which `*` also matches `/`. Repeatable
    #[arg(long = "ignore-link", value_name = "GLOB", value_parser = compile_link_pattern)]
    ignored_links: Vec<GlobMatcher>,
    /// Also check code spans, code blocks, comments, and files with other extensions
    #[arg(long)]
    pub include_code: bool,
    /// Check that the file and the anchor of each relative link exist
    #[arg(long)]
    pub check_targets: bool,
    /// The directory in which --check-targets resolves a path that starts with `/`
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// Exit with status 1 if there is a warning
    #[arg(long)]
    pub deny_warnings: bool,
    /// Report only the errors that this file does not record
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Record the current errors in the baseline
    #[arg(long, requires = "baseline")]
    pub update: bool,
    /// Apply the repairs that are certain, in place, and report the remaining errors
    #[arg(long)]
    pub fix: bool,
    /// Print what --fix would change, and change nothing. The status is 1 if there is a change
    #[arg(long, conflicts_with_all = ["format", "update"])]
    pub diff: bool,
    /// With json, print one object for each error
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
    /// Show this many errors with a source snippet, and later ones on one line each
    #[arg(long = "draw", value_name = "N", default_value_t = 100)]
    pub max_snippet_count: u64,
    /// Read this file in place of the nearest urigram.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no urigram.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    #[arg(skip)]
    pub configuration: Option<Configuration>,
    #[command(flatten)]
    pub document_format: DocumentFormatOption,
    #[command(flatten)]
    pub schemes: SchemeOptions,
    #[command(flatten)]
    pub host_policy: HostPolicyOptions,
    #[command(flatten)]
    pub threads: ThreadOption,
}

/// The configuration file that applies to a run.
pub struct Configuration {
    pub path: PathBuf,
    /// The long names of the options that have their values from the file.
    pub keys: Vec<String>,
}

impl Arguments {
    /// Returns the path of the configuration file, if the option `key` has its value from it.
    pub fn find_configuration(&self, key: &str) -> Option<&Path> {
        let Configuration { path, keys } = self.configuration.as_ref()?;
        keys.iter().any(|name| name == key).then_some(path)
    }

    /// Whether `--ignore-link` matches all of the decoded link `text`.
    pub fn ignores_link(&self, text: &str) -> bool {
        self.ignored_links.iter().any(|pattern| pattern.is_match(text))
    }
}

fn compile_link_pattern(pattern: &str) -> Result<GlobMatcher, String> {
    Glob::new(pattern).map(|glob| glob.compile_matcher()).map_err(|error| error.kind().to_string())
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Sarif,
}
