//! What is about to be played, and why.

use crate::route::Route;
use crate::store::Saved;
use chefdash_career::progress::Progress;
use chefdash_formats::save::{Settings, TruckChallenge};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrades;
use chefdash_rules::round::{Options, Replay, Round};
use std::rc::Rc;

/// A finished round to play against.
pub struct Rival {
    /// The friend's name, which may be empty. It is `None` in a race against the player's own
    /// round.
    pub name: Option<String>,
    /// The id of the regular, if the rival is simulated.
    pub regular: Option<&'static str>,
    pub round: Round,
}

impl Rival {
    /// Whether the rival is a person, to whom an answer can be sent.
    pub fn is_friend(&self) -> bool {
        self.name.is_some() && self.regular.is_none()
    }

    /// Whether a player who plays with no clock needs one for this race. With no clock, a round
    /// ends at its target, so it could never pass a rival who reached that target.
    pub fn needs_clock(&self, assists: &Assists) -> bool {
        let (round, no_clock) = (&self.round, Assists::NO_CLOCK);
        assists.clock_pct == no_clock
            && round.options().assists.clock_pct != no_clock
            && round.score().orders() >= round.level().target
            // A Food Truck run, a word level and a fight do not end at their target.
            && round.run().is_none() && round.level().words.is_none()
            && round.level().twists.fight.is_none()
    }
}

/// Why a round is played. Only `Counted` and `FirstTry` rounds change the save.
#[derive(Clone)]
pub enum Purpose {
    /// An ordinary round, which earns coins and stars.
    Counted,
    /// A race or a challenge.
    Versus(Rc<Rival>),
    /// A challenge on a Daily that the player has not tried yet. The round counts as their first
    /// try.
    FirstTry(Rc<Rival>),
    /// A replay, played back.
    Watch(Rc<Replay>),
    /// A drill, a level being tried out in the editor, or a Daily whose date has not come.
    Trial,
}

#[derive(Clone)]
pub struct RoundRequest {
    pub stage: Stage,
    pub upgrades: Upgrades,
    pub purpose: Purpose,
    /// The seed of a Food Truck run that others play too.
    pub seed: Option<u32>,
    /// The screen that the player returns to when they leave the round.
    pub back: Route,
}

impl RoundRequest {
    /// A round that counts, with the ticked upgrades.
    pub fn counted(stage: Stage, upgrades: Upgrades) -> Self {
        Self {
            back: Route::lobby(&stage),
            stage,
            upgrades,
            purpose: Purpose::Counted,
            seed: None,
        }
    }

    /// A round on a replay's stage, with its upgrades.
    fn like(replay: &Replay, purpose: Purpose, back: Route) -> Self {
        Self {
            stage: replay.stage.clone(),
            upgrades: replay.options.upgrades,
            purpose,
            seed: None,
            back,
        }
    }

    /// A race against a replay, with the same orders and upgrades.
    pub fn versus(replay: &Replay, name: Option<String>, back: Route) -> Self {
        Self::race(replay, name, None, back)
    }

    /// A race against the round of one of the simulated regulars.
    pub fn versus_regular(replay: &Replay, name: &str, regular: &'static str, back: Route) -> Self {
        Self::race(replay, Some(name.into()), Some(regular), back)
    }

    fn race(
        replay: &Replay,
        name: Option<String>,
        regular: Option<&'static str>,
        back: Route,
    ) -> Self {
        let purpose = Purpose::Versus(Rc::new(Rival {
            name,
            regular,
            round: replay.without_endless().play(),
        }));
        Self::like(replay, purpose, back)
    }

    /// The request that a kept Food Truck challenge was started from.
    pub fn of_truck_challenge(kept: &TruckChallenge, back: Route) -> Option<Self> {
        Some(Self::versus(&kept.rival()?, kept.rival_name.clone(), back))
    }

    /// Makes a challenge the Daily's first try too.
    #[must_use]
    pub fn counting(mut self) -> Self {
        if let Purpose::Versus(rival) = self.purpose {
            self.purpose = Purpose::FirstTry(rival);
        }
        self
    }

