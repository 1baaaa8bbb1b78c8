//! `urigram conform`, with shell scripts as adapters.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::{BINARY_PATH, RunResult, run_urigram};

const CONFORM_H16: &[&str] = &["conform", "--rule", "h16"];
const ACCEPT_ALL_SCRIPT: &str = r#"sed 's/.*/{"valid":true}/'"#;

fn run_conform(options: &[&str], script: &str) -> RunResult {
    run_urigram(&[CONFORM_H16, options, &["--", "sh", "-c", script]].concat(), "")
}

/// Returns an exact adapter for `h16` that responds only after it has read all of its input.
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
fn signal_ends_the_run_unless_it_is_ignored() {
    // The adapter signals its parent, which is the process under test.
    let run_under_nohup = |signal: &str| {
        let script = format!("kill -{signal} $PPID; sleep 0.2; {}", create_exact_script());
        let mut command = Command::new("nohup");
        command.args([BINARY_PATH, "conform", "--rule", "h16", "--", "sh", "-c", &script]);
        command.output().unwrap().status
    };
    assert!(run_under_nohup("HUP").success());
    // A background job of a shell starts with SIGINT ignored, so SIGTERM stands for Ctrl-C.
    assert_eq!(run_under_nohup("TERM").signal(), Some(libc::SIGTERM));
}

