//! Runs the real `chefdash` binary as a person or a script would. Each command has a file.

mod balance;
mod export;
mod levels;
mod pack;
mod replay;
#[cfg(unix)]
mod scripts;
mod serve;
mod usage;

use serde_json::Value;
use std::io::Write;
use std::process::{Command, Stdio};

struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Outcome {
    /// Checks that the command succeeded, and returns what it printed.
    #[track_caller]
    fn output(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.output()).unwrap()
    }

    /// Checks that the command refused its input, and returns the error message.
    #[track_caller]
    fn refusal(self) -> String {
        let seen = (self.code, self.stdout.as_str());
        assert_eq!(seen, (Some(1), ""), "{}", self.stderr);
        self.stderr
    }
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chefdash"));
    command
        .args(args)
        .env("CHEFDASH_OFFLINE", "true")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn chefdash(args: &[&str]) -> Outcome {
    chefdash_reading(args, b"")
}

fn chefdash_reading(args: &[&str], input: &[u8]) -> Outcome {
    let mut child = command(args).spawn().unwrap();
    // The command may stop reading early, as it does past a size limit.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    Outcome {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The entries of one of the rules' conformance files.
fn fixture(name: &str) -> Vec<Value> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../rules/tests/fixtures");
    serde_json::from_slice(&std::fs::read(format!("{folder}/{name}")).unwrap()).unwrap()
}

/// The release folder that a page names, such as `a/0123456789ab/`.
fn release_of(page: &str) -> &str {
    let (_, rest) = page.split_once("data-assets=\"").unwrap();
    rest.split('"').next().unwrap()
}
