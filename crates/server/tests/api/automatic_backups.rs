//! What a server keeps and deletes by itself as the days pass.

use crate::site::*;
use chefdash_rules::modes::daily::Day;
use chefdash_server::backups::list_automatic;
use chefdash_server::{Config, Database, sqlite_path};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

const DAY: i64 = 24 * HOUR;

fn backups(url: &str) -> Vec<PathBuf> {
    list_automatic(sqlite_path(url).unwrap()).unwrap()
}

fn names(url: &str) -> Vec<String> {
    backups(url)
        .iter()
        .map(|file| file.file_name().unwrap().display().to_string())
        .collect()
}

#[tokio::test]
async fn a_private_backup_is_made_each_day_and_the_latest_seven_are_kept() {
    let site = Site::on_sqlite().await;
    site.server.do_daily_upkeep().await.unwrap();
    assert_eq!(
        names(&site.url),
        [""; 0],
        "an empty database is not backed up"
    );
    site.join("Ana").await.level_1(2, 300).await;
    site.server.do_daily_upkeep().await.unwrap();
    let folder = backups(&site.url)[0].parent().unwrap().to_owned();
    let [operators_file, before_upgrade] = [
        "2020-01-01-mine.sqlite",
        "2027-01-05-before-schema-4.sqlite",
    ]
    .map(|name| folder.join(name));
    for file in [&operators_file, &before_upgrade] {
        std::fs::write(file, "").unwrap();
    }

    for day in 6..=13 {
        assert_eq!(before_upgrade.exists(), day <= 12, "{day}");
        site.wait(DAY);
        site.server.do_daily_upkeep().await.unwrap();
    }
    assert_eq!(
        names(&site.url),
        Vec::from_iter((7..=13).map(|day| format!("2027-01-{day:02}.sqlite")))
    );
    assert!(operators_file.exists());
    let latest = backups(&site.url).pop().unwrap();
    let modes =
        [&folder, &latest].map(|path| path.metadata().unwrap().permissions().mode() & 0o777);
    assert_eq!(modes, [0o700, 0o600]);
    assert_eq!(
        Site::open(format!("sqlite:{}", latest.display()))
            .await
            .names("campaign/1")
            .await,
        ["Ana"]
    );
}

#[tokio::test]
async fn an_old_database_is_backed_up_before_its_upgrade_or_is_not_upgraded() {
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite:{}/game", folder.path().display());
    std::fs::write(folder.path().join("game"), "").unwrap();
    run_sql(&url, include_str!("../fixtures/schema-1.sqlite.sql")).await;
    // Schema 2 adds this table, so the statement fails on a file that has been upgraded.
    let needs_schema_1 = "CREATE TABLE deletions (id TEXT); DROP TABLE deletions";

    let in_the_way = folder.path().join("game-backups");
    std::fs::write(&in_the_way, "").unwrap();
    let refusal = Database::open(&url).await.err().unwrap();
    assert!(
        refusal.to_string().contains("could not be backed up"),
        "{refusal}"
    );
    run_sql(&url, needs_schema_1).await;

    std::fs::remove_file(in_the_way).unwrap();
    for _ in 0..2 {
        Database::open(&url).await.unwrap().close().await;
    }
    let [backup] = &backups(&url)[..] else {
        panic!("{:?}", names(&url))
    };
    assert!(names(&url)[0].contains("-before-schema-"));
    let backup_url = format!("sqlite:{}", backup.display());
    run_sql(&backup_url, needs_schema_1).await;
    assert_eq!(
        Site::open(backup_url).await.names("campaign/1").await,
        ["Ben", "Ana"]
    );
}

on_both! {
    async fn old_dailies_are_pruned_only_if_the_operator_sets_an_age(site: Site) {
        let ana = site.join("Ana").await;
        ana.level_1(1, 300).await;
        for day in [370, 371] {
            ana.play(&format!("daily/{day}"), Day(day).stage(), 2, 300 + day).await;
            site.wait(DAY);
        }
        site.wait(6 * DAY);
        let players = async |board: &str| ana.get(&format!("boards/{board}")).await.ok()["players"].clone();
        site.server.do_daily_upkeep().await.unwrap();
        assert_eq!(players("daily/370").await, 1);

        let pruning = site.with_config(Config { kept_daily_days: Some(7), ..Config::default() }).await;
        pruning.server.do_daily_upkeep().await.unwrap();
        assert_eq!([players("daily/370").await, players("daily/371").await, players("campaign/1").await], [0, 1, 1]);
        assert_eq!(column(&ana.get("me/data").await.ok()["scores"], "list"), ["campaign/1 plain", "daily/371 plain"]);
    }
}
