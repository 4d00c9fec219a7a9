//! The coach is judged by simulated players, some of whom have a weakness planted in them.
//!
//! The players follow the model in `docs/developers/balance.md`. They are written out here, so that
//! they share no code with the par that the coach measures them by.

use chefdash_career::coach::{self, Finding, ROUNDS};
use chefdash_rules::chance::Chance;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::content::text::Text;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::{Input, Options, Phase, Round};
use chefdash_rules::sim::{self, SimulatedPlayer};
use chefdash_rules::units::Ms;

const PLAYERS: u32 = 1000;

#[derive(Clone, Copy)]
enum Weakness {
    /// This food takes 300 ms longer.
    Slow(Ingredient),
    /// The second food is tapped for the first, a quarter of the time.
    Confuses(Ingredient, Ingredient),
    /// Wrong taps are three times as common.
    Slips,
    /// Reading a ticket takes 500 ms longer.
    SlowStart,
}

/// A typical player with one weakness.
struct Player {
    weakness: Weakness,
    chance: Chance,
}

impl Player {
    fn unit(&mut self) -> f64 {
        ((self.chance.draw() >> 11) as f64 + 0.5) / (1_u64 << 53) as f64
    }

    fn around(&mut self, median: f64) -> f64 {
        let normal = (-2.0 * self.unit().ln()).sqrt() * (std::f64::consts::TAU * self.unit()).cos();
        median * (0.25 * normal).exp()
    }

    fn aim(&mut self, wanted: Ingredient, tiles: usize) -> Ingredient {
        let (draw, slips) = (self.unit(), self.unit());
        match self.weakness {
            Weakness::Confuses(food, twin) if food == wanted && draw < 0.25 => twin,
            weakness
                if slips
                    < if matches!(weakness, Weakness::Slips) {
                        0.09
                    } else {
                        0.03
                    } =>
            {
                let step = 1 + self.chance.below(tiles - 1);
                Ingredient(((usize::from(wanted.0) + step) % tiles) as u8)
            }
            _ => wanted,
        }
    }

    /// Plays a round, and leaves it early once `has_enough` says so after a right tap.
    fn play(&mut self, stage: &Stage, has_enough: &mut dyn FnMut(Ingredient) -> bool) -> Round {
        let mut round = Round::new(stage.clone(), Options::seeded(self.chance.draw() as u32));
        let mut read_plate = 0;
        while !round.is_over() {
            if let Phase::Flash { until, .. } = round.phase() {
                round.advance(until);
                continue;
            }
            let (wanted, tiles) = (round.next_layer().unwrap(), round.grid().len());
            let is_slow = matches!(self.weakness, Weakness::Slow(food) if food == wanted);
            let mut time =
                self.around(417.0 + 40.0 * tiles as f64 + if is_slow { 300.0 } else { 0.0 });
            if std::mem::replace(&mut read_plate, round.plates()) != round.plates() {
                time += 60.0 * round.order().layers.len() as f64;
                time += if matches!(self.weakness, Weakness::SlowStart) {
                    500.0
                } else {
                    0.0
                };
            }
            let tapped = self.aim(wanted, tiles);
            round.input(round.now() + Ms(time as u32), Input::Tap(tapped));
            if !round.is_over() && tapped == wanted && has_enough(wanted) {
                round.leave(round.now());
            }
        }
        round
    }
}

fn finding(rounds: &[Round]) -> Option<Finding> {
    let (last, earlier) = rounds.split_last()?;
    Finding::after(
        last,
        earlier.iter().rev().map(|round| round.replay().clone()),
    )
}

/// Returns the campaign level of player `number`, and a food that its recipes put on the base.
fn kitchen(number: u32) -> (Stage, Ingredient, Chance) {
    let stage = campaign::stage(1 + number % campaign::LEVELS);
    let mut chance = Chance::from_state(number.into());
    let recipes = stage.level.recipes.iter();
    let mut foods = Vec::from_iter(recipes.flat_map(|recipe| recipe.layers[1..].to_vec()));
    foods.sort_unstable();
    foods.dedup();
    let food = foods[chance.below(foods.len())];
    (stage, food, chance)
}

fn assert_nine_in_ten(name: &str, is_found: impl Fn(u32) -> bool) {
    let found = (0..PLAYERS).filter(|&number| is_found(number)).count() as u32;
    println!("{name}: found in {found} of {PLAYERS} players");
    assert!(found * 10 >= PLAYERS * 9, "{name}: {found}");
}

/// Whether the coach says the right thing after any of a player's first five rounds.
fn is_found_in_five_rounds(
    stage: &Stage,
    mut player: Player,
    is_right: impl Fn(Finding) -> bool,
) -> bool {
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| player.play(stage, &mut |_| false)));
    (1..=ROUNDS).any(|played| finding(&rounds[..played]).is_some_and(&is_right))
}

#[test]
fn a_slow_food_is_found_after_the_round_of_its_eighth_tap() {
    assert_nine_in_ten("a slow food", |number| {
        let (stage, slow, chance) = kitchen(number);
        let mut player = Player {
            weakness: Weakness::Slow(slow),
            chance,
        };
        let (mut taps, mut rounds) = (0, Vec::new());
        while taps < 8 {
            rounds.push(player.play(&stage, &mut |food| {
                taps += u32::from(food == slow);
                false
            }));
        }
        finding(&rounds).is_some_and(|found| found.id() == stage.level.food(slow).id)
    });
}

