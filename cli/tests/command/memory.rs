//! A 60 MiB line is processed in 512 MiB of address space.

use std::process::Command;

use crate::{BINARY_PATH, run_command};

/// Runs `arguments` on one line: `prefix`, then `unit` repeated to 60 MiB.
fn assert_fits_in_memory(arguments: &str, prefix: &str, unit: &str, expected_status: i32) {
    let line = format!("{prefix}{}", unit.repeat((60 << 20) / unit.len()));
    let script = format!("ulimit -v {} && \"$0\" {arguments} >/dev/null", 512 << 10);
    let result = run_command(Command::new("sh").args(["-c", &script, BINARY_PATH]), line);
    assert_eq!(result.status, expected_status, "{arguments} {prefix}{unit}: {}", result.stderr);
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn parse_streams_its_output() {
    assert_fits_in_memory("parse", "http://a/", "b", 0);
    assert_fits_in_memory("parse --format json", "http://a/", "b", 0);
    assert_fits_in_memory("parse --format json", "http://a/", "\u{7F}", 1);
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn parse_does_not_collect_details() {
    assert_fits_in_memory("parse --format json", "ftp://a/", "b/", 0);
    assert_fits_in_memory("parse", "mailto:a@b?a=b", "&abc=d", 0);
    assert_fits_in_memory("parse --format json", "file:///", "a/", 0);
    assert_fits_in_memory("parse --rule origin-form --get path", "/", "a/", 0);
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn edit_and_convert_stream_their_output() {
    assert_fits_in_memory("edit --set-pair a=b", "http://a/?", "b&", 0);
    assert_fits_in_memory("convert --to uri --format json", "http://a/", "é", 0);
    assert_fits_in_memory("convert --to punycode", "http://", "é.", 1);
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn lint_streams_data_files() {
    let path = "a".repeat(100);
    for (format, line) in [
        ("csv", format!("1,http://a/{path}\n")),
        ("jsonl", format!("[\"http://a/{path}\"]\n")),
        ("ntriples", format!("_:a <http://a/{path}> _:b .\n")),
    ] {
        // `ulimit -d` limits the heap, but not the address space that threads reserve.
        let script = format!("ulimit -d {} && \"$0\" lint --document-format {format} -", 32 << 10);
        let line_count = (60 << 20) / line.len();
        let result = run_command(
            Command::new("sh").args(["-c", &script, BINARY_PATH]),
            line.repeat(line_count),
        );
        assert_eq!(result.stdout, format!("{line_count} links checked in 1 file, 0 invalid\n"));
    }
}

#[test]
fn lint_needs_less_than_ten_times_the_size_of_a_list_of_links() {
    let line = "- [A page](https://example.com/a)\n";
    let line_count = (4 << 20) / line.len();
    let script = format!("ulimit -d {} && \"$0\" lint --document-format markdown -", 40 << 10);
    let result =
        run_command(Command::new("sh").args(["-c", &script, BINARY_PATH]), line.repeat(line_count));
    assert_eq!(result.stdout, format!("{line_count} links checked in 1 file, 0 invalid\n"));
}

#[test]
fn lint_rejects_markdown_that_needs_too_much_memory() {
    for unit in ["[", "- "] {
        assert_fits_in_memory("lint --document-format markdown -", "", unit, 2);
    }
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn worker_threads_stream_input_and_output() {
    let input = format!("http://a/{}\n", "b".repeat(100)).repeat(600_000);
    for arguments in ["parse --format json --threads 2", "extract --format json --threads 2"] {
        let script = format!("ulimit -d {} && \"$0\" {arguments} >/dev/null", 48 << 10);
        let result = run_command(Command::new("sh").args(["-c", &script, BINARY_PATH]), &input);
        assert_eq!((result.status, &*result.stderr), (0, ""), "{arguments}");
    }
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn long_line_fits_after_worker_threads_have_started() {
    let prefix = "http://a/b\n".repeat(300_000) + "http://a/";
    assert_fits_in_memory("parse --format json --threads 2", &prefix, "b", 0);
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn worker_threads_do_not_retain_the_buffers_of_long_lines() {
    let long_line = format!("a:{}\n", "b".repeat(12 << 20));
    let input: String =
        (0..8).map(|index| "http://a/b\n".repeat(40_000 + 12_000 * index) + &long_line).collect();
    let script = format!("ulimit -d {} && \"$0\" check --threads 2", 48 << 10);
    let result = run_command(Command::new("sh").args(["-c", &script, BINARY_PATH]), input);
    assert_eq!(result.stdout, "656008 checked, 656008 valid, 0 invalid\n");
}
