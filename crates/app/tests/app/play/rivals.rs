//! The regulars as simulated rivals.

use crate::chef::*;
use chefdash_career::progress::Mark;
use chefdash_career::rivals;
use chefdash_formats::ReplayFile;
use chefdash_rules::modes::{campaign, rush, truck};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Options, Replay, Round};
use chefdash_rules::sim::SimulatedCook;

#[test]
fn a_regular_is_always_just_ahead_of_a_player_of_any_pace() {
    let (mut gaps, mut rounds) = (0, 0);
    for stage in (1..=campaign::LEVELS).map(campaign::stage) {
        for (pace, seed) in [2.0, 1.4, 1.0, 0.7, 0.45, 0.25].into_iter().zip(100..) {
            let mut round = Round::new(stage.clone(), Options::seeded(seed));
            SimulatedCook::at_pace(pace, seed).finish(&mut round);
            let best = Mark::of(&round);
            let ahead = rivals::rounds(stage.clone(), plain(), Some(best))
                .filter(|rival| rival.mark.beats(&best, stage.mode()));
            let gap = ahead
                .map(|rival| rival.mark.orders - best.orders)
                .min()
                .expect("somebody is ahead");
            assert!(
                gap <= 4.max(best.orders / 4),
                "level {} at {pace}: {gap}",
                stage.level.id
            );
            (gaps, rounds) = (gaps + gap, rounds + 1);
        }
    }
    assert!(
        gaps <= rounds,
        "the nearest is {gaps}/{rounds} orders ahead on average"
    );
}

#[test]
fn every_kind_of_board_has_rounds_that_can_be_watched() {
    let no_clock = Options {
        assists: Assists {
            clock_pct: Assists::NO_CLOCK,
            ..Assists::default()
        },
        ..plain()
    };
    for stage in [
        campaign::stage(20),
        TODAY.stage(),
        rush::stage(),
        truck::weekly_stage(60),
        homemade(),
    ] {
        for options in [plain(), no_clock] {
            let options = *Round::new(stage.clone(), options).options();
            let rounds = Vec::from_iter(rivals::rounds(stage.clone(), options, None).take(8));
            assert!(rounds.len() >= 6, "{:?}", stage.pack);
            for rival in rounds {
                let replay = Replay::from_code(&rival.replay.code()).unwrap();
                assert_eq!(Mark::of(&replay.play()), rival.mark);
            }
        }
    }
}

#[test]
fn the_regulars_cook_the_dailys_own_orders() {
    assert!(
        rivals::rounds(TODAY.stage(), plain(), None)
            .all(|rival| rival.replay.options.seed == TODAY.seed())
    );
}
