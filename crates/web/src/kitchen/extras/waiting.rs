//! Draws the dialog that a countdown shows while it waits for the server's permit to play a ranked
//! round.

use super::KitchenElements;
use crate::kitchen::extra::{Extra, PlaySender};
use crate::ui::words::Say;
use crate::ui::{El, Watched, button, el, live};
use crate::widgets::menu::tap_guard;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_texts::ranking::{PLAY_UNRANKED, WAITING, WAITING_WHY};

struct Waiting {
    is_held: Watched<bool>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    session.countdown_needing_permit()?;
    let is_held = Watched::new(false);
    let sender = parts.sender.clone();
    parts.root.append(&live("div.curtain.waiting", {
        let is_held = is_held.clone();
        move || Vec::from_iter(is_held.get().then(|| draw_waiting_dialog(&sender)))
    }));
    Some(Box::new(Waiting { is_held }))
}

impl Extra for Waiting {
    fn tick(&mut self, session: &Session) {
        self.is_held.update(session.is_held_for_permit());
    }
}

fn draw_waiting_dialog(sender: &PlaySender) -> El {
    let play = button("play", PLAY_UNRANKED.t())
        .attr("data-action", "unranked")
        .click(sender.sends(PlayMessage::PlayUnranked));
    let panel = el("div.panel")
        .attr("role", "dialog")
        .label(WAITING.t())
        .children([
            el("h2").text(WAITING.t()),
            el("p.muted").text(WAITING_WHY.t()),
            play.clone(),
        ]);
    // The dialog appears just when the player expects the grid, so it must ignore a tap that was
    // meant for a tile.
    tap_guard::raise(&panel);
    wasm_bindgen_futures::spawn_local(async move { play.focus() });
    panel
}
