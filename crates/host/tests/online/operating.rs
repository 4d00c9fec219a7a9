use crate::node::{Node, chefdash, until};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

fn sqlite(folder: &tempfile::TempDir, name: &str) -> String {
    format!("sqlite:{}", folder.path().join(name).display())
}

#[test]
fn with_no_set_up_a_score_is_kept_in_the_users_data_folder() {
    let home = tempfile::tempdir().unwrap();
    let start = || Node::run(chefdash(&["--port", "0", "--no-open"]).env("HOME", home.path()));
    assert_eq!(start().client.join("Ana").0.score()["outcome"]["orders"], 1);
    let node = start();
    assert_eq!(
        node.client.api("GET", "boards/campaign/1", &Value::Null)["entries"][0]["name"],
        "Ana"
    );
}

#[test]
fn without_the_usual_database_the_game_is_still_served_but_a_named_one_must_open() {
    let home = tempfile::NamedTempFile::new().unwrap();
    let node = Node::run(
        chefdash(&["--port", "0", "--no-open"])
            .env("HOME", home.path())
            .stderr(Stdio::piped()),
    );
    assert_eq!(
        [node.client.status(""), node.client.status("api/v1/packs")],
        [Some(200), Some(404)]
    );
    assert!(node.into_log().starts_with("Online play is off: "));

    let named = format!("sqlite:{}/game.sqlite", home.path().display());
    let ran = chefdash(&["--port", "0", "--no-open", "--database", &named])
        .output()
        .unwrap();
    assert!(
        ran.status.code() == Some(1)
            && String::from_utf8_lossy(&ran.stderr).contains("cannot open")
    );
}

#[test]
fn requests_are_logged_and_counted_by_route_with_no_token() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = chefdash(&["--port", "0", "--no-open"]);
    let node = Node::run(
        command
            .env("CHEFDASH_DATABASE", sqlite(&folder, "game"))
            .env("CHEFDASH_LOG", "info")
            .stderr(Stdio::piped()),
    );
    let (ana, _) = node.client.join("Ana");
    ana.score();
    let metrics = ana.try_once("GET", "metrics", "").unwrap().1;
    assert!(
        metrics.contains(
            r#"chefdash_requests_total{route="/api/v1/tickets/{ticket}/replay",status="200"} 1"#
        ),
        "{metrics}"
    );
    let log = node.into_log();
    let statuses = log
        .lines()
        .map(|line| line.parse::<Value>().unwrap()["status"].clone());
    assert!(
        statuses.eq([201, 201, 200]) && !log.contains(&ana.token),
        "{log}"
    );
}

#[test]
fn told_to_stop_it_answers_the_request_in_hand_and_exits() {
    let folder = tempfile::tempdir().unwrap();
    let mut node = Node::on(&sqlite(&folder, "game"), 0);
    let address = node.address().to_owned();
    let mut stream = TcpStream::connect(&address).unwrap();
    write!(stream, "POST /api/v1/players HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n").unwrap();
    stream
        .read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()])
        .unwrap();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill {}", node.child.id())])
            .status()
            .unwrap()
            .success()
    );
    until(|| TcpStream::connect(&address).is_err());
    write!(stream, "{{}}").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 201"), "{answer}");
    assert!(node.child.wait().unwrap().success());
}

#[test]
fn the_operator_reads_reports_hides_bans_and_backs_up_a_running_server() {
    let folder = tempfile::tempdir().unwrap();
    let (database, copy) = (sqlite(&folder, "game"), sqlite(&folder, "copy"));
    let node = Node::on(&database, 0);
    let admin = |args: &[&str]| {
        let ran = chefdash(&[&["admin"], args, &["--database", &database]].concat())
            .output()
            .unwrap();
        (
            ran.status.code().unwrap(),
            String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap(),
        )
    };
    let players =
        |node: &Node| node.client.api("GET", "boards/campaign/1", &Value::Null)["players"].clone();
    let (ana, id) = node.client.join("Ana");
    ana.score();
    ana.api(
        "POST",
        "reports",
        &json!({"kind": "score", "id": "1", "reason": "odd\u{202e}"}),
    );
    assert_eq!(
        admin(&["reports"]).1,
        format!(
            "score 1 campaign/1 plain\n  Player: {id} (Ana)\n  Reports: 1. Reason: odd\\u{{202e}}\nListed: 1\n"
        )
    );
    assert_eq!(admin(&["held", "--json"]).1, "[]\n");
    let steps: [(&[&str], u32); 7] = [
        (&["dismiss", "score", "1"], 1),
        (&["hide", "score", "1"], 0),
        (&["restore", "score", "1"], 1),
        (&["ban", &id], 0),
        (&["unban", &id], 1),
        (&["backup", &copy["sqlite:".len()..]], 1),
        (&["void", "campaign/1", "--from", "2020-01-01"], 0),
    ];
    for (args, listed) in steps {
        assert_eq!(
            (admin(args).0, players(&node)),
            (0, json!(listed)),
            "{args:?}"
        );
    }
    assert_eq!(players(&Node::on(&copy, 0)), 1);
    assert!(
        admin(&["backup", &copy["sqlite:".len()..]])
            .1
            .contains("exists already")
    );
    assert_eq!(
        admin(&["ban", "nobody"]),
        (1, "error: there is no player nobody\n".into())
    );
    assert_eq!(
        chefdash(&["admin", "reports", "--database", &sqlite(&folder, "typo")])
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );
}
