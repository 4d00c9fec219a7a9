//! Sweeping expired rows, and starting several servers at once.

use crate::site::*;
use chefdash_server::{Database, limits};

async fn permits(site: &Site) -> i64 {
    let mut read = site.database().await.read().await.unwrap();
    let count = sqlx::query_scalar("SELECT COUNT(*) FROM tickets");
    count.fetch_one(&mut *read).await.unwrap()
}

on_both! {
    async fn a_sweep_commits_in_small_steps_until_nothing_expired_is_left(site: Site) {
        let ana = site.join("Ana").await;
        ana.permit("campaign/1").await;
        let expired = 5 * limits::SWEEP_ROWS;
        // The last of them cannot be deleted, so only the steps before it can have an effect.
        site.sql(&format!(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {expired})
             INSERT INTO tickets (id, player, board, level, seed, grid_seed, issued) SELECT '' || i, '{}', '', '', 0, 0, i FROM n;
             CREATE TABLE pins (ticket TEXT REFERENCES tickets); INSERT INTO pins VALUES ('{expired}')",
            ana.id
        )).await;
        assert!(site.server.sweep().await.is_err());
        assert_eq!(permits(&site).await, 1 + limits::SWEEP_ROWS);
        site.sql("DELETE FROM pins").await;
        site.server.sweep().await.unwrap();
        assert_eq!(permits(&site).await, 1);
    }
}

async fn assert_all_open_at_once(url: &str) {
    let opening = (0..4).map(|_| {
        let url = url.to_owned();
        tokio::spawn(async move { Database::open(&url).await })
    });
    for opened in futures_util::future::join_all(opening).await {
        opened.unwrap().unwrap().close().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn servers_that_start_together_on_a_new_database_all_start() {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..10 {
        assert_all_open_at_once(&format!("sqlite:{}/{number}", folder.path().display())).await;
    }
    assert_all_open_at_once(&empty_postgres()).await;
}
