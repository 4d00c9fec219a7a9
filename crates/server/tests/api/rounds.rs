use crate::site::*;
use chefdash_formats::ReplayFile;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush, truck};
use chefdash_rules::round::{Input, Options, Replay};
use chefdash_rules::sim::{self, SimulatedCook, SimulatedPlayer};
use chefdash_rules::units::Ms;
use chefdash_server::limits;

on_both! {
    async fn a_round_is_timed_only_if_it_arrives_on_time_with_no_pause(site: Site) {
        let ana = site.join("Ana").await;
        for (late, pauses, timed) in [(-1, 0, false), (10_001, 0, false), (limits::PERMIT_MS, 0, false), (0, 1, false), (0, 0, true), (10_000, 0, true)] {
            let (permit, options) = ana.permit("campaign/1").await;
            let mut replay = level_1(options, 2, 300).replay().clone();
            replay.inputs.splice(0..0, vec![(Ms(1), Input::Pause); pauses]);
            site.wait(i64::from(replay.play().now().0) + late);
            let verdict = ana.send_round(&permit, &replay.play()).await.ok();
            assert_eq!((&verdict["timed"], verdict["rank"] == 1), (&json!(timed), timed), "{late} {pauses}");
            assert_eq!(site.names("campaign/1").await.len(), usize::from(timed));
        }
    }

    async fn a_score_that_is_sent_again_and_again_arrives_once(site: Site) {
        let ana = site.join("Ana").await;
        let (permit, options) = ana.permit("campaign/1").await;
        let round = level_1(options, 2, 300);
        site.wait(round.now().0.into());
        let (one, other) = tokio::join!(ana.send_round(&permit, &round), ana.send_round(&permit, &round));
        site.wait(30 * HOUR);
        let as_saved = format!("\u{feff}{}", round.replay().to_json().replace(',', ",\r\n"));
        let again = ana.ask("PUT", &format!("tickets/{permit}/replay"), as_saved).await.ok();
        assert!(again["timed"] == true && [one.ok(), other.ok()] == [again.clone(), again]);
        ana.send_round(&permit, &level_1(options, 3, 300)).await.refused(409, "ticket_used");

        let offline = level_1(Options::seeded(1), 3, 300);
        let first = ana.send_without_permit("campaign/1", &offline).await.ok();
        assert!(first["timed"] == false && ana.send_without_permit("campaign/1", &offline).await.ok() == first);
        assert_eq!(column(&ana.get("me/data").await.ok()["scores"], "orders"), ["2", "3"]);
    }

    async fn a_replay_of_other_seeds_or_another_level_is_refused_and_leaves_the_permit(site: Site) {
        let ana = site.join("Ana").await;
        let (tacos, mut pack) = chefdash_formats::tour().next().unwrap();
        let (permit, options) = ana.permit("tour-tacos/1").await;
        let mut level = pack.levels.remove(0);
        let stage = Stage::new(tacos.id, level.clone());
        level.time_s = 600;
        for other in [Stage::new(tacos.id, level), campaign::stage(1)] {
            ana.send_round(&permit, &cook(other, options, 2, 300)).await.refused(422, "other_level");
        }
        for other in [Options::seeded(options.seed ^ 1), Options { grid_seed: Some(1), ..options }] {
            ana.send_round(&permit, &cook(stage.clone(), other, 2, 300)).await.refused(422, "other_seed");
        }
        ana.ask("PUT", &format!("tickets/{permit}/replay"), "{}").await.refused(422, "bad_replay");
        ana.send_round(&permit, &cook(stage, options, 2, 300)).await.ok();
    }

    async fn a_level_that_changes_after_its_permit_is_refused_by_name(site: Site) {
        let ana = site.join("Ana").await;
        let (permit, options) = ana.permit("campaign/1").await;
        site.sql("UPDATE tickets SET level = 'of an older release'").await;
        ana.send_round(&permit, &level_1(options, 2, 300)).await.refused(409, "level_changed");
    }

    async fn another_players_taps_are_refused_even_if_they_begin_sooner(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        ana.play("daily/370", Day(370).stage(), 4, 300).await;
        let (permit, options) = ben.permit("daily/370").await;
        let copied = cook(Day(370).stage(), options, 4, 300).replay().clone();
        let inputs = copied.inputs.iter().map(|&(at, input)| (at - Ms(50), input)).collect();
        ben.send_round(&permit, &Replay { inputs, ..copied }.play()).await.refused(409, "copied_taps");
        assert_eq!(ben.play("daily/370", Day(370).stage(), 4, 301).await["rank"], 2);
    }

    async fn rounds_that_arrive_together_each_get_their_own_answer(site: Site) {
        let mut ready = Vec::new();
        for number in 0..12 {
            let chef = site.join("Ana").await;
            let (permit, options) = chef.permit("daily/370").await;
            // Each pace is used by two players, who therefore have the same taps.
            let round = cook(Day(370).stage(), options, 4, 300 + number / 2);
            ready.extend(vec![(chef, permit, round); 2]);
        }
        site.wait(ready[23].2.now().0.into());
        let sending = ready.into_iter().map(|(chef, permit, round)| async move {
            let answer = chef.send_round(&permit, &round).await;
            match answer.status {
                200 => assert_eq!(answer.ok()["outcome"], json!(round.outcome())),
                _ => answer.refused(409, "copied_taps"),
            }
        });
        tokio::task::JoinSet::from_iter(sending).join_all().await;
        let board = site.stranger().get("boards/daily/370").await.ok();
        assert_eq!((&board["players"], &board["spread"]), (&json!(6), &json!([[4, 6]])));
    }

    async fn requests_that_share_a_batch_leave_no_task_behind(site: Site) {
        let ana = std::sync::Arc::new(site.join("Ana").await);
        let asking = std::iter::repeat_n(ana, 40).map(|ana| async move {
            for _ in 0..12 {
                ana.get("me").await.ok();
                let tasks = tokio::runtime::Handle::current().metrics().num_alive_tasks();
                assert!(tasks < 100, "{tasks} tasks for 40 requests");
            }
        });
        tokio::task::JoinSet::from_iter(asking).join_all().await;
    }

    async fn a_daily_has_one_permit_and_one_try(site: Site) {
        let ana = site.join("Ana").await;
        let (permit, options) = ana.permit("daily/370").await;
        assert!(options.seed == Day(370).seed() && options.grid_seed.is_some());
        assert_eq!(ana.second_device().await.permit("daily/370").await, (permit.clone(), options));
        ana.send_round(&permit, &cook(Day(370).stage(), options, 0, 300)).await.ok();
        ana.post("tickets", json!({"board": "daily/370"})).await.refused(409, "already_tried");
        ana.send_without_permit("daily/370", &cook(Day(370).stage(), options, 3, 300)).await.refused(409, "already_tried");
    }

    async fn a_daily_is_open_while_its_date_exists_anywhere_on_earth(site: Site) {
        let ana = site.join("Ana").await;
        let open = async || {
            let mut days = Vec::new();
            for day in 368..374 {
                if ana.post("tickets", json!({"board": format!("daily/{day}")})).await.status == 201 {
                    days.push(day);
                }
            }
            days
        };
        site.wait(-2 * HOUR - 1);
        assert_eq!(open().await, [369, 370]);
        site.wait(1);
        assert_eq!(open().await, [369, 370, 371]);
        site.wait(2 * HOUR);
        assert_eq!(open().await, [370, 371]);
        assert_eq!(ana.get("open-days").await.ok(), json!({"first": 370, "last": 371}));
        let played = |day: Day| cook(day.stage(), Options::seeded(day.seed()), 1, 300);
        ana.send_without_permit("daily/100", &played(Day(100))).await.ok();
        ana.send_without_permit("daily/372", &played(Day(372))).await.refused(409, "board_closed");
        ana.send_without_permit("daily/101", &cook(Day(101).stage(), Options::seeded(1), 1, 300)).await.refused(422, "other_seed");
        assert_eq!(ana.permit("truck-week/54").await.1.seed, truck::weekly_seed(54));
        ana.post("tickets", json!({"board": "truck-week/53"})).await.refused(409, "board_closed");
    }

    async fn a_weeks_board_takes_only_its_own_edition_and_counts_eight_shifts(site: Site) {
        let ana = site.join("Ana").await;
        site.wait(14 * 24 * HOUR);
        let play = |stage: &Stage, seed| sim::play(stage, Options::seeded(truck::weekly_seed(56)), SimulatedPlayer::Expert, seed);
        let older = play(&truck::weekly_stage_in(1, 56).unwrap(), 1);
        ana.send_without_permit("truck-week/56", &older).await.refused(422, "other_level");

        let won = (1..).map(|seed| play(&truck::weekly_stage(56), seed)).find(|round| round.run().unwrap().is_won()).unwrap();
        let mut endless = won.clone();
        endless.input(endless.now(), Input::Deal(truck::Deal::Endless));
        SimulatedCook::new(SimulatedPlayer::Expert, 1).finish(&mut endless);
        let answer = ana.send_without_permit("truck-week/56", &endless).await.ok();
        assert!(endless.score().orders() > won.score().orders());
        assert_eq!(answer["outcome"]["orders"], won.score().orders());
    }

    async fn time_over_a_perk_is_excused_only_where_the_page_said_so_and_a_perk_was_due(site: Site) {
        let ana = site.join("Ana").await;
        for (tells, off_by, timed) in [(true, 0, true), (false, 0, false), (true, 1, false)] {
            let (permit, options) = ana.permit("rush/1").await;
            let round = cook(rush::stage(), options, 7, 300);
            let pick = round.replay().inputs.iter().find(|(_, input)| matches!(input, Input::Pick(_))).unwrap().0.0;
            for (wait, running) in [(pick + 1500, false), (60_000, true), (0, true)] {
                site.wait(wait.into());
                if tells {
                    ana.post(&format!("tickets/{permit}/stretches"), json!({"at_ms": pick + off_by, "running": running})).await.ok();
                }
            }
            site.wait((round.now().0 - pick).into());
            assert_eq!(ana.send_round(&permit, &round).await.ok()["timed"], timed);
        }
    }

    async fn a_player_keeps_few_permits_and_scores_and_old_permits_are_swept(site: Site) {
        let ana = site.join("Ana").await;
        for pace in (300..330).rev() {
            ana.level_1(1, pace).await;
        }
        let kept = async || {
            let data = ana.get("me/data").await.ok();
            ["tickets", "scores"].map(|part| data[part].as_array().unwrap().len() as i64)
        };
        assert_eq!(kept().await, [limits::PERMITS, limits::SCORES]);
        site.wait(limits::PERMIT_KEPT_MS);
        site.server.sweep().await.unwrap();
        assert_eq!(kept().await, [0, limits::SCORES]);
    }
}
