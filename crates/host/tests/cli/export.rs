use crate::{Outcome, chefdash, release_of};
use std::fs;
use std::path::Path;
use tempfile::tempdir;

fn export(dir: &Path) -> Outcome {
    chefdash(&["export", dir.to_str().unwrap()])
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn an_export_holds_every_file_of_its_release() {
    let parent = tempdir().unwrap();
    let dir = parent.path().join("games/chef dash");
    export(&dir).output();

    let release = dir.join(release_of(&read(dir.join("index.html"))));
    let list: serde_json::Value = serde_json::from_str(&read(release.join("files.json"))).unwrap();
    let paths = ["eager", "lazy"].map(|kind| list[kind].as_array().unwrap().clone());
    for kept in ["game_bg.wasm", "split_editor.wasm", "tour/tacos.json"] {
        assert!(paths[0].contains(&kept.into()), "{kept}");
    }
    for path in paths.concat() {
        assert!(release.join(path.as_str().unwrap()).is_file(), "{path}");
    }
    assert!(dir.join("sw.js").is_file() && dir.join("manifest.webmanifest").is_file());
}

#[test]
fn an_update_keeps_other_files_and_the_release_before() {
    let dir = tempdir().unwrap();
    let at = |path| dir.path().join(path);
    export(dir.path()).output();
    let page = read(at("index.html"));
    let older = page.replace(release_of(&page), "a/000000000000/");
    fs::write(at("index.html"), older).unwrap();
    fs::create_dir(at("a/000000000000")).unwrap();
    fs::write(at("a/000000000000/game.js"), "old").unwrap();
    fs::write(at("CNAME"), "mine").unwrap();

    export(dir.path()).output();
    assert_eq!(read(at("index.html")), page);
    assert_eq!(read(at("a/000000000000/game.js")), "old");
    assert_eq!(read(at("CNAME")), "mine");
}

#[test]
fn another_site_s_files_are_never_overwritten() {
    for name in ["index.html", "sw.js", "manifest.webmanifest"] {
        let dir = tempdir().unwrap();
        fs::write(dir.path().join(name), "mine").unwrap();
        assert!(export(dir.path()).refusal().contains(name));
        assert_eq!(read(dir.path().join(name)), "mine");
        assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 1);
    }
}

#[test]
fn an_export_that_was_cut_short_can_be_run_again() {
    let dir = tempdir().unwrap();
    export(dir.path()).output();
    fs::remove_file(dir.path().join("index.html")).unwrap();
    export(dir.path()).output();
    assert!(dir.path().join("index.html").is_file());
}

#[test]
fn a_file_in_place_of_the_folder_is_refused() {
    let dir = tempdir().unwrap();
    let file = dir.path().join("notes");
    fs::write(&file, "mine").unwrap();
    assert!(export(&file).refusal().contains("not a folder"));
    assert_eq!(read(file), "mine");
}
