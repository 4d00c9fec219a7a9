//! Lets a keyboard type the pieces. The text goes into a real field, so that dead keys and input
//! methods work as they do anywhere else.

use crate::kitchen::extra::PlaySender;
use crate::kitchen::extras::KitchenElements;
use crate::platform::{self, window};
use crate::ui::words::Say;
use crate::ui::{El, dialog, el, notice};
use chefdash_app::play::{PlayMessage, Session, Typed};
use chefdash_formats::save::Control;
use chefdash_rules::round::{Phase, Tile};
use chefdash_texts::kitchen_words::{NO_SUCH_TILE, TYPE_HERE};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent};

/// What the field's listeners need to know of the round.
#[derive(Default)]
struct TileChoices {
    takes_keys: bool,
    /// The pieces on the tiles. There are none during a flash, when no tap is possible.
    tiles: Vec<String>,
    /// The indexes of the tiles that would be right.
    right: Vec<usize>,
}

#[derive(Clone)]
pub(super) struct TypingField {
    input: El,
    sender: PlaySender,
    choices: Rc<RefCell<TileChoices>>,
}

/// Gives each accent one form, as a typed text and a pack's may differ in that.
fn composed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

fn has_keyboard() -> bool {
    let query = window().match_media("(hover: hover) and (pointer: fine)");
    query.ok().flatten().is_some_and(|query| query.matches())
}

impl TypingField {
    pub fn new(session: &Session, parts: &KitchenElements) -> Self {
        let input = el("input.typed")
            .attr("type", "text")
            .attr("dir", "auto")
            .label(TYPE_HERE.t())
            .attr("placeholder", TYPE_HERE.t());
        for help in ["autocomplete", "autocorrect", "autocapitalize"] {
            input.set(help, "off");
        }
        let field = Self {
            input: input.attr("spellcheck", "false"),
            sender: parts.sender.clone(),
            choices: Rc::default(),
        };
        if !session.is_watching() {
            parts.rail.append(&field.input);
            field.listen(parts);
        }
        field
    }

    fn listen(&self, parts: &KitchenElements) {
        for name in ["input", "compositionend"] {
            let field = self.clone();
            self.input.clone().on(name, move |event| {
                if !platform::get(event, "isComposing").is_truthy() {
                    field.take_typed_pieces();
                }
            });
        }
        let field = self.clone();
        platform::intercept(
            &window(),
            "keydown",
            Box::new(move |event| field.handle_key(event)),
        );
        // An input method needs the focus before its first key. On a phone, that would open the keyboard.
        if has_keyboard() {
            let input = self.input.clone();
            parts.grid.clone().on("focus", move |_| input.focus());
        }
    }

    pub fn follow(&self, session: &Session, tiles: &[String]) {
        let round = &session.round;
        let is_right = |&index: &usize| matches!(round.grid()[index], Tile::Fresh(piece) if round.could_stack(piece));
        let tiles = tiles.iter().filter(|_| round.phase() == Phase::Cooking);
        self.choices.replace(TileChoices {
            takes_keys: session.takes_taps(),
            tiles: tiles.map(|piece| composed(piece)).collect(),
            right: (0..round.grid().len()).filter(is_right).collect(),
        });
    }

    /// Sends a letter to the field wherever the focus is, so that it never acts as a tile's key or as Retry.
    fn handle_key(&self, event: &Event) {
        let keys: &KeyboardEvent = event.unchecked_ref();
        let (key, has_focus) = (platform::text(event, "key"), self.input.is(":focus"));
        let is_shortcut = keys.meta_key() || keys.ctrl_key() && !keys.alt_key();
        if !self.choices.borrow().takes_keys
            || dialog::top().is_some()
            || is_shortcut
            || keys.is_composing()
        {
            return;
        }
        let control = match key.as_str() {
            "Escape" if has_focus => Control::Pause,
            "Enter" if has_focus && self.input.input().value().trim().is_empty() => {
                Control::RepeatOrder
            }
            // Enter ends a word that is also the start of a longer one, as a space does.
            "Enter" if has_focus => {
                self.input
                    .input()
                    .set_value(&(self.input.input().value() + " "));
                return self.take_typed_pieces();
            }
            "Dead" | "Process" | "Backspace" => return self.input.focus(),
            letter if letter != " " && letter.chars().count() == 1 => return self.input.focus(),
            _ => return,
        };
        platform::swallow(event);
        if !keys.repeat() {
            self.sender.send(PlayMessage::Press(control));
        }
    }

    /// Taps the tile of each piece that has been typed in full. Each tap may change the tiles.
    fn take_typed_pieces(&self) {
        let field = self.input.input();
        loop {
            let (text, choices) = (composed(&field.value()), self.choices.borrow());
            match Typed::read(&text, &choices.tiles, &choices.right) {
                Typed::Tile(index, rest) => {
                    field.set_value(rest);
                    drop(choices);
                    self.sender.send(PlayMessage::Touch(index));
                }
                Typed::Unfinished if text.trim().is_empty() => return field.set_value(""),
                Typed::Unfinished => return,
                Typed::Nothing => {
                    if !choices.tiles.is_empty() {
                        notice::toast(&NO_SUCH_TILE.fill(&[&text.trim()]));
                    }
                    return field.set_value("");
                }
            }
        }
    }
}
