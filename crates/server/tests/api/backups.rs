//! What a restore brings back, and what it must not.

use crate::gallery::{pack_names, publish};
use crate::large_saves::save;
use crate::site::*;
use chefdash_formats::wire::Subject;
use chefdash_server::backups::{self, Restored};
use std::path::PathBuf;

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn url(&self) -> String {
        format!("sqlite:{}", self.file("game").display())
    }

    async fn back_up(&self, site: &Site) {
        backups::back_up(&site.url, &self.file("backup"))
            .await
            .unwrap();
    }

    async fn restore(&self) -> anyhow::Result<Restored> {
        backups::restore(&self.url(), &self.file("backup")).await
    }
}

/// Returns the same device as a client of another server.
fn on(site: &Site, chef: &Chef) -> Chef {
    let mut moved = site.stranger();
    (moved.id, moved.token) = (chef.id.clone(), chef.token.clone());
    moved
}

async fn sync(chef: &Chef, revision: i64) -> Answer {
    let mut body: Value = save(1, 0).parse().unwrap();
    body["revision"] = revision.into();
    chef.post("me/save", body).await
}

async fn remove_device(device: &Chef) {
    let me = device.get("me").await.ok();
    let mut devices = me["devices"].as_array().unwrap().iter();
    let this = devices.find(|device| device["current"] == true).unwrap();
    let path = format!("me/devices/{}", text(&this["id"]));
    device.delete(&path).await.ok();
}

#[tokio::test]
async fn a_restore_keeps_newer_players_and_undoes_no_deletion_ban_or_removal() {
    let folder = Folder::new();
    let site = Site::open(folder.url()).await;
    let (ana, gone) = (site.join("Ana").await, site.join("Gone").await);
    let (cheat, pest) = (site.join("Cheat").await, site.join("Pest").await);
    let stolen = ana.second_device().await;
    let club = gone.post("clubs", json!({})).await.ok();
    for (chef, orders) in [(&ana, 1), (&cheat, 2), (&gone, 3)] {
        chef.level_1(orders, 300 + orders).await;
    }
    for chef in [&ana, &pest] {
        let code = json!({"code": club["invitation"]["code"]});
        chef.post("memberships", code).await.ok();
    }
    publish(&ana, "Lunch", 2).await;
    let withdrawn = publish(&ana, "Dinner", 2).await;
    let hidden = publish(&pest, "Rude", 2).await;
    let revision = sync(&ana, 0).await.ok()["revision"].as_i64().unwrap();
    folder.back_up(&site).await;

    let newcomer = site.join("New").await;
    let newcomers_revision = sync(&newcomer, 0).await.ok()["revision"].as_i64().unwrap();
    remove_device(&stolen).await;
    let tablet = ana.second_device().await;
    let new_code = ana.post("me/recovery", json!({})).await.ok()["code"].clone();
    ana.delete(&format!("packs/{withdrawn}")).await.ok();
    gone.delete("me").await.ok();
    let membership = format!("clubs/{}/members/{}", text(&club["id"]), pest.id);
    ana.delete(&membership).await.ok();
    let admin = site.admin();
    admin.set_banned(&cheat.id, true).await.unwrap();
    admin
        .set_hidden(Subject::Pack, &hidden, true)
        .await
        .unwrap();
    admin.void("campaign/1", 0..i64::MAX).await.unwrap();
    let refusal = folder.restore().await.err().unwrap();
    assert!(refusal.to_string().contains("stop the server"), "{refusal}");
    site.server.close().await;

    // The second restore has only what the first one carried over to go by.
    for _ in 0..2 {
        assert!(folder.restore().await.unwrap().unreadable.is_none());
    }
    let site = Site::open(folder.url()).await;
    let ana_again = on(&site, &ana);
    assert_eq!(site.names("campaign/1").await, ["Ana"]);
    assert_eq!(pack_names(&ana_again, "").await, ["Lunch"]);
    let clubs = ana_again.get("clubs").await.ok();
    assert_eq!(column(&clubs["clubs"][0]["members"], "name"), ["Ana"]);
    assert_eq!(on(&site, &cheat).get("me").await.ok()["banned"], true);
    for removed in [&gone, &stolen] {
        let answer = on(&site, removed).get("me").await;
        answer.refused(401, "unknown_token");
    }
    sync(&ana_again, revision).await.ok();
    on(&site, &tablet).get("me").await.ok();
    let newcomer = on(&site, &newcomer);
    let answer = sync(&newcomer, newcomers_revision).await;
    answer.refused(409, "start_over");
    sync(&newcomer, 0).await.ok();
    assert_eq!(site.enter_code(&text(&new_code)).await.id, ana.id);
    let old_code = json!({"code": ana.recovery});
    let answer = site.stranger().post("devices", old_code).await;
    answer.refused(404, "unknown_code");
}

