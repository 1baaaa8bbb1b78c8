//! `urigram.toml`. Its keys become arguments, so clap's definition is the only list of options.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, Args, Command, ValueHint};
use toml::de::{DeTable, DeValue};

use super::arguments::{Arguments, Configuration};
use crate::display::{display_path, display_text};
use crate::input::source::Source;

pub const FILE_NAME: &str = "urigram.toml";
const TABLE_NAME: &str = "lint";
/// The long options that select the file or print the help, and so are not keys.
const NON_KEYS: [&str; 3] = ["config", "no-config", "help"];
/// The Jaro similarity above which a key is suggested.
const MIN_SIMILARITY: f64 = 0.8;

/// Adds the configured options to `arguments`, those after `urigram lint`, unless they override them.
pub fn merge_configuration(arguments: &mut Vec<OsString>) -> Result<Option<Configuration>> {
    let mut command = Arguments::augment_args(Command::new("lint")).no_binary_name(true);
    let lenient_command = command.clone().ignore_errors(true);
    command.build();
    let discarded_keys = remove_negations(arguments, &command);
    // Only a request for help fails here, and it needs no configuration.
    let Ok(matches) = lenient_command.try_get_matches_from(&*arguments) else { return Ok(None) };
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let path = match matches.get_one::<PathBuf>("config") {
        _ if is_given("no_config") => None,
        Some(path) => Some(path.clone()),
        None => find_nearest_file(),
    };
    let Some(path) = path else { return Ok(None) };
    let text = io::read_to_string(Source::open(&path)?.reader)
        .with_context(|| format!("cannot read {}", display_path(&path)))?;
    let file = File { path: &path, text: &text, command: &command };

    let given_options: Vec<_> =
        command.get_arguments().filter(|option| is_given(option.get_id().as_str())).collect();
    let has_conflict = |left, right| command.get_arg_conflicts_with(left).contains(&right);
    let mut keys = Vec::new();
    for (key, option, values) in file.parse_entries()? {
        let is_overridden = given_options.iter().any(|&given| {
            given == option || has_conflict(given, option) || has_conflict(option, given)
        });
        if !is_overridden && !discarded_keys.contains(&key) {
            arguments.splice(..0, values);
            keys.push(key);
        }
    }
    Ok(Some(Configuration { path, keys }))
}

fn iter_keys(command: &Command) -> impl Iterator<Item = (&str, &Arg)> {
    let options = command.get_arguments().filter_map(|option| Some((option.get_long()?, option)));
    options.filter(|(key, _)| !NON_KEYS.contains(key))
}

/// Removes each `--no-KEY` from `arguments`, and returns those keys.
fn remove_negations(arguments: &mut Vec<OsString>, command: &Command) -> Vec<String> {
    let end = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
    let parse_negation = |argument: &OsString| {
        let name = argument.to_str()?.strip_prefix("--no-")?;
        iter_keys(command).any(|(key, _)| key == name).then(|| name.to_owned())
    };
    let negations = arguments.extract_if(..end, |argument| parse_negation(argument).is_some());
    negations.filter_map(|argument| parse_negation(&argument)).collect()
}

/// Returns the path, from the working directory, of the nearest file in it or above it.
fn find_nearest_file() -> Option<PathBuf> {
    let directory = std::env::current_dir().ok()?;
    let depth = directory.ancestors().position(|ancestor| ancestor.join(FILE_NAME).is_file())?;
    Some(std::iter::repeat_n("..", depth).chain([FILE_NAME]).collect())
}

struct File<'a> {
    path: &'a Path,
    text: &'a str,
    command: &'a Command,
}

impl<'a> File<'a> {
    /// Returns each key, with its option and the arguments that it stands for.
    fn parse_entries(&self) -> Result<Vec<(String, &'a Arg, Vec<OsString>)>> {
        let document = DeTable::parse(self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            self.locate_error(offset, &anyhow!("{}", error.message()))
        })?;
        let mut entries = Vec::new();
        for (name, value) in document.get_ref() {
            let table = value.get_ref().as_table().filter(|_| name.get_ref() == TABLE_NAME);
            let table = table.ok_or_else(|| {
                let error = anyhow!("expected the table [{TABLE_NAME}], not `{}`", name.get_ref());
                self.locate_error(name.span().start, &error)
            })?;
            for (key, value) in table {
                let locate_error = |error| self.locate_error(key.span().start, &error);
                let key: &str = key.get_ref();
                let option = self.find_option(key).map_err(locate_error)?;
                let values = self.convert_value(key, option, value.get_ref());
                entries.push((key.to_owned(), option, values.map_err(locate_error)?));
            }
        }
        Ok(entries)
    }

    fn find_option(&self, key: &str) -> Result<&'a Arg> {
        let similarities = iter_keys(self.command).map(|entry| (strsim::jaro(entry.0, key), entry));
        match similarities.max_by(|left, right| left.0.total_cmp(&right.0)) {
            Some((_, (name, option))) if name == key => Ok(option),
            Some((MIN_SIMILARITY.., (name, _))) => {
                bail!("unknown key `{key}`; did you mean `{name}`?")
            }
            _ => bail!("unknown key `{key}`; the keys are the options in `urigram lint --help`"),
        }
    }

    fn convert_value(&self, key: &str, option: &Arg, value: &DeValue<'_>) -> Result<Vec<OsString>> {
        let convert_item = |item| self.convert_item(key, option, item);
        match (option.get_action(), value) {
            (ArgAction::SetTrue, &DeValue::Boolean(is_set)) => {
                Ok(is_set.then(|| format!("--{key}").into()).into_iter().collect())
            }
            (ArgAction::SetTrue, _) => bail!("`{key}` must be true or false"),
            (ArgAction::Append, DeValue::Array(items)) => {
                items.iter().map(|item| convert_item(item.get_ref())).collect()
            }
            _ => Ok(vec![convert_item(value)?]),
        }
    }

    fn convert_item(&self, key: &str, option: &Arg, item: &DeValue<'_>) -> Result<OsString> {
        let mut argument = OsString::from(format!("--{key}="));
        match item {
            DeValue::String(path) if option.get_value_hint() == ValueHint::AnyPath => {
                argument.push(self.path.with_file_name("").join(&**path));
            }
            DeValue::String(text) => argument.push(&**text),
            DeValue::Integer(number) => argument.push(number.to_string()),
            _ => bail!("`{key}` takes a string or an integer, not a TOML {}", item.type_str()),
        }
        match self.command.clone().try_get_matches_from([&argument]) {
            // The command line or another key may have the required option.
            Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => {
                let message = error.to_string();
                let lines = message.lines().take_while(|line| !line.is_empty()).map(str::trim);
                bail!("{}", lines.collect::<Vec<_>>().join(" ").trim_start_matches("error: "))
            }
            _ => Ok(argument),
        }
    }

    fn locate_error(&self, offset: usize, error: &anyhow::Error) -> anyhow::Error {
        let line = 1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        anyhow!("{}:{line}: {}", display_path(self.path), display_text(&error.to_string()))
    }
}
