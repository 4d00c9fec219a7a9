//! Whatever the server acknowledged before a crash is there afterwards, exactly once.

use crate::nginx::Nginx;
use crate::node::{Client, Node, until};
use crate::postgres::{Postgres, free_port};
use chefdash_career::progress::Career;
use chefdash_formats::save::Record;
use chefdash_rules::units::Coins;
use serde_json::{Value, json};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const PLAYERS_AT_ONCE: usize = 4;

/// Runs `cause_failures` while new players each send a score and a save. It gets a function that
/// waits until a given number of further players have done so.
fn assert_nothing_is_lost(site: &Client, cause_failures: impl FnOnce(&dyn Fn(usize))) {
    let (done, stop) = (Mutex::new(Vec::new()), AtomicBool::new(false));
    let mut career = Career::default();
    career.change("phone", 1, |progress| progress.wallet += Coins(25));
    let save = json!({"revision": 0, "career": career.write().parse::<Value>().unwrap()});
    std::thread::scope(|scope| {
        for _ in 0..PLAYERS_AT_ONCE {
            scope.spawn(|| {
                while !stop.load(Relaxed) {
                    let (player, _) = site.join("Ana");
                    let timed = player.score()["timed"] == true;
                    player.api("POST", "me/save", &save);
                    done.lock().unwrap().push((player, timed));
                }
            });
        }
        let wait = |more| {
            let wanted = done.lock().unwrap().len() + more;
            until(|| done.lock().unwrap().len() >= wanted);
        };
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| cause_failures(&wait)));
        stop.store(true, Relaxed);
        outcome.unwrap();
    });
    let done = done.into_inner().unwrap();
    for (player, _) in &done {
        let data = player.api("GET", "me/data", &Value::Null);
        assert_eq!(data["scores"].as_array().unwrap().len(), 1);
        assert_eq!(
            Career::read(data["save"][0]["career"].as_str().unwrap()).as_ref(),
            Ok(&career)
        );
    }
    let timed = done.iter().filter(|(_, timed)| *timed).count();
    assert_eq!(
        site.api("GET", "boards/campaign/1", &Value::Null)["players"],
        timed
    );
}

fn survives_twenty_kills(database: &str) {
    let port = free_port();
    let mut node = Some(Node::on(database, port));
    assert_nothing_is_lost(&node.as_ref().unwrap().client.clone(), |wait| {
        for kill in 0..20 {
            wait(2 + kill % 5);
            drop(node.take());
            node = Some(Node::on(database, port));
        }
    });
}

#[test]
fn twenty_kills_under_load_lose_nothing_on_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    survives_twenty_kills(&format!("sqlite:{}/game.sqlite", folder.path().display()));
}

#[test]
fn twenty_kills_under_load_lose_nothing_on_postgres() {
    let postgres = Postgres::start();
    survives_twenty_kills(&postgres.database("game"));
}

#[test]
fn behind_nginx_losing_either_node_or_postgres_loses_nothing() {
    let postgres = Postgres::start();
    let (database, ports, front) = (
        postgres.database("game"),
        [free_port(), free_port()],
        free_port(),
    );
    let mut nodes = ports.map(|port| Some(Node::on(&database, port)));
    let (_nginx, site) = (
        Nginx::start(front, ports),
        Client::of(&format!("http://127.0.0.1:{front}/")),
    );
    until(|| site.status("readyz") == Some(200));
    assert_eq!(
        [site.status(""), site.status("metrics")],
        [Some(200), Some(403)]
    );
    assert_nothing_is_lost(&site, |wait| {
        for (node, port) in nodes.iter_mut().zip(ports) {
            wait(8);
            *node = None;
            wait(8);
            *node = Some(Node::on(&database, port));
        }
        wait(8);
        postgres.crash();
        assert_eq!(
            ["", "healthz", "readyz"].map(|path| site.status(path)),
            [Some(200), Some(200), Some(503)]
        );
        postgres.resume();
        wait(8);
    });
}
