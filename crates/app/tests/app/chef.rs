//! Helpers that let a test play rounds on a player's progress.

use chefdash_career::progress::{Progress, Receipt, RoundId};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Input, Options, Phase, Round, Tile};
use chefdash_rules::sim::{SimulatedCook, SimulatedPlayer};
use chefdash_rules::units::Ms;

pub const TODAY: Day = Day(166);
pub const NAME: &str = "Zoë  👩🏽‍🍳 <b>طاهٍ</b>";
pub const PACK: &str = include_str!("../../../formats/tests/fixtures/formats/pack-1.json");

pub fn plain() -> Options {
    Options::seeded(7)
}

pub fn with(upgrades: &[Upgrade]) -> Options {
    Options {
        upgrades: upgrades.iter().copied().collect(),
        ..plain()
    }
}

pub fn assisted() -> Options {
    let assists = Assists {
        still_grid: true,
        ..Assists::default()
    };
    Options { assists, ..plain() }
}

/// Level 1 of the campaign, as a level of a player's pack.
pub fn homemade() -> Stage {
    Stage::new("lunch", campaign::level(1).unwrap())
}

fn wait_out(round: &mut Round) {
    if let Phase::Flash { until, .. } = round.phase() {
        round.advance(until);
    }
    if let Phase::Choosing(offer) = round.phase() {
        round.input(round.now(), Input::Pick(offer[0]));
    }
}

/// Serves this many orders, at `pace` ms a tap.
pub fn serve_at(round: &mut Round, orders: u32, pace: u32) {
    for _ in 0..orders {
        while let Some(layer) = round.next_layer() {
            round.input(round.now() + Ms(pace), Input::Tap(layer));
        }
        wait_out(round);
    }
}

pub fn serve(round: &mut Round, orders: u32) {
    serve_at(round, orders, 100);
}

pub fn slip(round: &mut Round) {
    let right = Tile::Fresh(round.next_layer().unwrap());
    let wrong = round.grid().iter().find(|&&tile| tile != right).unwrap();
    round.input(round.now(), wrong.tap());
    wait_out(round);
}

pub trait Play {
    /// Plays a whole round on `day`, and leaves it once `cook` is done.
    fn round(&mut self, stage: Stage, options: Options, day: Day, cook: Script) -> Receipt;

    fn serves(&mut self, stage: Stage, options: Options, orders: u32) -> Receipt {
        self.round(stage, options, TODAY, &|round| serve(round, orders))
    }

    fn level(&mut self, level: u32, orders: u32) -> Receipt {
        self.serves(campaign::stage(level), plain(), orders)
    }

    fn simulated(&mut self, stage: Stage, day: Day, player: SimulatedPlayer, seed: u32) -> Receipt {
        let cook = |round: &mut Round| SimulatedCook::new(player, seed).finish(round);
        self.round(stage, Options::seeded(seed), day, &cook)
    }
}

pub type Script<'a> = &'a dyn Fn(&mut Round);

impl Play for Progress {
    fn round(&mut self, stage: Stage, options: Options, day: Day, cook: Script) -> Receipt {
        let mut round = self.begin(RoundId(0), stage, options, day).unwrap();
        cook(&mut round);
        round.leave(round.now());
        self.settle(RoundId(0), &round).unwrap()
    }
}
