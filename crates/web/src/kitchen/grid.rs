//! Draws the grid. Its buttons stay in fixed places, so that the focus survives a shuffle. The
//! foods' pictures lie over the buttons and move, so that a shuffle redraws nothing.

use super::extra::PlaySender;
use crate::platform;
use crate::ui::words::Say;
use crate::ui::{El, el, symbol};
use crate::widgets::names::Named;
use crate::widgets::{art, labels};
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{Session, key_place};
use chefdash_formats::save::Control;
use chefdash_rules::content::level::MAX_TILES;
use chefdash_rules::content::pantry::Food;
use chefdash_rules::round::{Round, Tile};
use chefdash_texts::kitchen_grid::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent};

/// A click that comes this soon after a pointer event is taken to belong to that pointer.
const CLICK_AFTER_POINTER_MS: f64 = 700.0;

/// The state of the pointers on the grid.
struct Pointers {
    sender: PlaySender,
    on_release: bool,
    /// The time at which a pointer last went down or came up on a tile.
    seen_at: Cell<Option<f64>>,
    /// The tile that was pressed and has not yet had its `click` event.
    unclicked: Cell<Option<usize>>,
    /// The ids of the pointers that went down on a tile and have not come up. Only the "Act on
    /// release" assist uses them.
    armed: RefCell<Vec<i32>>,
}

/// The food that a tile shows.
#[derive(Clone, Copy)]
struct Face {
    food: &'static Food,
    spoiled: bool,
}

impl Face {
    fn of(round: &Round, tile: Tile) -> Self {
        let (layer, spoiled) = match tile {
            Tile::Fresh(layer) => (layer, false),
            Tile::Spoiled => (round.spoiled_as(), true),
        };
        let food = round.level().food(layer);
        Self { food, spoiled }
    }

    fn key(self) -> (&'static str, bool) {
        (self.food.id, self.spoiled)
    }

    fn name(self) -> &'static str {
        if self.spoiled {
            SPOILED.t()
        } else {
            self.food.name()
        }
    }

    fn picture(self) -> El {
        el("span.face")
            .decor()
            .child(art::tile(self.food))
            .children(self.spoiled.then(|| symbol("svg.food", "spoiled")))
            .child(el("span.name").text(self.name()))
    }
}

pub struct Grid {
    pub root: El,
    /// Enough buttons for the largest grid. Only those in use are on the page.
    buttons: Vec<El>,
    in_use: usize,
    /// The food and the picture of each button that is in use.
    faces: Vec<(Face, El)>,
    keys: crate::ui::Watched<Vec<usize>>,
}

impl Grid {
    pub fn new(round: &Round, sender: &PlaySender) -> Self {
        let chef = round.side().map(|side| side.chef);
        let keys = crate::ui::Watched::new(Vec::new());
        let pointers = Rc::new(Pointers {
            sender: sender.clone(),
            on_release: round.options().assists.on_release,
            seen_at: Cell::default(),
            unclicked: Cell::default(),
            armed: RefCell::default(),
        });
        // These listeners run after those of the tiles, and also end a press that was released
        // outside the grid.
        for end in ["pointerup", "pointercancel"] {
            let pointers = pointers.clone();
            platform::on_window(end, move |event| {
                let id = event.unchecked_ref::<PointerEvent>().pointer_id();
                pointers
                    .armed
                    .borrow_mut()
                    .retain(|&armed_id| armed_id != id);
            });
        }
        let buttons = (0..MAX_TILES)
            .map(|index| button(chef, index, keys.clone(), &pointers))
            .collect();
        // The grid takes the focus during a round. Orca passes the letter keys to the game only
        // once the focus is on a control such as a toolbar.
        let root = el("div.grid")
            .attr("role", "toolbar")
            .label(GRID.t())
            .attr("tabindex", "-1");
        Self {
            root,
            buttons,
            in_use: 0,
            faces: Vec::new(),
            keys,
        }
    }

