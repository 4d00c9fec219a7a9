//! In co-op, two chefs share one round, and each has half of the grid.

use super::{Events, offer};
use crate::chance::{Chance, Stream};
use crate::content::level::Level;
use crate::modes::{Mode, Stage};
use crate::round::assists::Assists;
use crate::round::{Event, FLASH, Input, Options, Round, Tile};
use crate::twists::Attack;
use crate::twists::fight::Stance;
use crate::units::Ms;
use std::cmp::Reverse;
use std::ops::Range;

/// These are a typical simulated player's times in milliseconds. They are copied from the
/// simulation, so that tuning it changes no replay.
const POINT_MS: u32 = 417;
const SEARCH_MS: u32 = 40;
const READ_MS: u32 = 60;
/// At a typical pace, a campaign target takes at most this percentage of the clock, because co-op
/// has no upgrades to help.
const MOST_OF_THE_CLOCK: u32 = 85;

/// The number of orders that two chefs need for three stars. It allows for each chef having only
/// half the tiles to search, and for both having to read the ticket.
pub fn target_for_two(stage: &Stage) -> u32 {
    let level = &stage.level;
    let layers: usize = level.recipes.iter().map(|recipe| recipe.layers.len()).sum();
    let (tiles, recipes) = (level.ingredients.len() as u32, level.recipes.len().max(1));
    let order_ms = |chefs: u32| {
        let tap = POINT_MS + SEARCH_MS * tiles / chefs + READ_MS * chefs;
        tap * layers as u32 / recipes as u32 + FLASH.0
    };
    let scaled = (level.target * order_ms(1) + order_ms(2) / 2) / order_ms(2);
    let most = match stage.mode() {
        Mode::Campaign => level.base_time().percent(MOST_OF_THE_CLOCK).0 / order_ms(2),
        _ => scaled,
    };
    scaled.min(most).max(1)
}

/// Picks the second chef's ingredients, as a mask in which bit n stands for ingredient n. It tries
/// every way to halve the ingredients, and takes the one that makes recipes pass between the chefs
/// most often.
fn second_chefs_ingredients(level: &Level) -> u32 {
    let count = level.ingredients.len() as u32;
    // A handover is two neighbouring layers whose bits differ, so that different chefs tap them.
    let handovers = |bits: u32| {
        let steps = level
            .recipes
            .iter()
            .flat_map(|recipe| recipe.layers.windows(2));
        steps
            .filter(|pair| (bits >> pair[0].0 ^ bits >> pair[1].0) & 1 == 1)
            .count()
    };
    let halves = (0..1u32 << count).filter(|bits| bits.count_ones() == count / 2);
    halves
        .min_by_key(|&bits| Reverse(handovers(bits)))
        .unwrap_or(0)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Coop {
    /// The shared round, which never shuffles its grid itself. The grid holds the first chef's
    /// tiles and then the second's, and `Coop` shuffles each half.
    pub round: Round,
    first_chefs_tiles: usize,
    assists: [Assists; 2],
    shuffles: Chance,
}

impl Coop {
    pub fn new(stage: &Stage, options: [Options; 2]) -> Self {
        let level = Level {
            target: target_for_two(stage),
            ..Level::clone(&stage.level)
        };
        let (seed, second) = (options[0].seed, second_chefs_ingredients(&level));
        let clock_pct = options[0]
            .assists
            .clock_pct
            .max(options[1].assists.clock_pct);
        let assists = Assists {
            clock_pct,
            still_grid: true,
            ..Assists::default()
        };
        let shared = Options {
            assists,
            ..options[0]
        };
        let mut round = Round::new(Stage::new(stage.pack.clone(), level), shared);
        let is_seconds = |tile: &Tile| match tile {
            Tile::Fresh(layer) => second >> layer.0 & 1 == 1,
            Tile::Spoiled => true,
        };
        round.grid.sort_by_key(is_seconds);
        let mut coop = Self {
            first_chefs_tiles: round.grid.iter().filter(|tile| !is_seconds(tile)).count(),
            round,
            assists: options.map(|options| Assists {
                clock_pct,
                ..options.assists
            }),
            shuffles: Chance::new(seed, Stream::Grid),
        };
        (0..2).for_each(|chef| coop.shuffle(chef));
        coop
    }

    fn places(&self, chef: usize) -> Range<usize> {
        match chef {
            0 => 0..self.first_chefs_tiles,
            _ => self.first_chefs_tiles..self.round.grid.len(),
        }
    }

    fn shuffle(&mut self, chef: usize) {
        if !self.assists[chef].still_grid {
            let places = self.places(chef);
            self.shuffles.shuffle(&mut self.round.grid[places]);
        }
    }

    pub fn kitchen(&self, chef: usize) -> Round {
        let mut round = self.round.clone();
        round.keep_places(self.places(chef));
        round.record.options.assists = self.assists[chef];
        round.terms.still_grid = self.assists[chef].still_grid;
        round
    }

    pub fn advance(&mut self, to: Ms) -> Events {
        let events = self.round.advance(to);
        // A stomp does not slide the shared round's grid, which counts as still. So each chef's
        // half slides here instead.
        let stomps = self
            .round
            .fight_state()
            .is_some_and(|state| state.attack == Attack::Stomp);
        let strikes = events
            .iter()
            .filter(|event| stomps && **event == Event::Boss(Stance::Striking));
        let steps = strikes.count();
        for chef in (0..2).filter(|&chef| !self.assists[chef].still_grid) {
            let places = self.places(chef);
            let steps = steps % places.len().max(1);
            self.round.grid[places].rotate_right(steps);
        }
        [events.clone(), events]
    }

    pub fn input(&mut self, chef: usize, input: Input) -> Option<Events> {
        let mut own_tiles = self.round.grid[self.places(chef)].iter();
        let is_tap = matches!(input, Input::Tap(_) | Input::TapSpoiled);
        if is_tap && !own_tiles.any(|tile| tile.tap() == input) {
            return None;
        }
        let events = offer(&mut self.round, input)?;
        if matches!(events[..], [Event::Stacked(_), ..]) {
            // Use the assist of the chef who tapped. The round reads it when a mistake's flash
            // ends, and no other tap can come before then.
            self.round.terms.keep_stack = self.assists[chef].keep_stack;
            self.shuffle(chef);
        }
        Some([events.clone(), events])
    }
}
