use crate::gallery::{pack_names, publish};
use crate::site::*;
use chefdash_formats::wire::Subject;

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
}
