//! A round of play. Its level, its options and its timed inputs decide everything that happens in
//! it.

pub mod assists;
mod clock;
mod event;
mod order;
mod play;
mod replay;
mod rule;
mod score;
mod terms;
pub mod upgrades;

pub use clock::Timer;
pub use event::{Event, Flash, Input, Phase, Slip, Tile};
pub use order::{Order, SpecialRequest};
pub use replay::Replay;
pub(crate) use rule::{Pay, Rule, Rules};
pub use score::{Outcome, Score, Serve};
pub use terms::{FLASH, MAX_COMBO, PENALTY, Terms};

use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level};
use crate::modes::{self, Stage};
use crate::round::assists::Assists;
use crate::round::upgrades::{KNIFE_COMBO, Upgrade, Upgrades};
use crate::units::Ms;
use order::Queue;
use std::sync::Arc;

/// The keyboard has the tiles' keys in rows of this many, and most grids have as many columns.
pub const KEYS_IN_ROW: usize = 4;

/// The kitchen and its music heat up when the streak reaches each of these.
pub const HEAT_STREAKS: [u32; 3] = [5, 10, 20];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub seed: u32,
    /// If set, this seeds the grid's shuffles instead of `seed`. Players who share the same orders
    /// then cannot memorise where the tiles will be.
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
    /// The stage, the options, and the inputs that have been accepted so far.
    pub(crate) record: Replay,
    /// The level in play. It is the stage's level, except that the Food Truck sets a new one for
    /// each shift.
    pub(crate) level: Arc<Level>,
    pub(crate) terms: Terms,
    pub(crate) phase: Phase,
    now: Ms,
    /// The time at which the round ends, or `None` if there is no clock.
    pub(crate) deadline: Option<Ms>,
    pub(crate) queue: Queue,
    pub(crate) order: Order,
    /// How many dishes have been begun.
    plates: u32,
    spoiled_as: Ingredient,
    pub(crate) stack: Vec<Ingredient>,
    pub(crate) grid: Vec<Tile>,
    shuffles: Chance,
    pub(crate) combo: u32,
    streak: u32,
    /// The time at which the current dish could be begun.
    order_since: Ms,
    /// Whether a faded ticket is being shown until the next tap.
    pub(crate) peeking: bool,
    free_since: Ms,
    pub(crate) score: Score,
    pub(crate) twists: crate::twists::TwistState,
    pub(crate) mode: modes::ModeState,
}

impl Round {
    /// # Panics
    ///
    /// Panics if a campaign stage has been given a level with twists. Such a stage has no rules for
    /// them, so it has to be made anew with [`Stage::new`].
    pub fn new(stage: Stage, options: Options) -> Self {
        assert!(
            !stage.rules.twists.is_empty()
                || stage.level.twists == crate::twists::Twists::default(),
            "a campaign stage has no rules for twists"
        );
        let mut round = Self {
            level: stage.level.clone(),
            terms: Terms::plain(&stage.level, &options),
            phase: Phase::Cooking,
            now: Ms(0),
            deadline: None,
            queue: Queue::new(options.seed),
            order: Order::default(),
            plates: 0,
            spoiled_as: Ingredient(0),
            stack: Vec::new(),
            grid: Vec::new(),
            shuffles: Chance::new(options.grid_seed.unwrap_or(options.seed), Stream::Grid),
            combo: if options.upgrades.has(Upgrade::Knife) {
                KNIFE_COMBO
            } else {
                1
            },
            streak: 0,
            order_since: Ms(0),
            peeking: false,
            free_since: Ms(0),
            score: Score::default(),
            twists: Default::default(),
            mode: modes::ModeState::None,
            record: Replay::unplayed(stage, options),
        };
        round.rules().for_each(|rule| rule.begin(&mut round));
        round.open_kitchen();
        round
    }

    /// Starts the level's clock, with a new grid and a first order.
    pub(crate) fn open_kitchen(&mut self) {
        let time = self.options().assists.stretch(self.level.base_time());
        self.deadline = time
            .filter(|_| self.level.has_clock())
            .map(|time| self.now + time);
        self.grid.clear();
        self.settle_terms();
        self.next_order();
        self.shuffle();
    }

