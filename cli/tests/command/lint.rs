//! `urigram lint`. `tests/data/lint.jsonl` has the cases that need only one run.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{RunResult, create_command, run_command};

pub fn create_directory(files: &[(&str, &str)]) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = directory.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    directory
}

pub fn run_lint(directory: impl AsRef<Path>, arguments: &str) -> RunResult {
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

    let original = "<a href='b c.d'> <!-- urigram-ignore --> <a href='e f'>\r\n[g](http://h:x/) [i](<{{ j }}>)\r\n";
    let directory = create_directory(&[("a.md", original), ("b.json", "[\"http://a/b c\"")]);
    let path = directory.path().join("a.md");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let result = run_lint(&directory, "--fix a.md");
    assert!(
        result.status == 1 && result.stdout.ends_with("1 invalid, 1 fixed, 1 template\n"),
        "{result:?}"
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), original.replace("b c", "b%20c"));
    let metadata = fs::metadata(&path).unwrap();
    assert_eq!(metadata.mode() & 0o777, 0o640);

    assert_eq!(run_lint(&directory, "--fix a.md b.json").status, 2);
    assert_eq!(fs::metadata(&path).unwrap().ino(), metadata.ino());
    assert_eq!(fs::read_to_string(directory.path().join("b.json")).unwrap(), "[\"http://a/b c\"");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 2);
}

#[test]
fn sarif_has_results_rules_and_notifications() {
    let directory = create_directory(&[("a b.md", "é [a](ftp://u:SECRET@h/}x{)"), ("c.json", "{")]);
    let result = run_lint(&directory, "--format sarif . c.json");
    assert_eq!(result.status, 2);
    let log: Value = serde_json::from_str(&result.stdout).unwrap();
    let run = &log["runs"][0];
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": { "uri": "a%20b.md" }, "region": { "startLine": 1, "startColumn": 7, "endLine": 1, "endColumn": 27 } })
    );
    assert!(
        run["results"][0]["message"]["text"].as_str().unwrap().ends_with("\"ftp://***@h/}}x{{\"")
    );
    let rule = &run["tool"]["driver"]["rules"][0];
    assert_eq!(rule["id"], "unsafe-character");
    assert!(rule["shortDescription"]["text"].as_str().unwrap().contains("percent-encoded"));
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn concurrent_updates_keep_all_entries() {
    let directory = tempfile::tempdir().unwrap();
    let names: Vec<_> = (0..8).map(|index| format!("{index}.md")).collect();
    names
        .iter()
        .for_each(|name| fs::write(directory.path().join(name), "[a](%)\n".repeat(200)).unwrap());
    std::thread::scope(|scope| {
        for name in &names {
            let arguments = format!("--baseline known --update {name}");
            let directory = &directory;
            scope.spawn(move || assert_eq!(run_lint(directory, &arguments).status, 0));
        }
    });
    assert!(
        run_lint(&directory, "--baseline known")
            .stdout
            .ends_with("0 invalid, 1600 in the baseline\n")
    );
}

/// Release 0.2.0 recorded the baseline for these files, with `--public-host`.
#[test]
#[cfg(unix)]
fn released_baseline_matches_and_migrates() {
    let fixture: Value = serde_json::from_str(include_str!("../data/baseline-0.2.0.json")).unwrap();
    let mut files: Vec<_> = fixture["files"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, text)| (&**name, text.as_str().unwrap()))
        .collect();
    let baseline = fixture["baseline"].to_string();
    files.push(("known", &baseline));
    let directory = create_directory(&files);
    let assert_all_known = || {
        let result = run_lint(&directory, "--public-host --baseline known");
        let expected = format!("0 invalid, {} in the baseline", fixture["error_count"]);
        assert!(result.stdout.contains(&expected), "{}", result.stdout);
    };
    assert_all_known();
    // The two files with an `@` in their names share one masked key.
    for name in ["links.html", "12:30@b.md", "12:31@b.md", "."] {
        assert_eq!(
            run_lint(&directory, &format!("--public-host --baseline known --update {name}")).status,
            0
        );
        assert_all_known();
    }
    let migrated = fs::read_to_string(directory.path().join("known")).unwrap();
    assert!(baseline.contains("***") && !migrated.contains("***"), "{migrated}");
    fs::write(directory.path().join("12:30@b.md"), "[a](ftp://u:p@example.com/new%)").unwrap();
    assert_eq!(run_lint(&directory, "--public-host --baseline known").status, 1);
}

