//! Properties that hold for every mode, twist, assist and sequence of inputs.

use crate::script::*;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::rush::{self, PerkId};
use chefdash_rules::modes::truck::{Deal, Setup};
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Event, Input, Options, Phase, Round};
use chefdash_rules::sim::{SimulatedCook, SimulatedPlayer};
use chefdash_rules::twists::{Attack, Boss, Fight, Line, Memory, Requests, Timing, Twists, Vip};
use chefdash_rules::units::Ms;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{collection, option};

#[derive(Clone, Copy, Debug)]
enum Move {
    /// The input that moves the round forward, whatever its phase.
    Right,
    Any(Input),
}

fn twists() -> impl Strategy<Value = Twists> {
    let vip = (1..4_u32, 100..2000_u32).prop_map(|(every, ms)| Vip {
        every,
        ms_per_layer: Ms(ms),
    });
    let timing = (0..5_u8, 50..1500_u32, 50..1500_u32).prop_map(|(index, cook, window)| Timing {
        ingredient: Ingredient(index),
        cook: Ms(cook),
        window: Ms(window),
    });
    let line = (2..=3_u32, 3000..9000_u32).prop_map(|(spots, ms)| Line {
        spots,
        patience: Ms(ms),
    });
    let fight = (0..6_usize, 2000..4000_u32).prop_map(|(attack, ms)| Fight {
        attack: Attack::ALL[attack],
        rest: Ms(ms),
        mistake: Ms(1000),
    });
    let each = (
        option::of((1..=100_u32).prop_map(|percent| Requests { percent })),
        any::<bool>(),
        option::of(vip),
        option::of(timing),
        option::of((0..4_u32).prop_map(|after_layers| Memory { after_layers })),
        option::of((0..9000_u32).prop_map(|ms| Boss { mistake: Ms(ms) })),
        option::of(line),
        option::of(fight),
    );
    each.prop_map(
        |(requests, spoiled, vip, timing, memory, boss, line, fight)| Twists {
            requests: requests.filter(|_| line.is_none()),
            spoiled,
            vip,
            timing,
            memory: memory.filter(|_| line.is_none()),
            boss: boss.filter(|_| line.is_none() && fight.is_none()),
            line,
            fight,
        },
    )
}

fn stages() -> impl Strategy<Value = Stage> {
    let recipe = collection::vec((0..5_u8).prop_map(Ingredient), 1..6);
    let twisted = (collection::vec(recipe, 1..4), twists()).prop_map(|(recipes, twists)| {
        let recipes: Vec<_> = recipes.iter().map(Vec::as_slice).collect();
        kitchen(&recipes, twists)
    });
    prop_oneof![
            1 => (1..=campaign::LEVELS).prop_map(campaign::stage),
            1 => (1..=Day::LAST.0).prop_map(|day| Day(day).stage()),
            2 => Just(rush::stage()),
            2 => proptest::sample::select(Vec::from_iter(Setup::all())).prop_map(Setup::stage),
    8 => twisted,
        ]
}

fn options() -> impl Strategy<Value = Options> {
    let clocks = prop_oneof![Just(100), Just(Assists::NO_CLOCK), 150..=1000_u32];
    let each = (any::<(u32, Option<u32>)>(), clocks, any::<[bool; 5]>());
    each.prop_map(|((seed, grid_seed), clock_pct, on)| Options {
        seed,
        grid_seed,
        upgrades: Upgrade::ALL
            .into_iter()
            .filter(|&u| on[u as usize])
            .collect(),
        assists: Assists {
            still_grid: on[3],
            keep_stack: on[4],
            ..clock(clock_pct)
        },
    })
}

/// Generates moves, each after a wait. Some waits are round numbers, so that inputs land exactly on
/// the ends of flashes.
fn moves() -> impl Strategy<Value = Vec<(u32, Move)>> {
    let input = prop_oneof![
        (0..10_u8).prop_map(|index| Input::Tap(Ingredient(index))),
        (0..14_u8).prop_map(|index| Input::Pick(PerkId(index))),
        (0..Deal::KINDS.len(), 0..Deal::LONGEST_LIST)
            .prop_map(|(kind, place)| Input::Deal(Deal::KINDS[kind].1(place))),
        Just(Input::TapSpoiled),
        Just(Input::Peek),
        Just(Input::Pause),
    ];
    let one = prop_oneof![5 => Just(Move::Right), 1 => input.prop_map(Move::Any)];
    let wait = prop_oneof![Just(0), Just(400), Just(800), 0..1200_u32];
    collection::vec((wait, one), 0..150)
}

