//! `--grammar`, `--import` and `--alphabet`, which load ABNF files.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use urigram::conformance::abnf::limits::MAX_SOURCE_LENGTH;
use urigram::conformance::abnf::{
    self, DiagnosticKind, Grammar, GrammarError, Loader, Matcher, Rule,
};
use urigram::conformance::{LoadedRule, Subject, create_loader};

use crate::display::{display_path, display_text};
use crate::grammar_diagnostic::format_grammar_snippet;
use crate::input::source::Source;
use crate::output::Output;
use crate::rule_lookup::find_rule;

// Not a doc comment, which clap would show instead of the subcommand's summary.
#[derive(Args)]
pub struct GrammarOptions {
    /// Load this ABNF file or RFC. Its rules shadow the built-in ones, and its first rule is the default.
    /// Repeatable
    #[arg(long = "grammar", value_name = "FILE")]
    grammar_paths: Vec<PathBuf>,
    #[command(flatten)]
    loader: LoaderOptions,
}

// The options of every subcommand that loads ABNF. Each names its files `grammar_paths`.
#[derive(Args)]
pub struct LoaderOptions {
    /// Take the rules that the files leave undefined from this built-in grammar, such as rfc3986.
    /// Repeatable
    #[arg(long = "import", value_name = "NAME", requires = "grammar_paths")]
    imports: Vec<String>,
    /// What a numeric value such as %xE9 stands for [default: bytes, unless the grammar has a value
    /// above %xFF]
    #[arg(long, requires = "grammar_paths")]
    alphabet: Option<Alphabet>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Alphabet {
    /// One byte of the input
    Bytes,
    /// One Unicode code point
    Unicode,
}

impl LoaderOptions {
    /// Returns a loader that has the files at `paths`, and the built-in grammars as its library.
    pub fn read_files(&self, paths: &[PathBuf]) -> Result<Loader> {
        let loader = match self.alphabet {
            Some(Alphabet::Bytes) => create_loader().with_alphabet(abnf::Alphabet::Bytes),
            Some(Alphabet::Unicode) => create_loader().with_alphabet(abnf::Alphabet::Unicode),
            None => create_loader(),
        };
        let loader = self.imports.iter().fold(loader, |loader, name| loader.add_import(name));
        paths
            .iter()
            .try_fold(loader, |loader, path| Ok(loader.add_source(read_grammar_file(path)?)))
    }
}

impl GrammarOptions {
    /// Returns `None` without `--grammar`.
    pub fn load_grammar(&self, output: &mut Output) -> Result<Option<Grammar>> {
        if !self.has_grammar() {
            return Ok(None);
        }
        let loader = self.loader.read_files(&self.grammar_paths)?;
        loader.load().map(Some).map_err(|error| report_grammar_error(&error, output))
    }

    /// Compiles the loaded rule `name` or, without a name, the first rule.
    ///
    /// Returns `None` without `--grammar`, and if `name` is left to the built-in rules.
    pub fn compile_rule(&self, name: Option<&str>, output: &mut Output) -> Result<Option<Matcher>> {
        let Some(grammar) = self.load_grammar(output)? else { return Ok(None) };
        let rule = match name {
            Some(name) => find_loaded_rule(&grammar, name)?,
            None => Some(
                grammar.iter_rules().next().context("--grammar has only imports; add --rule")?,
            ),
        };
        warn_of_conflicts(&grammar, rule.as_slice(), output)?;
        rule.map(|rule| rule.compile())
            .transpose()
            .map_err(|error| report_rule_error(&error, output))
    }

    /// Selects a loaded rule or a built-in one, for a subcommand that generates inputs.
    pub fn select_target(&self, name: Option<&str>, output: &mut Output) -> Result<Subject> {
        let Some(matcher) = self.compile_rule(name, output)? else {
            return find_rule(name.unwrap_or("rfc3986:URI")).map(Subject::Parse);
        };
        let rule = LoadedRule::new(matcher).map_err(|error| report_rule_error(&error, output))?;
        // The rule is in use until the process exits.
        Ok(Subject::Loaded(Box::leak(rule.into())))
    }

