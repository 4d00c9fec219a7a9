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

    /// From now on, takes only connections over TLS, with a certificate for the name `localhost`.
    /// Returns the file of the authority that signed it.
    pub fn demand_tls(&self) -> PathBuf {
        let new_certificate =
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        self.run(&format!(
            "{new_certificate} -subj /CN=authority -keyout authority.key -out authority.pem &&
            {new_certificate} -subj /CN=localhost -keyout data/server.key -out data/server.crt \
                -CA authority.pem -CAkey authority.key \
                -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE &&
            chmod 600 data/server.key &&
            echo 'ssl = on' >> data/postgresql.conf &&
            echo 'hostssl all all 127.0.0.1/32 trust' > data/pg_hba.conf"
        ));
        self.crash();
        self.resume();
        self.folder.join("authority.pem")
    }

    /// Returns the command that runs PgBouncer in session mode on a `port`, in front of this PostgreSQL.
    pub fn pgbouncer(&self, port: u16) -> Command {
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={} user=chef\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
            listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = session\n\
            ignore_startup_parameters = extra_float_digits\n",
            self.port
        );
        std::fs::write(self.folder.join("pgbouncer.ini"), settings).unwrap();
        self.shell("exec pgbouncer --quiet pgbouncer.ini")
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