    pub fn watch(replay: &Replay, back: Route) -> Self {
        // The replay is played through once, so that even a round with no clock has an end.
        let purpose = Purpose::Watch(Rc::new(replay.play().replay().clone()));
        Self::like(replay, purpose, back)
    }

    pub fn trial(stage: Stage, back: Route) -> Self {
        Self {
            stage,
            upgrades: Upgrades::default(),
            purpose: Purpose::Trial,
            seed: None,
            back,
        }
    }

    pub fn changes_save(&self) -> bool {
        matches!(self.purpose, Purpose::Counted | Purpose::FirstTry(_))
    }

    pub fn rival(&self) -> Option<&Rival> {
        match &self.purpose {
            Purpose::Versus(rival) | Purpose::FirstTry(rival) => Some(rival),
            _ => None,
        }
    }

    /// Whether it is a race or a challenge on a whole Food Truck run. That takes ten minutes, so the
    /// device keeps it as it is played, although it does not count.
    pub fn is_truck_challenge(&self) -> bool {
        self.rival().is_some() && self.stage.mode() == Mode::Truck
    }

    /// The screen that offers to go on with the round after a reload, or after it is put aside.
    pub fn way_to_resume(&self) -> Route {
        if self.is_truck_challenge() && !matches!(self.back, Route::Challenge(_)) {
            Route::Truck(None)
        } else {
            self.back.clone()
        }
    }

    /// The request that the current round was started from.
    pub(crate) fn of(round: &Round) -> Self {
        let Options {
            seed,
            grid_seed,
            upgrades,
            ..
        } = *round.options();
        Self {
            seed: grid_seed.map(|_| seed),
            ..Self::counted(round.stage().clone(), upgrades)
        }
    }

    /// A request for the same round again, with the upgrades that `played` had.
    #[must_use]
    pub fn again(&self, played: &Round) -> Self {
        Self {
            upgrades: played.options().upgrades,
            ..self.clone()
        }
    }

    /// The upgrades that are ticked for the round, by hand or by the "keep stocked" setting.
    pub fn ticked_upgrades(&self, settings: &Settings) -> Upgrades {
        if self.changes_save() && self.stage.mode().takes_upgrades() {
            settings.ticked_upgrades(self.upgrades)
        } else {
            self.upgrades
        }
    }

    /// The ticked upgrades that are useful, and that the player will have when the round begins.
    fn upgrades_to_take(&self, saved: &Saved, assists: &Assists) -> Upgrades {
        let ticked = self.ticked_upgrades(&saved.settings).useful(assists);
        let mut progress = Progress {
            wallet: saved.progress.wallet,
            stock: saved.progress.stock,
            ..Progress::default()
        };
        if saved.settings.keep_stocked {
            progress.restock(ticked);
        }
        let in_stock = |&upgrade: &_| !self.changes_save() || progress.stock(upgrade) > 0;
        ticked.iter().filter(in_stock).collect()
    }

    /// The options for one attempt at the round. Where several players get the same orders, each
    /// still gets a different grid. `seeds` holds two random numbers: one for the orders if they
    /// are not shared, and one for the grid if they are.
    pub(super) fn options(&self, saved: &Saved, seeds: [u32; 2]) -> Options {
        let shared_seed = match &self.purpose {
            Purpose::Watch(replay) => return replay.options,
            Purpose::Versus(rival) | Purpose::FirstTry(rival) => Some(rival.round.options().seed),
            _ if self.stage.mode() == Mode::Daily => Some(Day(self.stage.level.id).seed()),
            Purpose::Counted | Purpose::Trial => self.seed,
        };
        let mut assists = saved.settings.assists;
        if self
            .rival()
            .is_some_and(|rival| rival.needs_clock(&assists))
        {
            assists.clock_pct = Assists::LONGEST_CLOCK;
        }
        Options {
            seed: shared_seed.unwrap_or(seeds[0]),
            grid_seed: shared_seed.map(|_| seeds[1]),
            upgrades: self.upgrades_to_take(saved, &assists),
            assists,
        }
    }
}
