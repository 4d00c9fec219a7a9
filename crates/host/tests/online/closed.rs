//! The options of a closed server, as an operator gives them.

use crate::node::{Node, chefdash};
use serde_json::{Value, json};
use std::process::Command;

fn with_notice(folder: &tempfile::TempDir, notice: &[u8]) -> Command {
    let file = folder.path().join("notice.txt");
    std::fs::write(&file, notice).unwrap();
    let database = format!("sqlite:{}/game", folder.path().display());
    let mut command = chefdash(&["--no-open", "--port", "0", "--database", &database]);
    command
        .args([
            "--join-code",
            "Open Sesame",
            "--contact",
            "Ask <Ana>",
            "--notice",
        ])
        .arg(file);
    command
}

#[test]
fn a_notice_reads_the_same_however_an_editor_saved_it() {
    let folder = tempfile::tempdir().unwrap();
    let as_windows_saves_it = "\u{feff}Sé kind.\r\n<b>No spam.</b>\r\n";
    let utf_16 = Vec::from_iter(
        as_windows_saves_it
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    for bytes in [
        "Sé kind.\n<b>No spam.</b>".as_bytes(),
        as_windows_saves_it.as_bytes(),
        &utf_16,
    ] {
        let node = Node::run(&mut with_notice(&folder, bytes));
        assert_eq!(
            node.client.api("GET", "server", &Value::Null),
            json!({"needs_join_code": true, "contact": "Ask <Ana>", "notice": "Sé kind.\n<b>No spam.</b>"})
        );
        node.client
            .api("POST", "players", &json!({"join_code": "open-sesame"}));
    }
}

#[test]
fn a_notice_that_is_too_long_or_is_not_text_stops_the_start_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (bytes, cause) in [
        (&[b'a'; 2001][..], "over 2000 characters"),
        (b"S\xe9 kind", "UTF-8"),
    ] {
        let ran = with_notice(&folder, bytes).output().unwrap();
        let error = String::from_utf8(ran.stderr).unwrap();
        assert!(
            ran.status.code() == Some(1) && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn an_empty_join_code_does_not_leave_the_server_open() {
    let ran = chefdash(&["--no-open", "--port", "0"])
        .env("CHEFDASH_JOIN_CODE", "")
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(2));
}
