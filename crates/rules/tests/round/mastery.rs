//! Grades, the streak and the heat, which change what is shown and never the score.

use chefdash_rules::modes::campaign;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{FLASH, Input, Options, Round, Tile};
use chefdash_rules::sim::{Grade, SimulatedPlayer, Trial};
use chefdash_rules::units::Ms;

/// Serves the order in `percent` of its par, and waits out the flash.
fn serve(round: &mut Round, percent: u32) -> Grade {
    let at = round.now() + round.order_par().percent(percent);
    while let Some(layer) = round.next_layer() {
        round.input(at, Input::Tap(layer));
    }
    round.advance(at + FLASH);
    round.score().serves.last().unwrap().grade
}

#[test]
fn a_serve_is_graded_against_par_and_pays_the_same_at_any_grade() {
    let served = [80, 100, 150, 200].map(|percent| {
        let mut round = Round::new(campaign::stage(6), Options::seeded(1));
        assert_eq!(round.order_par(), Ms(5 * (60 + 417 + 40 * 6)));
        (serve(&mut round, percent), round.score().coins().0)
    });
    assert_eq!(
        served,
        [Grade::Perfect, Grade::Great, Grade::Good, Grade::Slow].map(|grade| (grade, 25))
    );
}

#[test]
fn a_longer_clock_allows_more_time_for_every_grade_but_the_best() {
    let assists = Assists {
        clock_pct: 300,
        ..Assists::default()
    };
    let mut round = Round::new(
        campaign::stage(6),
        Options {
            assists,
            ..Options::seeded(1)
        },
    );
    assert_eq!(
        [100, 300, 450].map(|percent| serve(&mut round, percent)),
        [Grade::Great, Grade::Great, Grade::Good]
    );
}

#[test]
fn each_simulated_player_mostly_gets_a_grade_of_their_own() {
    let stage = campaign::stage(8);
    for (player, usual) in
        SimulatedPlayer::ALL
            .into_iter()
            .zip([Grade::Good, Grade::Great, Grade::Perfect])
    {
        let rounds = Trial::new(&stage, player, 100).played();
        let serves = Vec::from_iter(rounds.flat_map(|round| round.score().serves.clone()));
        let graded = serves.iter().filter(|serve| serve.grade == usual).count();
        assert!(
            graded * 2 > serves.len(),
            "{player:?}: {graded} of {}",
            serves.len()
        );
    }
}

#[test]
fn the_streak_counts_past_the_combo_and_heats_the_kitchen_until_a_mistake() {
    let mut round = Round::new(campaign::stage(1), Options::seeded(1));
    for streak in 1..=21 {
        serve(&mut round, 0);
        let heat = [5, 10, 20]
            .iter()
            .filter(|&&needed| streak >= needed)
            .count();
        assert_eq!((round.streak(), usize::from(round.heat())), (streak, heat));
    }
    assert_eq!(round.combo(), 5);
    let right = Tile::Fresh(round.next_layer().unwrap());
    let wrong = *round.grid().iter().find(|&&tile| tile != right).unwrap();
    round.input(round.now(), wrong.tap());
    assert_eq!((round.streak(), round.heat()), (0, 0));
}
