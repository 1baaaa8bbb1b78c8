//! `urigram conform`, with shell scripts as adapters.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::{BINARY_PATH, RunResult, run_command, run_urigram};

const CONFORM_H16: &[&str] = &["conform", "--rule", "h16", "--timeout", "1"];
const ACCEPT_ALL_SCRIPT: &str = r#"sed 's/.*/{"valid":true}/'"#;

fn run_conform(options: &[&str], script: &str) -> RunResult {
    run_urigram(&[CONFORM_H16, options, &["--", "sh", "-c", script]].concat(), "")
}

/// Returns an exact adapter for `h16` that answers only after it has read all of its input.
fn create_exact_script() -> String {
    format!("tail -n 99999 | '{BINARY_PATH}' check --input json --format json --rule h16")
}

#[test]
fn parse_subcommand_conforms() {
    let adapter = [BINARY_PATH, "parse", "--input", "json", "--format", "json", "--rule", "URI"];
    let result = run_urigram(&[&["conform", "--"][..], &adapter].concat(), "");
    assert!(result.status == 0 && result.stdout.contains("agree"), "{result:?}");
}

#[test]
fn snapshot_fails_only_on_a_change_and_contains_no_secret() {
    let directory = tempfile::tempdir().unwrap();
    let [snapshot_path, input_path] =
        ["h16.snap", "inputs.txt"].map(|name| directory.path().join(name).display().to_string());
    fs::write(&input_path, "x://SECRET@h/?k=SECRET\n").unwrap();
    let options = ["--snapshot", &snapshot_path, "--file", &input_path];
    let get_status = |options: &[&str]| run_conform(options, ACCEPT_ALL_SCRIPT).status;

    assert_eq!([get_status(&[]), get_status(&options)], [1, 2]);
    assert_eq!(get_status(&[&options[..], &["--update"]].concat()), 0);
    let recorded = fs::read_to_string(&snapshot_path).unwrap();
    assert!(!recorded.contains("SECRET"));
    assert_eq!(get_status(&[&options[..], &["--seed", "9"]].concat()), 0);

    let result = run_conform(&options, &create_exact_script());
    assert!(result.status == 1 && result.stdout.contains("\n-accepts invalid input"), "{result:?}");
    assert_eq!(get_status(&["--snapshot", &snapshot_path, "--file", "missing", "--update"]), 2);
    assert_eq!(fs::read_to_string(&snapshot_path).unwrap(), recorded);
    assert_eq!(get_status(&["--snapshot", &input_path, "--update"]), 2);
}

#[test]
fn update_keeps_the_file_mode() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("h16.snap").display().to_string();
    fs::write(&path, "").unwrap();
    for mode in [0o600, 0o664] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(run_conform(&["--snapshot", &path, "--update"], ACCEPT_ALL_SCRIPT).status, 0);
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn ignored_hangup_stays_ignored() {
    // The adapter signals its parent, which is the process under test.
    let run_under_nohup = |signal: &str| {
        let script = format!("kill -{signal} $PPID; sleep 0.2; {}", create_exact_script());
        let mut command = Command::new("nohup");
        command.args([BINARY_PATH, "conform", "--rule", "h16", "--", "sh", "-c", &script]);
        run_command(&mut command, "").status
    };
    assert_eq!([run_under_nohup("HUP"), run_under_nohup("TERM")], [0, 128 + 15]);
}

#[test]
fn reports_adapter_failure() {
    const FAILING_INPUT: &str = "failing input: \"db8\"";
    let create_script = |action: &str| {
        format!(
            r#"while read -r line; do [ "$line" = '"db8"' ] && {action}; echo '{{"valid":true}}'; done"#
        )
    };
    let buffering_script = format!("answers=$({}) && echo \"$answers\"", create_script("exit 3"));
    for (script, expected_texts) in [
        (
            create_script("{ echo crashed >&2; exit 3; }"),
            &["exit status: 3", FAILING_INPUT, "crashed"][..],
        ),
        (buffering_script, &["after answering 0", FAILING_INPUT]),
        (create_script("continue"), &["stopped", FAILING_INPUT]),
        (create_script("sleep 60"), &["timed out", FAILING_INPUT]),
        (create_script("echo text"), &["not a JSON object", FAILING_INPUT]),
        (r#"yes '{"valid":true}'"#.into(), &["more lines"]),
    ] {
        let result = run_conform(&[], &script);
        let has_texts = expected_texts.iter().all(|text| result.stderr.contains(text));
        assert!(result.status == 2 && has_texts, "{script}: {result:?}");
    }
    assert!(!run_conform(&[], "exit 1").stderr.contains("failing input"));
    assert!(run_urigram(&["conform", "--", "no such command"], "").stderr.contains("cannot run"));
}

#[test]
#[cfg(target_os = "linux")]
fn kills_the_descendants_of_the_adapter() {
    let directory = tempfile::tempdir().unwrap();
    let pid_path = directory.path().join("pid");
    let script =
        format!("sleep 60 & echo $! > '{}'; {}", pid_path.display(), create_exact_script());
    assert_eq!(run_conform(&[], &script).status, 0);
    let status_path = format!("/proc/{}/status", fs::read_to_string(pid_path).unwrap().trim());
    let has_exited = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        fs::read_to_string(&status_path).ok().is_none_or(|status| status.contains("zombie"))
    };
    assert!((0..250).any(has_exited));
}

#[test]
fn waives_findings_and_lists_more_examples() {
    let run_json = |options: &[&str]| {
        let result = run_conform(&[options, &["--format", "json"]].concat(), ACCEPT_ALL_SCRIPT);
        (result.status, result.parse_json_lines().remove(0))
    };
    let (_, report) = run_json(&["--examples", "all"]);
    let finding = &report["findings"][0];
    assert!(
        finding["count"].as_u64() > Some(10)
            && finding["count"] == finding["examples"].as_array().unwrap().len()
    );
    let (status, waived_report) = run_json(&["--waive", finding["id"].as_str().unwrap()]);
    assert_eq!((status, &waived_report["waived"]), (1, &finding["count"]));
    assert_eq!(run_json(&["--waive", "host,accepts"]).0, 0);
    assert_eq!(run_conform(&["--waive", "hots"], ACCEPT_ALL_SCRIPT).status, 2);
}
