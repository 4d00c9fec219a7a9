//! Draws the keys in the shape of the grid that they control, and lets the player rebind them.

use crate::platform;
use crate::state::{self, change_settings as change};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el, error_message, notice, panel, screen_reader_text};
use crate::widgets::{keys, pad};
use chefdash_app::store::Command;
use chefdash_formats::save::{Control, Settings};
use chefdash_rules::content::level::MAX_TILES;
use chefdash_texts::settings_keys::*;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::Event;

/// The prefixes of the key codes that cannot be bound.
#[rustfmt::skip]
const RESERVED_KEY_PREFIXES: [&str; 10] = [
    "Tab", "Enter", "NumpadEnter", "Shift", "Control", "Alt", "Meta", "OS", "CapsLock", "Unidentified",
];

fn name(control: Control) -> String {
    match control {
        Control::Place(place) => PLACE.fill(&[&(place / 4 + 1), &(place % 4 + 1)]),
        _ => [PAUSE, RETRY, REPEAT, TIME][control.index() - MAX_TILES]
            .t()
            .into(),
    }
}

pub fn view() -> El {
    let reset = button("undo", RESET.t()).click(|| {
        change(Settings::reset_keys);
        state::change_save(Command::BindPad(None));
    });
    panel("play", KEYS.t()).children([
        el("p.muted").text(NOTE.t()),
        el("div.keycaps").children(Control::all().map(keycap)),
        reset.class("small"),
    ])
}

fn keycap(control: Control) -> El {
    let is_place = matches!(control, Control::Place(_));
    let key =
        el("b").bind(move |element| element.set_text(&keys::label(state::settings().key(control))));
    let on_pad = el("small").child(screen_reader_text(PAD.t()));
    el(if is_place {
        "button.keycap.paper"
    } else {
        "button.keycap"
    })
    .attr("type", "button")
    .children([
        el(if is_place { "span.unseen" } else { "span" }).text(&name(control)),
        key,
        on_pad.child(el("span").bind(move |element| element.set_text(&pad::label(control)))),
    ])
    .click(move || prompt_for_key(control))
}

fn prompt_for_key(control: Control) {
    dialog::open(&name(control), || {
        let status = el("div");
        let pressed = {
            let status = status.clone();
            move |event: &Event| take_key(control, event, &status)
        };
        platform::listen(&platform::document(), "keydown", Box::new(pressed));
        pad::capture(Rc::new(move |button| {
            dialog::close();
            pad::bind(control, button);
            notice::mention(&format!("{}: {}", name(control), pad::label(control)));
        }));
        let prompt = el("b.key-prompt.paper").attr("tabindex", "-1");
        let cancel = button("", words::CANCEL.t()).click(|| {
            dialog::close();
        });
        el("div.stack").children([
            prompt.flag("autofocus", true).text(PRESS.t()),
            el("p.muted.try-terms").text(OR_PAD.t()),
            status,
            cancel,
        ])
    });
}

fn take_key(control: Control, event: &Event, status: &El) {
    event.stop_propagation();
    let is_set = |field: &&str| platform::get(event, field).is_truthy();
    let code = platform::text(event, "code");
    // The key that opened the dialog may still be down.
    if is_set(&"repeat") {
        return event.prevent_default();
    }
    // Reserved keys keep their usual effect, so Tab and Enter can still reach and press Cancel.
    let has_modifier = ["ctrlKey", "altKey", "metaKey"].iter().any(is_set);
    if has_modifier
        || code.is_empty()
        || RESERVED_KEY_PREFIXES
            .iter()
            .any(|prefix| code.starts_with(prefix))
    {
        return status.replace([error_message(RESERVED.t())]);
    }
    event.prevent_default();
    keys::learn(event.unchecked_ref());
    dialog::close();
    // Escape cancels the dialog, except that it can be bound to Pause.
    if code != "Escape" || control == Control::Pause {
        notice::mention(&format!("{}: {}", name(control), keys::label(&code)));
        change(move |settings| settings.bind(control, &code));
    }
}
