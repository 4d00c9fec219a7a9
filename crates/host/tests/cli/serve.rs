use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::Duration;

use crate::{chefdash, command, release_of};

/// This limit only ends a test that would otherwise hang.
const GIVE_UP: Duration = Duration::from_secs(90);

struct Server {
    child: Child,
    port: u16,
    greeting: String,
}

struct Answer {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Server {
    fn start(options: &[&str]) -> Self {
        Self::run(command(&["--port", "0", "--no-open"]).args(options))
    }

    fn run(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let greeting = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map(|line| line.unwrap() + "\n")
            .take_while(|line| !line.contains("Ctrl+C"))
            .collect::<String>();
        let (_, address) = greeting.split_once("http://127.0.0.1:").unwrap();
        let port = address.split('/').next().unwrap().parse().unwrap();
        Self {
            child,
            port,
            greeting,
        }
    }

    fn connect(&self) -> TcpStream {
        let stream =
            TcpStream::connect_timeout(&([127, 0, 0, 1], self.port).into(), GIVE_UP).unwrap();
        stream.set_read_timeout(Some(GIVE_UP)).unwrap();
        stream
    }

    /// The request is written by hand, as an HTTP library would tidy the paths and undo the compression.
    fn ask(&self, request: &str, headers: &[&str]) -> Answer {
        let mut stream = self.connect();
        let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        let end = "Host: localhost\r\nConnection: close\r\n\r\n";
        write!(stream, "{request} HTTP/1.1\r\n{headers}{end}").unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let split = bytes.windows(4).position(|w| w == b"\r\n\r\n").unwrap();
        let head = String::from_utf8(bytes[..split].to_vec()).unwrap();
        Answer {
            status: head[9..12].parse().unwrap(),
            head,
            body: bytes[split + 4..].to_vec(),
        }
    }

    fn page(&self) -> String {
        String::from_utf8(self.ask("GET /", &[]).body).unwrap()
    }

