//! What holds for every route, found from the API's own description.

use crate::gallery::{publication, publish};
use crate::site::*;
use axum::http::Request;
use chefdash_career::progress::Career;
use chefdash_formats::ReplayFile;
use chefdash_formats::save::Record;
use chefdash_rules::chance::Chance;
use chefdash_rules::modes::campaign;
use chefdash_server::Peer;

struct Route {
    method: String,
    /// The path, with the ids of the owner's things filled in.
    path: String,
    body: String,
    needs_token: bool,
    /// Whether the path names something that only its owner may use.
    is_private: bool,
}

async fn routes(site: &Site, owner: &Chef) -> Vec<Route> {
    owner.level_1(1, 300).await;
    let (permit, options) = owner.permit("campaign/1").await;
    let ids = [
        ("boards/{pack}/{level}", "boards/campaign/1".into()),
        ("{ticket}", permit),
        ("{score}", "1".into()),
        (
            "{club}",
            text(&owner.post("clubs", json!({})).await.ok()["id"]),
        ),
        ("{member}", owner.id.clone()),
        ("{player}", owner.id.clone()),
        (
            "{device}",
            text(&owner.get("me").await.ok()["devices"][0]["id"]),
        ),
        ("{pack}", publish(owner, "Lunch", 2).await),
        ("{level}", "4".into()),
        (
            "{code}",
            text(&owner.post("rooms", json!({})).await.ok()["code"]),
        ),
    ];
    let described = site.stranger().get("openapi.json").await.ok();
    let mut routes = Vec::new();
    for (pattern, operations) in described["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let schema = &operation["requestBody"]["content"]["application/json"]["schema"];
            let body = match schema["$ref"]
                .as_str()
                .and_then(|reference| reference.rsplit('/').next())
            {
                Some("NewRoom") => json!({"join_code": "sesame"}),
                Some("Naming" | "NewPlayer") => json!({"name": "Cy"}),
                Some("Comeback") => json!({"player": owner.id}),
                Some("Code" | "NewDevice") => json!({"code": "AAAA-AAAA"}),
                Some("PermitRequest") => json!({"board": "campaign/1"}),
                Some("Stretch") => json!({"at_ms": 5, "running": false}),
                Some("Report") => json!({"kind": "name", "id": owner.id, "reason": "why"}),
                Some("Publication") => publication("Dinner", 2, 2),
                Some("SyncRequest") => {
                    json!({"revision": 0, "career": Career::default().write().parse::<Value>().unwrap(), "works": {"draft/d": {"changed": 1, "added": 1, "json": "{}"}}})
                }
                Some(other) => panic!("no sample of {other}"),
                None if schema.is_null() => Value::Null,
                None => cook(campaign::stage(1), options, 2, 300)
                    .replay()
                    .to_json()
                    .parse()
                    .unwrap(),
            };
            routes.push(Route {
                method: method.to_uppercase(),
                path: ids
                    .iter()
                    .fold(pattern[1..].into(), |path: String, (slot, id)| {
                        path.replace(slot, id)
                    }),
                body: if body.is_null() {
                    String::new()
                } else {
                    body.to_string()
                },
                needs_token: operation.get("security").is_none(),
                is_private: ["{ticket}", "{club}", "{device}"]
                    .iter()
                    .any(|slot| pattern.contains(slot))
                    || (&**method, &**pattern) == ("delete", "/packs/{pack}"),
            });
        }
    }
    assert!(routes.len() > 30 && routes.iter().all(|route| !route.path.contains('{')));
    routes
}

