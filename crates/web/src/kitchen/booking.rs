//! What is about to be played, and why.

use crate::route::Route;
use crate::{browser, state};
use chefdash_rules::daily::Day;
use chefdash_rules::level::{Mode, Stage};
use chefdash_rules::replay::Replay;
use chefdash_rules::round::{Options, Round};
use chefdash_rules::shop::Upgrades;
use std::rc::Rc;

/// A finished round to play against.
pub struct Rival {
    /// A friend's name, which may be empty; `None` for the player's own round.
    pub name: Option<String>,
    pub round: Round,
}

/// Only `Own` rounds touch the save.
#[derive(Clone)]
pub enum Purpose {
    Own,
    /// A race or a challenge.
    Versus(Rc<Rival>),
    /// A replay, played back.
    Watch(Rc<Replay>),
    /// A level being tried out in the editor.
    Trial,
}

#[derive(Clone)]
pub struct Booking {
    pub stage: Stage,
    pub upgrades: Upgrades,
    pub purpose: Purpose,
    /// Where leaving leads.
    pub back: Route,
}

impl Booking {
    /// A round that counts, with the ticked upgrades.
    pub fn own(stage: Stage, upgrades: Upgrades) -> Self {
        Self {
            back: Route::lobby(&stage),
            stage,
            upgrades,
            purpose: Purpose::Own,
        }
    }

    /// The replay's orders and upgrades, against its ghost.
    pub fn versus(replay: &Replay, name: Option<String>, back: Route) -> Self {
        let purpose = Purpose::Versus(Rc::new(Rival {
            name,
            round: replay.play(),
        }));
        Self {
            stage: replay.stage.clone(),
            upgrades: replay.options.upgrades,
            purpose,
            back,
        }
    }

    pub fn watch(replay: &Replay, back: Route) -> Self {
        // Played through once, so that even a round with no clock has an end.
        let purpose = Purpose::Watch(Rc::new(replay.play().replay().clone()));
        Self {
            stage: replay.stage.clone(),
            upgrades: replay.options.upgrades,
            purpose,
            back,
        }
    }

    pub fn trial(stage: Stage, back: Route) -> Self {
        Self {
            stage,
            upgrades: Upgrades::default(),
            purpose: Purpose::Trial,
            back,
        }
    }

    pub fn counts(&self) -> bool {
        matches!(self.purpose, Purpose::Own)
    }

    pub fn rival(&self) -> Option<&Rival> {
        match &self.purpose {
            Purpose::Versus(rival) => Some(rival),
            _ => None,
        }
    }

    /// Fresh options for one go at it. Where the orders are shared, the grid is not.
    pub(super) fn options(&self) -> Options {
        let shared_seed = match &self.purpose {
            Purpose::Watch(replay) => return replay.options,
            Purpose::Versus(rival) => Some(rival.round.options().seed),
            _ => (self.stage.mode() == Mode::Daily).then(|| Day(self.stage.level.id).seed()),
        };
        let in_stock = |&upgrade: &_| !self.counts() || state::progress().stock(upgrade) > 0;
        Options {
            seed: shared_seed.unwrap_or_else(browser::random),
            grid_seed: shared_seed.map(|_| browser::random()),
            upgrades: self.upgrades.iter().filter(in_stock).collect(),
            assists: state::settings().assists,
        }
    }
}
