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

#[test]
fn the_public_address_is_in_the_preview_card_and_in_every_copy_of_the_page() {
    let dir = tempdir().unwrap();
    export(dir.path()).output();
    let folder = dir.path().to_str().unwrap();
    chefdash(&[
        "export",
        folder,
        "--public-url",
        "https://games.example/a&b",
    ])
    .output();

    let page = read(dir.path().join("index.html"));
    assert!(page.contains(r#"property="og:url" content="https://games.example/a&amp;b/""#));
    assert!(
        page.contains(r#""og:image" content="https://games.example/a&amp;b/chefdash-card.png""#)
    );
    assert!(dir.path().join("chefdash-card.png").is_file());
    assert!(!dir.path().join("index.html.br").exists());
    let gzip = fs::File::open(dir.path().join("index.html.gz")).unwrap();
    assert_eq!(
        std::io::read_to_string(flate2::read::GzDecoder::new(gzip)).unwrap(),
        page
    );
}

#[test]
fn a_zip_has_the_page_at_its_root_and_nothing_that_a_portal_cannot_use() {
    let dir = tempdir().unwrap();
    let file = dir.path().join("My game.ZIP");
    for _ in 0..2 {
        export(&file).output();
    }

    let mut zip = zip::ZipArchive::new(fs::File::open(file).unwrap()).unwrap();
    let page = std::io::read_to_string(zip.by_name("index.html").unwrap()).unwrap();
    assert!(page.contains("<html data-portal ") && !page.contains("rel=\"manifest\""));
    let mut names = Vec::from_iter(zip.file_names().map(|name| name.unwrap().into_owned()));
    assert!(names.contains(&format!("{}game_bg.wasm", release_of(&page))));
    assert!(
        !names
            .iter()
            .any(|name| name.ends_with(".br") || name.ends_with(".gz"))
    );
    names.retain(|name| !name.starts_with("a/"));
    names.sort_unstable();
    assert_eq!(names, ["chefdash-card.png", "index.html", "online.json"]);

    // A PNG file has its width and its height in these eight bytes.
    let cover = fs::read(dir.path().join("My game-cover.png")).unwrap();
    assert_eq!(cover[16..24], [630_u32, 500].map(u32::to_be_bytes).concat());
}

#[test]
fn another_zip_file_and_a_publisher_s_own_cover_are_never_overwritten() {
    let dir = tempdir().unwrap();
    let [file, cover] = ["game.zip", "game-cover.png"].map(|name| dir.path().join(name));
    fs::write(&file, "mine").unwrap();
    fs::write(&cover, "mine").unwrap();
    assert!(
        export(&file)
            .refusal()
            .contains("game.zip is not ChefDash's")
    );
    assert_eq!(read(&file), "mine");
    fs::remove_file(&file).unwrap();
    export(&file).output();
    assert_eq!(read(cover), "mine");
}
