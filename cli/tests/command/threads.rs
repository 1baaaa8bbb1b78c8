//! A run on several threads gives the same result as a run on one.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use tempfile::NamedTempFile;

use crate::{create_command, run_urigram};

/// The length of input after which the command starts threads.
const MIN_PARALLEL_LENGTH: usize = 1 << 20;
const CHUNK_LENGTH: usize = 128 << 10;

/// Blank lines, so that the first record, separator and snippet all come from a worker.
fn create_blank_prefix() -> String {
    format!("{}\n", " ".repeat(1023)).repeat(MIN_PARALLEL_LENGTH / 1024)
}

/// Returns several chunks of valid, invalid and blank lines with mixed terminators.
fn generate_lines() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let generate_line = |index| {
        let line = match random.u32(..40) {
            0 => format!("http://u:secret@a/{index} é"),
            1 => " ".repeat(random.usize(..3)),
            _ => format!("HTTP://a/{index}/../{}", "b".repeat(random.usize(..300))),
        };
        line + random.choice(["\n", "\r\n", "\r"]).unwrap()
    };
    (0..8000).map(generate_line).collect()
}

fn create_file(content: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    file
}

/// Returns the status, and standard output and standard error in the order of their writes.
fn run_on_file(arguments: &str, thread_count: &str, file: &NamedTempFile) -> (i32, String) {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = create_command(&arguments.split(' ').collect::<Vec<_>>())
        .args(["--threads", thread_count])
        .args((!arguments.starts_with("extract")).then_some("--file"))
        .arg(file.path())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut output = String::new();
    reader.read_to_string(&mut output).unwrap();
    (child.wait().unwrap().code().unwrap(), output)
}

