//! A database of each released schema must open whole.

use crate::gallery::{pack_names, search};
use crate::site::*;
use chefdash_career::progress::Career;
use chefdash_formats::save::Record;
use chefdash_server::Database;

/// The token of the samples' player, Ana.
const TOKEN: &str = "abc";

/// A `career` record of format 2, with something in every field.
fn released_career() -> String {
    let records = include_str!("../../../formats/tests/fixtures/save/records-2.json");
    let records: Vec<(String, String)> = serde_json::from_str(records).unwrap();
    records
        .into_iter()
        .find(|(key, _)| key == "career")
        .unwrap()
        .1
}

/// Makes a database of schema 1 from a dump, whose own career is an empty one.
async fn load_schema_1(url: &str, dump: &str) {
    run_sql(url, dump).await;
    run_sql(url, "UPDATE packs SET words = words || ' crêpes'").await;
    run_sql(url, "UPDATE players SET hidden_name = 'Old Näme'").await;
    run_sql(
        url,
        &format!("UPDATE saves SET career = '{}'", released_career()),
    )
    .await;
}

/// Checks the texts that [`load_schema_1`] stored unfolded, too.
async fn assert_whole_and_folded(site: Site) {
    let mut ana = site.stranger();
    ana.token = TOKEN.into();
    assert_eq!(search(&ana, "crepes").await, ["Lunch"]);
    let renamed = ana.ask("PATCH", "me", r#"{"name": "old name"}"#).await;
    renamed.refused(422, "rude_name");
    assert_whole(site).await;
}

async fn assert_whole(site: Site) {
    let mut ana = site.stranger();
    ana.token = TOKEN.into();
    assert_eq!(site.names("campaign/1").await, ["Ben", "Ana"]);
    assert_eq!(pack_names(&ana, "sort=liked").await, ["Lunch"]);
    assert_eq!(search(&ana, "ana LUNCH").await, ["Lunch"]);
    assert_eq!(
        column(&ana.get("clubs").await.ok()["clubs"][0]["members"], "name"),
        ["Ana", "Ben"]
    );
    let data = ana.get("me/data").await.ok();
    assert!(
        data.as_object()
            .unwrap()
            .values()
            .all(|rows| !rows.as_array().unwrap().is_empty()),
        "{data}"
    );
    let stored: Value = text(&data["save"][0]["career"]).parse().unwrap();
    let stored_career = Career::read(&stored.to_string()).unwrap();
    assert_eq!(stored_career, Career::read(&released_career()).unwrap());
    let synced = ana.post("me/save", json!({"revision": 0})).await.ok();
    assert_eq!(synced["career"], stored);
    assert_eq!(ana.get("me/data").await.ok()["save"], data["save"]);
    assert_eq!(ana.level_1(9, 333).await["rank"], 1);
}

#[tokio::test]
async fn the_first_schema_opens_on_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite:{}/old.sqlite", folder.path().display());
    std::fs::write(folder.path().join("old.sqlite"), "").unwrap();
    load_schema_1(&url, include_str!("../fixtures/schema-1.sqlite.sql")).await;
    assert_whole_and_folded(Site::open(url).await).await;
}

#[tokio::test]
async fn the_first_schema_opens_on_postgres() {
    let url = empty_postgres();
    load_schema_1(&url, include_str!("../fixtures/schema-1.postgres.sql")).await;
    assert_whole_and_folded(Site::open(url).await).await;
}

#[tokio::test]
async fn the_second_schema_opens_on_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite:{}/old.sqlite", folder.path().display());
    std::fs::write(folder.path().join("old.sqlite"), "").unwrap();
    run_sql(&url, include_str!("../fixtures/schema-2.sqlite.sql")).await;
    assert_whole(Site::open(url).await).await;
}

#[tokio::test]
async fn the_second_schema_opens_on_postgres() {
    let url = empty_postgres();
    run_sql(&url, include_str!("../fixtures/schema-2.postgres.sql")).await;
    assert_whole(Site::open(url).await).await;
}

on_both! {
    async fn a_newer_releases_database_is_refused(site: Site) {
        site.pretend_newer_schema().await;
        let refusal = Database::open(&site.url).await.err().unwrap();
        assert!(refusal.to_string().contains("a newer ChefDash"), "{refusal}");
    }
}
