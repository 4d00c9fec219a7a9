use crate::script::*;
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::together::{Kind, Match, STREAK, party};
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Event, FLASH, Input};
use chefdash_rules::sim::{self, SimulatedPlayer};
use chefdash_rules::twists::Twists;
use chefdash_rules::twists::fight::Stance;
use chefdash_rules::units::Ms;

fn game(kind: Kind, assists: [Assists; 2]) -> Match {
    Match::new(
        kind,
        kitchen(&[CHEESEBURGER], Twists::default()),
        7,
        assists,
    )
}

/// Serves one order at once, and waits out the flash. Gives what each kitchen saw.
fn serve_one(game: &mut Match, chef: usize) -> [Vec<Event>; 2] {
    let mut all = [Vec::new(), Vec::new()];
    let mut note =
        |events: [Vec<Event>; 2]| (0..2).for_each(|chef| all[chef].extend(&events[chef]));
    for &layer in CHEESEBURGER {
        note(game.input(game.now(), chef, Input::Tap(layer)));
    }
    note(game.advance(game.now() + FLASH));
    all
}

#[test]
fn three_clean_serves_send_an_attack_that_is_announced_and_then_strikes() {
    let mut game = game(Kind::Duel, [unaided(); 2]);
    serve_one(&mut game, 0);
    game.input(game.now(), 0, Input::Tap(TOMATO));
    game.advance(game.now() + FLASH);
    for _ in 1..STREAK {
        assert_eq!(serve_one(&mut game, 0)[1], []);
    }
    let [first, other] = serve_one(&mut game, 0);
    assert!(first.contains(&Event::Attacked));
    assert_eq!(other, [Event::Boss(Stance::Warning)]);
    assert!(game.advance(game.now() + Ms(2000))[1].contains(&Event::Boss(Stance::Striking)));
    assert_eq!(game.kitchen(0).fight_state(), None);
}

#[test]
fn a_serve_in_time_blocks_an_attack() {
    let mut game = game(Kind::Duel, [unaided(); 2]);
    (0..STREAK).for_each(|_| drop(serve_one(&mut game, 1)));
    assert!(serve_one(&mut game, 0)[0].contains(&Event::Blocked));
    assert_eq!(game.advance(game.now() + Ms(5000))[0], []);
}

#[test]
fn a_duel_is_the_best_of_three_and_equal_orders_go_to_the_quicker() {
    let mut game = game(Kind::Duel, [unaided(); 2]);
    for (round, quicker) in [0, 1, 1].into_iter().enumerate() {
        assert_eq!(game.next_round(), round > 0);
        serve_one(&mut game, quicker);
        serve_one(&mut game, 1 - quicker);
        game.advance(Ms::MAX);
    }
    assert!(game.is_over() && !game.next_round());
    assert_eq!((game.wins(0), game.wins(1), game.winner()), (1, 2, Some(1)));
}

#[test]
fn both_chefs_get_the_same_orders_and_each_their_own_clock() {
    let game = Match::new(Kind::Duel, campaign::stage(12), 3, [clock(200), unaided()]);
    let [first, second] = [0, 1].map(|chef| game.kitchen(chef));
    assert_eq!(first.order(), second.order());
    assert_eq!(
        first.time_left(),
        second.time_left().map(|left| left.times(2))
    );
}

#[test]
fn in_co_op_each_ingredient_is_on_one_grid_and_only_its_chef_can_tap_it() {
    let mut game = game(Kind::Coop, [unaided(); 2]);
    let mut turns = Vec::new();
    for &layer in CHEESEBURGER {
        let owners = Vec::from_iter((0..2).filter(|&chef| game.kitchen(chef).has_tile(layer)));
        assert_eq!(owners.len(), 1);
        assert_eq!(
            game.input(Ms(9), 1 - owners[0], Input::Tap(layer)),
            [[], []]
        );
        game.input(Ms(9), owners[0], Input::Tap(layer));
        turns.push(owners[0]);
    }
    assert!(turns.windows(2).all(|pair| pair[0] != pair[1]));
    assert_eq!(
        [0, 1].map(|chef| game.kitchen(chef).score().orders()),
        [1, 1]
    );
}

#[test]
fn a_match_s_replay_gives_the_same_match_on_every_level() {
    let tour = chefdash_formats::tour().flat_map(|(players, pack)| {
        pack.levels.into_iter().map(|level| {
            Stage::new(
                players.id,
                Level {
                    note: None,
                    ..level
                },
            )
        })
    });
    for (seed, stage) in (1..).zip((1..=20).map(campaign::stage).chain(tour)) {
        for kind in [Kind::Duel, Kind::Coop] {
            let mut game = Match::new(kind, stage.clone(), seed, [still_grid(), clock(150)]);
            sim::finish_match(
                &mut game,
                [SimulatedPlayer::Novice, SimulatedPlayer::Expert],
            );
            let code = chefdash_formats::matches::code(game.replay());
            let again = chefdash_formats::matches::read(&code).unwrap().play();

            assert!(
                again == game,
                "{kind:?} on {} {}",
                &*stage.pack,
                stage.level.id
            );
        }
        for stage in [party::heat(&stage, 3), stage] {
            use chefdash_formats::room::{level_code, level_of};
            assert_eq!(level_of(&level_code(stage.clone())), Some(stage));
        }
    }
}

#[test]
fn a_knockout_of_forty_ends_in_nine_heats() {
    let fields = std::iter::successors(Some(40), |&restaurant| {
        (restaurant > 1).then(|| party::survivors(restaurant))
    });
    assert_eq!(Vec::from_iter(fields), [40, 27, 18, 12, 8, 6, 4, 3, 2, 1]);
}
