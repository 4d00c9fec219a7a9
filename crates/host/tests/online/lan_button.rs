//! The lobby's button that opens the server to the local network.
//!
//! The right key is only ever sent inside a network namespace, so that these tests open nothing on
//! the machine's real network.

use crate::nginx::Nginx;
use crate::node::{Client, Node, chefdash, until};
use crate::postgres::free_port;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;

/// A server on a database of its own, with the key that it has printed.
struct Started {
    node: Node,
    key: Option<String>,
    _folder: tempfile::TempDir,
}

fn start(options: &[&str]) -> Started {
    let folder = tempfile::tempdir().unwrap();
    let database = format!("sqlite:{}/game", folder.path().display());
    let mut command = chefdash(&["--no-open", "--port", "0", "--database", &database]);
    let mut child = command.args(options).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let greeting = Vec::from_iter(
        lines
            .map(Result::unwrap)
            .take_while(|line| !line.contains("Ctrl+C")),
    );
    let url = greeting[0].strip_prefix("ChefDash is at ").unwrap();
    let private_address = format!("{url}?lan-key=");
    let key = greeting
        .iter()
        .find_map(|line| line.split_once(&private_address));
    Started {
        key: key.map(|(_, key)| key.into()),
        node: Node {
            child,
            client: Client::of(url),
        },
        _folder: folder,
    }
}

fn config(client: &Client) -> Value {
    let (_, body) = client.try_once("GET", "online.json", "").unwrap();
    body.parse().unwrap()
}

fn press(client: &Client, key: &str) -> (u16, Value) {
    let mut client = client.clone();
    client.token = key.into();
    let (status, body) = client.try_once("POST", "lan", "").unwrap();
    (status, body.parse().unwrap_or_default())
}

#[test]
fn a_visitor_who_comes_through_a_proxy_on_the_same_machine_cannot_press_it_or_read_its_key() {
    let (server, earlier) = (start(&[]), start(&[]));
    let port = server.node.address().parse::<SocketAddr>().unwrap().port();
    let front = free_port();
    // Without this header, nothing shows that a visitor is not the operator.
    let forwarded_for = ["proxy_set_header X-Forwarded-For $remote_addr;"];
    let _nginx = Nginx::start_without(&forwarded_for, front, [port; 2]);
    let visitor = Client::of(&format!("http://127.0.0.1:{front}/"));
    until(|| visitor.status("readyz") == Some(200));

    let key = server.key.as_deref().unwrap();
    for wrong in ["", &key[1..], earlier.key.as_deref().unwrap()] {
        let (status, refusal) = press(&visitor, wrong);
        assert_eq!((status, &refusal["error"]), (403, &json!("private")));
    }
    assert_eq!(
        config(&visitor),
        json!({"server": "./", "can_open_lan": true})
    );
    for path in ["", "lan", "sw.js", "api/v1/openapi.json"] {
        let (_, body) = visitor.try_once("GET", path, "").unwrap();
        assert!(!body.contains(key), "{path}");
    }
}

#[test]
fn it_is_absent_once_the_operator_has_said_how_the_server_is_reached() {
    for options in [
        &["--bind", "127.0.0.1"][..],
        &["--public-url", "https://chefdash.example/"],
        &["--trusted-proxy", "127.0.0.1"],
        &["--offline"],
    ] {
        let server = start(options);
        assert_eq!(server.key, None, "{options:?}");
        assert_eq!(config(&server.node.client).get("can_open_lan"), None);
        assert_eq!(press(&server.node.client, "any").0, 405, "{options:?}");
    }
}

#[cfg(target_os = "linux")]
mod in_namespaces {
    use super::*;
    use std::io::Write;
    use std::net::TcpStream;
    use std::process::{Command, Stdio};

    /// The test runs itself again as each of two hosts, and this variable says which.
    const ROLE: &str = "CHEFDASH_TEST_HOST";
    const TEST: &str = "lan_button::in_namespaces::a_second_host_gets_in_only_after_the_press";
    const LAPTOP: &str = "192.168.77.1";

    /// The command that runs this test in a new network namespace.
    fn as_host(role: &str, options: &[&str]) -> Command {
        let mut command = Command::new("unshare");
        command.args(options).arg("--net").env(ROLE, role);
        command.arg(std::env::current_exe().unwrap());
        command.args(["--exact", TEST, "--nocapture"]);
        command
    }

