//! A database of each released schema must open whole.

use crate::gallery::shelf;
use crate::site::*;
use chefdash_server::Database;

/// The token of the samples' player, Ana.
const TOKEN: &str = "abc";

async fn assert_whole(site: Site) {
    let mut ana = site.stranger();
    ana.token = TOKEN.into();
    assert_eq!(site.names("campaign/1").await, ["Ben", "Ana"]);
    assert_eq!(shelf(&ana, "sort=liked").await, ["Lunch"]);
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
    assert_eq!(ana.level_1(9, 333).await["rank"], 1);
}

#[tokio::test]
async fn the_first_schema_opens_on_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite:{}/old.sqlite", folder.path().display());
    std::fs::write(folder.path().join("old.sqlite"), "").unwrap();
    run_sql(&url, include_str!("../fixtures/schema-1.sqlite.sql")).await;
    assert_whole(Site::open(url).await).await;
}

#[tokio::test]
async fn the_first_schema_opens_on_postgres() {
    let url = empty_postgres();
    run_sql(&url, include_str!("../fixtures/schema-1.postgres.sql")).await;
    assert_whole(Site::open(url).await).await;
}

on_both! {
    async fn a_newer_releases_database_is_refused(site: Site) {
        site.sql("INSERT INTO _sqlx_migrations SELECT 999, description, installed_on, success, checksum, 0 FROM _sqlx_migrations LIMIT 1").await;
        let refusal = Database::open(&site.url).await.err().unwrap();
        assert!(refusal.to_string().contains("a newer ChefDash"), "{refusal}");
    }
}