#[test]
fn reports_adapter_failure() {
    const FAILING_INPUT: &str = "failing input: \"db8\"";
    let create_script = |action: &str| {
        format!(
            r#"while read -r line; do [ "$line" = '"db8"' ] && {action}; echo '{{"valid":true}}'; done"#
        )
    };
    let buffering_script =
        format!("responses=$({}) && echo \"$responses\"", create_script("exit 3"));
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
        let result = run_conform(&["--timeout", "1"], &script);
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

#[test]
fn failure_shows_the_message_before_a_long_stack_trace() {
    let script = r#"while read -r line; do
        echo "log" >&2
        [ "$line" = '"\u007fa"' ] && { echo "Error: the message" >&2; seq 50 >&2; exit 1; }
        echo '{"valid":true}'
    done"#;
    let RunResult { status, stderr, .. } = run_conform(&[], script);
    let expected_texts = [r#"failing input: "\u007fa""#, "Error: the message", "\n  50\n"];
    assert!(status == 2 && expected_texts.iter().all(|text| stderr.contains(text)), "{stderr}");
}

#[test]
fn shrinks_examples_and_survives_a_failure_while_shrinking() {
    let script = r#"sed -E '/^"[0-9][0-9a-z]{4,}"$/{s/.*/{"crashed":true,"message":"overflow"}/;b;};s/.*/{"valid":true}/'"#;
    let shrunk = "aaaa\"\n  message  \"overflow\"";
    assert!(run_conform(&[], script).stdout.contains(shrunk));
    assert!(!run_conform(&["--no-shrink"], script).stdout.contains(shrunk));

    let directory = tempfile::tempdir().unwrap();
    let first_run_only = format!("mkdir '{}/ran' && {script}", directory.path().display());
    let result = run_conform(&[], &first_run_only);
    assert!(
        result.status == 1
            && result.stdout.contains("overflow")
            && result.stderr.contains("shrinking ended early"),
        "{result:?}"
    );
}

#[test]
fn reports_response_fields_that_are_not_compared() {
    let script = format!(r#"{} | sed 's/^{{/{{"hostname":"a",/'"#, create_exact_script());
    let result = run_conform(&[], &script);
    assert!(result.status == 0 && result.stderr.ends_with(": `hostname`\n"), "{result:?}");
    assert_eq!(run_conform(&[], &create_exact_script()).stderr, "");
}

#[test]
fn reports_options_that_the_operation_ignores() {
    for (options, expected_status, expected_message) in [
        ("--op resolve --rule URI", 2, "--rule needs --op parse"),
        ("--op check --rule URI", 2, "--rule needs --op parse"),
        ("--op expand --grammar a.abnf", 2, "--grammar needs --op parse"),
        ("--op parse --scheme http", 2, "--scheme needs --op check"),
        ("--scheme http --rule URI", 2, "--rule cannot be combined with --scheme"),
        ("--scheme htp", 2, "there is no scheme `htp`"),
        ("--rule h16 --base a:b", 2, "--base needs --op resolve and --file"),
        ("--op resolve --base a:b", 2, "--base needs --op resolve and --file"),
        ("--op resolve --seed 1 --no-shrink", 1, "warning: --seed has no effect"),
        ("--rule h16 --input json", 1, "warning: --input has no effect"),
        ("--against '", 2, "unclosed quote"),
    ] {
        let options: Vec<&str> = options.split(' ').collect();
        let adapter = ["--", "sh", "-c", ACCEPT_ALL_SCRIPT];
        let result = run_urigram(&[&["conform"], &options[..], &adapter].concat(), "");
        assert!(
            result.status == expected_status && result.stderr.contains(expected_message),
            "{options:?}: {result:?}"
        );
    }
}

#[test]
fn check_operation_compares_details_and_has_a_snapshot() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("geo.snap").display().to_string();
    let run_check = |options: &[&str], edit: &str| {
        let script = format!("'{BINARY_PATH}' parse --input json --format json | sed '{edit}'");
        let arguments = ["conform", "--op", "check", "--scheme", "geo", "--snapshot", &path];
        run_urigram(&[&arguments, options, &["--", "sh", "-c", &script]].concat(), "")
    };
    let swap_crs = r#"s/"crs":"wgs84"/"crs":"WGS84"/"#;
    let result = run_check(&["--update"], swap_crs);
    assert!(
        result.stdout.contains("in 1 finding\n\nwrong component: the detail `crs` differs in case")
            && result.stderr.is_empty(),
        "{result:?}"
    );
    assert_eq!([run_check(&[], swap_crs).status, run_check(&[], "").status], [0, 1]);
}

#[test]
fn against_says_which_adapter_the_specification_supports() {
    let exact_adapter = format!("'{BINARY_PATH}' check --input json --format json --rule h16");
    let result = run_conform(&["--against", &exact_adapter, "--format", "json"], ACCEPT_ALL_SCRIPT);
    let report = &result.parse_json_lines()[0];
    assert!(result.status == 1 && report["disagreements"].as_u64() > Some(100));
    let [lax, exact] = [0, 1].map(|index| &report["parsers"][index]);
    assert_eq!((&lax["supported"], &exact["supported"]), (&0.into(), &report["disagreements"]));
    assert!(
        lax["findings"][0]["kind"] == "accepts invalid input" && exact["findings"][0].is_null()
    );

    let result = run_conform(&["--against", ACCEPT_ALL_SCRIPT], ACCEPT_ALL_SCRIPT);
    assert!(result.status == 0 && result.stdout.contains("that differ from the RFC"), "{result:?}");
}

#[test]
fn generated_inputs_follow_the_default_validation() {
    for options in [&["--op", "check"][..], &["--scheme", "urn"]] {
        let inputs = run_urigram(&[&["generate", "--count", "40"], options].concat(), "").stdout;
        assert!(run_urigram(&["check"], inputs).join_streams().contains("40 valid"));
    }
    let suite = run_urigram(&["generate", "--scheme", "ws", "--suite"], "").parse_json_lines();
    let find_case = |input: &str| suite.iter().find(|case| case["input"] == input).unwrap();
    assert_eq!(find_case("ws://a/")["details"]["effective_port"], 80);
    assert_eq!(find_case("ws://a:65536/")["error"]["code"], "port-too-large");
}

/// Version 0.2.0 recorded the file, which must never be rewritten.
#[test]
fn released_snapshot_with_a_waiver_still_passes() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/waivers-0.2.0.snapshot");
    let get_status = |script| {
        let arguments = ["conform", "--rule", "pct-encoded", "--snapshot", path];
        run_urigram(&[&arguments[..], &["--", "sh", "-c", script]].concat(), "").status
    };
    assert_eq!([ACCEPT_ALL_SCRIPT, r#"sed 's/.*/{"valid":false}/'"#].map(get_status), [0, 1]);
}
