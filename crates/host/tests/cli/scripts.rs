//! Checks that the scripts would run on macOS and Windows, as far as this system can tell.

use std::fs;
use std::path::Path;
use std::process::Command;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

#[test]
fn no_script_uses_what_the_bash_of_macos_lacks() {
    let newer = [
        "mapfile",
        "readarray",
        "coproc",
        "declare -A",
        "local -A",
        "declare -n",
        "local -n",
        "declare -g",
        "globstar",
        "wait -n",
        "[[ -v",
        "&>>",
        "|&",
        ";&",
        ",,}",
        "^^}",
        "@Q}",
        "[-1]",
    ];
    let folder = fs::read_dir(Path::new(ROOT).join("scripts")).unwrap();
    let others = ["play", "check", ".ci/run"].map(|name| Path::new(ROOT).join(name));
    for script in folder.map(|entry| entry.unwrap().path()).chain(others) {
        let text = fs::read_to_string(&script).unwrap();
        for word in newer {
            assert!(!text.contains(word), "{} has {word}", script.display());
        }
    }
}

/// Whether `./play` would go on to build, on a system that has Rust and no other program.
fn builds_with_rust_alone(host: &str) -> bool {
    let script = r#"
        set -euo pipefail
        source "$0/scripts/setup.sh"
        have() { [[ $1 == cargo || $1 == rustc ]]; }
        rustc() { if [ "$1" = --version ]; then echo "rustc 1.95.0"; else echo "$HOST"; fi; }
        need_rust
    "#;
    let cache = tempfile::tempdir().unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-c", script, ROOT])
        .env("HOST", host)
        .env("XDG_CACHE_HOME", cache.path());
    bash.output().unwrap().status.success()
}

#[test]
fn cc_is_demanded_only_where_rust_links_with_it() {
    assert!(builds_with_rust_alone("x86_64-pc-windows-msvc"));
    assert!(builds_with_rust_alone("x86_64-pc-windows-gnu"));
    assert!(!builds_with_rust_alone("x86_64-unknown-linux-gnu"));
}