on_both! {
    async fn every_route_handles_a_missing_token_a_removed_devices_token_and_another_players_token(site: Site) {
        let ana = site.join("Ana").await;
        let removed = ana.second_device().await;
        let devices = removed.get("me").await.ok()["devices"].clone();
        let current = devices.as_array().unwrap().iter().find(|device| device["current"] == true).unwrap();
        ana.delete(&format!("me/devices/{}", text(&current["id"]))).await.ok();
        let routes = routes(&site, &ana).await;
        let before = ana.get("me/data").await.ok();
        for Route { method, path, body, needs_token, is_private } in routes {
            let answer = site.stranger().ask(&method, &path, body.clone()).await;
            let takes_a_code = method == "POST" && ["devices", "memberships", "remembered/players"].contains(&&*path);
            if needs_token {
                answer.refused(401, "no_token");
            } else {
                assert!(answer.status < 300 || takes_a_code, "{path}");
            }
            // These are asked before a page has a token that the server knows.
            let ignores_tokens = path == "server" || path.starts_with("players/") || path.starts_with("rooms/") || path == "remembered/players";
            if needs_token || method == "GET" && !ignores_tokens {
                removed.ask(&method, &path, body.clone()).await.refused(401, "unknown_token");
            }
            let answer = site.join("Ben").await.ask(&method, &path, body).await;
            assert_eq!([403, 404].contains(&answer.status), is_private || takes_a_code, "{method} {path}: {answer:?}");
        }
        assert_eq!(ana.get("me/data").await.ok(), before);
    }

    async fn damaged_bodies_and_addresses_get_a_named_error_and_never_a_fault(site: Site) {
        let pieces = ["", "0", "-1", "99999999999999999999", "null", "[", "\"", "\\u0000", "\\ud800", "%", "'", "ñ"];
        let (ana, mut random) = (site.join("Ana").await, Chance::from_state(1));
        let mut routes = routes(&site, &ana).await;
        routes.retain(|route| (&*route.method, &*route.path) != ("DELETE", "me"));
        for Route { method, path, body, .. } in routes {
            for turn in 0..if body.is_empty() { 3 } else { 25 } {
                let (mut path, mut body) = (path.clone(), body.clone());
                if turn < 3 {
                    path += ["%00", "%FF/%27", "9999999999999999999999?class=x&page=0&week=0"][turn];
                } else {
                    let at = random.below(body.len());
                    body.replace_range(at..=at, pieces[random.below(pieces.len())]);
                }
                let answer = ana.ask(&method, &path, body.clone()).await;
                let is_named = answer.status < 500 && answer.text.starts_with(r#"{"error":""#);
                assert!(answer.status < 300 || is_named, "{method} {path} {body}: {answer:?}");
            }
        }
    }

    async fn a_body_past_its_limit_and_a_wrong_route_or_method_are_named(site: Site) {
        let ana = site.join("Ana").await;
        for (path, limit) in [("players", 4 << 10), ("boards/campaign/1/replays", 1 << 20), ("me/save", 12 << 20)] {
            ana.ask("POST", path, " ".repeat(limit + 1)).await.refused(413, "too_large");
        }
        ana.get("nothing").await.refused(404, "unknown_route");
        ana.get("tickets").await.refused(405, "wrong_method");
        ana.get("boards/campaign/1?class=best").await.refused(400, "bad_request");
        ana.ask("POST", "tickets", "{").await.refused(400, "bad_json");
    }
}

#[tokio::test]
async fn a_hasty_player_is_slowed_and_their_classmate_is_not() {
    let site = Site::on_sqlite().await;
    let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
    let mut answered = 0;
    while ana.get("me").await.status == 200 {
        answered += 1;
        assert!(answered < 20_000);
    }
    assert!(answered >= 600);
    ben.get("me").await.ok();
}

#[tokio::test]
async fn only_a_trusted_proxy_is_believed_about_an_address() {
    let site = Site::on_sqlite().await;
    let limit = chefdash_server::limits::WRONG_PAIRING_CODES as usize;
    for (peer, forwarded) in [
        ([192, 0, 2, 7], "198.51.100.N"),
        ([10, 0, 0, 1], "198.51.100.N, 192.0.2.8"),
        ([10, 0, 0, 1], "2001:db8::N"),
        // If an entry with a port were ignored, the second of these would find the proxy locked out.
        ([10, 0, 0, 1], "192.0.2.9:5N"),
        ([10, 0, 0, 1], "[2001:db8:1::1]:5N"),
        ([10, 0, 0, 1], "[2001:db8:2::N]"),
    ] {
        let mut statuses = Vec::new();
        for number in 0..=limit {
            let request = Request::post("/api/v1/devices")
                .extension(Peer(peer.into()))
                .header(
                    "x-forwarded-for",
                    forwarded.replace('N', &number.to_string()),
                );
            statuses.push(
                site.send(request.body(r#"{"code": "AAAA-AAAA"}"#.into()).unwrap())
                    .await
                    .status,
            );
        }
        assert_eq!(statuses[limit - 1..], [404, 429], "{forwarded}");
    }
}

#[tokio::test]
async fn only_a_named_origin_may_read_the_answers() {
    let site = Site::on_sqlite().await;
    for (origin, allowed) in [
        ("https://friend.example", true),
        ("https://other.example", false),
    ] {
        let request = Request::options("/api/v1/me")
            .header("origin", origin)
            .header("access-control-request-method", "DELETE");
        let answer = site.send(request.body("".into()).unwrap()).await;
        assert_eq!(
            answer.headers.contains_key("access-control-allow-origin"),
            allowed
        );
    }
}

#[tokio::test]
async fn the_guide_has_every_route() {
    let guide = include_str!("../../../../docs/reference/api.md");
    let described = Site::on_sqlite()
        .await
        .stranger()
        .get("openapi.json")
        .await
        .ok();
    for (path, operations) in described["paths"].as_object().unwrap() {
        for method in operations.as_object().unwrap().keys() {
            let route = format!(
                "`{} {}`",
                method.to_uppercase(),
                path[1..]
                    .split('/')
                    .map(|segment| match segment.strip_prefix('{') {
                        Some(slot) => slot.trim_end_matches('}').to_uppercase(),
                        None => segment.into(),
                    })
                    .collect::<Vec<_>>()
                    .join("/")
            );
            assert!(guide.contains(&route), "{route}");
        }
    }
}