/// Returns the output, which is the same on one thread and on four.
fn assert_same_result(arguments: &str, file: &NamedTempFile, expected_status: i32) -> String {
    let (expected, actual) = (run_on_file(arguments, "1", file), run_on_file(arguments, "4", file));
    let difference = expected.1.lines().zip(actual.1.lines()).find(|(left, right)| left != right);
    assert!(expected == actual, "{arguments}: {difference:?}");
    assert_eq!(actual.0, expected_status, "{arguments}");
    actual.1
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn subcommands_give_the_same_result() {
    let file = create_file(create_blank_prefix() + &generate_lines());
    for arguments in [
        "check",
        "check --draw 0 --rule rfc1738:ftpurl",
        "check --base http://a/ --format json",
        "parse",
        "parse --format json",
        "parse --input json --draw 3",
        "normalize",
        "repair",
        "resolve --base http://a/b",
        "edit --set-pair a=b",
    ] {
        assert_same_result(arguments, &file, 1);
    }
    assert_same_result("encode", &file, 0);
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn extract_keeps_a_link_that_spans_lines_whole() {
    let (sentence, sentence_count) = ("See <URL:http://a/b\r\n  /c> and é http://d/%.\n", 60_000);
    let file = create_file(sentence.repeat(sentence_count));
    assert_same_result("extract --format json", &file, 1);
    let output = assert_same_result("extract --bare", &file, 1);
    assert!(output == "http://a/b/c\nhttp://d/%\n".repeat(sentence_count));
    let output = assert_same_result("extract", &file, 1);
    let last_location = format!(":{}:13: http://d/%", 2 * sentence_count);
    assert!(output.lines().last().unwrap().contains(&last_location));
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn extract_reports_a_long_line_in_order_and_continues() {
    let long_line = "b".repeat(urigram_lint::MAX_UNIT_LENGTH + 1);
    let file = create_file(format!("{}{long_line}\nhttp://c/\n", "http://a/\n".repeat(200_000)));
    let output = assert_same_result("extract --bare", &file, 2);
    let last_lines: Vec<_> = output.lines().skip(200_000).collect();
    assert!(
        matches!(last_lines[..], [error, "http://c/"] if error.contains(":200001:1: the line is longer"))
    );
}

#[test]
fn snippet_limit_counts_the_errors_of_all_threads() {
    let file = create_file(create_blank_prefix() + &generate_lines());
    for subcommand in ["check", "normalize"] {
        let output = assert_same_result(&format!("{subcommand} --draw 70"), &file, 1);
        assert_eq!(output.lines().filter(|line| line.starts_with("error[")).count(), 70);
    }
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn output_that_exceeds_the_buffer_of_a_worker_stays_in_order() {
    let lines: String = (0..70_000).map(|index| format!("a:{index}\n{index}\n")).collect();
    let file = create_file(create_blank_prefix() + &lines[..3 * CHUNK_LENGTH]);
    assert_same_result("parse --format json", &file, 1);
    assert_same_result("normalize --input json --draw 0", &file, 1);
}

#[test]
fn encodings_and_pipes_give_the_same_result() {
    let text = create_blank_prefix() + &generate_lines();
    let file = create_file(&text);
    let expected = assert_same_result("check", &file, 1);
    let with_bom = format!("\u{FEFF}{text}");
    let utf16 = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [with_bom.into_bytes(), utf16] {
        fs::write(&file, &content).unwrap();
        assert_eq!(assert_same_result("check", &file, 1), expected);
        let expected = expected.replace(file.path().to_str().unwrap(), "<stdin>");
        assert_eq!(run_urigram(&["check", "--threads", "4"], content).stdout, expected);
    }
}

#[test]
fn line_numbers_are_exact_at_chunk_boundaries() {
    let mut content = create_blank_prefix().into_bytes();
    let mut expected_numbers = Vec::new();
    // Each long line's terminator starts just before, at or just after a chunk boundary.
    for terminator in ["\r\n", "\r", "\n"] {
        for (chunk_count, shift) in [(1, -2), (2, -1), (1, -1), (6, -1), (1, 0), (2, 1)] {
            let end = (content.len() / CHUNK_LENGTH + chunk_count) * CHUNK_LENGTH;
            content.extend(b"a:");
            content.resize(end.strict_add_signed(shift), b'b');
            content.extend([terminator.as_bytes(), b"a:\xFF", terminator.as_bytes()].concat());
            expected_numbers.push(1024 + 2 * (expected_numbers.len() + 1));
        }
    }
    let output = assert_same_result("check --draw 0", &create_file(content), 1);
    let locations = output.lines().filter_map(|line| line.split_once(":3: error[not-utf8]"));
    let numbers = locations.map(|(location, _)| location.rsplit(':').next().unwrap().parse());
    assert_eq!(numbers.collect::<Result<Vec<usize>, _>>().unwrap(), expected_numbers);
    assert!(output.ends_with("36 checked, 18 valid, 18 invalid\n"));
}

#[test]
#[ignore = "slow without optimisation; `.ci/run exhaustive` runs it"]
fn closed_pipe_stops_the_workers_silently() {
    let file = create_file("http://a/b\n".repeat(1_000_000));
    for thread_count in ["1", "4"] {
        let mut command = create_command(&["parse", "--threads", thread_count, "--file"]);
        command.arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // Each line of 11 bytes gives fewer than 200, so the workers have started by then.
        child.stdout.take().unwrap().read_exact(&mut vec![0; 20 * MIN_PARALLEL_LENGTH]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(2), Vec::new()));
    }
}

#[test]
fn open_pipe_is_answered_at_once_and_starts_threads_only_if_large() {
    for max_thread_count in [1, 2] {
        let mut command = create_command(&["encode", "--threads", &max_thread_count.to_string()]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let core_count = std::thread::available_parallelism().unwrap().get();
        let large_count = if max_thread_count.min(core_count) == 1 { 1 } else { 3 };
        for (line_count, expected_thread_count) in
            [(1, 1), (800_000, large_count), (1, large_count)]
        {
            std::thread::scope(|scope| {
                scope.spawn(|| stdin.write_all(&b"a b\n".repeat(line_count)).unwrap());
                assert!(lines.by_ref().take(line_count).all(|line| line.unwrap() == "a%20b"));
            });
            if cfg!(target_os = "linux") {
                let threads = fs::read_dir(format!("/proc/{}/task", child.id())).unwrap();
                assert_eq!(threads.count(), expected_thread_count);
            }
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn rejects_zero_threads() {
    let result = run_urigram(&["check", "--threads", "0", "a:b"], "");
    assert!(result.status == 2 && result.stderr.contains("--threads"), "{result:?}");
}
