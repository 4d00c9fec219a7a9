//! The figures of the operator's charts.

use crate::site::*;
use chefdash_rules::modes::campaign;

const DAY: i64 = 24 * HOUR;

async fn stats(site: &Site) -> Value {
    site.server.sweep().await.unwrap();
    json!(site.admin().stats().await.unwrap())
}

on_both! {
    async fn a_day_counts_each_player_and_each_round_once_even_on_two_nodes(site: Site) {
        let ana = site.join("Ana").await;
        site.join("Ben").await;
        let (permit, options) = ana.permit("campaign/1").await;
        for _ in 0..2 {
            ana.send_round(&permit, &level_1(options, 2, 300)).await.ok();
            ana.post("rooms/quick", json!({})).await.ok();
        }
        ana.post("rooms", json!({})).await.ok();
        let other_node = site.with_config(Default::default()).await;
        let mut ana_there = other_node.stranger();
        ana_there.token = ana.token.clone();
        ana_there.get("me").await.ok();
        other_node.server.sweep().await.unwrap();
        site.wait(DAY);
        ana.get("me").await.ok();

        let days = stats(&site).await["days"].clone();
        assert_eq!(days[28], json!({"date": "2027-01-05", "players": 2, "new_players": 2, "rounds": 1, "rooms": 2}));
        assert_eq!(days[29], json!({"date": "2027-01-06", "players": 1, "new_players": 0, "rounds": 0, "rooms": 0}));
    }

    async fn players_count_as_back_or_stopped_only_once_they_have_had_the_time(site: Site) {
        let [never, next_day, next_week] = [site.join("Ana").await, site.join("Ben").await, site.join("Cy").await];
        for chef in [&never, &next_day, &next_week] {
            chef.level_1(1, 300).await;
        }
        site.wait(DAY);
        next_day.play("campaign/2", campaign::stage(2), 1, 300).await;
        let early = stats(&site).await;
        assert_eq!((&early["after_a_day"]["joined"], &early["stopped_at"]), (&json!(0), &json!([])));

        site.wait(6 * DAY);
        next_week.get("me").await.ok();
        site.join("Too new").await;
        site.wait(DAY);
        let late = stats(&site).await;
        assert_eq!(late["after_a_day"], json!({"joined": 3, "came_back": 2}));
        assert_eq!(late["after_a_week"], json!({"joined": 3, "came_back": 1}));
        assert_eq!(column(&late["stopped_at"], "board"), ["campaign/1", "campaign/2"]);
        assert_eq!(column(&late["stopped_at"], "players"), ["1", "1"]);
        assert_eq!(next_day.get("me/data").await.ok()["player"][0]["last_level"], "campaign/2");
    }
}
