//! The regulars as simulated rivals. Their rounds are played on the device, and are never sent to a
//! server or given a rank.

use crate::progress::Mark;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Mode, PackId, Stage, truck};
use chefdash_rules::round::{Options, Replay, Round};
use chefdash_rules::sim::SimulatedCook;

/// Each regular's pace, from the slowest. A typical player's is 1.
#[rustfmt::skip]
const PACES: [(&str, f64); 11] = [
    ("biscuit", 2.6), ("benny", 2.0), ("otto", 1.6), ("gus", 1.35), ("rosa", 1.15), ("kwame", 1.0),
    ("lola", 0.9), ("priya", 0.8), ("mika", 0.72), ("zara", 0.64), ("duke", 0.57),
];
/// The robot tries again at ever quicker paces until it is ahead of the player.
const ROBOT: (&str, f64) = ("pixel", 0.5);
/// How much each of the robot's tries shortens its pace, and the most tries that it makes.
const ROBOTS_TRIES: (f64, u32) = (0.95, 50);
/// A Food Truck run takes far longer to simulate than any other round.
const ROBOTS_TRUCK_TRIES: (f64, u32) = (0.85, 4);
/// A simulated player leaves a round after this many steps, even if its clock allows more.
const MOST_STEPS: usize = 20_000;

#[derive(Clone, Debug)]
pub struct RegularsRound {
    pub regular: &'static str,
    pub mark: Mark,
    pub replay: Replay,
}

/// Plays each regular's round, one for each step of the iterator. The regulars take the upgrades
/// and assists of `options`. A regular who serves nothing is left out.
pub fn rounds(
    stage: Stage,
    options: Options,
    best: Option<Mark>,
) -> impl Iterator<Item = RegularsRound> {
    let all = PACES.into_iter().chain([ROBOT]).zip(1..);
    let played = all.map(move |((regular, pace), seed)| {
        let mut round = play(&stage, options, pace, seed);
        if regular == ROBOT.0 {
            let (speed_up, tries) = match stage.mode() {
                Mode::Truck => ROBOTS_TRUCK_TRIES,
                _ => ROBOTS_TRIES,
            };
            let mut pace = pace;
            for _ in 1..tries {
                if best.is_none_or(|best| Mark::of(&round).beats(&best, stage.mode())) {
                    break;
                }
                pace *= speed_up;
                round = play(&stage, options, pace, seed);
            }
        }
        RegularsRound {
            regular,
            mark: Mark::of(&round),
            replay: round.replay().clone(),
        }
    });
    played.filter(|round| round.mark.orders > 0)
}

fn play(stage: &Stage, options: Options, pace: f64, seed: u32) -> Round {
    // Where all players get the same orders, so do the regulars.
    let shared_seed = match stage.pack {
        PackId::Daily => Some(Day(stage.level.id).seed()),
        PackId::WeeklyTruck => Some(truck::weekly_seed(stage.level.id)),
        _ => None,
    };
    let options = Options {
        seed: shared_seed.unwrap_or(seed),
        grid_seed: shared_seed.map(|_| seed),
        ..options
    };
    let mut round = Round::new(stage.clone(), options);
    let mut cook = SimulatedCook::at_pace(pace, seed.wrapping_add(stage.level.id << 8));
    for _ in 0..MOST_STEPS {
        if round.is_over() {
            break;
        }
        cook.step(&mut round);
    }
    round.leave(round.now());
    round
}
