//! The list of subcommands. Each has a module with its `Arguments` and its `run_command`.
//!
//! A variant's doc comment is its summary in `--help`. `Arguments` has no doc comment, because
//! clap would show that instead.

mod check;
mod check_grammar;
mod compare;
mod compile;
mod completions;
mod conform;
mod convert;
mod decode;
mod edit;
mod encode;
mod expand;
mod explain;
mod extract;
mod generate;
mod lint;
mod man;
mod match_template;
mod normalize;
mod parse;
mod reference;
mod relativize;
mod repair;
mod resolve;
mod rule;
mod schemes;
mod tree;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser};

use crate::display::display_path;
use crate::output::Output;

const EXAMPLES: &str = "\
Examples:
  urigram check 'https://example.com/a b'
  urigram check --file links.txt --scheme http,https
  urigram lint README.md docs
  urigram parse --get host https://example.com:8080/a
  urigram explain 'https://example.com:8080/a?b#c'
  urigram rule authority
  urigram resolve --base http://a/b/c ../d
  urigram conform --rule URI -- python3 adapter.py

Exit status: 0 on success, 1 if an input is invalid or a comparison differs, 2 if the run is incomplete.";

/// Validate, parse, explain and repair URIs by the grammars in their RFCs
#[derive(Parser)]
#[command(name = "urigram", version, after_help = EXAMPLES, defer = true)]
pub enum Command {
    /// Validate each input, and report the location and cause of each error
    Check(check::Arguments),
    /// Print the components of each input, and the decoded details of its scheme
    Parse(parse::Arguments),
    /// Print the parse tree of each input
    Tree(tree::Arguments),
    /// Label the components of each input, and describe what they mean
    Explain(explain::Arguments),
    /// Resolve references against a base
    Resolve(resolve::Arguments),
    /// Print the shortest reference from a base to each URI
    Relativize(relativize::Arguments),
    /// Print the normal form of each input
    Normalize(normalize::Arguments),
    /// Percent-encode text
    Encode(encode::Arguments),
    /// Decode percent-escapes
    Decode(decode::Arguments),
    /// Convert IRIs to URIs, or URIs to IRIs
    Convert(convert::Arguments),
    /// Change components. Values are data, and are percent-encoded
    Edit(edit::Arguments),
    /// Expand URI templates (RFC 6570)
    Expand(expand::Arguments),
    /// Match each input against a URI template, and print its variables
    Match(match_template::Arguments),
    /// Repair invalid inputs that have an unambiguous fix
    Repair(repair::Arguments),
    /// Exit with 0 if two URIs are equivalent by their scheme's rules, and 1 if not
    Compare(compare::Arguments),
    /// Find the links in text, documents and data files
    Extract(extract::Arguments),
    /// Validate the links in files and directories
    Lint(lint::Arguments),
    /// List the known schemes, with the specification, rule and default port of each
    Schemes(schemes::Arguments),
    /// Explain a rule of a grammar, or list all rules
    Rule(rule::Arguments),
    /// Report the errors and hazards in an ABNF file
    CheckGrammar(check_grammar::Arguments),
    /// Print a Rust module with the rules of an ABNF file
    Compile(compile::Arguments),
    /// Generate valid or invalid inputs for a rule
    Generate(generate::Arguments),
    /// Test another parser against a grammar
    Conform(conform::Arguments),
    /// Write the grammar reference as a static site
    Reference(reference::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
    /// Print the manual page
    Man,
}

/// Parses the command line. For `lint`, the options of its configuration file are added first.
pub fn parse_command() -> Result<Command, clap::Error> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.get(1).is_none_or(|name| name != "lint") {
        return Command::try_parse_from(arguments);
    }
    let mut lint_arguments = arguments.split_off(2);
    let configuration = lint::merge_configuration(&mut lint_arguments)
        .map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error:#}\n")))?;
    arguments.extend(lint_arguments);
    let mut result = Command::try_parse_from(arguments);
    match (&mut result, configuration) {
        (Ok(Command::Lint(arguments)), configuration) => arguments.configuration = configuration,
        (Err(error), Some(file)) if error.get(ContextKind::Suggested).is_none() => {
            let tip = format!("{} also sets options", display_path(&file.path));
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        _ => {}
    }
    result
}

pub fn run_command(command: Command, output: &mut Output) -> Result<()> {
    match command {
        Command::Check(arguments) => check::run_command(&arguments, output),
        Command::Parse(arguments) => parse::run_command(&arguments, output),
        Command::Tree(arguments) => tree::run_command(&arguments, output),
        Command::Explain(arguments) => explain::run_command(&arguments, output),
        Command::Resolve(arguments) => resolve::run_command(&arguments, output),
        Command::Relativize(arguments) => relativize::run_command(&arguments, output),
        Command::Normalize(arguments) => normalize::run_command(&arguments, output),
        Command::Encode(arguments) => encode::run_command(&arguments, output),
        Command::Decode(arguments) => decode::run_command(&arguments, output),
        Command::Convert(arguments) => convert::run_command(&arguments, output),
        Command::Edit(arguments) => edit::run_command(&arguments, output),
        Command::Expand(arguments) => expand::run_command(&arguments, output),
        Command::Match(arguments) => match_template::run_command(&arguments, output),
        Command::Repair(arguments) => repair::run_command(&arguments, output),
        Command::Compare(arguments) => compare::run_command(&arguments, output),
        Command::Extract(arguments) => extract::run_command(&arguments, output),
        Command::Lint(arguments) => lint::run_command(&arguments, output),
        Command::Schemes(arguments) => {
            schemes::run_command(&arguments, output);
            Ok(())
        }
        Command::Rule(arguments) => rule::run_command(&arguments, output),
        Command::CheckGrammar(arguments) => check_grammar::run_command(&arguments, output),
        Command::Compile(arguments) => compile::run_command(&arguments, output),
        Command::Generate(arguments) => generate::run_command(&arguments, output),
        Command::Conform(arguments) => conform::run_command(&arguments, output),
        Command::Reference(arguments) => reference::run_command(&arguments, output),
        Command::Completions(arguments) => {
            completions::run_command(&arguments, Command::command(), output)
        }
        Command::Man => man::run_command(Command::command(), output),
    }
}
