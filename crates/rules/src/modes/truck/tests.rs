//! Tests of the second edition that need a particular truck at a particular stop.

use super::*;
use crate::round::{Event, Options, Phase};
use crate::sim::{Picker, SimulatedCook, SimulatedPlayer};
use crate::units::Ms;

const SECOND: Setup = Setup {
    edition: 2,
    ..Setup::FIRST
};

fn owned(id: &str, level: u32) -> Owned {
    let gadget = SECOND.rules().gadgets.iter().find(|gadget| gadget.id == id);
    Owned {
        level,
        ..Owned::new(gadget.unwrap())
    }
}

fn deal(round: &mut Round, deal: Deal) -> Vec<Event> {
    round.input(round.now(), Input::Deal(deal))
}

/// Serves the order in hand after `wait`, and lets its flash end.
fn serve_after(round: &mut Round, wait: Ms) -> Vec<Event> {
    let (mut events, served) = (round.advance(round.now() + wait), round.score().orders());
    while round.score().orders() == served && !round.is_over() {
        let events_now = match round.next_layer().filter(|&layer| is_safe(round, layer)) {
            Some(layer) => round.input(round.now(), Input::Tap(layer)),
            None => round.advance(round.now() + Ms(50)),
        };
        events.extend(events_now);
    }
    events.extend(round.advance(round.now() + crate::round::FLASH));
    events
}

fn is_safe(round: &Round, layer: crate::content::level::Ingredient) -> bool {
    let is_refused = round
        .rules()
        .any(|rule| rule.refuses(round, Input::Tap(layer)));
    !is_refused && round.twist_slip(crate::round::Tile::Fresh(layer)).is_none()
}

fn serve(round: &mut Round) -> Tally {
    serve_after(round, Ms(0));
    round.run().unwrap().tally.clone()
}

fn slip(round: &mut Round) -> Vec<Event> {
    let wrong = round
        .grid()
        .iter()
        .find(|tile| Some(tile.tap()) != round.next_layer().map(Input::Tap));
    let events = round.input(round.now(), wrong.unwrap().tap());
    round.advance(round.now() + crate::round::FLASH);
    events
}

fn in_a_shop(setup: Setup, seed: u32, gadgets: &[Owned]) -> Round {
    let mut round = Round::new(setup.stage(), Options::seeded(seed));
    while round.phase() != Phase::Shopping {
        serve(&mut round);
    }
    round.run_mut().unwrap().gadgets = gadgets.to_vec();
    round
}

/// A run that has just begun a shift at `stop`, with these gadgets.
fn at(setup: Setup, stop: Stop, gadgets: &[Owned]) -> Round {
    let mut round = in_a_shop(setup, 7, gadgets);
    let run = round.run_mut().unwrap();
    (run.cleared, run.shop.as_mut().unwrap().roads) = (stop.shift, vec![stop]);
    deal(&mut round, Deal::Drive);
    round
}

fn at_home(gadgets: &[Owned]) -> Round {
    at(SECOND, Stop::choices(SECOND, 0, 0)[0], gadgets)
}

fn find_stop(shift: usize, wanted: impl Fn(&Stop) -> bool) -> Stop {
    (0..)
        .flat_map(|seed| Stop::choices(SECOND, seed, shift))
        .find(wanted)
        .unwrap()
}

fn last_boss(rule: BossRule) -> Stop {
    find_stop(SHIFTS - 1, |stop| {
        stop.boss_rule == Some(rule) && stop.twists().line.is_none()
    })
}

fn effects(tally: &Tally) -> Vec<(usize, GadgetEffect)> {
    tally
        .fired
        .iter()
        .map(|fired| (fired.slot, fired.effect))
        .collect()
}

fn strongest_truck() -> [Owned; 5] {
    [
        "rocket-burner",
        "hot-sauce",
        "compost-bin",
        "oven-mitt",
        "jukebox",
    ]
    .map(|id| owned(id, MAX_LEVEL))
}

