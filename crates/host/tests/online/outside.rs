//! The server as browsers, other nodes and other programs see it.

use crate::nginx::Nginx;
use crate::node::{Client, Node, chefdash, until};
use crate::postgres::{Postgres, free_port};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::Command;

/// The first line of the answer to a browser's request from a page of `origin`.
fn ask_from_page(address: &str, origin: &str, request_line: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let head =
        format!("{request_line} HTTP/1.1\r\nHost: {address}\r\nOrigin: {origin}\r\n{headers}\r\n");
    stream.write_all(head.as_bytes()).unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap()
}

#[test]
fn behind_nginx_the_sites_own_pages_may_post_and_open_sockets_and_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let node = Node::logging(&format!("sqlite:{}/game", folder.path().display()));
    let port = node.address().parse::<SocketAddr>().unwrap().port();
    let front = free_port();
    let (_nginx, address) = (Nginx::start(front, [port; 2]), format!("127.0.0.1:{front}"));
    let this_site = format!("http://{address}");
    until(|| Client::of(&format!("{this_site}/")).status("readyz") == Some(200));
    let handshake = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                     Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    for (origin, statuses) in [
        (&*this_site, ["201", "101"]),
        ("https://other.example", ["403"; 2]),
    ] {
        let answers = [
            ask_from_page(
                &address,
                origin,
                "POST /api/v1/players",
                "Content-Length: 0\r\n",
            ),
            ask_from_page(&address, origin, "GET /api/v1/rooms/AAAA/socket", handshake),
        ];
        assert_eq!(answers.each_ref().map(|line| &line[9..12]), statuses);
    }
    assert!(node.into_log().contains("https://other.example"));
}

#[test]
fn behind_a_proxy_that_passes_no_websocket_both_the_page_and_the_log_are_told_so() {
    let folder = tempfile::tempdir().unwrap();
    let node = Node::logging(&format!("sqlite:{}/game", folder.path().display()));
    let port = node.address().parse::<SocketAddr>().unwrap().port();
    let front = free_port();
    let upgrade = ["proxy_set_header Upgrade $http_upgrade;"];
    let _nginx = Nginx::start_without(&upgrade, front, [port; 2]);
    let page = Client::of(&format!("http://127.0.0.1:{front}/"));
    until(|| page.status("readyz") == Some(200));

    let path = "api/v1/rooms/AAAAA/socket";
    let stream = TcpStream::connect(("127.0.0.1", front)).unwrap();
    assert!(tungstenite::client(format!("ws://127.0.0.1:{front}/{path}"), stream).is_err());
    let (status, body) = page.try_once("GET", path, "").unwrap();
    assert_eq!(status, 400);
    assert_eq!(body.parse::<Value>().unwrap()["error"], "no_websocket");
    assert!(
        node.into_log()
            .contains("pass on the Upgrade and Connection headers")
    );
}

#[test]
fn a_node_that_listens_on_every_address_gives_other_nodes_one_of_the_machines_own() {
    let postgres = Postgres::start();
    let database = postgres.database("game");
    let args = ["--no-open", "--bind", "0.0.0.0:0", "--database", &database];
    let node = Node::run(&mut chefdash(&args));
    let opened = node.client.api("POST", "rooms", &Value::Null);
    let code = opened["code"].as_str().unwrap();
    let url = format!("ws://{}/api/v1/rooms/{code}/socket", node.address());
    let stream = TcpStream::connect(node.address()).unwrap();
    let (mut socket, _) = tungstenite::client(url, stream).unwrap();
    socket
        .send(json!({"hello": {}}).to_string().into())
        .unwrap();
    socket.read().unwrap();

    let select = ["-Atc", "SELECT address FROM nodes", &database];
    let printed = Command::new("psql").args(select).output().unwrap().stdout;
    let told: SocketAddr = String::from_utf8(printed).unwrap().trim().parse().unwrap();
    let mut addresses = if_addrs::get_if_addrs().unwrap();
    addresses.retain(|interface| interface.ip().is_ipv4() && !interface.is_link_local());
    let has_network = addresses.iter().any(|interface| !interface.is_loopback());
    assert!(
        addresses
            .iter()
            .any(|interface| interface.ip() == told.ip())
    );
    assert_eq!(told.ip().is_loopback(), !has_network, "{told}");
    assert!(node.address().ends_with(&format!(":{}", told.port())));
}

const VALIDATE: &str = r#"
    import { compileErrors, validate } from "@readme/openapi-parser";
    const result = await validate(JSON.parse(process.argv[1]));
    console.log(result.valid ? "valid" : compileErrors(result));
"#;

#[test]
fn an_openapi_validator_accepts_the_description() {
    let folder = tempfile::tempdir().unwrap();
    let node = Node::on(&format!("sqlite:{}/game", folder.path().display()), 0);
    let description = node.client.api("GET", "openapi.json", &Value::Null);
    let ran = Command::new("node")
        .args([
            "--input-type=module",
            "--eval",
            VALIDATE,
            &description.to_string(),
        ])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .expect("./check installs Node.js and the validator");
    let printed = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
    assert!(printed.starts_with("valid\n"), "{printed}");
}
