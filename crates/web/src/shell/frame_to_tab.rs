//! Carries the save from a frame on another site to the tab that "Open in a tab" opens.
//!
//! Browsers give such a frame separate storage, so the tab starts without the save. The tab asks
//! its opener for the save, and the frame answers. Both exchange messages only with the game's
//! origin.

use crate::platform::{self, get, origin, window};
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, notice, untracked};
use crate::widgets::menu::sharing::transfer;
use chefdash_app::store::Command;
use chefdash_formats::save::{Accounts, Bundle, Record};
use chefdash_texts::transfer::{CARRIED_OVER, CARRY_FAILED};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, Window};

const REQUEST: &str = "chefdash:send-save";
/// The first line of the frame's answer. The save and the accounts follow it, on one line each.
const ANSWER: &str = "chefdash:save\n";
/// If the new tab has not asked within this time, the other site has cut it off from its opener.
const REQUEST_TIMEOUT_MS: i32 = 20_000;

pub fn listen() {
    if platform::is_framed_elsewhere() {
        answer_tabs();
    } else if get(&window(), "opener").is_object() {
        ask_frame();
    }
}

/// Returns the text of a message, if it comes from the game's origin.
fn text_of(message: &Event) -> Option<String> {
    get(message, "data")
        .as_string()
        .filter(|_| platform::text(message, "origin") == origin())
}

fn post(to: &JsValue, text: &str) {
    // This call fails only if that window has closed.
    let _ = to
        .unchecked_ref::<Window>()
        .post_message(&text.into(), &origin());
}

fn answer_tabs() {
    let is_expecting = Rc::new(Cell::new(false));
    platform::on_window("message", {
        let is_expecting = is_expecting.clone();
        move |message| {
            if text_of(message).as_deref() == Some(REQUEST) {
                is_expecting.set(false);
                let tab = get(message, "source");
                transfer::with_saves(move |save, _| {
                    let accounts = untracked::<Rc<_>>(&state::online).accounts.write();
                    post(&tab, &format!("{ANSWER}{}\n{accounts}", save.write()));
                });
            }
        }
    });
    platform::on_window("click", move |click| {
        let target = El(get(click, "target").unchecked_into());
        if !target.is("a[rel=opener]") {
            return;
        }
        is_expecting.set(true);
        let is_expecting = is_expecting.clone();
        platform::after(REQUEST_TIMEOUT_MS, move || {
            // If the tab never asked for the save, an export is offered instead, but not over a round.
            if is_expecting.take() && state::session(|_| ()).is_none() {
                transfer::export();
                notice::toast(CARRY_FAILED.t());
            }
        });
    });
}

fn ask_frame() {
    platform::on_window("message", |message| {
        let text = text_of(message).filter(|_| get(message, "source") == get(&window(), "opener"));
        let records = text
            .as_ref()
            .and_then(|text| text.strip_prefix(ANSWER)?.split_once('\n'));
        if let Some((save, accounts)) = records
            && let (Ok(save), Ok(accounts)) = (Bundle::read(save), Accounts::read(accounts))
        {
            // The opener is forgotten, or a reload would ask again and bring back what the player
            // has since deleted here.
            let _ = window().set_opener(&JsValue::NULL);
            let has_anything = save.loses_anything_to(&Bundle::default());
            let take = Command::Change(Box::new(move |stored, at| {
                stored.take_from_frame(&save, &accounts, at)
            }));
            state::change_save_then(take, move |_| {
                if has_anything {
                    notice::toast(CARRIED_OVER.t());
                }
            });
        }
    });
    post(&get(&window(), "opener"), REQUEST);
}