    /// Runs `ip`, which is often outside an ordinary user's path.
    fn ip(arguments: &str) {
        let path = std::env::var("PATH").unwrap() + ":/usr/sbin:/sbin";
        let mut command = Command::new("ip");
        let status = command
            .env("PATH", path)
            .args(arguments.split(' '))
            .status();
        assert!(
            status.expect("iproute2 is installed").success(),
            "ip {arguments}"
        );
    }

    #[test]
    fn a_second_host_gets_in_only_after_the_press() {
        const AS_ROOT: [&str; 2] = ["--user", "--map-root-user"];
        match std::env::var(ROLE).as_deref() {
            Ok("laptop") => return be_the_laptop(),
            Ok(_) => return be_the_phone(),
            Err(_) => {}
        }
        let trial = Command::new("unshare")
            .args(AS_ROOT)
            .args(["--net", "true"])
            .status();
        if !trial.is_ok_and(|status| status.success()) {
            // The test runner hides what `eprintln!` writes in a test that passes.
            let warning = "this machine does not permit user and network namespaces";
            return writeln!(std::io::stderr(), "\n*** SKIPPED {TEST}: {warning} ***").unwrap();
        }
        let output = as_host("laptop", &AS_ROOT).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.success() && printed.contains("1 passed"),
            "{printed}"
        );
    }

    fn be_the_laptop() {
        ip("link set lo up");
        let server = start(&[]);
        let (operator, key) = (&server.node.client, server.key.as_deref().unwrap());
        let (status, refusal) = press(operator, key);
        assert_eq!(
            (status, &refusal["error"]),
            (409, &json!("no_local_network"))
        );

        let mut phone = as_host("phone", &[]);
        let mut phone = phone
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut to_phone = phone.stdin.take().unwrap();
        let mut from_phone = BufReader::new(phone.stdout.take().unwrap()).lines();
        let mut hear_phone = || {
            let mut lines = from_phone.by_ref().map(Result::unwrap);
            lines
                .find_map(|line| Some(line.split_once("phone: ")?.1.to_owned()))
                .unwrap()
        };
        assert_eq!(hear_phone(), "started");
        ip(&format!(
            "link add eth0 type veth peer name eth1 netns {}",
            phone.id()
        ));
        ip(&format!("address add {LAPTOP}/24 dev eth0"));
        ip("link set eth0 up");

        let address = server.node.address().replace("127.0.0.1", LAPTOP);
        let room = operator.api("POST", "rooms", &Value::Null);
        let mut have_phone_join = || {
            writeln!(to_phone, "{address} {}", room["code"].as_str().unwrap()).unwrap();
            hear_phone()
        };
        assert_eq!(have_phone_join(), "ConnectionRefused");
        assert_eq!(press(operator, "wrong").0, 403);
        assert_eq!(have_phone_join(), "ConnectionRefused");

        let opened = json!({"server": "./", "invite": format!("http://{address}/")});
        for _ in 0..2 {
            assert_eq!(press(operator, key), (200, opened.clone()));
        }
        assert_eq!(config(operator), opened);
        assert_eq!(have_phone_join(), "seat 1");
        drop(to_phone);
        assert!(phone.wait().unwrap().success());
    }

    /// Tries to join each room that the laptop names, and says how that went.
    fn be_the_phone() {
        println!("phone: started");
        for (index, line) in std::io::stdin().lines().map(Result::unwrap).enumerate() {
            if index == 0 {
                ip("address add 192.168.77.2/24 dev eth1");
                ip("link set eth1 up");
            }
            let (address, code) = line.split_once(' ').unwrap();
            match TcpStream::connect(address) {
                Ok(stream) => println!("phone: seat {}", join(stream, address, code)),
                Err(cause) => println!("phone: {:?}", cause.kind()),
            }
        }
    }

    fn join(stream: TcpStream, address: &str, code: &str) -> Value {
        let url = format!("ws://{address}/api/v1/rooms/{code}/socket");
        let (mut socket, _) = tungstenite::client(url, stream).unwrap();
        socket
            .send(json!({"hello": {}}).to_string().into())
            .unwrap();
        let answer: Value = socket.read().unwrap().to_text().unwrap().parse().unwrap();
        assert_eq!(
            Client::of(&format!("http://{address}/")).status(""),
            Some(200)
        );
        answer["seated"]["seat"].clone()
    }
}
