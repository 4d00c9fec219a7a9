use crate::site::*;
use chefdash_career::progress::Mark;
use chefdash_formats::ReplayFile;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Mode, Stage, campaign, rush};
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Options, Replay};
use chefdash_rules::sim::{self, SimulatedPlayer};

async fn around(chef: &Chef) -> Vec<String> {
    column(&chef.get("boards/campaign/1").await.ok()["around"], "rank")
}

on_both! {
    async fn around_me_is_right_at_rank_1_at_2_and_last_and_a_worse_score_leaves_the_best(site: Site) {
        let mut chefs = Vec::new();
        for place in 0..9 {
            let chef = site.join(&format!("Chef {place}")).await;
            assert_eq!(chef.level_1(2, 300 + place).await["rank"], place + 1);
            chefs.push(chef);
        }
        assert_eq!(around(&chefs[0]).await, ["1", "2", "3", "4"]);
        assert_eq!(around(&chefs[1]).await, ["1", "2", "3", "4", "5"]);
        assert_eq!(around(&chefs[8]).await, ["6", "7", "8", "9"]);
        assert_eq!(around(&site.join("New").await).await, [""; 0]);
        let better = chefs[8].level_1(3, 400).await;
        assert_eq!((&better["rank_before"], &better["rank"]), (&json!(9), &json!(1)));
        assert_eq!(chefs[8].level_1(1, 300).await["rank"], 1);
        let names = site.names("campaign/1").await;
        assert_eq!((names.len(), &*names[0], &*names[1]), (9, "Chef 8", "Chef 0"));
    }

    async fn a_tie_goes_to_the_earlier_entry_and_equalling_ones_best_keeps_its_place(site: Site) {
        let (ana, ben) = (site.join("Ana").await, site.join("Ben").await);
        for chef in [&ben, &ana, &ben] {
            chef.level_1(2, 300).await;
        }
        assert_eq!(site.names("campaign/1").await, ["Ben", "Ana"]);
    }

    async fn the_server_ranks_as_the_page_does(site: Site) {
        for (board, stage) in [("campaign/20", campaign::stage(20)), ("rush/1", rush::stage())] {
            let mut marks = Vec::new();
            for number in 0..12 {
                let chef = site.join(&number.to_string()).await;
                let (permit, options) = chef.permit(board).await;
                let round = sim::play(&stage, options, SimulatedPlayer::Typical, number);
                site.wait(round.now().0.into());
                assert_eq!(chef.send_round(&permit, &round).await.ok()["outcome"], json!(round.outcome()));
                marks.push(Mark::of(&round));
            }
            let listed = Vec::from_iter(site.names(board).await.iter().map(|name| marks[name.parse::<usize>().unwrap()]));
            assert!(listed.len() == 12 && listed.is_sorted_by(|one, next| !next.beats(one, stage.mode())));
            assert!(stage.mode() != Mode::Rush || listed.is_sorted_by(|one, next| one.coins >= next.coins));
        }
    }

    async fn plain_upgraded_and_assisted_rounds_rank_apart(site: Site) {
        let ana = site.join("Ana").await;
        let (permit, options) = ana.permit("campaign/1").await;
        let round = cook(campaign::stage(1), Options { upgrades: [Upgrade::Oven].into_iter().collect(), ..options }, 2, 300);
        site.wait(round.now().0.into());
        ana.send_round(&permit, &round).await.ok();
        let mut sizes = Vec::new();
        for class in ["", "?class=upgraded", "?class=assisted"] {
            sizes.push(site.names(&format!("campaign/1{class}")).await.len());
        }
        assert_eq!(sizes, [0, 1, 0]);
    }

    async fn any_row_can_be_watched_and_a_tour_level_has_a_board(site: Site) {
        let (sushi, mut pack) = chefdash_formats::tour().nth(1).unwrap();
        site.join("Ana").await.play("Tour-Sushi/02", Stage::new(sushi.id, pack.levels.remove(1)), 3, 300).await;
        let board = site.stranger().get("boards/tour-sushi/2").await.ok();
        let ghost = site.stranger().get(&format!("scores/{}", board["entries"][0]["score"])).await.ok();
        assert_eq!(Replay::from_code(&text(&ghost["replay"])).unwrap().play().outcome().orders, 3);
        for board in ["campaign/0", "campaign/21", "rush/2", "truck/11", "mine/1", "daily/x", "gallery-0123456789/1"] {
            site.stranger().get(&format!("boards/{board}")).await.refused(404, "unknown_board");
        }
    }

    async fn a_daily_shows_how_everyone_did(site: Site) {
        let mut chefs = Vec::new();
        for (orders, pace) in [(2, 300), (3, 301), (2, 302)] {
            chefs.push(site.join("Ana").await);
            chefs.last().unwrap().play("daily/370", Day(370).stage(), orders, pace).await;
        }
        let spread = async || site.stranger().get("boards/daily/370").await.ok()["spread"].clone();
        assert_eq!(spread().await, json!([[2, 2], [3, 1]]));
        chefs[1].delete("me").await.ok();
        assert_eq!(spread().await, json!([[2, 2]]));
    }

    async fn ranks_stay_right_as_a_long_board_is_cut_into_bands_by_players_at_once(site: Site) {
        let first = site.join("First").await;
        first.level_1(2, 500).await;
        // Everyone in this crowd has the first player's score, but sent it later.
        let crowd = chefdash_server::limits::LARGEST_BAND - 5;
        site.sql(&format!("
            WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {crowd})
            INSERT INTO players (id, name, recovery, joined) SELECT 'p' || i, 'Crowd', 'r' || i, 0 FROM n;
            INSERT INTO scores (player, list, place, orders, coins, last_serve_ms, timed, state, sent, taps, replay)
            SELECT p.id, list, place, orders, coins, last_serve_ms, 1, state, 0, '', replay FROM players p, scores WHERE p.name = 'Crowd';
            INSERT INTO entries SELECT list, player, place, id, orders FROM scores WHERE sent = 0;
            UPDATE bands SET size = {crowd} + 1;
        ")).await;
        let mut ready = Vec::new();
        for number in 0..16 {
            let chef = site.join("Ana").await;
            let (permit, options) = chef.permit("campaign/1").await;
            let round = level_1(options, 2, if number < 8 { 400 } else { 600 } + number);
            ready.push((number, chef, permit, round));
        }
        site.wait(6000);
        let sending = ready.into_iter().map(|(number, chef, permit, round)| async move {
            assert_eq!(chef.send_round(&permit, &round).await.ok()["timed"], true);
            (number, chef)
        });
        for (number, chef) in tokio::task::JoinSet::from_iter(sending).join_all().await {
            let board = chef.get("boards/campaign/1").await.ok();
            let entry = board["around"].as_array().unwrap().iter().find(|row| row["player"] == chef.id).unwrap();
            assert_eq!(entry["rank"], i64::from(number) + if number < 8 { 1 } else { crowd + 2 });
            assert_eq!((&board["players"], column(&board["entries"], "rank").len()), (&json!(crowd + 17), 50));
        }
        assert_eq!(around(&first).await[3], "9");
    }
}