#[test]
#[cfg(target_os = "linux")]
fn fix_keeps_extended_attributes_and_hard_links() {
    let original = "<a href='b c.d'>";
    let directory = create_directory(&[("a.html", original), ("b.html", original)]);
    let [a_path, b_path, c_path] =
        ["a.html", "b.html", "c"].map(|name| directory.path().join(name));
    fs::hard_link(&b_path, c_path).unwrap();
    // Not every file system has extended attributes.
    let expected = xattr::set(&a_path, "user.origin", b"d").ok().map(|()| b"d".to_vec());
    let result = run_lint(&directory, "--fix");
    assert!(
        result.status == 2 && result.stderr.contains("b.html: the file has 2 hard links"),
        "{result:?}"
    );
    assert_eq!(fs::read_to_string(&a_path).unwrap(), "<a href='b%20c.d'>");
    assert_eq!(xattr::get(&a_path, "user.origin").ok().flatten(), expected);
    assert_eq!(fs::read_to_string(&b_path).unwrap(), original);
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 3);
}

#[test]
#[cfg(unix)]
fn signal_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let original = "<a href='b c.d'>".to_owned() + &"<a href=d>".repeat(100_000);
    let directory = create_directory(&[("a.html", &original)]);
    let count_files = || fs::read_dir(&directory).unwrap().count();
    let mut child = create_command(&["lint", "--fix"]).current_dir(&directory).spawn().unwrap();
    while count_files() == 1 {
        assert!(child.try_wait().unwrap().is_none(), "the temporary file was never seen");
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(count_files(), 1);
    assert!(
        fs::read_to_string(directory.path().join("a.html")).unwrap().replace("%20", " ")
            == original
    );
}

#[test]
fn each_long_option_is_a_configuration_key() {
    let directory = create_directory(&[]);
    let help = run_lint(&directory, "--help").stdout;
    let options = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    let keys: Vec<_> = options.filter(|name| !name.ends_with("config")).collect();
    assert!(keys.len() > 20, "{help}");
    for key in keys {
        fs::write(directory.path().join("urigram.toml"), format!("[lint]\n{key} = 1.5")).unwrap();
        let message = run_lint(&directory, "").stderr;
        assert!(message.contains(&format!("urigram.toml:2: `{key}` ")), "{message}");
    }
}

#[test]
fn baseline_records_warnings_and_missing_targets() {
    let directory = create_directory(&[("a.md", "[a](b.md) [guide][d]\n")]);
    let arguments = "a.md --check-targets --deny-warnings --baseline known";
    assert_eq!(run_lint(&directory, &format!("{arguments} --update")).status, 0);
    let result = run_lint(&directory, arguments);
    assert_eq!(result.stdout, "1 link checked in 1 file, 0 invalid, 2 in the baseline\n");
    fs::write(directory.path().join("a.md"), "[a](b.md) [guide][d] [e][new]\n").unwrap();
    assert_eq!(run_lint(&directory, arguments).status, 1);
}

#[cfg(unix)]
#[test]
fn targets_follow_symbolic_links_only_inside_the_tree() {
    let directory = create_directory(&[
        ("private.md", "# Secrets\n"),
        ("docs/b.md", "# B\n"),
        ("docs/a.md", "[a](inner.md#c) [b](outer.md#secret) [c](built/c.md) [d](module/d.md)\n"),
    ]);
    let docs = directory.path().join("docs");
    for (target, name) in [("b.md", "inner.md"), ("../private.md", "outer.md"), ("out", "built")] {
        std::os::unix::fs::symlink(target, docs.join(name)).unwrap();
    }
    // A submodule that is not checked out is an empty directory.
    fs::create_dir(docs.join("module")).unwrap();
    let errors = run_lint(&docs, "--check-targets --format json").parse_json_lines();
    assert_eq!(errors.iter().map(|error| &error["uri"]).collect::<Vec<_>>(), ["inner.md#c"]);
}
