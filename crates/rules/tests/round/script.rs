//! Helpers that let a test play a round step by step.

use chefdash_rules::content::level::{Ingredient, Level, Recipe};
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::Stage;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Event, Input, Options, Phase, Round, Tile};
use chefdash_rules::twists::fight::Stance;
use chefdash_rules::twists::{Attack, Twists};
use chefdash_rules::units::Ms;

pub const BUN: Ingredient = Ingredient(0);
pub const PATTY: Ingredient = Ingredient(1);
pub const CHEESE: Ingredient = Ingredient(2);
pub const LETTUCE: Ingredient = Ingredient(3);
/// An ingredient that is on the grid but in no recipe.
pub const TOMATO: Ingredient = Ingredient(4);
pub const CHEESEBURGER: &[Ingredient] = &[BUN, PATTY, CHEESE];

/// A level with five ingredients, 30 seconds and a target of four.
pub fn kitchen(recipes: &[&[Ingredient]], twists: Twists) -> Stage {
    let recipe = |layers: &&[Ingredient]| Recipe::unnamed(layers.to_vec());
    let level = Level {
        ingredients: Dish::Burger.foods().take(5).collect(),
        recipes: recipes.iter().map(recipe).collect(),
        target: 4,
        time_s: 30,
        twists,
        ..Level::blank()
    };
    Stage::new("test", level)
}

/// A round of nothing but cheeseburgers.
pub fn start(twists: Twists, assists: Assists) -> Round {
    Round::new(kitchen(&[CHEESEBURGER], twists), assisted(assists))
}

pub fn assisted(assists: Assists) -> Options {
    Options {
        assists,
        ..Options::seeded(7)
    }
}

pub fn unaided() -> Assists {
    Assists::default()
}

pub fn clock(clock_pct: u32) -> Assists {
    Assists {
        clock_pct,
        ..unaided()
    }
}

pub fn still_grid() -> Assists {
    Assists {
        still_grid: true,
        ..unaided()
    }
}

pub fn keep_stack() -> Assists {
    Assists {
        keep_stack: true,
        ..unaided()
    }
}

/// The steps of a scripted round. A step takes no round time unless its comment says so.
pub trait Script {
    fn act(&mut self, input: Input) -> Vec<Event>;
    fn tap(&mut self, layer: Ingredient) -> Vec<Event>;
    fn wait(&mut self, ms: u32) -> Vec<Event>;
    /// Waits out the flash, if one is showing.
    fn settle(&mut self) -> Vec<Event>;
    /// Taps the rest of the order, waiting for the pan and for a boss's attack to pass, and returns the last tap's events.
    fn build(&mut self) -> Vec<Event>;
    /// Builds this many orders, and waits out each one's flash.
    fn serve(&mut self, orders: u32);
    /// Taps a tile that is not the next layer.
    fn slip(&mut self) -> Vec<Event>;
    fn left_ms(&self) -> u32;
}

/// The time until which a tap on `layer` would be refused, or would be a mistake.
pub fn wait_for(round: &Round, layer: Ingredient) -> Option<Ms> {
    let pan = round
        .pan()
        .filter(|pan| !pan.ready && pan.ingredient == layer);
    let bout = round.fight_state().filter(|bout| match bout.attack {
        Attack::Stomp | Attack::Bite => bout.stance == Stance::Striking,
        _ => bout.holds(Attack::Fire, round.place_of(Tile::Fresh(layer))),
    });
    let timer = pan
        .and_then(|pan| pan.timer)
        .or(bout.map(|bout| bout.timer));
    timer.map(|timer| timer.until)
}

impl Script for Round {
    fn act(&mut self, input: Input) -> Vec<Event> {
        self.input(self.now(), input)
    }

    fn tap(&mut self, layer: Ingredient) -> Vec<Event> {
        self.act(Input::Tap(layer))
    }

    fn wait(&mut self, ms: u32) -> Vec<Event> {
        self.advance(self.now() + Ms(ms))
    }

    fn settle(&mut self) -> Vec<Event> {
        match self.phase() {
            Phase::Flash { until, .. } => self.advance(until),
            _ => Vec::new(),
        }
    }

    fn build(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(layer) = self.next_layer() {
            events = match wait_for(self, layer) {
                Some(until) => self.advance(until),
                None => self.tap(layer),
            };
        }
        events
    }

    fn serve(&mut self, orders: u32) {
        for _ in 0..orders {
            self.build();
            self.settle();
        }
    }

    fn slip(&mut self) -> Vec<Event> {
        let right = Tile::Fresh(self.next_layer().unwrap());
        let wrong = self.grid().iter().find(|&&tile| tile != right).unwrap();
        self.act(wrong.tap())
    }

    fn left_ms(&self) -> u32 {
        self.time_left().unwrap().0
    }
}

/// A hash that stands for many lines in a pinned file.
pub fn digest(lines: impl Iterator<Item = String>) -> String {
    let bytes = lines.flat_map(String::into_bytes);
    let sum = bytes.fold(0_u64, |sum, byte| sum.wrapping_mul(131) ^ u64::from(byte));
    format!("{sum:016x}")
}

/// Compares by line, so that a failure shows the first line that differs.
pub fn assert_pinned(lines: &[String], pinned: &str) {
    for (line, pinned) in lines.iter().zip(pinned.lines()) {
        assert_eq!(line, pinned);
    }
    assert_eq!(lines.len(), pinned.lines().count());
}

pub fn spell(level: &Level, layers: &[Ingredient]) -> String {
    let ids: Vec<_> = layers.iter().map(|&layer| level.food(layer).id).collect();
    ids.join(" ")
}