#[test]
fn a_serve_is_its_coins_times_its_mult_times_its_bonuses() {
    let mut round = at_home(&[owned("bun-toaster", 1), owned("neon-sign", 1)]);
    let layers = round.order().layers.len() as u32;
    let tally = serve(&mut round);
    // The mult is the base of 3, the combo of 5 and the toaster's 7. Three recipes add 20%.
    assert_eq!(
        (tally.coins, tally.mult, tally.times),
        (10 * layers, 15, 210)
    );
    assert_eq!(
        (tally.total.0, tally.bonuses),
        (315 * layers, vec![Bonus::WideMenu(120)])
    );
}

#[test]
fn a_duplicate_raises_a_level_without_a_slot_and_the_top_level_is_not_offered() {
    let full = ["mop", "ladder", "skewer", "magnet", "smoker"].map(|id| owned(id, 1));
    let mut round = in_a_shop(SECOND, 7, &full);
    let run = round.run_mut().unwrap();
    run.shop.as_mut().unwrap().gadgets =
        [Some(full[0].gadget), Some(owned("tip-jar", 1).gadget), None];
    assert!(!run.allows(Deal::Buy(1)));
    deal(&mut round, Deal::Buy(0));
    let run = round.run().unwrap();
    assert_eq!(
        (run.gadgets.len(), run.gadgets[0].effect()),
        (5, GadgetEffect::Mult(6))
    );

    let times_offered = |level| {
        let mut round = in_a_shop(SECOND, 7, &[owned("mop", level)]);
        round.run_mut().unwrap().purse = 100_000;
        let offers_mop = |_: &u32| {
            deal(&mut round, Deal::Reroll);
            (0..3).any(|place| round.run().unwrap().offer(place).unwrap().id == "mop")
        };
        (0..100).filter(offers_mop).count()
    };
    assert!(times_offered(2) > 5 && times_offered(MAX_LEVEL) == 0);
}

#[test]
fn moving_a_gadget_changes_what_the_mirror_copies() {
    let mut round = in_a_shop(
        SECOND,
        7,
        &[owned("mop", 1), owned("oven-mitt", 1), owned("mirror", 1)],
    );
    let copied = |mut round: Round, slot| {
        deal(&mut round, Deal::Drive);
        effects(&serve(&mut round))
            .into_iter()
            .find(|&(fired, _)| fired == slot)
    };
    assert_eq!(copied(round.clone(), 2), Some((2, GadgetEffect::Coins(25))));
    deal(&mut round, Deal::Move(2));
    assert_eq!(copied(round, 1), Some((1, GadgetEffect::Mult(3))));
}

#[test]
fn gadgets_grow_start_again_after_a_slip_and_melt() {
    let mut round = at_home(&["sourdough", "spinning-plate", "ice-block"].map(|id| owned(id, 1)));
    let counts = |round: &Round| {
        Vec::from_iter(round.run().unwrap().gadgets.iter().map(|owned| owned.count))
    };
    (0..3).for_each(|_| drop(serve(&mut round)));
    assert_eq!(counts(&round), [1, 3, 5]);
    slip(&mut round);
    let expected = [
        GadgetEffect::Mult(3),
        GadgetEffect::Times(109),
        GadgetEffect::Coins(70),
    ];
    assert_eq!(
        effects(&serve(&mut round)),
        Vec::from_iter(expected.into_iter().enumerate())
    );

    round.run_mut().unwrap().gadgets[2].count = 1;
    while round.phase() != Phase::Shopping {
        serve(&mut round);
    }
    assert_eq!(counts(&round), [1, 11]);
}

