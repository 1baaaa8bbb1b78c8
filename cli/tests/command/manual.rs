//! Every `console` block in the README and the manual matches the command's output.

use std::fs;
use std::path::Path;

use crate::{create_command, run_command, run_urigram};

/// Splits `line` at white space, except between single quotes.
fn split_arguments(line: &str) -> Vec<&str> {
    let split_part = |(index, part)| match index % 2 {
        1 => vec![part],
        _ => str::split_whitespace(part).collect(),
    };
    line.split('\'').enumerate().flat_map(split_part).collect()
}

#[test]
fn console_examples_match_the_output() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut example_count = 0;
    for page in pages.chain([root.join("README.md")]) {
        if page.extension().is_none_or(|extension| extension != "md") {
            continue;
        }
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        let blocks = text.split("```console").skip(1);
        for block in blocks.map(|suffix| suffix.split("\n```").next().unwrap()) {
            for example in block.split("\n$ urigram ").skip(1) {
                let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
                let mut command = create_command(&split_arguments(line));
                let actual = run_command(command.current_dir(&root), "").join_streams();
                let location = format!("{line} in {}", page.display());
                match expected.trim_end().strip_suffix("\n...") {
                    Some(prefix) => assert!(actual.starts_with(prefix), "{location}:\n{actual}"),
                    None => assert_eq!(actual.trim_end(), expected.trim_end(), "{location}"),
                }
                example_count += 1;
            }
        }
    }
    assert!(example_count > 10);
}

#[test]
fn subcommand_help_starts_with_its_summary() {
    let help = run_urigram(&["--help"], "").stdout;
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let rows: Vec<_> = lines.map_while(|line| line.trim().split_once(' ')).collect();
    assert!(rows.len() > 15, "{help}");
    for (name, summary) in rows.into_iter().filter(|(name, _)| *name != "help") {
        let subcommand_help = run_urigram(&[name, "--help"], "").stdout;
        assert_eq!(subcommand_help.lines().next(), Some(summary.trim()), "{name}");
    }
}
