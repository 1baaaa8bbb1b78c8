//! Reading inputs: encodings, line terminators and pipes.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use crate::{create_command, run_urigram};

const CHECK_JSON: &[&str] = &["check", "--format", "json"];

fn collect_error_codes(arguments: &[&str], input: Vec<u8>) -> Vec<String> {
    let lines = run_urigram(arguments, input).parse_json_lines();
    lines.iter().map(|line| line["error"]["code"].as_str().unwrap_or("valid").into()).collect()
}

#[test]
fn encodings_and_line_terminators_give_the_same_result() {
    let clean = "http://a/\nhttp://a/é b\nurn:ab:c\n";
    let expected = run_urigram(CHECK_JSON, clean);
    assert_eq!(expected.parse_json_lines().len(), 3);
    let encode_utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        let text = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(to_bytes).collect()
    };
    let utf8_variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}"),
        clean.replace('\n', "\n\r\n \t\n"),
        clean.trim_end().into(),
    ];
    let utf16_variants = [encode_utf16(u16::to_le_bytes), encode_utf16(u16::to_be_bytes)];
    for variant in utf8_variants.map(String::into_bytes).into_iter().chain(utf16_variants) {
        assert_eq!(run_urigram(CHECK_JSON, variant), expected);
    }
}

#[test]
fn rejects_an_unreadable_line_and_validates_the_others() {
    let long_line = b"a".repeat((64 << 20) + 1);
    let input = [&b" a:b\n"[..], b"a:\xFF\r", &long_line, b"\n  \na:b\n"].concat();
    assert_eq!(
        collect_error_codes(CHECK_JSON, input),
        ["outer-space", "not-utf8", "too-long", "valid"]
    );
}

#[test]
fn rejects_malformed_utf16_instead_of_replacing_it() {
    // An unpaired surrogate, a literal U+FFFD, and an odd byte at the end.
    let units: [u16; 7] = [0xFEFF, 0x61, 0xD800, 0x0A, 0xFFFD, 0x0A, 0x61];
    let input = units.into_iter().flat_map(u16::to_le_bytes).chain([0x62]).collect();
    assert_eq!(
        collect_error_codes(&["encode", "--format", "json"], input),
        ["not-utf8", "valid", "not-utf8"]
    );
}

#[test]
fn line_numbers_continue_across_chunks() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("links.txt").display().to_string();
    // With this prefix, CRLF pairs span the chunk boundaries at either parity.
    for prefix in ["a:b", "a:bc"] {
        fs::write(&path, format!("{prefix}{}x y", "\r\n".repeat(200_000))).unwrap();
        let stdout = run_urigram(&["check", "--file", &path], "").stdout;
        assert!(stdout.contains(&format!("{path}:200001:")), "{stdout}");
    }

    fs::write(&path, "http://a/b\r\n\r\n".repeat(50_000) + "http://a/é b <URL:a:b\nc>").unwrap();
    let result = run_urigram(&["check", "--file", &path], "");
    assert_eq!(result.status, 1);
    assert!(result.stdout.contains(&format!("{path}:100001:10")));
    assert!(result.stdout.ends_with("50002 checked, 50000 valid, 2 invalid\n"));

    let links = run_urigram(&["extract", "--format", "json", &path], "").parse_json_lines();
    assert_eq!(
        links.last().unwrap(),
        &serde_json::json!({ "uri": "a:bc", "valid": true, "file": path, "line": 100_001, "column": 19 })
    );
    assert_eq!(links.len(), 50_002);
}

#[test]
fn closed_pipe_is_silent_and_fails_only_if_input_is_unread() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("links.txt").display().to_string();
    fs::write(&path, "http://a/b\n".repeat(500_000)).unwrap();
    for (arguments, expected_status) in [
        (&["generate", "--count", "99999999"][..], 0),
        (&["check", "--format", "json", "--file", &path], 2),
        (&["normalize", "--file", &path], 2),
        (&["extract", &path], 2),
    ] {
        let mut command = create_command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(expected_status), "{arguments:?}");
        assert_eq!(output.stderr, b"");
    }
}
