//! `urigram lint`. `tests/data/lint.jsonl` has the cases that need only one run.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{RunResult, create_command, run_command};

fn create_directory(files: &[(&str, &str)]) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    directory
}

fn run_lint(directory: impl AsRef<Path>, arguments: &str) -> RunResult {
    run_command(
        create_command(&["lint"]).args(arguments.split_whitespace()).current_dir(directory),
        "",
    )
}

#[test]
fn errors_are_ordered_by_file_and_line() {
    let directory = tempfile::tempdir().unwrap();
    let mut expected = Vec::new();
    for index in 0..200 {
        let (name, line_count) = (format!("{index:03}.md"), if index % 50 == 0 { 2000 } else { 1 });
        fs::write(directory.path().join(&name), "[a](%)\n".repeat(line_count)).unwrap();
        expected.extend((1..=line_count).map(|line| json!([name, line])));
    }
    let errors = run_lint(&directory, "--format json").parse_json_lines();
    let actual: Vec<_> = errors.iter().map(|error| json!([error["file"], error["line"]])).collect();
    assert!(actual == expected);
}

#[test]
fn baseline_fails_only_on_new_errors() {
    let known_link = "[a](https://example.com/100%?token=SECRET)\n";
    let directory = create_directory(&[("docs/a.md", known_link), ("b.md", "[b](%)\n")]);
    let get_status = |arguments| run_lint(&directory, arguments).status;
    assert_eq!(get_status("--baseline known.json"), 2);
    assert_eq!(get_status("--baseline known.json --update"), 0);
    let recorded = fs::read_to_string(directory.path().join("known.json")).unwrap();
    assert!(!recorded.contains("SECRET") && !recorded.contains("example"), "{recorded}");

    // An update for one directory keeps the entries of the others.
    assert_eq!(get_status("--baseline known.json --update docs"), 0);
    assert_eq!(get_status("--baseline known.json --update missing.md"), 2);
    assert_eq!(fs::read_to_string(directory.path().join("known.json")).unwrap(), recorded);

    let path = directory.path().join("docs/a.md");
    fs::write(&path, format!("moved\n\n{}", known_link.replace("SECRET", "OTHER"))).unwrap();
    assert_eq!(get_status("--baseline known.json"), 0);
    assert_eq!(
        run_lint(directory.path().join("docs"), "--baseline ../known.json ./a.md").status,
        0
    );
    fs::write(&path, known_link.repeat(2)).unwrap();
    let result = run_lint(&directory, "--baseline known.json");
    assert!(
        result.status == 1 && result.stdout.ends_with("1 invalid, 2 in the baseline\n"),
        "{result:?}"
    );

    assert_eq!(get_status("--baseline b.md --update"), 2);
    assert_eq!(fs::read_to_string(directory.path().join("b.md")).unwrap(), "[b](%)\n");
}

#[test]
#[cfg(unix)]
fn fix_keeps_the_mode_and_is_idempotent() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let original =
        "[a](<b c>) <!-- urigram-ignore --> [d](<e f>)\r\n[g](http://h:x/) [i](<{{ j }}>)\r\n";
    let directory = create_directory(&[("a.md", original), ("b.json", "[\"http://a/b c\"")]);
    let path = directory.path().join("a.md");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let result = run_lint(&directory, "--fix a.md");
    assert!(result.status == 1 && result.stdout.ends_with("1 invalid, 1 fixed\n"), "{result:?}");
    assert_eq!(fs::read_to_string(&path).unwrap(), original.replace("b c", "b%20c"));
    let metadata = fs::metadata(&path).unwrap();
    assert_eq!(metadata.mode() & 0o777, 0o640);

    assert_eq!(run_lint(&directory, "--fix").status, 2);
    assert_eq!(fs::metadata(&path).unwrap().ino(), metadata.ino());
    assert_eq!(fs::read_to_string(directory.path().join("b.json")).unwrap(), "[\"http://a/b c\"");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 2);
}

#[test]
fn sarif_has_results_rules_and_notifications() {
    let directory = create_directory(&[("a b.md", "é [a](ftp://u:SECRET@h/{x})"), ("c.json", "{")]);
    let result = run_lint(&directory, "--format sarif");
    assert_eq!(result.status, 2);
    let log: Value = serde_json::from_str(&result.stdout).unwrap();
    let run = &log["runs"][0];
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": { "uri": "a%20b.md" }, "region": { "startLine": 1, "startColumn": 7 } })
    );
    assert!(
        run["results"][0]["message"]["text"].as_str().unwrap().ends_with("\"ftp://***@h/{{x}}\"")
    );
    assert_eq!(run["tool"]["driver"]["rules"], json!([{ "id": "unsafe-character" }]));
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}
