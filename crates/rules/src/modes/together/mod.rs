//! The rules for playing together: a match between two chefs on one device, and the ranking in an
//! online room.

mod coop;
mod duel;
pub mod party;

pub use coop::target_for_two;
pub use duel::STREAK;

use crate::modes::{ModeState, Stage};
use crate::round::assists::Assists;
use crate::round::{Event, Input, Options, Round};
use crate::units::Ms;
use coop::Coop;
use duel::Duel;

/// A duel has at most this many rounds.
pub const ROUNDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Duel,
    Coop,
}

/// Says which of a match's two kitchens a round is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// The chef's number, which is 0 or 1.
    pub chef: usize,
    pub kind: Kind,
}

impl Round {
    pub fn side(&self) -> Option<Side> {
        match self.mode {
            ModeState::Together(side) => Some(side),
            ModeState::None | ModeState::Rush(_) | ModeState::Truck(_) | ModeState::Words(_) => {
                None
            }
        }
    }
}

/// What happened in each chef's kitchen.
pub type Events = [Vec<Event>; 2];

/// Everything that is needed to play a match again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchReplay {
    pub kind: Kind,
    /// The stage as one player would have it, before the match adapts it.
    pub stage: Stage,
    pub seed: u32,
    pub assists: [Assists; 2],
    /// The inputs of each round that has begun, in order. Each has its time and its chef.
    pub rounds: Vec<Vec<(Ms, usize, Input)>>,
    /// The time that the latest round has reached.
    pub reached: Ms,
}

impl MatchReplay {
    /// The match before its first tap.
    pub fn start(&self) -> Match {
        Match::new(self.kind, self.stage.clone(), self.seed, self.assists)
    }

    /// Plays the recorded inputs, and returns the match as far as it got.
    pub fn play(&self) -> Match {
        let mut played = self.start();
        for (number, inputs) in self.rounds.iter().enumerate() {
            if number > 0 {
                played.advance(Ms::MAX);
                if !played.next_round() {
                    return played;
                }
            }
            for &(at, chef, input) in inputs {
                played.input(at, chef, input);
            }
        }
        played.advance(self.reached);
        played
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Play {
    Duel(Box<Duel>),
    Coop(Box<Coop>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    record: MatchReplay,
    play: Play,
    /// The results of a duel's earlier rounds.
    earlier: Vec<DuelScore>,
}

/// The score of one round of a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DuelScore {
    pub orders: [u32; 2],
    pub leader: Option<usize>,
}

impl Match {
    pub fn new(kind: Kind, stage: Stage, seed: u32, assists: [Assists; 2]) -> Self {
        let record = MatchReplay {
            kind,
            stage,
            seed,
            assists,
            rounds: vec![Vec::new()],
            reached: Ms(0),
        };
        Self {
            play: Self::open(&record),
            record,
            earlier: Vec::new(),
        }
    }

    /// Sets up the latest round of `record`, at its start.
    fn open(record: &MatchReplay) -> Play {
        // Every round of a match has a clock. Without one, a chef could keep the other waiting
        // forever.
        let options = record.assists.map(|assists| Options {
            assists: assists.with_clock_up_to(Assists::LONGEST_CLOCK),
            ..Options::seeded(record.seed.wrapping_add(record.rounds.len() as u32))
        });
        match record.kind {
            Kind::Duel => Play::Duel(Duel::new(&record.stage, options).into()),
            Kind::Coop => Play::Coop(Coop::new(&record.stage, options).into()),
        }
    }

    pub fn replay(&self) -> &MatchReplay {
        &self.record
    }

    /// The time in the current round.
    pub fn now(&self) -> Ms {
        self.record.reached
    }

    /// A copy of the round as one chef sees it. Inputs to the copy do not reach the match.
    pub fn kitchen(&self, chef: usize) -> Round {
        let mut round = match &self.play {
            Play::Duel(duel) => duel.rounds[chef].clone(),
            Play::Coop(coop) => coop.kitchen(chef),
        };
        let kind = self.record.kind;
        round.mode = ModeState::Together(Side { chef, kind });
        round
    }

    pub fn advance(&mut self, to: Ms) -> Events {
        let (events, now) = match &mut self.play {
            Play::Duel(duel) => (duel.advance(to), duel.now()),
            Play::Coop(coop) => (coop.advance(to), coop.round.now()),
        };
        self.record.reached = now;
        events
    }

    /// Does what [`Round::input`] does, for one chef.
    pub fn input(&mut self, at: Ms, chef: usize, input: Input) -> Events {
        let mut events = self.advance(at);
        let taken = match &mut self.play {
            Play::Duel(duel) => duel.input(chef, input),
            Play::Coop(coop) => coop.input(chef, input),
        };
        if let (Some(more), Some(inputs)) = (taken, self.record.rounds.last_mut()) {
            inputs.push((self.record.reached, chef, input));
            for (all, more) in events.iter_mut().zip(more) {
                all.extend(more);
            }
        }
        events
    }

    pub fn round_is_over(&self) -> bool {
        match &self.play {
            Play::Duel(duel) => duel.rounds.iter().all(Round::is_over),
            Play::Coop(coop) => coop.round.is_over(),
        }
    }

    /// The results of the duel's rounds that have ended.
    pub fn tallies(&self) -> Vec<DuelScore> {
        let last = match &self.play {
            Play::Duel(duel) if self.round_is_over() => Some(duel.tally()),
            _ => None,
        };
        self.earlier.iter().copied().chain(last).collect()
    }

    pub fn wins(&self, chef: usize) -> usize {
        let won = |tally: &DuelScore| tally.leader == Some(chef);
        self.tallies().into_iter().filter(won).count()
    }

    /// How many serves in a row this chef has made towards their next attack in a duel, up to
    /// [`STREAK`].
    pub fn streak(&self, chef: usize) -> u32 {
        match &self.play {
            Play::Duel(duel) => duel.streaks[chef].min(STREAK),
            Play::Coop(_) => 0,
        }
    }

    pub fn is_over(&self) -> bool {
        let is_decided =
            self.tallies().len() == ROUNDS || self.wins(0).max(self.wins(1)) > ROUNDS / 2;
        self.round_is_over() && (self.record.kind == Kind::Coop || is_decided)
    }

    /// The chef who has won more rounds of a duel, if either has.
    pub fn winner(&self) -> Option<usize> {
        (0..2).find(|&chef| self.wins(chef) > self.wins(1 - chef))
    }

    /// Starts the next round. Returns false if the current round is still on, or was the last.
    pub fn next_round(&mut self) -> bool {
        let goes_on = self.round_is_over() && !self.is_over();
        if goes_on {
            self.earlier = self.tallies();
            self.record.rounds.push(Vec::new());
            self.record.reached = Ms(0);
            self.play = Self::open(&self.record);
        }
        goes_on
    }
}

/// Gives an input to a round. Returns its events, or `None` if the round refused it.
fn offer(round: &mut Round, input: Input) -> Option<Vec<Event>> {
    let before = round.replay().inputs.len();
    let events = round.input(round.now(), input);
    (round.replay().inputs.len() > before).then_some(events)
}
