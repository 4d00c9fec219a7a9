//! The cookie that offers a save back after a browser has cleared its storage.

use crate::site::*;
use axum::body::Body;
use axum::http::Request;

/// A request to the cookie's route. `cookies` is the header as a browser sends it.
async fn ask(site: &Site, method: &str, token: &str, cookies: &str, body: Value) -> Answer {
    let mut request = Request::builder()
        .method(method)
        .uri("/api/v1/remembered/players")
        .header("cookie", cookies);
    if !token.is_empty() {
        request = request.header("authorization", format!("Bearer {token}"));
    }
    site.send(request.body(Body::from(body.to_string())).unwrap())
        .await
}

fn set_cookie(answer: &Answer) -> String {
    answer.headers["set-cookie"].to_str().unwrap().into()
}

/// The cookie's name and value.
async fn remember(site: &Site, chef: &Chef) -> String {
    let answer = ask(site, "PUT", &chef.token, "", json!({})).await;
    set_cookie(&answer).split(';').next().unwrap().into()
}

async fn offered(site: &Site, cookies: &str) -> Vec<String> {
    column(
        &ask(site, "GET", "", cookies, json!({})).await.ok()["players"],
        "name",
    )
}

on_both! {
    async fn the_cookie_is_hidden_from_scripts_and_other_sites_and_is_no_token(site: Site) {
        let ana = site.join("Ana").await;
        let header = set_cookie(&ask(&site, "PUT", &ana.token, "", json!({})).await);
        let (cookie, attributes) = header.split_once("; ").unwrap();
        assert_eq!(attributes, "HttpOnly; SameSite=Strict; Secure; Max-Age=34560000");
        assert_eq!(set_cookie(&ask(&site, "PUT", &ana.token, cookie, json!({})).await), header);
        let mut holder = site.stranger();
        holder.token = cookie.split_once('=').unwrap().1.into();
        holder.get("me").await.refused(401, "unknown_token");
    }

    async fn each_remembered_player_is_offered_and_only_the_chosen_one_is_signed_in(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let cookies = format!("theme=dark; {}; {}", remember(&site, &ana).await, remember(&site, &ben).await);
        assert_eq!(offered(&site, &cookies).await, ["Ana", "Ben"]);
        let mut returned = site.stranger();
        returned.token = text(&ask(&site, "POST", "", &cookies, json!({"player": ben.id})).await.ok()["token"]);
        for (chef, name, devices) in [(&ana, "Ana", 1), (&returned, "Ben", 1)] {
            let me = chef.get("me").await.ok();
            assert_eq!((text(&me["name"]), me["devices"].as_array().unwrap().len()), (name.into(), devices));
        }
        ben.get("me").await.refused(401, "unknown_token");
        assert_eq!(offered(&site, &cookies).await, ["Ana", "Ben"]);
    }

    async fn the_cookie_dies_with_its_device_or_its_player(site: Site) {
        for deletes_player in [false, true] {
            let ana = site.join("Ana").await;
            let cookie = remember(&site, &ana).await;
            let device = text(&ana.get("me").await.ok()["devices"][0]["id"]);
            ana.delete(&if deletes_player { "me".into() } else { format!("me/devices/{device}") }).await.ok();
            let answer = ask(&site, "GET", "", &cookie, json!({})).await;
            assert!(set_cookie(&answer).contains("Max-Age=0"));
            assert_eq!(answer.ok()["players"], json!([]));
            ask(&site, "POST", "", &cookie, json!({"player": ana.id})).await.refused(404, "not_remembered");
        }
    }

    async fn a_cookie_brings_back_no_other_player(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let renamed = remember(&site, &ana).await.replace(&ana.id, &ben.id);
        for cookies in [renamed, format!("__Secure-chefdash-{}=", ben.id), String::new()] {
            ask(&site, "POST", "", &cookies, json!({"player": ben.id})).await.refused(404, "not_remembered");
        }
    }
}
