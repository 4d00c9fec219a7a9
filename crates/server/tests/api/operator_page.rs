//! Who may use the routes of the operator's page.

use crate::site::*;
use axum::http::Request;
use chefdash_server::limits::{OPERATOR_LINK_MS, OPERATOR_SESSION_MS};

type Headers = Vec<(&'static str, String)>;

/// The headers that a browser sends from the operator's own page, before it has a session.
fn from_page() -> Headers {
    let headers = [
        ("chefdash-operator", "page"),
        ("origin", "https://game.example"),
        ("sec-fetch-site", "same-origin"),
    ];
    headers.map(|(name, value)| (name, value.into())).into()
}

fn with(mut headers: Headers, name: &'static str, value: &str) -> Headers {
    headers.retain(|(other, _)| *other != name);
    headers.extend((!value.is_empty()).then(|| (name, value.into())));
    headers
}

/// Sends a GET, or a POST if there is a body.
async fn ask(site: &Site, path: &str, headers: &Headers, body: &Value) -> Answer {
    let mut request = Request::builder()
        .method(if body.is_null() { "GET" } else { "POST" })
        .uri(format!("/operator/{path}"))
        .header("host", "game.example")
        .header("content-type", "application/json");
    for (name, value) in headers {
        request = request.header(*name, value);
    }
    site.send(request.body(body.to_string().into()).unwrap())
        .await
}

async fn new_link_secret(site: &Site) -> String {
    let link = site
        .admin()
        .create_link("https://game.example/")
        .await
        .unwrap();
    link.strip_prefix("https://game.example/operator/#")
        .unwrap()
        .into()
}

async fn sign_in(site: &Site) -> Headers {
    let answer = ask(
        site,
        "api/sign-in",
        &from_page(),
        &json!({"secret": new_link_secret(site).await}),
    )
    .await;
    let cookie = answer.headers["set-cookie"].to_str().unwrap();
    assert!(
        ["HttpOnly", "SameSite=Strict", "Secure"]
            .iter()
            .all(|flag| cookie.contains(flag)),
        "{cookie}"
    );
    with(from_page(), "cookie", cookie.split(';').next().unwrap())
}

/// Every route that needs a session, with a body that works when the routes are called in this order.
fn routes(player: &str, session: &str) -> Vec<(&'static str, Value)> {
    let routes = vec![
        ("cases", Value::Null),
        ("find?name=ana", Value::Null),
        ("stats", Value::Null),
        ("log", Value::Null),
        ("access", Value::Null),
        ("actions", json!({"action": "ban", "id": player})),
        ("undo", json!({"id": 1})),
        ("recover", json!({"id": player})),
        ("end-session", json!({"id": session})),
    ];
    let source = include_str!("../../src/operator_page/mod.rs");
    let (api, _) = source
        .split_once("let api =")
        .unwrap()
        .1
        .split_once(';')
        .unwrap();
    assert_eq!(
        api.matches(".route(").count(),
        routes.len() + 1,
        "every route but sign-in is listed here"
    );
    routes
}

on_both! {
    async fn every_route_refuses_no_session_an_expired_one_a_players_token_and_another_site(site: Site) {
        let ana = site.join("Ana").await;
        let expired = sign_in(&site).await;
        site.wait(OPERATOR_SESSION_MS);
        let operator = sign_in(&site).await;
        let session = text(&ask(&site, "api/access", &operator, &Value::Null).await.ok()["this_session"]);
        let unused_link = new_link_secret(&site).await;
        let routes = routes(&ana.id, &session);
        let strangers = [
            from_page(),
            expired,
            with(from_page(), "authorization", &format!("Bearer {}", ana.token)),
            with(from_page(), "cookie", &format!("chefdash-operator={}", ana.token)),
            with(from_page(), "cookie", &format!("chefdash-operator={unused_link}")),
        ];
        let other_sites = [
            with(operator.clone(), "origin", "https://evil.example"),
            // This site may call the game's API.
            with(operator.clone(), "origin", "https://friend.example"),
            with(operator.clone(), "origin", "null"),
            with(operator.clone(), "sec-fetch-site", "same-site"),
            // A form or a picture on another site cannot add this header.
            with(operator.clone(), "chefdash-operator", ""),
        ];
        let sign_in = ("sign-in", json!({"secret": unused_link}));
        for (route, body) in routes.iter().chain([&sign_in]) {
            for headers in strangers.iter().filter(|_| *route != "sign-in") {
                ask(&site, &format!("api/{route}"), headers, body).await.refused(401, "no_session");
            }
            for headers in &other_sites {
                let answer = ask(&site, &format!("api/{route}"), headers, body).await;
                assert!(!answer.headers.contains_key("access-control-allow-origin"));
                answer.refused(403, "other_origin");
            }
        }
        assert!(site.admin().log().await.unwrap().is_empty());

        for (route, body) in &routes {
            ask(&site, &format!("api/{route}"), &operator, body).await.ok();
        }
        assert!(site.admin().log().await.unwrap().iter().all(|entry| entry.session == session));
        ask(&site, "api/log", &operator, &Value::Null).await.refused(401, "no_session");
    }

    async fn a_link_works_once_and_not_for_long_and_the_page_is_off_without_one(site: Site) {
        let page = async || ask(&site, "", &Vec::new(), &Value::Null).await;
        let use_link = async |secret: &str| ask(&site, "api/sign-in", &from_page(), &json!({"secret": secret})).await;
        assert_eq!(page().await.status, 404);
        let too_old = new_link_secret(&site).await;
        assert!(page().await.headers["content-security-policy"].to_str().unwrap().contains("frame-ancestors 'none'"));
        site.wait(OPERATOR_LINK_MS);
        use_link(&too_old).await.refused(401, "unknown_link");
        assert_eq!(page().await.status, 404);

        let secret = new_link_secret(&site).await;
        let answers = futures_util::future::join_all((0..4).map(|_| use_link(&secret))).await;
        assert_eq!(answers.iter().filter(|answer| answer.status == 200).count(), 1);
        site.admin().end_all_sessions().await.unwrap();
        assert_eq!(page().await.status, 404);
    }

    async fn a_bad_body_gets_a_named_error(site: Site) {
        let (operator, ana) = (sign_in(&site).await, site.join("Ana").await);
        for (body, status, error) in [
            (json!({"action": "explode"}), 422, "bad_request"),
            (json!({"action": "ban", "id": "a\u{0}"}), 400, "bad_request"),
            (json!({"action": "hide", "kind": "score", "id": "9e99"}), 404, "unknown_score"),
            (json!({"action": "rename", "id": ana.id, "name": "a\u{0}"}), 422, "bad_name"),
            (json!({"action": "rename", "id": ana.id, "name": "a".repeat(5000)}), 413, "bad_request"),
        ] {
            ask(&site, "api/actions", &operator, &body).await.refused(status, error);
        }
    }
}

#[tokio::test]
async fn a_backup_holds_no_session_that_a_restore_could_bring_back() {
    let (site, folder) = (Site::on_sqlite().await, tempfile::tempdir().unwrap());
    let (operator, backup) = (sign_in(&site).await, folder.path().join("backup"));
    chefdash_server::backups::back_up(&site.url, &backup)
        .await
        .unwrap();
    let restored = Site::open(format!("sqlite:{}", backup.display())).await;
    ask(&restored, "api/log", &operator, &Value::Null)
        .await
        .refused(401, "no_session");
}
