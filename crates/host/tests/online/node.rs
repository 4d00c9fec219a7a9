//! A running `chefdash`, and a client of it.

use chefdash_formats::ReplayFile;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Input, Options, Round};
use chefdash_rules::units::Ms;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// This only ends a test that would otherwise hang. No test should come near it.
const TEST_TIMEOUT: Duration = Duration::from_secs(120);

pub fn chefdash(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chefdash"));
    command.env_clear().args(args).stdout(Stdio::piped());
    command
}

/// A server that keeps its log, started by a shell that first runs `script` to set its limits.
pub fn after_shell(script: &str, database: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", &format!(r#"{script}; exec "$@""#), "sh"])
        .arg(env!("CARGO_BIN_EXE_chefdash"))
        .args(["--no-open", "--port", "0", "--database", database])
        .env_clear()
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// A running server, which is killed as by `kill -9` when this is dropped.
pub struct Node {
    pub child: Child,
    pub client: Client,
}

impl Node {
    pub fn on(database: &str, port: u16) -> Self {
        Self::run(&mut chefdash(&[
            "--no-open",
            "--database",
            database,
            "--bind",
            &format!("127.0.0.1:{port}"),
            "--trusted-proxy",
            "127.0.0.1",
            "--log",
            "off",
        ]))
    }

    /// Starts a server on any free port, and keeps its log at the default level.
    pub fn logging(database: &str) -> Self {
        let mut command = chefdash(&["--no-open", "--port", "0", "--database", database]);
        Self::run(command.stderr(Stdio::piped()))
    }

    /// The server's host and port.
    pub fn address(&self) -> &str {
        let address = self.client.url.trim_start_matches("http://");
        address.trim_end_matches('/')
    }

    /// Kills the server, and returns what it wrote to standard error.
    pub fn into_log(mut self) -> String {
        let (mut log, mut stderr) = (String::new(), self.child.stderr.take().unwrap());
        drop(self);
        stderr.read_to_string(&mut log).unwrap();
        log
    }

    pub fn run(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            child,
            client: Client::of(line.rsplit(' ').next().unwrap()),
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < TEST_TIMEOUT,
            "the condition never became true"
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: String,
    agent: ureq::Agent,
}

impl Client {
    pub fn of(url: &str) -> Self {
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(TEST_TIMEOUT));
        Self {
            url: url.into(),
            token: String::new(),
            agent: config.build().into(),
        }
    }

    /// Returns the status and the body, or `None` if no whole answer came.
    pub fn try_once(&self, method: &str, path: &str, body: &str) -> Option<(u16, String)> {
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url));
        if !self.token.is_empty() {
            request = request.header("authorization", format!("Bearer {}", self.token));
        }
        let mut response = self.agent.run(request.body(body).unwrap()).ok()?;
        Some((
            response.status().as_u16(),
            response.body_mut().read_to_string().ok()?,
        ))
    }

    pub fn status(&self, path: &str) -> Option<u16> {
        self.try_once("GET", path, "").map(|(status, _)| status)
    }

    /// Calls the API, and tries again while the server is unavailable, as the game's outbox does.
    pub fn api(&self, method: &str, path: &str, body: &Value) -> Value {
        let (body, mut answer) = (
            if body.is_null() {
                String::new()
            } else {
                body.to_string()
            },
            None,
        );
        until(|| {
            answer = self
                .try_once(method, &format!("api/v1/{path}"), &body)
                .filter(|(status, _)| ![429, 502, 503, 504].contains(status));
            answer.is_some()
        });
        let (status, text) = answer.unwrap();
        assert!(status < 300, "{method} {path}: {text}");
        text.parse().unwrap_or_default()
    }

    pub fn join(&self, name: &str) -> (Self, String) {
        let joined = self.api("POST", "players", &json!({"name": name}));
        let [token, id] = ["token", "id"].map(|field| joined[field].as_str().unwrap().to_owned());
        (
            Self {
                token,
                ..self.clone()
            },
            id,
        )
    }

    /// Plays and sends a round with one order on level 1 of the campaign, at one millisecond a tap.
    pub fn score(&self) -> Value {
        let permit = self.api("POST", "tickets", &json!({"board": "campaign/1"}));
        std::thread::sleep(Duration::from_millis(5));
        let mut round = Round::new(
            campaign::stage(1),
            Options::seeded(permit["seed"].as_u64().unwrap() as u32),
        );
        while let Some(layer) = round.next_layer() {
            round.input(round.now() + Ms(1), Input::Tap(layer));
        }
        round.leave(round.now());
        let replay = round.replay().to_json().parse().unwrap();
        self.api(
            "PUT",
            &format!("tickets/{}/replay", permit["id"].as_str().unwrap()),
            &replay,
        )
    }
}
