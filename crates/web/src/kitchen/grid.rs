//! The grid: fixed buttons whose contents change, so that focus survives a shuffle.

use super::controls::{acts_on_release, tap};
use super::session::Session;
use crate::art::symbol;
use crate::input;
use crate::ui::{El, el};
use crate::words::Say;
use chefdash_rules::level::MAX_TILES;
use chefdash_rules::pantry::Food;
use chefdash_rules::round::{Round, Tile};
use chefdash_rules::save::Control;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent};

phrases! {
    GRID = "Ingredients", "Ingredientes";
    SPOILED = "Spoiled!", "¡Podrido!";
}

/// Keys stand in rows of this many.
const KEYS_IN_ROW: usize = 4;
/// A click this soon after a pointer event is that pointer's own.
const ECHO_MS: f64 = 700.0;

thread_local! {
    static POINTER_AT: Cell<f64> = const { Cell::new(f64::MIN) };
    /// Pointers that went down on a tile and have not come up.
    static PRESSED: Cell<u32> = const { Cell::new(0) };
}

fn columns(round: &Round) -> usize {
    match round.grid().len() {
        // The grid grows in Rush, and its places must keep their keys.
        _ if round.level().endless => KEYS_IN_ROW,
        5 | 6 | 9 => 3,
        tiles => tiles.min(KEYS_IN_ROW),
    }
}

/// The [`Control::Place`] of the tile at `index`: the key in the same row and column.
pub fn place(round: &Round, index: usize) -> usize {
    index / columns(round) * KEYS_IN_ROW + index % columns(round)
}

struct Button {
    root: El,
    picture: El,
    name: El,
    /// The food on it, and whether that is spoiled.
    holds: Option<(&'static str, bool)>,
}

pub struct Grid {
    pub root: El,
    /// As many as a grid can need; those in use are on the page.
    buttons: Vec<Button>,
    keys: crate::ui::Watched<Vec<usize>>,
    in_use: usize,
}

impl Grid {
    pub fn new() -> Self {
        let keys = crate::ui::Watched::new(Vec::new());
        let buttons = (0..MAX_TILES)
            .map(|index| Button::new(index, keys.clone()))
            .collect();
        let root = el("div.grid").attr("role", "group").label(GRID.t());
        Self {
            root,
            buttons,
            keys,
            in_use: 0,
        }
    }

    pub fn show(&mut self, session: &Session) {
        let round = &session.round;
        if round.grid().len() != self.in_use {
            self.lay_out(round);
        }
        let hinted = round
            .next_layer()
            .filter(|_| session.teaching && round.score().orders() == 0);
        for (button, &tile) in self.buttons.iter_mut().zip(round.grid()) {
            let layer = if let Tile::Fresh(layer) = tile {
                layer
            } else {
                round.order().spoiled_as
            };
            button.hold(round.level().food(layer), tile == Tile::Spoiled);
            if session.teaching {
                button.root.set_flag("data-hint", hinted == Some(layer));
            }
        }
    }

    fn lay_out(&mut self, round: &Round) {
        let tiles = round.grid().len();
        self.buttons
            .iter()
            .take(self.in_use)
            .skip(tiles)
            .for_each(|button| button.root.remove());
        self.buttons
            .iter()
            .take(tiles)
            .skip(self.in_use)
            .for_each(|button| self.root.append(&button.root));
        self.in_use = tiles;
        let rows = tiles
            .div_ceil(columns(round))
            .max(if round.level().endless { 2 } else { 1 });
        self.root.set_var("--columns", &columns(round));
        self.root.set_var("--rows", &rows);
        self.keys
            .set((0..tiles).map(|index| place(round, index)).collect());
    }
}

impl Button {
    fn new(index: usize, keys: crate::ui::Watched<Vec<usize>>) -> Self {
        let (food, name) = (symbol("svg.food", ""), el("span.name"));
        let picture = food.find("use").unwrap_or_else(|| el("span"));
        let key = el("kbd").decor().bind(move |own| {
            own.set_text(
                &keys
                    .get()
                    .get(index)
                    .map_or(String::new(), |&place| input::label(Control::Place(place))),
            );
        });
        let root = el("button.tile")
            .attr("type", "button")
            .children([food, name.clone(), key])
            .on("pointerdown", move |event| down(index, event))
            .on("pointerup", move |event| up(index, event))
            .on("click", move |event| {
                // A screen reader, a switch or the Enter key clicks with no pointer behind it.
                let pointerless = event.unchecked_ref::<PointerEvent>().detail() == 0;
                if pointerless || event.time_stamp() - POINTER_AT.get() > ECHO_MS {
                    tap(index, event.time_stamp());
                }
            });
        Self {
            root,
            picture,
            name,
            holds: None,
        }
    }

    fn hold(&mut self, food: &'static Food, spoiled: bool) {
        let before = self.holds.replace((food.id, spoiled));
        if before == self.holds {
            return;
        }
        self.root
            .set("data-tile", if spoiled { "@spoiled" } else { food.id });
        self.picture.set("href", &format!("#tile-{}", food.id));
        self.name
            .set_text(if spoiled { SPOILED } else { food.name }.t());
        match (before.is_some_and(|(_, was)| was), spoiled) {
            (false, true) => self.root.append(&symbol("svg.food.mould", "spoiled")),
            (true, false) => self.root.find(".mould").iter().for_each(El::remove),
            _ => {}
        }
    }
}

fn down(index: usize, event: &Event) {
    let pointer: &PointerEvent = event.unchecked_ref();
    POINTER_AT.set(event.time_stamp());
    if pointer.button() != 0 {
        return;
    }
    if acts_on_release() {
        PRESSED.set(PRESSED.get() + 1);
        // So that a finger can slide to another tile, or off the grid, before it lets go.
        let _ = El::of(event)
            .0
            .release_pointer_capture(pointer.pointer_id());
    } else {
        tap(index, event.time_stamp());
    }
}

fn up(index: usize, event: &Event) {
    POINTER_AT.set(event.time_stamp());
    let main_button = event.unchecked_ref::<PointerEvent>().button() == 0;
    if main_button && PRESSED.replace(PRESSED.get().saturating_sub(1)) > 0 && acts_on_release() {
        tap(index, event.time_stamp());
    }
}
