//! Tests that the simulated players respond to a level as the model says.

use chefdash_rules::content::level::{Ingredient, Level};
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::Options;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::sim::{self, SimulatedPlayer, Trial};
use chefdash_rules::twists::{Boss, Memory, Requests, Timing, Twists, Vip};
use chefdash_rules::units::Ms;

/// Campaign level 6, which has two recipes of five layers.
fn twisted(switch_on: impl Fn(&mut Twists)) -> Stage {
    let mut level: Level = campaign::level(6).unwrap();
    switch_on(&mut level.twists);
    Stage::new("test", level)
}

fn timing(window: u32) -> Option<Timing> {
    Some(Timing {
        ingredient: Ingredient(0),
        cook: Ms(900),
        window: Ms(window),
    })
}

fn vip(ms_per_layer: u32) -> Option<Vip> {
    Some(Vip {
        every: 3,
        ms_per_layer: Ms(ms_per_layer),
    })
}

fn orders_in_1000_rounds(stage: &Stage, player: SimulatedPlayer) -> u32 {
    let rounds = Trial::new(stage, player, 1000).played();
    rounds.map(|round| round.score().orders()).sum()
}

#[test]
fn a_seed_fixes_a_simulated_round() {
    let play = |seed| {
        sim::play(
            &campaign::stage(5),
            Options::seeded(1),
            SimulatedPlayer::Typical,
            seed,
        )
    };
    assert_eq!(play(7), play(7));
    assert_ne!(play(7), play(8));
}

#[test]
fn each_player_slips_at_the_stated_rate_and_taps_at_the_stated_pace() {
    let stated = [(1.4, 0.06), (1.0, 0.03), (0.7, 0.01)];
    for (player, (pace, slips)) in SimulatedPlayer::ALL.into_iter().zip(stated) {
        let (mut gaps, mut taps, mut mistakes) = (Vec::new(), 0, 0);
        for round in Trial::new(&campaign::stage(6), player, 1000).played() {
            let (score, inputs) = (round.score(), &round.replay().inputs);
            (taps, mistakes) = (taps + score.taps, mistakes + score.mistakes.len());
            let flashed =
                |at| score.mistakes.contains(&at) || score.serves.iter().any(|s| s.at == at);
            let pairs = inputs.windows(2).filter(|pair| !flashed(pair[0].0));
            gaps.extend(pairs.map(|pair| (pair[1].0 - pair[0].0).0));
        }
        gaps.sort_unstable();
        let median = f64::from(gaps[gaps.len() / 2]) / (pace * (417.0 + 40.0 * 6.0));
        let slipped = mistakes as f64 / f64::from(taps) / slips;
        assert!((0.99..1.01).contains(&median), "{player:?} {median}");
        assert!((0.9..1.1).contains(&slipped), "{player:?} {slipped}");
    }
}

#[test]
fn each_twist_costs_a_typical_player_orders() {
    let plain = orders_in_1000_rounds(&twisted(|_| {}), SimulatedPlayer::Typical);
    let twists = [
        (
            "requests",
            twisted(|t| t.requests = Some(Requests { percent: 50 })),
        ),
        ("spoiled", twisted(|t| t.spoiled = true)),
        ("vip", twisted(|t| t.vip = vip(800))),
        ("timing", twisted(|t| t.timing = timing(900))),
        (
            "memory",
            twisted(|t| t.memory = Some(Memory { after_layers: 2 })),
        ),
        (
            "boss",
            twisted(|t| t.boss = Some(Boss { mistake: Ms(5000) })),
        ),
    ];
    for (name, stage) in twists {
        let kept =
            f64::from(orders_in_1000_rounds(&stage, SimulatedPlayer::Typical)) / f64::from(plain);
        println!("{name}: {:.0}% fewer orders", 100.0 - 100.0 * kept);
        assert!(kept < 0.98, "{name} keeps {kept}");
    }
}

#[test]
fn a_shorter_fuse_or_window_is_harder() {
    let orders = |stage| orders_in_1000_rounds(&stage, SimulatedPlayer::Novice);
    assert!(orders(twisted(|t| t.vip = vip(900))) < orders(twisted(|t| t.vip = vip(1500))));
    assert!(
        orders(twisted(|t| t.timing = timing(400))) < orders(twisted(|t| t.timing = timing(1500)))
    );
}

#[test]
fn with_no_clock_a_novice_wins_the_last_boss() {
    let (restaurant, pack) = chefdash_formats::tour().last().unwrap();
    let stage = Stage::new(restaurant.id, pack.levels[7].clone());
    for seed in 0..50 {
        let mut options = Options::seeded(seed);
        options.assists.clock_pct = Assists::NO_CLOCK;
        let round = sim::play(&stage, options, SimulatedPlayer::Novice, seed);
        assert_eq!(round.outcome().stars, 3);
    }
}

#[test]
fn no_rounds_measure_nothing() {
    let stage = campaign::stage(1);
    let trial = Trial::new(&stage, SimulatedPlayer::Expert, 0);
    let figures = (trial.median(|_| 1), trial.coins_per_minute());
    assert_eq!((trial.star_chances(), figures), ([0; 3], (0, 0)));
}
