//! A server that is closed with a join code.

use crate::site::*;
use chefdash_server::{Config, limits};

async fn close(site: &Site) -> Site {
    let join_code = Some("Crêpes 4 all".parse().unwrap());
    site.with_config(Config {
        join_code,
        ..Config::default()
    })
    .await
}

const ROOM_ROUTES: [&str; 2] = ["rooms", "rooms/quick"];

on_both! {
    async fn joining_and_opening_a_room_need_the_code_however_it_is_typed(site: Site) {
        let stranger = close(&site).await.stranger();
        for route in ["players", "rooms", "rooms/quick"] {
            stranger.ask("POST", route, "").await.refused(403, "no_join_code");
            stranger.post(route, json!({"join_code": "crepes"})).await.refused(403, "wrong_join_code");
            for typed in ["Crêpes 4 all", "CREPES-4-ALL.", "ｃｒｅｐｅｓ４ａｌｌ"] {
                stranger.post(route, json!({"join_code": typed})).await.ok();
            }
        }
    }

    async fn a_players_token_opens_a_room_unless_they_are_banned_or_it_is_made_up(site: Site) {
        let (joined, mut ana) = (site.join("Ana").await, close(&site).await.stranger());
        for route in ROOM_ROUTES {
            ana.token = "made-up".into();
            ana.post(route, json!({})).await.refused(403, "no_join_code");
            ana.token.clone_from(&joined.token);
            ana.post(route, json!({})).await.ok();
        }
        ana.post("players", json!({})).await.refused(403, "no_join_code");
        site.admin().set_banned(&joined.id, true).await.unwrap();
        for route in ROOM_ROUTES {
            ana.post(route, json!({})).await.refused(403, "banned");
        }
    }

    async fn a_clubs_current_code_allows_joining_and_a_rooms_code_does_not(site: Site) {
        let owner = site.join("Ana").await;
        let club_code = owner.post("clubs", json!({})).await.ok()["invitation"]["code"].clone();
        let room_code = text(&owner.post("rooms", json!({})).await.ok()["code"]);
        let closed = close(&site).await;
        let stranger = closed.stranger();
        let join = async |code: &Value| stranger.post("players", json!({"join_code": code})).await;

        stranger.get(&format!("rooms/{room_code}")).await.ok();
        join(&room_code.into()).await.refused(403, "wrong_join_code");
        join(&club_code).await.ok();
        stranger.post("rooms", json!({"join_code": club_code})).await.refused(403, "wrong_join_code");

        site.admin().set_banned(&owner.id, true).await.unwrap();
        join(&club_code).await.refused(403, "wrong_join_code");
        site.admin().set_banned(&owner.id, false).await.unwrap();
        closed.wait(limits::INVITATION_MS);
        join(&club_code).await.refused(403, "wrong_join_code");
    }

    async fn wrong_guesses_lock_out_only_their_address_and_only_for_a_while(site: Site) {
        let (member, closed) = (site.join("Ana").await, close(&site).await);
        let mut guesser = closed.stranger();
        let right = json!({"join_code": "crepes4all"});
        for guess in 0..limits::WRONG_JOIN_CODES {
            let route = ["players", "rooms"][guess as usize % 2];
            guesser.post(route, json!({"join_code": guess.to_string()})).await.refused(403, "wrong_join_code");
        }
        guesser.post("players", right.clone()).await.refused(429, "too_many_guesses");

        let mut elsewhere = closed.stranger();
        elsewhere.address = "192.0.2.77".into();
        elsewhere.post("players", right.clone()).await.ok();
        guesser.token = member.token;
        guesser.post("rooms", json!({})).await.ok();
        closed.wait(limits::GUESSING_MS);
        guesser.post("players", right).await.ok();
    }
}