    pub fn show(&mut self, session: &Session) {
        let round = &session.round;
        if round.grid().len() != self.in_use {
            self.lay_out(round);
        }
        // A word level's extra writes on the tiles instead.
        if round.level().words.is_some() {
            return;
        }
        // In a new player's first order, the tile to tap is highlighted.
        let hinted = round
            .next_layer()
            .filter(|_| session.is_tutorial && round.score().orders() == 0)
            .map(Tile::Fresh);
        let mut unused_faces = std::mem::take(&mut self.faces);
        for (index, (button, &tile)) in self.buttons.iter().zip(round.grid()).enumerate() {
            let face = Face::of(round, tile);
            let picture = match unused_faces
                .iter()
                .position(|(kept, _)| kept.key() == face.key())
            {
                Some(found) => unused_faces.swap_remove(found).1,
                None => {
                    let picture = face.picture();
                    self.root.append(&picture);
                    picture
                }
            };
            picture.set_var("transform", &offset(round, index));
            button.set(
                "data-tile",
                if face.spoiled {
                    "@spoiled"
                } else {
                    face.food.id
                },
            );
            button.set("aria-label", face.name());
            button.set_flag("data-spoiled", face.spoiled);
            if session.is_tutorial {
                button.set_flag("data-hint", hinted == Some(tile));
            }
            self.faces.push((face, picture));
        }
        for (_, picture) in &unused_faces {
            picture.remove();
        }
    }

    fn lay_out(&mut self, round: &Round) {
        let tiles = round.grid().len();
        let in_use = std::mem::replace(&mut self.in_use, tiles);
        for button in self.buttons.iter().take(in_use).skip(tiles) {
            button.remove();
        }
        for button in self.buttons.iter().take(tiles).skip(in_use) {
            self.root.append(button);
        }
        let rows = tiles
            .div_ceil(round.columns())
            .max(if round.level().endless { 2 } else { 1 });
        self.root.set_var("--columns", &round.columns());
        self.root.set_var("--rows", &rows);
        self.keys
            .set((0..tiles).map(|index| key_place(round, index)).collect());
    }
}

/// Returns the CSS transform from the first place to the tile at `index`. A short last row is
/// centred.
pub(super) fn offset(round: &Round, index: usize) -> String {
    let columns = round.columns();
    let (row, column) = (index / columns, index % columns);
    let missing = ((row + 1) * columns).saturating_sub(round.grid().len());
    format!("translate({}%,{}%)", column * 100 + missing * 50, row * 100)
}

fn button(
    chef: Option<usize>,
    index: usize,
    keys: crate::ui::Watched<Vec<usize>>,
    pointers: &Rc<Pointers>,
) -> El {
    let key = el("kbd").decor().bind(move |element| {
        element.set_text(&keys.get().get(index).map_or(String::new(), |&place| {
            labels::on_side(chef, Control::Place(place))
        }));
    });
    el("button.tile")
        .attr("type", "button")
        .child(key)
        .on("pointerdown", {
            let pointers = pointers.clone();
            move |event| pointers.down(index, event)
        })
        .on("pointerup", {
            let pointers = pointers.clone();
            move |event| pointers.up(index, event)
        })
        .on("click", {
            let pointers = pointers.clone();
            move |event| pointers.click(index, event)
        })
}

impl Pointers {
    fn tap(&self, index: usize, event: &Event) {
        self.sender.0(platform::time_of(event), PlayMessage::Touch(index));
    }

    fn down(&self, index: usize, event: &Event) {
        let pointer: &PointerEvent = event.unchecked_ref();
        self.seen_at.set(Some(platform::time_of(event)));
        if pointer.button() != 0 {
            return;
        }
        self.unclicked.set(Some(index));
        if self.on_release {
            self.armed.borrow_mut().push(pointer.pointer_id());
            // Releasing the capture lets a finger slide to another tile, or off the grid, before it
            // lifts.
            let _ = El::of(event)
                .0
                .release_pointer_capture(pointer.pointer_id());
        } else {
            self.tap(index, event);
        }
    }

    fn up(&self, index: usize, event: &Event) {
        let pointer: &PointerEvent = event.unchecked_ref();
        self.seen_at.set(Some(platform::time_of(event)));
        let armed = self.armed.borrow().contains(&pointer.pointer_id());
        if armed && pointer.button() == 0 {
            self.tap(index, event);
        }
    }

    /// Taps the tile, unless the click belongs to a press that has been handled. A switch device or
    /// the Enter key clicks without a pointer. A screen reader's click looks the same, but may
    /// follow a press that the screen reader simulated.
    fn click(&self, index: usize, event: &Event) {
        let seen_at = self.seen_at.get();
        let recent =
            seen_at.is_some_and(|at| platform::time_of(event) - at <= CLICK_AFTER_POINTER_MS);
        let follows_press = self.unclicked.take() == Some(index);
        let has_pointer = event.unchecked_ref::<PointerEvent>().detail() != 0;
        if !(recent && (has_pointer || follows_press)) {
            self.tap(index, event);
        }
    }
}
