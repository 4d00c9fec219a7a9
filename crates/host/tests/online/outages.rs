//! When the database fails without closing a connection, the server says so and recovers.

use crate::node::{Client, Node, until};
use crate::postgres::Postgres;
use crate::relay::Relay;
use serde_json::json;
use std::time::{Duration, Instant};

/// The time that the manual promises for a recovery. The server's own deadlines add up to well
/// under it.
const RECOVERY_TIME: Duration = Duration::from_secs(15);

fn rename(player: &Client) -> Option<u16> {
    let answer = player.try_once("PATCH", "api/v1/me", r#"{"name": "Bea"}"#);
    answer.map(|(status, _)| status)
}

fn assert_recovers(player: &Client, since: Instant) {
    until(|| rename(player) == Some(200));
    until(|| player.status("readyz") == Some(200));
    assert!(since.elapsed() < RECOVERY_TIME, "{:?}", since.elapsed());
}

/// Drops the statement that contains `text` in the middle of a request, and checks the recovery.
fn recovers_from_losing(database: &str, text: &'static str) {
    let relay = Relay::to(database);
    let node = Node::logging(&relay.url);
    let (ana, _) = node.client.join("Ana");
    relay.go_silent_at(text);
    let lost = Instant::now();
    assert_eq!(rename(&ana), Some(503), "{text}");
    assert_recovers(&ana, lost);
    assert!(node.into_log().contains("did not answer"), "{text}");
}

fn recovers_when_every_connection_is_silent(database: &str) {
    let relay = Relay::to(database);
    let node = Node::logging(&relay.url);
    let (ana, _) = node.client.join("Ana");
    ana.score();
    // This gives the connections time to return to their pools.
    std::thread::sleep(Duration::from_millis(200));
    relay.silence_every_connection();
    assert_recovers(&ana, Instant::now());
    assert!(node.into_log().contains("went silent"));
}

fn recovers_when_another_node_vanishes_with_a_lock(database: &str) {
    let relay = Relay::to(database);
    let (vanishing, other) = (Node::on(&relay.url, 0), Node::logging(database));
    let (ana, _) = other.client.join("Ana");
    let mut ana_elsewhere = vanishing.client.clone();
    ana_elsewhere.token = ana.token.clone();
    relay.go_silent_at("Vanishing");
    std::thread::spawn(move || {
        let body = json!({"name": "Vanishing"}).to_string();
        ana_elsewhere.try_once("PATCH", "api/v1/me", &body)
    });
    until(|| relay.has_gone_silent());
    let vanished = Instant::now();
    drop(vanishing);
    assert_eq!(rename(&ana), Some(503));
    assert_eq!(ana.status("readyz"), Some(503));
    assert_recovers(&ana, vanished);
    assert!(other.into_log().contains("statement timeout"));
}

#[test]
fn a_silent_postgres_connection_or_a_vanished_node_is_logged_and_got_over_in_15_seconds() {
    let postgres = Postgres::start();
    let [token, write, commit, all, lock] =
        ["a", "b", "c", "d", "e"].map(|name| postgres.database(name));
    // Each scenario mostly waits, so they run side by side.
    std::thread::scope(|scope| {
        scope.spawn(|| recovers_from_losing(&token, "WHERE d.token"));
        scope.spawn(|| recovers_from_losing(&write, "SET banned = banned"));
        scope.spawn(|| recovers_from_losing(&commit, "COMMIT"));
        scope.spawn(|| recovers_when_every_connection_is_silent(&all));
        scope.spawn(|| recovers_when_another_node_vanishes_with_a_lock(&lock));
    });
}

/// A limit on the size of files makes writes fail as a full disk does, and needs no privileges.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_logged_and_fails_readyz_until_there_is_room_again() {
    let folder = tempfile::tempdir().unwrap();
    let database = format!("sqlite:{}/game", folder.path().display());
    let node = Node::run(&mut crate::node::after_shell("trap '' XFSZ", &database));
    let limit_files_to = |bytes| {
        let (process, limits) = (node.child.id() as i32, (bytes, rlimit::INFINITY));
        rlimit::prlimit(process, rlimit::Resource::FSIZE, Some(limits), None).unwrap();
    };
    let (ana, _) = node.client.join("Ana");
    assert_eq!(ana.status("readyz"), Some(200));
    limit_files_to(0);
    assert_eq!([ana.status("readyz"), rename(&ana)], [Some(503); 2]);
    assert_eq!(ana.status("healthz"), Some(200));
    limit_files_to(rlimit::INFINITY);
    assert_recovers(&ana, Instant::now());
    assert!(node.into_log().contains("the database failed"));
}