#[test]
fn a_slow_food_is_found_even_if_the_player_stops_at_its_eighth_tap() {
    assert_nine_in_ten("a slow food, at exactly eight taps", |number| {
        let (stage, slow, chance) = kitchen(number);
        let mut player = Player {
            weakness: Weakness::Slow(slow),
            chance,
        };
        let (mut taps, mut rounds) = (0, Vec::new());
        while taps < 8 {
            rounds.push(player.play(&stage, &mut |food| {
                taps += u32::from(food == slow);
                taps == 8
            }));
        }
        finding(&rounds).is_some_and(|found| found.id() == stage.level.food(slow).id)
    });
}

#[test]
fn two_confused_foods_are_found_within_five_rounds() {
    assert_nine_in_ten("a confusion", |number| {
        let (stage, food, mut chance) = kitchen(number);
        let tiles = stage.level.ingredients.len();
        let twin = Ingredient(((usize::from(food.0) + 1 + chance.below(tiles - 1)) % tiles) as u8);
        let player = Player {
            weakness: Weakness::Confuses(food, twin),
            chance,
        };
        let pair = [food, twin].map(|layer| stage.level.food(layer));
        is_found_in_five_rounds(
            &stage,
            player,
            |found| matches!(found, Finding::Confusion { wanted, tapped, .. } if [wanted, tapped] == pair),
        )
    });
}

#[test]
fn tripled_slips_and_a_slow_start_are_found_within_five_rounds() {
    for (weakness, id) in [(Weakness::Slips, "slips"), (Weakness::SlowStart, "start")] {
        assert_nine_in_ten(id, |number| {
            let (stage, _, chance) = kitchen(number);
            is_found_in_five_rounds(&stage, Player { weakness, chance }, |found| {
                found.id() == id
            })
        });
    }
}

#[test]
fn a_player_with_no_weakness_is_told_of_one_in_under_a_tenth_of_rounds() {
    let campaign = Vec::from_iter((1..=campaign::LEVELS).map(campaign::stage));
    // From this day on, the Dailies visit every twist.
    let dailies =
        Vec::from_iter((369..390).map(|day| chefdash_rules::modes::daily::Day(day).stage()));
    for player in SimulatedPlayer::ALL {
        for (name, stages) in [("campaign", &campaign), ("twists", &dailies)] {
            let play = |seed: u32| {
                let stage = &stages[seed as usize / 8 % stages.len()];
                sim::play(stage, Options::seeded(seed), player, seed)
            };
            let rounds = Vec::from_iter((0..2000).map(play));
            let findings = rounds
                .chunks(8)
                .flat_map(|visit| (1..=8).filter_map(|played| finding(&visit[..played])));
            let found = Vec::from_iter(findings.map(Finding::id));
            let count = |id| found.iter().filter(|&&found| found == id).count();
            println!(
                "{}, {name}: {} false findings in 2000 rounds ({:?})",
                player.id(),
                found.len(),
                ["confusion", "slips", "start"].map(count)
            );
            assert!(found.len() < 200, "{player:?} in {name}");
        }
    }
}

/// Plays level 1 like clockwork, with 900 ms more for each patty.
fn slow_on_patties(orders: u32) -> Round {
    let mut round = Round::new(campaign::stage(1), Options::seeded(7));
    while round.score().orders() < orders {
        match round.next_layer() {
            Some(layer) => round.input(
                round.now() + Ms(if layer.0 == 1 { 1200 } else { 300 }),
                Input::Tap(layer),
            ),
            None => round.advance(round.now() + Ms(800)),
        };
    }
    round
}

#[test]
fn a_few_taps_prove_nothing_and_more_give_the_true_delay() {
    assert_eq!(finding(&[slow_on_patties(3)]), None);
    let Some(Finding::SlowFood { food, delay }) = finding(&[slow_on_patties(10)]) else {
        panic!("the patty was not found");
    };
    assert_eq!(food.id, "patty");
    assert!((400..=900).contains(&delay.0), "{delay:?}");
}

#[test]
fn a_drill_lasts_twenty_seconds_and_every_order_has_its_foods() {
    let round = slow_on_patties(10);
    let [bun, patty, cheese] = [0, 1, 2].map(|index| round.level().food(Ingredient(index)));
    for (finding, foods) in [
        (
            Finding::SlowFood {
                food: patty,
                delay: Ms(300),
            },
            vec![patty],
        ),
        (
            Finding::Confusion {
                wanted: cheese,
                tapped: patty,
                times: 3,
            },
            vec![cheese, patty],
        ),
        (Finding::Slips { cost: Ms(9000) }, vec![bun]),
        (Finding::SlowStart { delay: Ms(300) }, vec![bun]),
    ] {
        let stage = coach::drill(finding, &round, Text::english("Drill"));
        let level = &stage.level;
        assert_eq!(level.base_time(), Ms(20_000));
        for recipe in &level.recipes {
            let has = |food| recipe.layers.iter().any(|&layer| level.food(layer) == food);
            assert!(foods.iter().copied().all(has), "{finding:?}");
        }
        let played = sim::play(&stage, Options::seeded(1), SimulatedPlayer::Expert, 1);
        assert_eq!(played.outcome().stars, 3, "{finding:?}");
    }
}

#[test]
fn a_delay_too_short_to_matter_is_not_mentioned() {
    let mut round = Round::new(campaign::stage(1), Options::seeded(1));
    while !round.is_over() {
        if let Phase::Flash { until, .. } = round.phase() {
            round.advance(until);
            continue;
        }
        let time = Ms(if round.stack().is_empty() { 40 } else { 10 });
        round.input(round.now() + time, Input::Tap(round.next_layer().unwrap()));
    }
    assert_eq!(finding(&[round]), None);
}
