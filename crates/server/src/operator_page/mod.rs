//! The operator's page at `/operator/`, and the routes under `/operator/api/` that it calls.
//!
//! Those routes are private to the page. Other programs use `chefdash admin --json`.

mod files;
mod session;

use crate::admin::{Case, Found, LogEntry, OperatorAction, OperatorSession, Stats};
use crate::limits::BODY_BYTES;
use crate::node::{Node, NodeState};
use crate::refusal::{Refusal, Result};
use axum::extract::{DefaultBodyLimit, Query};
use axum::middleware::from_fn_with_state;
use axum::response::Redirect;
use axum::routing::{get, post};
use axum::{Json, Router};
use chefdash_formats::wire::ErrorCode;
use serde::{Deserialize, Serialize};
use session::SignedIn;
use std::sync::Arc;

/// The page shows this many cases of each list, and fetches more as they are dealt with.
const CASES: i64 = 20;

pub fn routes(node: &Arc<Node>) -> Router<Arc<Node>> {
    let api = Router::new()
        .route("/sign-in", post(session::sign_in))
        .route("/cases", get(list_cases))
        .route("/find", get(find))
        .route("/stats", get(show_stats))
        .route("/log", get(show_log))
        .route("/access", get(show_access))
        .route("/actions", post(carry_out))
        .route("/undo", post(undo))
        .route("/recover", post(recover))
        .route("/end-session", post(end_session))
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(from_fn_with_state(
            node.clone(),
            session::refuse_other_sites,
        ));
    Router::new()
        // The redirect is relative, so that it holds under any path that a proxy serves the game at.
        .route("/operator", get(async || Redirect::temporary("operator/")))
        .route("/operator/", get(files::send_page))
        .route("/operator/{file}", get(files::send_file))
        .nest("/operator/api", api)
}

#[derive(Serialize)]
struct CaseLists {
    reports: Vec<Case>,
    held: Vec<Case>,
    /// Whether either list has more cases than are shown.
    has_more: bool,
}

async fn list_cases(signed_in: SignedIn) -> Result<Json<CaseLists>> {
    let operator = signed_in.operator();
    let (mut reports, mut held) = (
        operator.reports(CASES + 1).await?,
        operator.held(CASES + 1).await?,
    );
    let has_more = reports.len().max(held.len()) > CASES as usize;
    reports.truncate(CASES as usize);
    held.truncate(CASES as usize);
    Ok(Json(CaseLists {
        reports,
        held,
        has_more,
    }))
}

#[derive(Deserialize)]
struct Search {
    name: String,
}

async fn find(signed_in: SignedIn, Query(search): Query<Search>) -> Result<Json<Vec<Found>>> {
    signed_in.operator().find(&search.name).await.map(Json)
}

async fn show_stats(node: NodeState, signed_in: SignedIn) -> Result<Json<Stats>> {
    node.activity.write(&node.database).await?;
    signed_in.operator().stats().await.map(Json)
}

async fn show_log(signed_in: SignedIn) -> Result<Json<Vec<LogEntry>>> {
    signed_in.operator().log().await.map(Json)
}

#[derive(Serialize)]
struct Access {
    join_code: Option<String>,
    sessions: Vec<OperatorSession>,
    this_session: String,
}

async fn show_access(node: NodeState, signed_in: SignedIn) -> Result<Json<Access>> {
    Ok(Json(Access {
        join_code: node
            .config
            .join_code
            .as_ref()
            .map(|code| code.letters().into()),
        sessions: signed_in.operator().sessions().await?,
        this_session: signed_in.session,
    }))
}

/// PostgreSQL cannot take a NUL in text, so an id that has one must not reach a query.
fn check_id(id: &str) -> Result<()> {
    if id.contains(char::is_control) {
        return Err(Refusal::new(
            ErrorCode::BadRequest,
            "an id has no control characters",
        ));
    }
    Ok(())
}

async fn carry_out(
    signed_in: SignedIn,
    Json(action): Json<OperatorAction>,
) -> Result<Json<LogEntry>> {
    check_id(action.id())?;
    signed_in.operator().carry_out(&action).await.map(Json)
}

#[derive(Deserialize)]
struct WithId<T> {
    id: T,
}

async fn undo(signed_in: SignedIn, Json(entry): Json<WithId<i64>>) -> Result<Json<LogEntry>> {
    signed_in.operator().undo(entry.id).await.map(Json)
}

async fn recover(signed_in: SignedIn, Json(player): Json<WithId<String>>) -> Result<Json<String>> {
    check_id(&player.id)?;
    signed_in.operator().recover(&player.id).await.map(Json)
}

async fn end_session(signed_in: SignedIn, Json(session): Json<WithId<String>>) -> Result<Json<()>> {
    signed_in
        .operator()
        .end_session(&session.id)
        .await
        .map(Json)
}
