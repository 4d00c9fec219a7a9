use crate::{chefdash, command};

#[test]
fn help_names_the_commands_and_options() {
    let help = chefdash(&["--help"]).output();
    for word in [
        "export",
        "levels",
        "replay",
        "pack",
        "--port",
        "--lan",
        "--no-open",
        "7420",
    ] {
        assert!(help.contains(word), "{word} is not in:\n{help}");
    }
}

#[test]
fn the_guide_lists_every_command() {
    let guide = include_str!("../../../../docs/hosts/hosting.md");
    let help = chefdash(&["--help"]).output();
    let (_, list) = help.split_once("Commands:\n").unwrap();
    let names = list
        .lines()
        .map_while(|line| line.split_whitespace().next());
    for name in names.filter(|&name| name != "help") {
        assert!(guide.contains(&format!("| `chefdash {name} ")), "{name}");
    }
}

#[test]
fn the_version_names_the_package_s_version_and_the_commit() {
    let git = std::process::Command::new("git")
        .args(["rev-parse", "--short=10", "HEAD"])
        .output();
    let commit = match git {
        Ok(output) if output.status.success() => String::from_utf8(output.stdout).unwrap(),
        _ => "unknown commit".into(),
    };
    let expected = format!(
        "chefdash {} ({})\n",
        env!("CARGO_PKG_VERSION"),
        commit.trim()
    );
    assert_eq!(chefdash(&["--version"]).output(), expected);
}

#[test]
fn bad_usage_exits_with_2_and_explains_on_stderr() {
    let misuses: [&[&str]; 6] = [
        &["bake"],
        &["--port", "70000"],
        &["--port", "many"],
        &["export"],
        &["levels", "--yaml"],
        &["--lan", "levels"],
    ];
    for args in misuses {
        let outcome = chefdash(args);
        assert_eq!(
            (outcome.code, outcome.stdout.as_str()),
            (Some(2), ""),
            "{args:?}"
        );
        assert!(outcome.stderr.starts_with("error:"), "{args:?}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let commands: [&[&str]; 3] = [&["levels"], &["levels", "--json"], &["--help"]];
    for args in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = command(args).stdout(writer).output().unwrap();
        assert_eq!(outcome.status.code(), Some(0), "{args:?}");
        assert_eq!(String::from_utf8_lossy(&outcome.stderr), "", "{args:?}");
    }
}

#[test]
fn an_error_that_nobody_reads_still_exits_with_1() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = command(&["export", env!("CARGO_MANIFEST_PATH")])
        .stderr(writer)
        .output();
    assert_eq!(outcome.unwrap().status.code(), Some(1));
}
