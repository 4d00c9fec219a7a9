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
    let reports = admin(&["reports"]).1;
    let watch = format!("Watch: {}#/challenge/watch/C2", node.client.url);
    for line in [
        "score 1 campaign/1 plain\n",
        &format!("  Player: {id} (Ana)\n"),
        "  Reports: 1. Reason: odd\\u{202e}\n",
        &watch,
    ] {
        assert!(reports.contains(line), "{line} is not in {reports}");
    }
    assert_eq!(admin(&["held", "--json"]).1, "[]\n");
    let steps: [(&[&str], u32); 9] = [
        (&["dismiss", "score", "1"], 1),
        (&["hide", "score", "1"], 0),
        (&["restore", "score", "1"], 1),
        (&["ban", "ANA"], 0),
        (&["undo", "4"], 1),
        (&["ban", &id], 0),
        (&["unban", &id[..5]], 1),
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

#[test]
fn the_command_line_finds_by_name_signs_in_and_out_and_shows_the_log_and_the_figures() {
    let folder = tempfile::tempdir().unwrap();
    let database = sqlite(&folder, "game");
    let node = Node::on(&database, 0);
    let run = |args: &[&str]| {
        chefdash(&[&["admin"], args, &["--database", &database]].concat())
            .output()
            .unwrap()
    };
    let printed = |args: &[&str]| String::from_utf8(run(args).stdout).unwrap();
    let json = |args: &[&str]| {
        printed(&[args, &["--json"]].concat())
            .parse::<Value>()
            .unwrap()
    };
    let [(sam, first), (_, second)] = ["Sam", "ＳＡＭ"].map(|name| node.client.join(name));
    sam.api("POST", "clubs", &json!({"name": "Sam's friends"}));

    let refusal = String::from_utf8(run(&["ban", "sam"]).stderr).unwrap();
    assert!(
        refusal.contains(&first) && refusal.contains(&second),
        "{refusal}"
    );
    assert!(
        run(&["rename-club", "sam’s friends", "Year 4"])
            .status
            .success()
    );
    assert_eq!(json(&["find", "year"])[0]["name"], "Year 4");
    assert_eq!(json(&["log"]).as_array().unwrap().len(), 1);
    assert!(printed(&["log"]).contains("(command line) Renamed the club"));
    assert_eq!(json(&["stats"])["days"].as_array().unwrap().len(), 30);

    assert_eq!(node.client.status("operator/"), Some(404));
    assert!(printed(&["link"]).starts_with(&format!("{}operator/#", node.client.url)));
    assert_eq!(node.client.status("operator/"), Some(200));
    assert_eq!(json(&["sessions"])[0]["is_link"], true);
    assert!(run(&["sign-out"]).status.success());
    assert_eq!(node.client.status("operator/"), Some(404));
}

#[test]
fn the_health_check_passes_only_while_a_server_is_ready() {
    let folder = tempfile::tempdir().unwrap();
    let node = Node::on(&sqlite(&folder, "game"), 0);
    let everywhere = node.address().replace("127.0.0.1", "0.0.0.0");
    let health = || {
        chefdash(&["health"])
            .env("CHEFDASH_BIND", &everywhere)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(health(), Some(0));
    drop(node);
    assert_eq!(health(), Some(1));
}

#[test]
fn a_trusted_proxys_idle_connection_outlasts_a_strangers() {
    let folder = tempfile::tempdir().unwrap();
    let database = sqlite(&folder, "game");
    let (trusting, wary) = (Node::on(&database, 0), Node::logging(&database));
    let [mut proxy, mut stranger] =
        [&trusting, &wary].map(|node| TcpStream::connect(node.address()).unwrap());
    // This returns once the server has closed the stranger's connection, which was opened later.
    stranger.read_to_end(&mut Vec::new()).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    write!(
        proxy,
        "GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"
    )
    .unwrap();
    let mut answer = String::new();
    proxy.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
}

#[test]
fn a_server_with_a_player_backs_itself_up_and_lists_the_backup() {
    let folder = tempfile::tempdir().unwrap();
    let database = sqlite(&folder, "game");
    Node::on(&database, 0).client.join("Ana").0.score();
    let _restarted = Node::on(&database, 0);
    let mut listed = String::new();
    until(|| {
        let ran = chefdash(&["admin", "backups", "--database", &database])
            .output()
            .unwrap();
        listed = String::from_utf8(ran.stdout).unwrap();
        !listed.is_empty()
    });
    let from_backup = Node::on(&format!("sqlite:{}", listed.lines().next().unwrap()), 0);
    assert_eq!(
        from_backup
            .client
            .api("GET", "boards/campaign/1", &Value::Null)["players"],
        1
    );
}
