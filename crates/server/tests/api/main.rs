//! Tests of the API. Each scenario runs on SQLite and on PostgreSQL.
#![cfg(unix)]

/// Turns each `async fn(Site)` into a module with two tests, one for each database.
macro_rules! on_both {
    ($(async fn $name:ident($site:ident: Site) $body:block)*) => {$(
        async fn $name($site: Site) $body

        mod $name {
            #[tokio::test(flavor = "multi_thread")]
            async fn sqlite() {
                super::$name(crate::site::Site::on_sqlite().await).await;
            }

            #[tokio::test(flavor = "multi_thread")]
            async fn postgres() {
                super::$name(crate::site::Site::on_postgres().await).await;
            }
        }
    )*};
}

mod automatic_backups;
mod backups;
mod boards;
mod charts;
mod closed;
mod clubs;
mod endpoints;
mod gallery;
mod guards;
mod large_saves;
mod memory;
mod operator;
mod operator_page;
mod players;
mod postgres;
mod privacy;
mod remembered;
mod rooms;
mod rounds;
mod saves;
mod schema;
mod site;
mod sync;
mod upkeep;
