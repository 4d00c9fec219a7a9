use crate::site::*;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{campaign, truck};
use chefdash_rules::round::Options;
use chefdash_server::limits;

/// Makes a club that the first chef owns and the others join, and returns the club's id.
async fn club_of(chefs: &[&Chef]) -> String {
    let club = chefs[0]
        .post("clubs", json!({"name": "Class 4B"}))
        .await
        .ok();
    for chef in chefs {
        chef.post("memberships", club["invitation"].clone())
            .await
            .ok();
    }
    text(&club["id"])
}

on_both! {
    async fn a_clubs_board_has_its_members_alone_with_untimed_rounds_marked(site: Site) {
        let (ana, ben, cy) = (site.join("Ana").await, site.join("Ben").await, site.join("Cy").await);
        let club = club_of(&[&ana, &ben]).await;
        for (chef, pace) in [(&ana, 300), (&ben, 301), (&cy, 200)] {
            chef.level_1(2, pace).await;
        }
        ben.send_without_permit("campaign/1", &cook(campaign::stage(1), Options::seeded(1), 3, 300)).await.ok();
        let rows = &ana.get(&format!("boards/campaign/1?club={club}")).await.ok()["entries"];
        assert_eq!([column(rows, "name"), column(rows, "timed")], [["Ben", "Ana"], ["false", "true"]]);
        assert_eq!(site.names("campaign/1").await, ["Cy", "Ana", "Ben"]);
        let untimed = format!("scores/{}", rows[0]["score"]);
        ana.get(&untimed).await.ok();
        cy.get(&untimed).await.refused(404, "unknown_score");
        cy.get(&format!("boards/campaign/1?club={club}")).await.refused(404, "unknown_club");
    }

    async fn only_the_owner_removes_members_and_renews_the_code_which_expires(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        let club = format!("clubs/{}", club_of(&[&ana, &ben]).await);
        assert_eq!(ben.get(&club).await.ok().get("invitation"), None);
        for (method, rest) in [("DELETE", format!("/members/{}", ana.id)), ("POST", "/code".into()), ("GET", "/week.csv".into()), ("DELETE", String::new())] {
            ben.ask(method, &format!("{club}{rest}"), "").await.refused(403, "not_owner");
        }
        let old = ana.get(&club).await.ok()["invitation"].clone();
        ana.delete(&format!("{club}/members/{}", ben.id)).await.ok();
        ben.get(&club).await.refused(404, "unknown_club");
        let new = ana.post(&format!("{club}/code"), json!({})).await.ok()["invitation"].clone();
        ben.post("memberships", old).await.refused(404, "unknown_code");
        site.wait(limits::INVITATION_MS);
        ben.post("memberships", new).await.refused(404, "unknown_code");
        ana.delete(&format!("{club}/members/{}", ana.id)).await.ok();
        assert_eq!(ana.get("clubs").await.ok()["clubs"], json!([]));
    }

    async fn the_week_adds_up_the_dailies_and_its_csv_keeps_names_as_text(site: Site) {
        let (ana, ben) = (site.join("Zoë, \"Z\"").await, site.join("=1+1").await);
        let club = club_of(&[&ana, &ben]).await;
        for (chef, day, orders) in [(&ana, 368, 5), (&ana, 369, 1), (&ben, 369, 2), (&ben, 370, 3)] {
            chef.send_without_permit(&format!("daily/{day}"), &cook(Day(day).stage(), Options::seeded(Day(day).seed()), orders, 300)).await.ok();
        }
        ana.play("truck-week/54", truck::weekly_stage(54), 2, 300).await;
        let takings = &ana.get("boards/truck-week/54").await.ok()["entries"][0]["coins"];
        let file = ana.get(&format!("clubs/{club}/week.csv")).await.text;
        let rows = Vec::from_iter(file.lines().skip(1));
        assert_eq!(rows, [r#""'=1+1",2,3,0,0,0,0,0,5,0,"mon""#, &format!(r#""Zoë, ""Z""",1,0,0,0,0,0,0,1,{takings},"mon""#)]);
        assert_eq!(column(&ben.get(&format!("clubs/{club}/week?week=53")).await.ok()["rows"], "orders"), ["5", "0"]);
    }

    async fn a_round_that_arrives_after_its_date_is_over_everywhere_is_marked_late(site: Site) {
        let (ana, ben, cy) = (site.join("Ana").await, site.join("Ben").await, site.join("Cy").await);
        let club = club_of(&[&ana, &ben, &cy]).await;
        let daily = |options, orders| cook(Day(370).stage(), options, orders, 300);
        let without_permit = Options::seeded(Day(370).seed());

        // Day 370 ends, in the last time zone, 24 hours after its noon in Greenwich.
        site.wait(24 * HOUR - 1);
        ana.send_without_permit("daily/370", &daily(without_permit, 3)).await.ok();
        let begun_in_time = ben.play("daily/370", Day(370).stage(), 2, 300).await;
        assert_eq!(begun_in_time["timed"], true);
        cy.send_without_permit("daily/370", &daily(without_permit, 1)).await.ok();
        let run = cook(truck::weekly_stage(54), Options::seeded(truck::weekly_seed(54)), 1, 300);
        ana.send_without_permit("truck-week/54", &run).await.ok();
        site.wait(7 * 24 * HOUR);
        cy.send_without_permit("truck-week/54", &run).await.ok();

        let rows = &ana.get(&format!("clubs/{club}/week?week=54")).await.ok()["rows"];
        assert_eq!(column(rows, "orders"), ["3", "2", "1"]);
        assert_eq!([0, 1, 2].map(|row| rows[row]["late_dailies"][1] == true), [false, false, true]);
        assert_eq!(column(rows, "late_takings"), ["false", "false", "true"]);
        let file = ana.get(&format!("clubs/{club}/week.csv?week=54")).await.text;
        let last_column = Vec::from_iter(file.lines().filter_map(|line| line.rsplit(',').next()));
        assert_eq!(last_column, [r#""late""#, r#""""#, r#""""#, r#""tue takings""#]);
    }

    async fn two_sams_are_told_apart_everywhere_in_a_club_and_a_banned_one_is_nowhere(site: Site) {
        let (ana, first, second) = (site.join("Ana").await, site.join("Sam").await, site.join("sam").await);
        let club = club_of(&[&ana, &first, &second]).await;
        for (chef, orders) in [(&ana, 3), (&first, 2), (&second, 1)] {
            chef.level_1(orders, 300).await;
        }
        let lists = async || {
            let file = ana.get(&format!("clubs/{club}/week.csv")).await.text;
            [
                column(&ana.get(&format!("clubs/{club}")).await.ok()["members"], "name"),
                column(&ana.get(&format!("clubs/{club}/week")).await.ok()["rows"], "name"),
                column(&ana.get(&format!("boards/campaign/1?club={club}")).await.ok()["entries"], "name"),
                file.lines().skip(1).map(|line| line.split('"').nth(1).unwrap().into()).collect(),
            ]
        };
        let admin = site.admin();
        admin.set_banned(&second.id, true).await.unwrap();
        assert_eq!(lists().await, [["Ana", "Sam"]; 4]);
        admin.set_banned(&second.id, false).await.unwrap();
        assert_eq!(lists().await, [["Ana", "Sam", "sam (2)"]; 4]);

        admin.set_banned(&first.id, true).await.unwrap();
        ana.delete(&format!("clubs/{club}/members/{}", ana.id)).await.ok();
        assert_eq!(second.get(&format!("clubs/{club}")).await.ok()["owner"], second.id);
    }

    async fn one_pupils_wrong_codes_do_not_keep_another_out_of_a_club(site: Site) {
        let (ana, ben, cy) = (site.join("Ana").await, site.join("Ben").await, site.join("Cy").await);
        let invitation = ana.post("clubs", json!({})).await.ok()["invitation"].clone();
        for _ in 0..limits::WRONG_CLUB_CODES {
            ben.post("memberships", json!({"code": "AAAA-AAAA"})).await.refused(404, "unknown_code");
        }
        ben.post("memberships", invitation.clone()).await.refused(429, "too_many_guesses");
        cy.post("memberships", invitation).await.ok();
    }

    async fn a_player_is_in_few_clubs_and_a_club_has_few_members(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        for _ in 0..limits::CLUBS {
            ana.post("clubs", json!({})).await.ok();
        }
        ana.post("clubs", json!({})).await.refused(409, "full");
        site.sql("
            WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 199)
            INSERT INTO players (id, name, recovery, joined) SELECT 'p' || i, 'Crowd', 'r' || i, 0 FROM n;
            INSERT INTO members (club, player) SELECT c.id, p.id FROM clubs c, players p WHERE p.name = 'Crowd';
        ").await;
        ben.post("memberships", ana.get("clubs").await.ok()["clubs"][0]["invitation"].clone()).await.refused(409, "full");
    }
}