#[tokio::test]
async fn a_backup_is_restored_whole_over_a_missing_a_new_or_a_damaged_file() {
    let folder = Folder::new();
    let site = Site::open(folder.url()).await;
    let ana = site.join("Ana").await;
    folder.back_up(&site).await;
    site.server.close().await;
    for state in ["missing", "new", "damaged"] {
        std::fs::remove_file(folder.file("game")).unwrap();
        match state {
            "new" => Site::open(folder.url()).await.server.close().await,
            "damaged" => std::fs::write(folder.file("game"), [7; 9000]).unwrap(),
            _ => {}
        }
        let restored = folder.restore().await.unwrap();
        assert_eq!(restored.unreadable.is_some(), state == "damaged");
        let is_kept = restored.replaced_file.is_some_and(|file| file.is_file());
        assert_eq!(is_kept, state != "missing");
        let site = Site::open(folder.url()).await;
        assert_eq!(on(&site, &ana).get("me").await.ok()["name"], "Ana");
        site.server.close().await;
    }
}

/// This is how an operator goes back to an older release.
#[tokio::test]
async fn a_backup_is_restored_over_a_newer_releases_database_and_keeps_its_players() {
    let folder = Folder::new();
    let site = Site::open(folder.url()).await;
    folder.back_up(&site).await;
    let ana = site.join("Ana").await;
    site.sql("ALTER TABLE players ADD COLUMN motto TEXT").await;
    site.pretend_newer_schema().await;
    site.server.close().await;

    assert_eq!(folder.restore().await.unwrap().unreadable, None);
    let site = Site::open(folder.url()).await;
    assert_eq!(on(&site, &ana).get("me").await.ok()["name"], "Ana");
}

#[tokio::test]
async fn a_backup_that_is_empty_cut_short_or_no_database_changes_nothing() {
    let folder = Folder::new();
    let site = Site::open(folder.url()).await;
    site.join("Ana").await;
    folder.back_up(&site).await;
    site.server.close().await;
    let [backup, before] = ["backup", "game"].map(|name| std::fs::read(folder.file(name)).unwrap());
    for bad in [&[][..], &backup[..backup.len() / 2], b"a shopping list"] {
        std::fs::write(folder.file("backup"), bad).unwrap();
        assert!(folder.restore().await.is_err());
        assert!(std::fs::read(folder.file("game")).unwrap() == before);
    }
}

#[tokio::test]
async fn a_restore_does_not_bring_back_a_player_who_was_merged_into_another_and_loses_nothing_of_theirs()
 {
    let folder = Folder::new();
    let site = Site::open(folder.url()).await;
    let ben = site.join("Ben").await;
    ben.level_1(2, 300).await;
    ben.post("clubs", json!({"name": "5b"})).await.ok();
    folder.back_up(&site).await;
    let ana = site.join("Ana").await;
    ben.post("devices", json!({"code": ana.recovery, "leaves": true}))
        .await
        .ok();
    site.server.close().await;

    folder.restore().await.unwrap();
    let site = Site::open(folder.url()).await;
    assert_eq!(site.names("campaign/1").await, ["Ana"]);
    let club = &on(&site, &ana).get("clubs").await.ok()["clubs"][0];
    assert_eq!(
        (text(&club["name"]), text(&club["owner"])),
        ("5b".into(), ana.id)
    );
}

#[tokio::test]
async fn a_backup_leaves_a_database_of_an_older_release_as_it_is() {
    let folder = Folder::new();
    std::fs::write(folder.file("game"), "").unwrap();
    run_sql(
        &folder.url(),
        include_str!("../fixtures/schema-1.sqlite.sql"),
    )
    .await;
    backups::back_up(&folder.url(), &folder.file("backup"))
        .await
        .unwrap();
    for name in ["game", "backup"] {
        // This fails if schema 2 has made that table.
        run_sql(
            &format!("sqlite:{}", folder.file(name).display()),
            "CREATE TABLE career_pieces (id TEXT)",
        )
        .await;
    }
}

#[tokio::test]
async fn restoring_the_wrong_backup_first_deletes_nothing_from_the_right_one() {
    let folder = Folder::new();
    let site = Site::open(folder.url()).await;
    let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
    let club = ana.post("clubs", json!({"name": "5b"})).await.ok();
    folder.back_up(&site).await;
    ben.post("memberships", json!({"code": club["invitation"]["code"]}))
        .await
        .ok();
    ana.delete(&format!("clubs/{}/members/{}", text(&club["id"]), ana.id))
        .await
        .ok();
    backups::back_up(&site.url, &folder.file("later"))
        .await
        .unwrap();
    site.server.close().await;

    folder.restore().await.unwrap();
    backups::restore(&folder.url(), &folder.file("later"))
        .await
        .unwrap();
    let site = Site::open(folder.url()).await;
    assert_eq!(
        column(&on(&site, &ben).get("clubs").await.ok()["clubs"], "name"),
        ["5b"]
    );
}
