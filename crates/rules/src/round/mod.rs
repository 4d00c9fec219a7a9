//! A round: fixed by its level, its options and its timed inputs.

pub mod assists;
mod clock;
mod event;
mod order;
mod play;
mod replay;
mod score;
mod terms;
pub mod upgrades;

pub use clock::{Pan, Timer};
pub use event::{Event, Flash, Input, Phase, Slip, Tile};
pub use order::{Order, Request};
pub use replay::Replay;
pub use score::{Outcome, Score, Serve};
pub use terms::{FLASH, MAX_COMBO, PENALTY, Terms};

use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level};
use crate::modes::Stage;
use crate::modes::rush::{self, PerkId};
use crate::round::assists::Assists;
use crate::round::upgrades::{KNIFE_COMBO, Upgrade, Upgrades};
use crate::units::Ms;
use order::Queue;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub seed: u32,
    /// Shuffles the grid in place of `seed`, so that shared orders cannot be played by rote.
    pub grid_seed: Option<u32>,
    pub upgrades: Upgrades,
    pub assists: Assists,
}

impl Options {
    pub fn seeded(seed: u32) -> Self {
        Self {
            seed,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The stage, the options, and the inputs that counted so far.
    record: Replay,
    terms: Terms,
    phase: Phase,
    now: Ms,
    /// `None` with no clock.
    deadline: Option<Ms>,
    queue: Queue,
    order: Order,
    stack: Vec<Ingredient>,
    grid: Vec<Tile>,
    shuffles: Chance,
    offers: Chance,
    perk: Option<PerkId>,
    combo: u32,
    fuse: Option<Timer>,
    pan: Option<Pan>,
    /// A faded ticket is on show until the next tap.
    peeking: bool,
    /// When the player was last free to tap.
    free_since: Ms,
    score: Score,
}

impl Round {
    pub fn new(stage: Stage, mut options: Options) -> Self {
        let level = &*stage.level;
        if level.endless && options.assists.clock_pct == Assists::NO_CLOCK {
            options.assists.clock_pct = Assists::LONGEST_CLOCK;
        }
        let terms = Terms::new(level, &options, None);
        let mut queue = Queue::new(options.seed);
        let mut round = Self {
            phase: Phase::Cooking,
            now: Ms(0),
            deadline: options.assists.stretch(level.base_time()),
            order: queue.draw(level, &terms),
            queue,
            terms,
            stack: Vec::new(),
            grid: Vec::new(),
            shuffles: Chance::new(options.grid_seed.unwrap_or(options.seed), Stream::Grid),
            offers: Chance::new(options.seed, Stream::Perks),
            perk: None,
            combo: if options.upgrades.has(Upgrade::Knife) {
                KNIFE_COMBO
            } else {
                1
            },
            fuse: None,
            pan: None,
            peeking: false,
            free_since: Ms(0),
            score: Score::default(),
            record: Replay {
                stage,
                options,
                inputs: Vec::new(),
                left: None,
            },
        };
        round.present_order();
        round.shuffle();
        round
    }

    /// The round so far, as a replay.
    pub fn replay(&self) -> &Replay {
        &self.record
    }

    pub fn stage(&self) -> &Stage {
        &self.record.stage
    }

    pub fn level(&self) -> &Level {
        &self.record.stage.level
    }

    pub fn options(&self) -> &Options {
        &self.record.options
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn order(&self) -> &Order {
        &self.order
    }

    /// During the error flash, its top layer is the wrong one.
    pub fn stack(&self) -> &[Ingredient] {
        &self.stack
    }

    /// The layer to tap, while one can be tapped.
    pub fn next_layer(&self) -> Option<Ingredient> {
        let next = self.order.layers.get(self.stack.len()).copied();
        next.filter(|_| self.phase == Phase::Cooking)
    }

    pub fn grid(&self) -> &[Tile] {
        &self.grid
    }

    /// The combo that the next serve is paid at.
    pub fn combo(&self) -> u32 {
        self.combo
    }

    pub fn perk(&self) -> Option<PerkId> {
        self.perk
    }

    pub fn ticket_faded(&self) -> bool {
        let high = self
            .terms
            .fades_at
            .is_some_and(|height| self.stack.len() as u32 >= height);
        high && !self.peeking && self.phase == Phase::Cooking
    }

    pub fn score(&self) -> &Score {
        &self.score
    }

    pub fn outcome(&self) -> Outcome {
        Outcome {
            orders: self.score.orders(),
            mistakes: self.score.mistakes.len() as u32,
            coins: self.score.coins(),
            stars: self.level().stars(self.score.orders()),
            best_combo: self
                .score
                .serves
                .iter()
                .map(|serve| serve.combo)
                .max()
                .unwrap_or(0),
            duration_ms: self.now,
        }
    }

    fn shuffle(&mut self) {
        if !self.terms.still_grid {
            self.shuffles.shuffle(&mut self.grid);
        }
    }

    /// Adds the tiles that have joined and drops one that has left, moving no other.
    fn fit_grid(&mut self) {
        let level = self.level();
        let joined = match level.endless {
            true => rush::ingredients(self.order.number),
            false => level.ingredients.len(),
        };
        let spoiled = self.terms.spoiled.then_some(Tile::Spoiled);
        self.grid
            .retain(|&tile| tile != Tile::Spoiled || spoiled.is_some());
        for tile in (0..joined as u8)
            .map(|index| Tile::Fresh(Ingredient(index)))
            .chain(spoiled)
        {
            if !self.grid.contains(&tile) {
                self.grid.push(tile);
            }
        }
    }

    fn next_order(&mut self) -> Event {
        self.order = self.queue.draw(&self.record.stage.level, &self.terms);
        self.present_order();
        Event::NewOrder
    }

    fn present_order(&mut self) {
        self.stack.clear();
        self.peeking = false;
        self.fit_grid();
        self.light_fuse();
        self.await_tap();
    }

    fn await_tap(&mut self) {
        self.phase = Phase::Cooking;
        self.free_since = self.now;
        self.fill_pan();
    }
}
