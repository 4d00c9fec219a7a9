//! A SQLite database's files, as an operator copies, restores and lists them.

use crate::node::{Client, Node, after_shell, chefdash, until};
use serde_json::{Value, json};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

fn url(file: &Path) -> String {
    format!("sqlite:{}", file.display())
}

/// The exit code, and all that was printed.
fn admin(file: &Path, args: &[&str]) -> (i32, String) {
    let mut command = chefdash(&[&["admin"], args, &["--database", &url(file)]].concat());
    let ran = command.output().unwrap();
    let printed = String::from_utf8([ran.stdout, ran.stderr].concat());
    (ran.status.code().unwrap(), printed.unwrap())
}

fn knows(node: &Node, player: &Client) -> bool {
    let mut client = node.client.clone();
    client.token = player.token.clone();
    client.status("api/v1/me") == Some(200)
}

fn log_bytes(file: &Path) -> u64 {
    let log = fs::metadata(format!("{}-wal", file.display()));
    log.map_or(0, |metadata| metadata.len())
}

fn hang_up(node: &Node) {
    let kill = format!("kill -HUP {}", node.child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

/// Kills a server just after a player has joined, while they are only in the write-ahead log.
fn kill_in_mid_work(file: &Path) -> Client {
    loop {
        let node = Node::on(&url(file), 0);
        let (player, _) = node.client.join("New");
        drop(node);
        if log_bytes(file) > 0 {
            return player;
        }
    }
}

#[test]
fn the_file_of_an_idle_server_has_its_players_and_not_those_who_were_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["game", "copy"].map(|name| folder.path().join(name));
    let node = Node::on(&url(&file), 0);
    let [(ana, _), (gone, _)] = ["Ana", "Zebulon"].map(|name| node.client.join(name));
    gone.api("DELETE", "me", &Value::Null);
    until(|| log_bytes(&file) == 0);
    fs::copy(&file, &copy).unwrap();
    assert!(!String::from_utf8_lossy(&fs::read(&copy).unwrap()).contains("Zebulon"));
    assert!(knows(&Node::on(&url(&copy), 0), &ana));
}

#[test]
fn a_closed_terminal_stops_the_server_cleanly_unless_it_runs_under_nohup() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    let under_nohup = Node::run(&mut after_shell("trap '' HUP", &url(&file)));
    hang_up(&under_nohup);
    under_nohup.client.join("Ana").0.score();
    assert_eq!(under_nohup.client.status("readyz"), Some(200));
    drop(under_nohup);

    // The tests themselves may be running under nohup. A handler here gives children the default.
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let _inside = runtime.enter();
    let _handler = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup());
    let mut node = Node::on(&url(&file), 0);
    node.client.join("Ben");
    hang_up(&node);
    assert!(node.child.wait().unwrap().success());
    assert_eq!(log_bytes(&file), 0);
}

#[test]
fn a_backup_is_restored_after_a_kill_by_the_command_or_by_copying_it_into_place() {
    let folder = tempfile::tempdir().unwrap();
    let [file, backup] = ["game", "backup"].map(|name| folder.path().join(name));
    let restore = ["restore-backup", backup.to_str().unwrap()];
    let node = Node::on(&url(&file), 0);
    let (ana, _) = node.client.join("Ana");
    assert_eq!(admin(&file, &["backup", restore[1]]).0, 0);
    let refused = "error: the database is in use; stop the server first\n";
    assert_eq!(admin(&file, &restore), (1, refused.into()));
    drop(node);

    let newcomer = kill_in_mid_work(&file);
    let (code, printed) = admin(&file, &restore);
    assert!(
        code == 0 && printed.contains("were carried over"),
        "{printed}"
    );
    let node = Node::on(&url(&file), 0);
    assert!(knows(&node, &ana) && knows(&node, &newcomer));
    drop(node);

    let newcomer = kill_in_mid_work(&file);
    fs::copy(&backup, &file).unwrap();
    let node = Node::on(&url(&file), 0);
    assert!(knows(&node, &ana) && !knows(&node, &newcomer));
    // A backup checks every page of what it copies.
    let again = folder.path().join("again");
    assert_eq!(admin(&file, &["backup", again.to_str().unwrap()]).0, 0);
}

#[test]
fn only_their_owner_can_read_the_database_and_its_backups() {
    let folder = tempfile::tempdir().unwrap();
    let [file, backup] = ["game", "backup"].map(|name| folder.path().join(name));
    for is_from_an_earlier_release in [false, true] {
        if is_from_an_earlier_release {
            fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
            fs::remove_file(&backup).unwrap();
        }
        let node = Node::run(&mut after_shell("umask 0", &url(&file)));
        node.client.join("Ana");
        assert_eq!(admin(&file, &["backup", backup.to_str().unwrap()]).0, 0);
        let mut entries = Vec::from_iter(folder.path().read_dir().unwrap().flatten());
        // The folder of daily backups has a test of its own, beside that of their rotation.
        entries.retain(|entry| entry.path().is_file());
        assert_eq!(entries.len(), 5, "{entries:?}");
        for entry in entries {
            let mode = entry.metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600, "{entry:?}");
        }
    }
}

#[test]
fn the_operator_gives_a_player_a_new_recovery_code_in_place_of_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    let node = Node::on(&url(&file), 0);
    let joined = node.client.api("POST", "players", &json!({"name": "Ana"}));
    let (exit_code, code) = admin(&file, &["recover", joined["id"].as_str().unwrap()]);
    assert_eq!(exit_code, 0);
    let added = node.client.api("POST", "devices", &json!({"code": code}));
    assert_eq!(added["id"], joined["id"]);
    let old_code = json!({"code": joined["recovery_code"]}).to_string();
    let answer = node.client.try_once("POST", "api/v1/devices", &old_code);
    assert_eq!(answer.unwrap().0, 404);
    let unknown = "error: there is no player nobody\n";
    assert_eq!(admin(&file, &["recover", "nobody"]), (1, unknown.into()));
}