    pub fn has_grammar(&self) -> bool {
        !self.grammar_paths.is_empty()
    }
}

/// Finds the rule that `name` means in `grammar`, or returns `None` if it means a built-in rule.
pub fn find_loaded_rule(grammar: &Grammar, name: &str) -> Result<Option<Rule>> {
    let built_in_rule = urigram::Rule::find(name);
    match grammar.find_rule(name) {
        Some(rule)
            if !rule.is_local()
                && built_in_rule
                    .as_ref()
                    .is_ok_and(|built_in| built_in.name() == rule.get_name()) =>
        {
            Ok(None)
        }
        Some(rule) => Ok(Some(rule)),
        None if built_in_rule != Err(urigram::rules::LookupError::Unknown) => Ok(None),
        None => {
            let help = match grammar.suggest_rule(name) {
                Some(rule) => format!("did you mean `{}`?", rule.get_short_name()),
                None => "`urigram rule --list --grammar FILE` lists the rules".into(),
            };
            Err(anyhow!("there is no rule `{}`; {help}", display_text(name)))
        }
    }
}

/// Warns on standard error if `start_rules` reach a rule that has several differing definitions.
pub fn warn_of_conflicts(
    grammar: &Grammar,
    start_rules: &[Rule],
    output: &mut Output,
) -> Result<()> {
    let conflicts = grammar.find_conflicting_rules(start_rules);
    let names: Vec<String> = conflicts.iter().map(|rule| format!("`{rule}`")).collect();
    if !names.is_empty() {
        output.print_to_stderr(&format!(
            "warning: the grammar has differing definitions of {}; `urigram check-grammar` shows \
             which is used\n",
            names.join(", ")
        ))?;
    }
    Ok(())
}

fn read_grammar_file(path: &Path) -> Result<abnf::Source> {
    let (source, mut bytes) = (Source::open(path)?, Vec::new());
    let result = source.reader.take(MAX_SOURCE_LENGTH as u64 + 1).read_to_end(&mut bytes);
    result.with_context(|| format!("cannot read {}", display_path(path)))?;
    ensure!(
        bytes.len() <= MAX_SOURCE_LENGTH,
        "{} exceeds the limit of {MAX_SOURCE_LENGTH} bytes for a grammar",
        display_path(path)
    );
    // Outside a comment, a replacement character is a syntax error at its location.
    let text = String::from_utf8_lossy(&bytes);
    let stem = path
        .file_stem()
        .filter(|_| source.file_name.is_some())
        .map_or("stdin".into(), |stem| stem.to_string_lossy());
    let name = stem
        .replace(|character: char| !character.is_alphanumeric() && !"_.".contains(character), "-");
    Ok(abnf::Source::new(&name, &text).with_path(&source.display_name))
}

/// Like [`report_grammar_error`], and names the option that supplies a missing definition.
fn report_rule_error(error: &GrammarError, output: &mut Output) -> anyhow::Error {
    let summary = report_grammar_error(error, output);
    let lacks_definition = error.diagnostics.iter().any(|diagnostic| {
        matches!(diagnostic.kind, DiagnosticKind::UndefinedRule | DiagnosticKind::ProseValue)
    });
    if !lacks_definition {
        return summary;
    }
    anyhow!("{summary}; add each RFC or file that it depends on with another `--grammar FILE`")
}

/// Prints the causes of `error` to standard error, and returns the error that ends the run.
pub fn report_grammar_error(error: &GrammarError, output: &mut Output) -> anyhow::Error {
    let uses_color = output.has_colored_diagnostics();
    let snippets: String = error
        .diagnostics
        .iter()
        .map(|diagnostic| format_grammar_snippet(diagnostic, uses_color))
        .collect();
    output
        .print_diagnostic(&snippets)
        .map_or_else(Into::into, |()| anyhow!("the grammar cannot be used"))
}