#[test]
fn quirks_change_the_kitchen() {
    let with = |id| at_home(&[owned(id, 1)]);
    let heights = |round: Round| {
        Vec::from_iter(
            round
                .level()
                .recipes
                .iter()
                .map(|recipe| recipe.layers.len()),
        )
    };
    assert_eq!(
        [with("paring-knife"), with("spatula")].map(heights),
        [[2, 3, 3], [4, 5, 5]]
    );
    let seconds = |id| with(id).time_left().unwrap().seconds_rounded_up();
    assert_eq!(["corner-clock", "rocket-burner"].map(seconds), [70, 46]);
    assert!(with("magnet").terms().still_grid && with("compost-bin").terms().spoiled);
    assert_eq!(
        (
            with("thermometer").terms().combo_cap,
            with("blindfold").terms().fade_after_layers
        ),
        (8, Some(2))
    );
    let penalty = |ids: &[&str]| {
        at_home(&Vec::from_iter(ids.iter().map(|id| owned(id, 1))))
            .terms()
            .penalty
    };
    assert_eq!(
        (penalty(&["hot-sauce"]), penalty(&["mop", "hot-sauce"])),
        (Ms(8000), Ms(0))
    );

    let mut round = at_home(&["slow-cooker", "neon-sign", "tip-jar"].map(|id| owned(id, 1)));
    while round.phase() != Phase::Shopping {
        serve(&mut round);
    }
    let (run, wages) = (
        round.run().unwrap(),
        round.run().unwrap().shop.as_ref().unwrap().wages.unwrap(),
    );
    assert_eq!((run.served, wages.rent, wages.gadgets), (9, 2, 2));
}

#[test]
fn each_rank_adds_a_rule_to_those_below_it() {
    let seen = [1, 2, 3, 4, 5].map(|rank| {
        let setup = Setup { rank, ..SECOND };
        let (shop, shift) = (
            in_a_shop(setup, 7, &[]),
            at(setup, Stop::choices(setup, 0, 0)[0], &[]),
        );
        let run = shop.run().unwrap();
        let surcharge = run.price(Deal::Buy(0)).unwrap() - run.offer(0).unwrap().price;
        (
            shift.combo(),
            shift.terms().penalty.0,
            surcharge,
            setup.slots(),
        )
    });
    assert_eq!(
        seen,
        [
            (5, 3000, 0, 5),
            (1, 3000, 0, 5),
            (1, 5000, 0, 5),
            (1, 5000, 1, 5),
            (1, 5000, 1, 4)
        ]
    );
}

#[test]
fn every_boss_rule_lowers_the_takings() {
    let truck = ["oven-mitt", "mop", "neon-sign"].map(|id| owned(id, 1));
    for rule in BossRule::ALL {
        let takings = |boss_rule| {
            let mut stop = last_boss(rule);
            stop.boss_rule = boss_rule;
            let mut round = at(SECOND, stop, &truck);
            (0..10).for_each(|_| drop(serve(&mut round)));
            round.run().unwrap().takings
        };
        assert!(takings(Some(rule)) < takings(None), "{rule:?}");
    }
}

#[test]
fn even_the_strongest_truck_needs_two_serves_for_each_of_a_bosses_phases() {
    let mut round = at(SECOND, last_boss(BossRule::NoStars), &strongest_truck());
    let is_phase_end = |event: &Event| matches!(event, Event::Enraged | Event::Knockout);
    let phase_ends = [(); 6].map(|()| serve_after(&mut round, Ms(0)).iter().any(is_phase_end));
    assert_eq!(phase_ends, [false, true, false, true, false, true]);
    assert!(round.run().unwrap().is_won());
}

#[test]
fn a_quicker_knockout_never_scores_less() {
    let weaker = ["rocket-burner", "hot-sauce", "oven-mitt"].map(|id| owned(id, MAX_LEVEL));
    let mut knockouts = Vec::new();
    for (truck, wait) in [&strongest_truck()[..], &weaker]
        .into_iter()
        .flat_map(|truck| [0, 700, 2000].map(|wait| (truck, wait)))
    {
        let mut round = at(SECOND, last_boss(BossRule::NoStars), truck);
        let began = round.now();
        while !round.is_over() {
            serve_after(&mut round, Ms(wait));
        }
        assert!(round.is_knockout());
        knockouts.push((round.now() - began, round.run().unwrap().takings));
    }
    knockouts.sort_unstable();
    assert!(
        knockouts.is_sorted_by(|quicker, slower| quicker.1 >= slower.1),
        "{knockouts:?}"
    );
    assert!(knockouts[0].1 > knockouts[5].1);
}

