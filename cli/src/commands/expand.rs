//! `urigram expand`.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use urigram::template::{Template, Value, Variables};

use crate::display::display_text;
use crate::input::InputOptions;
use crate::input::source::{STDIN_PATH, Source};
use crate::input_error::InputError;
use crate::output::Output;
use crate::rule_lookup::create_rule_validator;

#[derive(Args)]
#[command(
    after_help = "Example:\n  urigram expand --var 'q=a b' --var tag=x --var tag=y 'https://example.com/s{?q,tag*,page}'"
)]
pub struct Arguments {
    /// Set a variable. Repeat a name to make its value a list
    #[arg(long = "var", value_name = "NAME=VALUE")]
    assignments: Vec<String>,
    /// Read variables from a JSON object. --var overrides them
    #[arg(long = "vars", value_name = "FILE.json")]
    variables_path: Option<PathBuf>,
    /// Reject a template that has an undefined variable
    #[arg(long = "strict")]
    is_strict: bool,
    #[command(flatten)]
    inputs: InputOptions,
}

pub fn run_command(arguments: &Arguments, output: &mut Output) -> Result<()> {
    let assigned_values = parse_assignments(&arguments.assignments)?;
    let mut variables = match &arguments.variables_path {
        Some(path) => read_variables(path, &arguments.inputs)?,
        None => Variables::new(),
    };
    variables.extend(assigned_values);
    let validator = create_rule_validator("rfc6570:URI-Template")?;
    arguments.inputs.transform_each(output, |text| {
        let result = Template::parse(text).and_then(|template| match arguments.is_strict {
            true => template.expand_strict(&variables),
            false => template.expand(&variables),
        });
        Ok(result.map_err(|error| InputError::from_report(error, &validator))?.into())
    })
}

fn parse_assignments(assignments: &[String]) -> Result<Vec<(&str, Value)>> {
    let mut members_by_name: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for assignment in assignments {
        let (name, text) = assignment.split_once('=').context("--var takes NAME=VALUE")?;
        members_by_name.entry(name).or_default().push(text);
    }
    let values = members_by_name.into_iter().map(|(name, members)| match members[..] {
        [text] => (name, text.into()),
        _ => (name, members.into()),
    });
    Ok(values.collect())
}

fn read_variables(path: &Path, inputs: &InputOptions) -> Result<Variables> {
    let is_stdin = |path: &Path| path == Path::new(STDIN_PATH);
    let has_templates_on_stdin = inputs.files.iter().any(|file| is_stdin(file))
        || inputs.arguments.is_empty() && inputs.files.is_empty();
    ensure!(
        !(is_stdin(path) && has_templates_on_stdin),
        "standard input cannot hold both the variables and the templates"
    );
    let source = Source::open(path)?;
    serde_json::from_reader(BufReader::new(source.reader)).map_err(|error| {
        let message = display_text(&error.to_string());
        anyhow!("cannot read the variables in {}: {message}", source.display_name)
    })
}
