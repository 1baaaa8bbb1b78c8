//! End-to-end tests of the `urigram` binary.

mod cases;
#[cfg(unix)]
mod conform;
mod grammar;
mod input;
mod lint;
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod output;
mod reference;
mod sarif;
mod secrets;
mod threads;

use std::io::Write;
use std::process::{Command, Stdio};

const BINARY_PATH: &str = env!("CARGO_BIN_EXE_urigram");

#[derive(Debug, PartialEq)]
struct RunResult {
    status: i32,
    stdout: String,
    stderr: String,
}

impl RunResult {
    fn join_streams(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    fn parse_json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn create_command(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY_PATH);
    command.args(arguments).env("NO_COLOR", "1");
    command
}

fn run_urigram(arguments: &[&str], input: impl AsRef<[u8]> + Send) -> RunResult {
    run_command(&mut create_command(arguments), input)
}

fn run_command(command: &mut Command, input: impl AsRef<[u8]> + Send) -> RunResult {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_ref()));
        child.wait_with_output().unwrap()
    });
    RunResult {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