#[test]
fn a_ticket_pays_what_was_foreseen_and_fires_the_gadgets_that_were_lit() {
    let steady = SECOND
        .rules()
        .gadgets
        .iter()
        .filter(|gadget| !gadget.depends_on_taps());
    let steady = Vec::from_iter(steady.map(Owned::new));
    for (truck, shift) in steady
        .chunks(SLOTS)
        .flat_map(|truck| [(truck, 1), (truck, 3)])
    {
        let mut round = at(
            SECOND,
            find_stop(shift, |stop| stop.twists().line.is_some()),
            truck,
        );
        while round.phase() == Phase::Cooking {
            let foreseen = round.foresee(round.order()).unwrap();
            assert_eq!(serve(&mut round), foreseen);
        }
    }
}

#[test]
fn an_offers_estimate_is_near_what_it_adds_for_a_simulated_player() {
    let takings = |id: Option<&str>| {
        let (mut estimated, mut taken) = (0.0, 0.0);
        for seed in 0..60 {
            let (mut round, mut cook) = (
                Round::new(SECOND.stage(), Options::seeded(seed)),
                SimulatedCook::new(SimulatedPlayer::Typical, seed).picking(Picker::Planner),
            );
            while round.phase() != Phase::Shopping && !round.is_over() {
                cook.step(&mut round);
            }
            let hands = Hands::of(&round);
            let run = round.run_mut().unwrap();
            if let (Some(id), Some(shop)) = (id, &mut run.shop) {
                (shop.gadgets[0], run.purse) = (Some(owned(id, 1).gadget), 8);
                estimated += run.gain_from(Deal::Buy(0), hands).0;
                deal(&mut round, Deal::Buy(0));
            }
            deal(&mut round, Deal::Drive);
            while round.phase() != Phase::Shopping && !round.is_over() {
                cook.step(&mut round);
            }
            taken += f64::from(round.run().unwrap().takings.0);
        }
        (estimated, taken)
    };
    let (_, without) = takings(None);
    for id in [
        "cheese-grater",
        "dinner-bell",
        "lazy-susan",
        "blowtorch",
        "rocket-burner",
        "passport",
    ] {
        let (estimated, with) = takings(Some(id));
        let ratio = estimated / (with - without);
        assert!((0.67..1.5).contains(&ratio), "{id}: {ratio}");
    }
}

#[test]
fn takings_stop_at_the_largest_number_which_ends_the_run() {
    let grown = |id| Owned {
        count: 1_000_000_000,
        ..owned(id, MAX_LEVEL)
    };
    let mut round = at_home(
        &[
            "fondue-pot",
            "cast-iron",
            "seedling",
            "sourdough",
            "guest-book",
        ]
        .map(grown),
    );
    for _ in 0..CUSTOMERS {
        assert!(serve(&mut round).total.0 > 1_000_000_000);
    }
    assert_eq!(
        (round.points(), round.phase()),
        (Coins(u32::MAX), Phase::Over)
    );
}

#[test]
fn an_offer_that_has_no_room_is_judged_in_place_of_what_is_missed_least() {
    let truck = ["mop", "truffle-pig", "oven-mitt", "magnet", "neon-sign"].map(|id| owned(id, 1));
    let mut round = in_a_shop(SECOND, 7, &truck);
    let hands = Hands::of(&round);
    let run = round.run_mut().unwrap();
    run.shop.as_mut().unwrap().gadgets[0] = Some(owned("blowtorch", 1).gadget);
    // No recipe has a mushroom for the Truffle Pig.
    assert_eq!(run.gain_from(Deal::Buy(0), hands).1, Some(1));

    assert_eq!(run.gain_from(Deal::Learn(0), hands).1, None);
    run.menu.extend_from_within(..2);
    assert!(run.gain_from(Deal::Learn(0), hands).1.is_some());
}
