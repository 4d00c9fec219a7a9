use chefdash_rules::modes::together::{Kind, Match};
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::sim::{self, SimulatedPlayer, Trial};

fn played(
    kind: Kind,
    stage: &Stage,
    chefs: [(SimulatedPlayer, Assists); 2],
    count: u32,
) -> impl Iterator<Item = Match> {
    (0..count).map(move |seed| {
        let mut game = Match::new(
            kind,
            stage.clone(),
            seed * 8,
            chefs.map(|(_, assists)| assists),
        );
        sim::finish_match(&mut game, chefs.map(|(player, _)| player));
        game
    })
}

/// The first chef's share of the duels that were not tied, in percent.
fn first_wins(level: u32, chefs: [(SimulatedPlayer, Assists); 2], count: u32) -> usize {
    let winners = Vec::from_iter(
        played(Kind::Duel, &campaign::stage(level), chefs, count).filter_map(|game| game.winner()),
    );
    winners.iter().filter(|&&winner| winner == 0).count() * 100 / winners.len()
}

#[test]
fn a_duel_between_equals_is_even_from_either_side() {
    for player in [
        SimulatedPlayer::Novice,
        SimulatedPlayer::Typical,
        SimulatedPlayer::Expert,
    ] {
        for level in [3, 12] {
            let share = first_wins(level, [(player, Assists::default()); 2], 3000);
            println!("{player:?} against their like on level {level}: chef 1 wins {share}%");
            assert!((47..=53).contains(&share));
        }
    }
}

#[test]
fn assists_give_a_novice_a_real_chance_against_a_typical_player() {
    let help = |clock_pct, still_grid| Assists {
        clock_pct,
        still_grid,
        ..Assists::default()
    };
    for level in [3, 12] {
        let shares = [
            help(100, false),
            help(100, true),
            help(150, false),
            help(150, true),
            help(200, false),
        ]
        .map(|assists| {
            first_wins(
                level,
                [
                    (SimulatedPlayer::Novice, assists),
                    (SimulatedPlayer::Typical, Assists::default()),
                ],
                200,
            )
        });
        println!(
            "A novice on level {level} (unaided, still grid, clock x1.5, both, clock x2): {shares:?}%"
        );
        assert!(shares[0] < 3);
        assert!(shares[1] >= 10 && shares[2..].iter().all(|&share| share >= 20));
    }
}

#[test]
fn two_chefs_reach_a_co_op_target_about_as_often_as_one_reaches_the_level_s() {
    let tour = chefdash_formats::tour().flat_map(|(restaurant, pack)| {
        pack.levels
            .into_iter()
            .map(|level| Stage::new(restaurant.id, level))
    });
    let (mut alone, mut together) = (Vec::new(), Vec::new());
    for stage in (1..=20).map(campaign::stage).chain(tour) {
        let stars = |player, least| {
            let games = played(Kind::Coop, &stage, [(player, Assists::default()); 2], 25);
            games
                .filter(|game| game.kitchen(0).outcome().stars >= least)
                .count()
                * 4
        };
        let (passes, perfects) = (
            stars(SimulatedPlayer::Typical, 1),
            stars(SimulatedPlayer::Expert, 3),
        );
        assert!(
            passes >= 60 && perfects >= 60,
            "{} {}: {passes}% and {perfects}%",
            &*stage.pack,
            stage.level.id
        );
        together.push(stars(SimulatedPlayer::Typical, 3));
        alone.push(
            Trial::new(&stage, SimulatedPlayer::Typical, 25)
                .played()
                .filter(|round| round.outcome().stars == 3)
                .count()
                * 4,
        );
    }
    let [alone, together] =
        [alone, together].map(|counts| counts.iter().sum::<usize>() / counts.len());
    println!(
        "Three stars for typical players, over all levels: {alone}% alone, {together}% in co-op"
    );
    assert!(alone.abs_diff(together) <= 20);
}
