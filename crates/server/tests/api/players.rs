use crate::site::*;
use chefdash_server::limits;

on_both! {
    async fn joining_takes_no_name_and_a_name_can_be_changed(site: Site) {
        let joined = site.stranger().ask("POST", "players", "").await.ok();
        assert_eq!(text(&joined["name"]).split(' ').count(), 3);
        let ana = site.join("  Ana \n María ").await;
        assert_eq!(ana.get("me").await.ok()["name"], "Ana María");
        ana.level_1(1, 300).await;
        let markup = "<b>'; DROP TABLE players; --👩‍🍳";
        ana.ask("PATCH", "me", json!({"name": markup}).to_string()).await.ok();
        assert_eq!(site.names("campaign/1").await, [markup]);
    }

    async fn a_name_that_cannot_be_shown_is_refused_and_ordinary_spanish_is_not(site: Site) {
        for name in ["", " \u{200b}", "a\0b", "a\u{202e}b", &"é".repeat(41)] {
            site.stranger().post("players", json!({"name": name})).await.refused(422, "bad_name");
        }
        site.stranger().post("players", json!({"name": "heil hitler"})).await.refused(422, "rude_name");
        for name in ["Concha", "Gato Negro", "Computadora", "Pene López", "Begoña", "Cocinero", "Dick", "田中"] {
            site.join(name).await;
        }
    }

    async fn a_pairing_code_works_once_however_it_is_typed_and_expires(site: Site) {
        let phone = site.join("Ana").await;
        let offer = async || text(&phone.post("me/pairing", json!({})).await.ok()["code"]);
        let code = offer().await;
        let laptop = site.enter_code(&code.to_lowercase().replace('-', " ").replace('0', "o")).await;
        assert!(laptop.id == phone.id && laptop.token != phone.token);
        site.stranger().post("devices", json!({"code": code})).await.refused(404, "unknown_code");
        let code = offer().await;
        site.wait(limits::PAIRING_MS);
        site.stranger().post("devices", json!({"code": code})).await.refused(404, "unknown_code");
    }

    async fn a_class_may_mistype_short_codes_and_long_codes_are_never_locked_out(site: Site) {
        let ana = site.join("Ana").await;
        let offer = async || ana.post("me/pairing", json!({})).await.ok();
        let enter = async |code: &Value| site.stranger().post("devices", json!({"code": code})).await;
        for _ in 0..40 * 5 - 1 {
            enter(&json!("AAAA-AAAA")).await.refused(404, "unknown_code");
        }
        // Neither a right code nor a mistyped long one is counted.
        enter(&json!(ana.recovery[1..])).await.refused(404, "unknown_code");
        enter(&offer().await["code"]).await.ok();
        enter(&json!("AAAA-AAAA")).await.refused(404, "unknown_code");

        let pairing = offer().await;
        enter(&pairing["code"]).await.refused(429, "too_many_guesses");
        enter(&json!("AAAA-AAAA-AAAA-AAAA-AAAA")).await.refused(404, "unknown_code");
        enter(&json!(ana.recovery)).await.ok();
        enter(&pairing["link_code"]).await.ok();
        let mut elsewhere = site.stranger();
        elsewhere.address = "192.0.2.2".into();
        elsewhere.post("devices", json!({"code": offer().await["code"]})).await.ok();
        site.wait(limits::GUESSING_MS);
        enter(&offer().await["code"]).await.ok();
    }

    async fn a_pairings_two_codes_add_one_device_between_them_and_both_expire(site: Site) {
        let ana = site.join("Ana").await;
        let enter = async |code: &Value| site.stranger().post("devices", json!({"code": code})).await;
        for (used, other) in [("code", "link_code"), ("link_code", "code")] {
            let pairing = ana.post("me/pairing", json!({})).await.ok();
            enter(&pairing[used]).await.ok();
            enter(&pairing[other]).await.refused(404, "unknown_code");
        }
        let pairing = ana.post("me/pairing", json!({})).await.ok();
        site.wait(limits::PAIRING_MS);
        enter(&pairing["link_code"]).await.refused(404, "unknown_code");
    }

    async fn a_player_has_few_devices(site: Site) {
        let ana = site.join("Ana").await;
        for _ in 0..limits::DEVICES {
            site.enter_code(&ana.recovery).await;
            site.wait(1);
        }
        let back = site.enter_code(&ana.recovery).await;
        assert_eq!(column(&back.get("me").await.ok()["devices"], "id").len() as i64, limits::DEVICES);
        back.post("me/pairing", json!({})).await.refused(409, "full");
    }

    async fn every_code_works_in_full_width_letters(site: Site) {
        let ana = site.join("Ana").await;
        let pairing = text(&ana.post("me/pairing", json!({})).await.ok()["code"]);
        for code in [&pairing, &ana.recovery] {
            assert_eq!(site.enter_code(&full_width(code)).await.id, ana.id);
        }
        let club = ana.post("clubs", json!({"name": "Weniger Salz"})).await.ok();
        let code = full_width(&text(&club["invitation"]["code"]));
        site.join("Rafa G").await.post("memberships", json!({"code": code})).await.ok();
    }

    async fn a_new_recovery_code_takes_the_place_of_the_old(site: Site) {
        let ana = site.join("Ana").await;
        let code = text(&ana.post("me/recovery", json!({})).await.ok()["code"]);
        site.stranger().post("devices", json!({"code": ana.recovery})).await.refused(404, "unknown_code");
        assert_eq!(site.enter_code(&code).await.id, ana.id);
    }

    async fn a_players_data_has_their_rounds_and_no_secret(site: Site) {
        let ana = site.join("Ana").await;
        ana.level_1(2, 300).await;
        site.join("Ben").await.level_1(1, 300).await;
        let data = ana.get("me/data").await.ok();
        assert_eq!((column(&data["scores"], "orders"), column(&data["player"], "name")), (vec!["2".into()], vec!["Ana".into()]));
        assert!(![&ana.token, &ana.recovery, "token", "recovery", "Ben"].iter().any(|secret| data.to_string().contains(*secret)));
    }

    async fn a_deleted_player_leaves_every_board_at_once_and_their_club_goes_on(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        ana.level_1(3, 300).await;
        ben.level_1(1, 300).await;
        let club = ana.post("clubs", json!({"name": "Family"})).await.ok();
        ben.post("memberships", club["invitation"].clone()).await.ok();
        ana.delete("me").await.ok();
        ana.get("me").await.refused(401, "unknown_token");
        site.stranger().post("devices", json!({"code": ana.recovery})).await.refused(404, "unknown_code");
        let board = ben.get("boards/campaign/1").await.ok();
        assert_eq!((&board["players"], column(&board["around"], "rank")), (&json!(1), vec!["1".into()]));
        assert_eq!(column(&ben.get("clubs").await.ok()["clubs"], "owner"), [ben.id]);
    }
}
