//! A PostgreSQL of the tests' own, on a free port. It stops when they do, however they end.
#![allow(dead_code, reason = "the binary's tests use this file too")]

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

/// PostgreSQL will not run as root.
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
    /// It cleans up once its standard input closes.
    keeper: Option<Child>,
}

impl Postgres {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap().keep();
        let is_root = folder.metadata().unwrap().uid() == 0;
        if is_root {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut own = Self {
            folder,
            is_root,
            port: free_port(),
            keeper: None,
        };
        let mut keeper = own.shell(r#"cat; pg_ctl -D data -m immediate stop; rm -rf "$PWD""#);
        own.keeper = Some(
            keeper
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()
                .unwrap(),
        );
        own.run("initdb -D data -U chef -A trust -E UTF8 --no-locale --no-sync");
        own.resume();
        own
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

    /// As a power cut would.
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
