//! The server under the limits that a system puts on a process.

use crate::large_saves::padded;
use crate::node::{Node, after_shell, until};
use serde_json::Value;
use std::io::Read;
use std::net::TcpStream;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

const HELLO: &str = r#"{"hello": {}}"#;

fn start_after(script: &str, folder: &tempfile::TempDir) -> Node {
    let database = format!("sqlite:{}/game", folder.path().display());
    Node::run(&mut after_shell(script, &database))
}

/// Says `hello` to a room, and gives the socket and the first answer.
fn send_hello(node: &Node, code: &str, from: &str, hello: &str) -> (WebSocket<TcpStream>, Value) {
    let url = format!("ws://{}/api/v1/rooms/{code}/socket", node.address());
    let request =
        ClientRequestBuilder::new(url.parse().unwrap()).with_header("x-forwarded-for", from);
    let stream = TcpStream::connect(node.address()).unwrap();
    let (mut socket, _) = tungstenite::client(request, stream).unwrap();
    socket.send(hello.into()).unwrap();
    let first = socket.read().unwrap().to_text().unwrap().parse().unwrap();
    (socket, first)
}

/// Seats players, eight to a room, until one is refused. Gives their sockets, and that refusal.
fn fill_rooms(node: &Node, hello: &str) -> (Vec<WebSocket<TcpStream>>, Value) {
    let mut sockets: Vec<WebSocket<TcpStream>> = Vec::new();
    for room in 0..120 {
        // On a slow machine, the first sockets would otherwise be closed for their silence.
        for socket in sockets.iter_mut().skip(room % 8).step_by(8) {
            socket.send(Message::Pong(Default::default())).unwrap();
        }
        let opened = node.client.api("POST", "rooms", &Value::Null);
        let (code, from) = (opened["code"].as_str().unwrap(), format!("192.0.2.{room}"));
        for _ in 0..8 {
            let (socket, first) = send_hello(node, code, &from, hello);
            if first.get("seated").is_none() {
                return (sockets, first["refused"]["error"].clone());
            }
            sockets.push(socket);
        }
    }
    panic!("nobody was refused");
}

#[cfg(target_os = "linux")]
#[test]
fn a_low_soft_limit_on_open_files_is_raised_to_the_hard_limit() {
    let folder = tempfile::tempdir().unwrap();
    let node = start_after("ulimit -n 900; ulimit -S -n 64", &folder);
    let (process, mut soft, mut hard) = (node.child.id() as i32, 0, 0);
    let limits = Some((&mut soft, &mut hard));
    rlimit::prlimit(process, rlimit::Resource::NOFILE, None, limits).unwrap();
    assert_eq!([soft, hard], [900; 2]);
}

#[test]
fn sockets_with_large_buffers_are_turned_away_before_they_fill_the_memory() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let node = Node::on(&format!("sqlite:{}/game", folder.path().display()), 0);
    let (sockets, refusal) = fill_rooms(&node, &padded(HELLO, 64 << 10));
    assert_eq!(refusal, "server_full");
    assert!(sockets.len() > 400);
    drop(sockets);
    let opened = node.client.api("POST", "rooms", &Value::Null);
    let code = opened["code"].as_str().unwrap();
    until(|| {
        send_hello(&node, code, "192.0.2.200", HELLO)
            .1
            .get("seated")
            .is_some()
    });
}

#[test]
fn at_the_hard_limit_new_sockets_are_turned_away_by_name_and_the_site_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let node = start_after("ulimit -n 128", &folder);
    let (sockets, refusal) = fill_rooms(&node, HELLO);
    assert_eq!(refusal, "server_full");
    assert!(sockets.len() > 20);
    assert_eq!(node.client.join("Ana").0.score()["outcome"]["orders"], 1);

    let mut idle = [(); 100].map(|()| TcpStream::connect(node.address()).unwrap());
    let mut answer = String::new();
    idle[99].read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 503") && answer.contains(r#""error":"server_full""#));
    drop(idle);
    until(|| node.client.status("readyz") == Some(200));
    assert!(node.into_log().contains("open files"));
}

/// The benchmark measures memory with full saves. The saves here are mostly spaces, which a test
/// build reads quickly, but they would still not all fit under the limit at once.
#[cfg(target_os = "linux")]
#[test]
fn forty_saves_of_12_mib_at_once_fit_in_512_mb() {
    let folder = tempfile::tempdir().unwrap();
    // Each worker's stack counts against the limit, and the machine may have any number of cores.
    let node = start_after("ulimit -v 500000; export TOKIO_WORKER_THREADS=4", &folder);
    let (bystander, _) = node.client.join("Ben");
    let body = padded(&crate::large_saves::save(20, 1), 12 << 20);
    std::thread::scope(|scope| {
        let senders = [(); 40].map(|()| node.client.join("Ana").0).map(|player| {
            let body = &body;
            scope.spawn(move || player.try_once("POST", "api/v1/me/save", body).unwrap())
        });
        while !senders.iter().all(|sender| sender.is_finished()) {
            assert_eq!(bystander.status("api/v1/boards/campaign/1"), Some(200));
            let permit = bystander.try_once("POST", "api/v1/tickets", r#"{"board": "campaign/1"}"#);
            assert_eq!(permit.unwrap().0, 201);
            std::thread::sleep(std::time::Duration::from_millis(250));
        }
        let answers = senders.map(|sender| sender.join().unwrap());
        assert!(answers.iter().any(|(status, _)| *status == 200));
        for (status, text) in answers {
            assert!(
                status == 200 || text.contains(r#""error":"busy""#),
                "{text}"
            );
        }
    });
}
