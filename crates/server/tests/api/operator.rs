use crate::gallery::{pack_names, publication, publish};
use crate::site::*;
use chefdash_formats::wire::{ErrorCode, Subject};
use chefdash_server::admin::NamedKind;

on_both! {
    async fn a_pace_that_no_hand_keeps_is_held_until_the_operator_lists_it(site: Site) {
        let verdict = site.join("Bot").await.level_1(5, 20).await;
        assert_eq!((&verdict["held"], verdict.get("rank")), (&json!(true), None));
        assert_eq!(site.names("campaign/1").await, [""; 0]);
        let admin = site.admin();
        let held = admin.held(200).await.unwrap();
        admin.set_hidden(Subject::Score, &held[0].id, false).await.unwrap();
        assert_eq!((site.names("campaign/1").await, admin.held(200).await.unwrap().len()), (vec!["Bot".into()], 0));
    }

    async fn a_reported_score_name_and_pack_are_hidden_and_restored(site: Site) {
        let (ana, ben, admin) = (site.join("Ana").await, site.join("Ben").await, site.admin());
        ana.level_1(1, 300).await;
        ana.level_1(3, 300).await;
        let top = async || ben.get("boards/campaign/1").await.ok()["entries"][0].clone();
        let ids = [text(&top().await["score"]), ana.id.clone(), publish(&ana, "Lunch", 2).await];
        for (kind, id) in Subject::ALL.iter().zip(&ids).cycle().take(6) {
            ben.post("reports", json!({"kind": kind, "id": id, "reason": "look"})).await.ok();
            assert_eq!(ben.post("reports", json!({"kind": kind, "id": "9\u{0}9"})).await.status, 404);
        }
        let reports = admin.reports(200).await.unwrap();
        assert!(reports.len() == 3 && reports.iter().all(|case| case.player == ana.id && case.reports == 1 && case.reason == "look"));
        for hidden in [true, false] {
            for (kind, id) in Subject::ALL.into_iter().zip(&ids) {
                admin.set_hidden(kind, id, hidden).await.unwrap();
            }
            let row = top().await;
            assert_eq!([row["orders"] == 1, row["name"] != "Ana", pack_names(&ben, "").await.is_empty()], [hidden; 3]);
            assert_eq!(ana.ask("PATCH", "me", r#"{"name": "Ana"}"#).await.status == 422, hidden);
        }
        assert!(admin.reports(200).await.unwrap().is_empty());
    }

    async fn a_hidden_name_does_not_come_back_in_another_spelling_and_is_never_lost(site: Site) {
        let (ana, admin) = (site.join("Mr Smelly").await, site.admin());
        let set_hidden = async |is_hidden| _ = admin.set_hidden(Subject::Name, &ana.id, is_hidden).await.unwrap();
        let rename = async |name: &str| ana.ask("PATCH", "me", json!({"name": name}).to_string()).await;
        let name = async || text(&ana.get("me").await.ok()["name"]);
        set_hidden(true).await;
        set_hidden(true).await;
        for spelling in ["mr smelly", "Mr Sme\u{200b}lly", "Ｍｒ Ｓｍｅｌｌｙ", "Mr. Smélly!", "MrSmelly"] {
            rename(spelling).await.refused(422, "rude_name");
        }
        set_hidden(false).await;
        assert_eq!(name().await, "Mr Smelly");

        set_hidden(true).await;
        rename("Mr Stinky").await.ok();
        set_hidden(true).await;
        for hidden in ["Mr Smelly", "Mr Stinky"] {
            rename(hidden).await.refused(422, "rude_name");
        }
        set_hidden(false).await;
        assert_eq!(name().await, "Mr Stinky");
    }

    async fn a_dismissed_report_changes_nothing_else(site: Site) {
        let (ana, admin) = (site.join("Rude").await, site.admin());
        admin.set_hidden(Subject::Name, &ana.id, true).await.unwrap();
        admin.rename(&ana.id, "Ana").await.unwrap();
        site.join("Ben").await.post("reports", json!({"kind": "name", "id": ana.id})).await.ok();
        admin.dismiss(Subject::Name, &ana.id).await.unwrap();
        assert_eq!((admin.reports(200).await.unwrap().len(), &ana.get("me").await.ok()["name"]), (0, &json!("Ana")));
        assert!(admin.dismiss(Subject::Name, &ana.id).await.is_err());
    }

    async fn a_hidden_round_stays_hidden_if_it_is_sent_again(site: Site) {
        let ana = site.join("Ana").await;
        let (permit, options) = ana.permit("campaign/1").await;
        let round = level_1(options, 5, 300);
        site.wait(round.now().0.into());
        ana.send_round(&permit, &round).await.ok();
        site.admin().void("campaign/1", 0..i64::MAX).await.unwrap();
        ana.send_without_permit("campaign/1", &round).await.ok();
        assert_eq!(column(&ana.get("me/data").await.ok()["scores"], "state"), ["hidden"]);
    }

    async fn a_ban_takes_a_player_off_the_boards_until_it_is_lifted(site: Site) {
        let (ana, admin) = (site.join("Ana").await, site.admin());
        ana.level_1(2, 300).await;
        publish(&ana, "Lunch", 2).await;
        admin.set_banned(&ana.id, true).await.unwrap();
        assert_eq!([site.names("campaign/1").await, pack_names(&site.stranger(), "").await], [[""; 0]; 2]);
        ana.post("tickets", json!({"board": "campaign/1"})).await.refused(403, "banned");
        ana.get("me/data").await.ok();
        admin.set_banned(&ana.id, false).await.unwrap();
        admin.rename(&ana.id, "Ana B").await.unwrap();
        assert_eq!(site.names("campaign/1").await, ["Ana B"]);
    }

    async fn voiding_a_period_brings_back_the_bests_from_before_it(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        ana.level_1(1, 300).await;
        site.wait(HOUR);
        ana.level_1(9, 300).await;
        site.wait(HOUR);
        ben.level_1(2, 300).await;
        assert_eq!(site.admin().void("campaign/1", NOON + HOUR..NOON + 2 * HOUR).await.unwrap(), 1);
        assert_eq!(column(&ana.get("boards/campaign/1").await.ok()["entries"], "orders"), ["2", "1"]);
    }

    async fn a_case_has_every_reason_every_text_and_a_round_to_watch(site: Site) {
        let mut pack = publication("Lunch", 2, 2);
        pack["pack"]["name"] = json!({"en": "Lunch", "es": "Almuerzo"});
        let pack = site.join("Ana").await.post("packs", pack).await.ok()["id"].clone();
        for reason in ["odd", "spam", "spam"] {
            site.join("Ben").await.post("reports", json!({"kind": "pack", "id": pack, "reason": reason})).await.ok();
            site.wait(1);
        }
        let case = json!(site.admin().reports(200).await.unwrap())[0].clone();
        assert_eq!(case["reasons"], json!([{"text": "spam", "reports": 2, "sent": NOON + 2}, {"text": "odd", "reports": 1, "sent": NOON}]));
        assert_eq!((&case["sent"], &case["reason"]), (&json!(NOON), &json!("spam")));
        assert_eq!(column(&case["texts"], "text"), ["Lunch", "Almuerzo", "Noon"]);
        let code = text(&case["rounds"][0]["link"]).replace("#/challenge/watch/", "");
        assert_eq!(chefdash_formats::link::Challenge::read(&code).unwrap().replay.play().score().orders(), 2);
    }

    async fn undo_puts_back_what_each_action_changed_and_opens_its_reports_again(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        ana.level_1(3, 300).await;
        ana.level_1(5, 20).await;
        let club = ana.post("clubs", json!({"name": "Family"})).await.ok()["id"].clone();
        let mut actions = vec![
            json!({"action": "ban", "id": ana.id}),
            json!({"action": "rename", "id": ana.id, "name": "Anna"}),
            json!({"action": "rename_club", "id": club, "name": "Friends"}),
            json!({"action": "hide", "kind": "score", "id": "2"}),
            json!({"action": "restore", "kind": "score", "id": "2"}),
        ];
        for (kind, id) in Subject::ALL.iter().zip(["1".into(), ana.id.clone(), publish(&ana, "Lunch", 2).await]) {
            ben.post("reports", json!({"kind": kind, "id": id})).await.ok();
            actions.extend(["hide", "restore", "dismiss"].map(|action| json!({"action": action, "kind": kind, "id": id})));
        }
        let admin = site.admin();
        let everything = async || {
            let public = [ben.get("boards/campaign/1").await.ok(), ben.get("packs").await.ok()];
            json!([public, admin.reports(200).await.unwrap(), admin.held(200).await.unwrap(), admin.find("a").await.unwrap()])
        };
        let before = everything().await;
        for action in &actions {
            let entry = admin.carry_out(&serde_json::from_value(action.clone()).unwrap()).await.unwrap();
            assert_ne!(everything().await, before, "{action}");
            admin.undo(entry.id).await.unwrap();
            assert_eq!(everything().await, before, "{action}");
            assert_eq!(admin.undo(entry.id).await.unwrap_err().error, ErrorCode::CannotUndo);
        }
        assert_eq!(admin.log().await.unwrap().len(), 2 * actions.len());
    }

    async fn an_action_is_undone_only_after_the_later_ones_on_the_same_thing(site: Site) {
        let (ana, admin) = (site.join("Ana").await, site.admin());
        let first = admin.set_hidden(Subject::Name, &ana.id, true).await.unwrap();
        let second = admin.rename(&ana.id, "Anna").await.unwrap();
        assert_eq!(admin.undo(first.id).await.unwrap_err().error, ErrorCode::CannotUndo);
        for entry in [second, first] {
            admin.undo(entry.id).await.unwrap();
        }
        assert_eq!(ana.get("me").await.ok()["name"], "Ana");
    }

    async fn a_dismissed_thing_can_be_reported_again_and_the_log_forgets_a_deleted_player(site: Site) {
        let (ana, ben, admin) = (site.join("Ana").await, site.join("Ben").await, site.admin());
        for reason in ["rude", "still rude"] {
            ben.post("reports", json!({"kind": "name", "id": ana.id, "reason": reason})).await.ok();
            assert_eq!(admin.reports(200).await.unwrap()[0].reason, reason);
            admin.dismiss(Subject::Name, &ana.id).await.unwrap();
        }
        ana.delete("me").await.ok();
        assert!(admin.log().await.unwrap().is_empty());
        assert_eq!(ben.get("me/data").await.ok()["reports"], json!([]));
    }

    async fn a_name_or_the_start_of_an_id_is_taken_only_if_it_fits_one_player(site: Site) {
        let (zoe, admin) = (site.join("Zoë").await, site.admin());
        site.join("Zoe Díaz").await;
        let resolve = async |typed: &str| admin.resolve(NamedKind::Player, typed).await.map_err(|refusal| refusal.error);
        assert_eq!(column(&json!(admin.find("ZOE").await.unwrap()), "name"), ["Zoë", "Zoe Díaz"]);
        admin.set_hidden(Subject::Name, &zoe.id, true).await.unwrap();
        site.join(&zoe.id).await;
        for typed in ["zoe", &zoe.id, &zoe.id[..8].to_uppercase()] {
            assert_eq!(resolve(typed).await.as_ref(), Ok(&zoe.id), "{typed}");
        }
        for typed in ["zo", &zoe.id[..3], ""] {
            assert_eq!(resolve(typed).await, Err(ErrorCode::UnknownPlayer), "{typed}");
        }
        site.join("ZOE").await;
        assert_eq!(resolve("zoe").await, Err(ErrorCode::Ambiguous));
    }
}