/// Makes one move, with the clock ticking every `tick` ms before it.
fn make(round: &mut Round, (wait, one): (u32, Move), tick: u32) -> Vec<Event> {
    let (from, at) = (round.now(), round.now() + Ms(wait));
    let ticks = (from.0..at.0).step_by(tick as usize).chain([at.0]);
    let mut events: Vec<_> = ticks.flat_map(|now| round.advance(Ms(now))).collect();
    let input = match (one, round.phase()) {
        (Move::Any(input), _) => input,
        (_, Phase::Choosing(offer)) => Input::Pick(offer[wait as usize % 3]),
        (_, Phase::Shopping) => {
            let deals = round.run().unwrap().deals();
            Input::Deal(deals[wait as usize % deals.len()])
        }
        _ => Input::Tap(round.next_layer().unwrap_or(BUN)),
    };
    events.extend(round.input(at, input));
    events
}

const NO_TICKS: u32 = u32::MAX;

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_round_ends_even_for_an_infinitely_fast_player(
        stage in stages(), options in options(), moves in moves(),
    ) {
        let mut round = Round::new(stage, options);
        for one in moves {
            make(&mut round, one, NO_TICKS);
        }
        for _ in 0..2000 {
            round.serve(1);
            if let Phase::Choosing(offer) = round.phase() {
                round.act(Input::Pick(offer[0]));
}
round.act(Input::Deal(Deal::Drive));
        }
        prop_assert!(round.is_over());
    }

    #[test]
    fn ticking_the_clock_in_any_steps_gives_the_same_round_and_events(
        stage in stages(), options in options(), moves in moves(), tick in 7..500_u32,
    ) {
        let mut jumped = Round::new(stage, options);
        let mut ticked = jumped.clone();
        for one in moves {
            prop_assert_eq!(make(&mut ticked, one, tick), make(&mut jumped, one, NO_TICKS));
        }
        prop_assert_eq!(ticked, jumped);
    }

    #[test]
    fn a_replay_reproduces_its_round_whether_left_or_run_out(
        stage in stages(), options in options(), moves in moves(), stay in 0..60_000_u32,
    ) {
        let mut round = Round::new(stage, options);
        for one in moves {
            make(&mut round, one, NO_TICKS);
        }
        round.leave(round.now() + Ms(stay));
        prop_assert_eq!(&round.replay().play(), &round);
    }

    #[test]
    fn a_round_resumes_from_its_replay_at_any_moment_and_at_every_offer(
        stage in stages(), options in options(), moves in moves(),
    ) {
        let mut round = Round::new(stage, options);
        for (index, (wait, one)) in moves.into_iter().enumerate() {
            round.wait(wait);
            if index % 10 == 0 || round.is_choosing() {
                prop_assert_eq!(&round.replay().play_until(round.now()), &round);
            }
            make(&mut round, (0, one), NO_TICKS);
        }
    }

    #[test]
    fn time_stars_and_coins_never_fall_and_the_events_add_up_to_the_outcome(
        stage in stages(), options in options(), moves in moves(),
    ) {
        let mut round = Round::new(stage, options);
        let (mut paid, mut ends) = (0, 0);
        for one in moves {
            let before = round.outcome();
            for event in make(&mut round, one, NO_TICKS) {
                match event {
                    Event::Served { coins, .. } => paid += coins.0,
                    Event::Over => ends += 1,
                    _ => {}
                }
            }
            let after = round.outcome();
            prop_assert!(after.duration_ms >= before.duration_ms && after.stars >= before.stars);
            prop_assert_eq!((after.coins.0, ends), (paid, u32::from(round.is_over())));
            prop_assert!((1..=round.terms().combo_cap).contains(&round.combo()));
        }
    }

    #[test]
    fn a_simulated_player_finishes_any_round_and_leaves_a_true_replay(
        stage in stages(), options in options(), player in 0..3_usize,
    ) {
        let mut round = Round::new(stage, options);
        let mut cook = SimulatedCook::new(SimulatedPlayer::ALL[player], options.seed);
        for _ in 0..20_000 {
            cook.step(&mut round);
        }
        prop_assert!(round.is_over());
        prop_assert_eq!(&round.replay().play(), &round);
    }
}