    pub(crate) fn rules(&self) -> impl DoubleEndedIterator<Item = &'static dyn Rule> + use<> {
        self.stage().rules.iter()
    }

    /// Works out the terms afresh, from the level, the options and every rule.
    pub(crate) fn settle_terms(&mut self) {
        let mut terms = Terms::plain(self.level(), self.options());
        self.rules()
            .for_each(|rule| rule.set_terms(self, &mut terms));
        self.terms = terms;
    }

    /// The round so far, as a replay.
    pub fn replay(&self) -> &Replay {
        &self.record
    }

    pub fn stage(&self) -> &Stage {
        &self.record.stage
    }

    pub fn level(&self) -> &Level {
        &self.level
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

    /// Whether the player is picking a perk or shopping. The clock stands still meanwhile.
    pub fn is_choosing(&self) -> bool {
        matches!(self.phase, Phase::Choosing(_) | Phase::Shopping)
    }

    /// The order being cooked. In a Line, it is the oldest order that the stack fits.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// A count that rises whenever a new dish is begun.
    pub fn plates(&self) -> u32 {
        self.plates
    }

    /// The ingredient that the spoiled tile looks like, if the grid has one.
    pub fn spoiled_as(&self) -> Ingredient {
        self.spoiled_as
    }

    /// The layers stacked so far. During a mistake's flash, the top layer is the wrong one.
    pub fn stack(&self) -> &[Ingredient] {
        &self.stack
    }

    /// The stack without the wrong layer that a mistake has put on top.
    pub fn right_layers(&self) -> &[Ingredient] {
        let wrong = matches!(
            self.phase,
            Phase::Flash {
                kind: Flash::Mistake,
                ..
            }
        );
        &self.stack[..self.stack.len() - usize::from(wrong)]
    }

    /// The layer to tap next, or `None` while no tap is possible.
    pub fn next_layer(&self) -> Option<Ingredient> {
        let next = self.order.layers.get(self.stack.len()).copied();
        next.filter(|_| self.phase == Phase::Cooking)
    }

    pub fn grid(&self) -> &[Tile] {
        &self.grid
    }

    pub fn columns(&self) -> usize {
        match self.grid.len() {
            // An endless level's grid grows, so it keeps a fixed width and each place keeps its
            // key.
            _ if self.level.endless => KEYS_IN_ROW,
            // These sizes fill rows of three better than rows of four.
            5 | 6 | 9 => 3,
            tiles => tiles.min(KEYS_IN_ROW),
        }
    }

    /// Whether the ingredient has a tile on this grid. In co-op, it may be on the partner's.
    pub fn has_tile(&self, layer: Ingredient) -> bool {
        self.grid.contains(&Tile::Fresh(layer))
    }

    /// The index of a tile in the grid, or 0 if the grid does not have the tile.
    pub fn place_of(&self, tile: Tile) -> usize {
        self.grid
            .iter()
            .position(|&shown| shown == tile)
            .unwrap_or(0)
    }

    /// The combo that the next serve is paid at.
    pub fn combo(&self) -> u32 {
        self.combo
    }

    /// The number of serves since the last mistake or walkout. Unlike the combo it has no limit,
    /// and it pays nothing.
    pub fn streak(&self) -> u32 {
        self.streak
    }

    /// How many of the [`HEAT_STREAKS`] the streak has reached.
    pub fn heat(&self) -> u8 {
        let reached = HEAT_STREAKS.iter().filter(|&&needed| self.streak >= needed);
        reached.count() as u8
    }

    /// Ends the combo and the streak, because a customer has walked out.
    pub(crate) fn lose_customer(&mut self) {
        (self.combo, self.streak) = (1, 0);
    }

    /// The time since which the player has been able to make the next tap.
    pub fn waiting_since(&self) -> Ms {
        self.free_since
    }

    pub fn ticket_faded(&self) -> bool {
        let high = self
            .terms
            .fade_after_layers
            .is_some_and(|height| self.stack.len() as u32 >= height);
        high && !self.peeking && self.phase == Phase::Cooking
    }

    /// The ids of the twists and attacks that are on screen now, and so could be taught.
    pub fn lessons(&self) -> impl Iterator<Item = &'static str> {
        // A lesson points at the tile to tap, which in a word level would give the answer away.
        let may_teach = self.phase == Phase::Cooking && self.level.words.is_none();
        let cooking = self.rules().filter(move |_| may_teach);
        cooking.filter_map(|rule| rule.lesson(self))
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

    /// Adds the tiles that have come into play, and removes a spoiled tile that has left. No other
    /// tile moves.
    fn fit_grid(&mut self) {
        let all = || {
            (0..self.level.ingredients.len() as u8)
                .map(Ingredient)
                .collect()
        };
        let joined = self
            .rules()
            .find_map(|rule| rule.tiles(self))
            .unwrap_or_else(all);
        let spoiled = self.terms.spoiled.then_some(Tile::Spoiled);
        self.grid
            .retain(|&tile| tile != Tile::Spoiled || spoiled.is_some());
        for tile in joined.into_iter().map(Tile::Fresh).chain(spoiled) {
            if !self.grid.contains(&tile) {
                self.grid.push(tile);
            }
        }
    }

    pub(crate) fn next_order(&mut self) {
        self.stack.clear();
        self.phase = Phase::Cooking;
        if !self.rules().any(|rule| rule.bring_order(self)) {
            self.order = self.draw_order();
        }
        self.plates += 1;
        self.order_since = self.now;
        self.spoiled_as = self.order.layers[self.queue.spoiled.below(self.order.layers.len())];
        self.peeking = false;
        self.fit_grid();
        self.rules().for_each(|rule| rule.order_shown(self));
        self.await_tap();
    }

    /// Resumes cooking after the stack has lost layers.
    pub(crate) fn retry(&mut self) {
        (self.phase, self.peeking) = (Phase::Cooking, true);
        self.rules().for_each(|rule| rule.before_retry(self));
        self.await_tap();
    }

    fn await_tap(&mut self) {
        self.free_since = self.now;
        self.enter(Phase::Cooking);
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.rules().for_each(|rule| rule.phase_changed(self));
    }
}
