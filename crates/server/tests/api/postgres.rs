//! A PostgreSQL for the tests alone, on a free port. It stops when they do, however they end.
#![allow(dead_code, reason = "the binary's tests use this file too")]

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

/// PostgreSQL refuses to run as root, so root runs it as this user.
const NOBODY: u32 = 65_534;

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

pub struct Postgres {
    folder: PathBuf,
    is_root: bool,
    port: u16,
    /// A shell that stops PostgreSQL and deletes its folder once its standard input closes.
    cleaner: Option<Child>,
}

impl Postgres {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap().keep();
        let is_root = folder.metadata().unwrap().uid() == 0;
        if is_root {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut postgres = Self {
            folder,
            is_root,
            port: free_port(),
            cleaner: None,
        };
        let mut cleaner = postgres.shell(r#"cat; pg_ctl -D data -m immediate stop; rm -rf "$PWD""#);
        postgres.cleaner = Some(
            cleaner
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()
                .unwrap(),
        );
        postgres.run("initdb -D data -U chef -A trust -E UTF8 --no-locale --no-sync");
        postgres.resume();
        postgres
    }

    fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.folder);
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn run(&self, script: &str) {
        let ran = self.shell(script).output().unwrap();
        assert!(
            ran.status.success(),
            "{script} (./check installs PostgreSQL): {}",
            String::from_utf8_lossy(&ran.stderr)
        );
    }

    /// Stops PostgreSQL as abruptly as a power cut would.
    pub fn crash(&self) {
        self.run("pg_ctl -D data -m immediate stop");
    }

    pub fn resume(&self) {
        self.run(&format!(
            "pg_ctl -D data -l log -w -o \"-p {} -h 127.0.0.1 -k ''\" start",
            self.port
        ));
    }

    /// Makes a database, and gives its address.
    pub fn database(&self, name: &str) -> String {
        self.run(&format!(
            "createdb -h 127.0.0.1 -p {} -U chef {name}",
            self.port
        ));
        format!("postgres://chef@127.0.0.1:{}/{name}", self.port)
    }
}
