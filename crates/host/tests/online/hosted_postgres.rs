//! PostgreSQL as hosting companies offer it: over TLS only, or behind PgBouncer.

use crate::node::{Node, chefdash, until};
use crate::postgres::{Postgres, free_port};
use std::net::TcpStream;
use std::process::Child;

fn stores_a_score(database: &str) -> bool {
    Node::on(database, 0).client.join("Ana").0.score()["outcome"]["orders"] == 1
}

#[test]
fn a_database_that_demands_tls_is_reached_and_its_certificate_is_checked_when_asked() {
    let postgres = Postgres::start();
    let by_address = postgres.database("game");
    let by_name = by_address.replace("127.0.0.1", "localhost");
    let verified = format!(
        "sslmode=verify-full&sslrootcert={}",
        postgres.demand_tls().display()
    );
    for database in [
        by_address.clone(),
        format!("{by_address}?sslmode=require"),
        format!("{by_name}?{verified}"),
    ] {
        assert!(stores_a_score(&database), "{database}");
    }
    for (database, cause) in [
        (format!("{by_name}?sslmode=disable"), "no encryption"),
        (format!("{by_name}?sslmode=verify-full"), "UnknownIssuer"),
        (format!("{by_address}?{verified}"), "not valid for name"),
    ] {
        let ran = chefdash(&["admin", "log", "--database", &database])
            .output()
            .unwrap();
        let error = String::from_utf8(ran.stderr).unwrap();
        assert!(error.contains(cause), "{database}: {error}");
    }
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn pgbouncer_works_in_session_mode() {
    let (postgres, port) = (Postgres::start(), free_port());
    postgres.database("game");
    let _pgbouncer = KillOnDrop(postgres.pgbouncer(port).spawn().unwrap());
    until(|| TcpStream::connect(("127.0.0.1", port)).is_ok());
    // The second server gets the connections that the first has used.
    for _ in 0..2 {
        assert!(stores_a_score(&format!(
            "postgres://chef@127.0.0.1:{port}/game"
        )));
    }
}