    fn get_asset(&self, path: &str, headers: &[&str]) -> Answer {
        self.ask(&format!("GET /{}{path}", release_of(&self.page())), headers)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Answer {
    fn header(&self, name: &str) -> Option<&str> {
        let mut lines = self.head.lines();
        lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

#[test]
fn the_header_repeats_the_page_s_strict_policy() {
    let server = Server::start(&[]);
    let answer = server.ask("GET /?from=a-friend", &[]);
    let policy = answer.header("content-security-policy").unwrap();
    assert!(
        policy.starts_with("default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-")
    );
    assert!(!policy.contains("'unsafe-"));
    assert!(server.page().contains(&format!("content=\"{policy}\"")));
}

#[test]
fn the_page_is_checked_each_visit_and_its_release_is_kept_for_ever() {
    let server = Server::start(&[]);
    let shell = [
        ("", "text/html; charset=utf-8"),
        ("index.html", "text/html; charset=utf-8"),
        ("sw.js", "text/javascript; charset=utf-8"),
        ("manifest.webmanifest", "application/manifest+json"),
    ]
    .map(|(path, kind)| (server.ask(&format!("GET /{path}"), &[]), kind, "no-cache"));
    let for_ever = "public, max-age=31536000, immutable";
    let release = [
        ("game.js", "text/javascript; charset=utf-8"),
        ("game.css", "text/css; charset=utf-8"),
        ("game_bg.wasm", "application/wasm"),
        ("files.json", "application/json"),
        ("art/icons.svg", "image/svg+xml"),
        ("art/app-icon-192.png", "image/png"),
        ("fonts/display.woff2", "font/woff2"),
    ]
    .map(|(path, kind)| (server.get_asset(path, &[]), kind, for_ever));
    for (answer, kind, lifetime) in shell.into_iter().chain(release) {
        assert_eq!(answer.status, 200, "{kind}");
        assert_eq!(answer.header("content-type"), Some(kind));
        assert_eq!(answer.header("cache-control"), Some(lifetime), "{kind}");
        assert_eq!(answer.header("x-content-type-options"), Some("nosniff"));
    }
}

#[test]
fn the_coding_follows_the_client_s_q_values() {
    let server = Server::start(&[]);
    for (accepted, chosen) in [
        ("gzip, deflate, br, zstd", Some("br")),
        ("gzip, deflate", Some("gzip")),
        ("GZIP ; Q=0.5", Some("gzip")),
        ("br;q=0.5, gzip;q=0.8", Some("gzip")),
        ("br;q=0, gzip", Some("gzip")),
        // A client that names no coding gets the plain file, which `*` allows too.
        ("*", None),
        ("br;q=0.000, gzip;q=0", None),
        ("gzip;q=0.5, identity", None),
        ("br;q=lots", None),
        ("brotli", None),
        ("", None),
    ] {
        let answer = server.ask("GET /", &[&format!("Accept-Encoding: {accepted}")]);
        assert_eq!(answer.header("content-encoding"), chosen, "{accepted}");
        assert_eq!(answer.header("vary"), Some("Accept-Encoding"));
    }
}

#[test]
fn a_compressed_copy_is_smaller_and_unpacks_to_the_file() {
    let server = Server::start(&[]);
    let [plain, br, gzip] = ["identity", "br", "gzip"].map(|coding| {
        let accept = format!("Accept-Encoding: {coding}");
        server.get_asset("game_bg.wasm", &[&accept]).body
    });
    assert!(br.len() < plain.len() && gzip.len() < plain.len());
    let readers: [Box<dyn Read>; 2] = [
        Box::new(brotli_decompressor::Decompressor::new(&br[..], 4096)),
        Box::new(flate2::read::GzDecoder::new(&gzip[..])),
    ];
    for mut reader in readers {
        let mut unpacked = Vec::new();
        reader.read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == plain);
    }
}

#[test]
fn a_copy_that_the_client_has_is_not_sent_again() {
    let server = Server::start(&[]);
    let br = "Accept-Encoding: br";
    let first = server.ask("GET /", &[br]);
    let known = format!("If-None-Match: \"x\", W/{}", first.header("etag").unwrap());

    let again = server.ask("GET /", &[br, &known]);
    assert_eq!((again.status, again.body.len()), (304, 0));
    assert_eq!(again.header("etag"), first.header("etag"));
    assert_eq!(server.ask("GET /", &[&known]).status, 200, "another coding");
}

#[test]
fn head_gives_the_length_and_no_body() {
    let server = Server::start(&[]);
    let answer = server.ask("HEAD /", &[]);
    let length = server.page().len().to_string();
    assert_eq!(answer.header("content-length"), Some(length.as_str()));
    assert_eq!((answer.status, answer.body.len()), (200, 0));
}

#[test]
fn only_the_site_s_own_files_are_served() {
    let server = Server::start(&[]);
    for path in ["/Cargo.toml", "/../Cargo.toml", "/a/", "/a/0/game.js"] {
        let answer = server.ask(&format!("GET {path}"), &[]);
        assert_eq!(answer.status, 404, "{path}");
        assert_eq!(answer.header("cache-control"), None, "{path}");
    }
    let posted = server.ask("POST /", &[]);
    assert_eq!(posted.status, 405);
    assert_eq!(posted.header("allow"), Some("GET, HEAD"));
}

#[test]
fn a_site_folder_is_served_as_it_changes_and_only_when_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(&["--site-folder", folder.path().to_str().unwrap()]);
    for page in ["before the edit", "after the edit"] {
        std::fs::write(folder.path().join("index.html"), page).unwrap();
        assert_eq!(server.page(), page);
    }
    let answer = server.ask("GET /", &[]);
    assert_eq!(answer.header("cache-control"), Some("no-store"));
    assert_eq!(server.ask("GET /online.json", &[]).status, 200);
    assert!(!Server::start(&[]).page().contains("no-store"));
}

#[test]
fn a_taken_port_is_an_error_and_no_other_is_tried() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = holder.local_addr().unwrap().port().to_string();
    let complaint = chefdash(&["--no-open", "--port", &port]).refusal();
    assert!(complaint.contains(&format!("port {port} is taken")));
}

/// On Linux every address in 127.0.0.0/8 is this machine, which shows how widely a server listens.
#[cfg(target_os = "linux")]
#[test]
fn only_lan_listens_beyond_the_one_address() {
    let (private, shared) = (Server::start(&[]), Server::start(&["--lan"]));
    assert!(TcpStream::connect(("127.0.0.2", private.port)).is_err());
    assert!(TcpStream::connect(("127.0.0.2", shared.port)).is_ok());
}

#[test]
fn lan_invites_phones_and_still_serves_this_machine() {
    let server = Server::start(&["--lan"]);
    let greeting = &server.greeting;
    assert!(greeting.contains('█') || greeting.contains("no local network"));
    assert!(server.page().contains("ChefDash"));
}

/// Whether a player is served in the end, after `count` clients each send `request` and then stall.
/// The server may open only `files` files, so it answers `server_full` until it cuts those clients off.
#[cfg(unix)]
fn outlasts(files: u32, count: usize, request: impl Fn(&Server) -> String) -> bool {
    let script = format!("ulimit -n {files} && exec \"$0\" --port 0 --no-open --offline");
    let server = Server::run(
        Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_chefdash")])
            .stdout(std::process::Stdio::piped()),
    );
    let request = request(&server);
    let mut clients = Vec::new();
    for _ in 0..count {
        let mut client = server.connect();
        // A client that is turned away may find its connection closed already.
        _ = client.write_all(request.as_bytes());
        clients.push(client);
    }
    let started = std::time::Instant::now();
    while started.elapsed() < GIVE_UP {
        let (mut player, mut answer) = (server.connect(), String::new());
        _ = player.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
        // A reset may follow a refusal, which has been read by then.
        _ = player.read_to_string(&mut answer);
        if !answer.contains(r#""error":"server_full""#) {
            return answer.contains("ChefDash");
        }
        std::thread::sleep(Duration::from_millis(250));
    }
    false
}

/// This test cannot run on macOS, where the test itself may open only 256 files.
#[cfg(target_os = "linux")]
#[test]
fn idle_connections_do_not_stop_the_server() {
    assert!(outlasts(256, 260, |_| String::new()));
}

#[cfg(unix)]
#[test]
fn clients_that_stall_within_or_after_a_request_do_not_stop_the_server() {
    for request in [
        "GET / HTTP/1.1\r\nHost: loc",
        "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n",
        "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf",
    ] {
        assert!(outlasts(24, 24, |_| request.into()), "{request}");
    }
}

#[cfg(unix)]
#[test]
fn clients_that_never_read_their_answers_do_not_stop_the_server() {
    assert!(outlasts(24, 24, |server| {
        let wasm = format!("/{}game_bg.wasm", release_of(&server.page()));
        // These answers are more than the system's socket buffers can hold.
        format!("GET {wasm} HTTP/1.1\r\nHost: localhost\r\n\r\n").repeat(40)
    }));
}
