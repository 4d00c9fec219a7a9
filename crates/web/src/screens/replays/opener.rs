//! The form that takes a pasted link or a file, from any copy of the game.

use crate::route::Route;
use crate::screens::settings;
use crate::ui::{El, button, el, fault, panel, share};
use crate::words::{self, Say};
use chefdash_rules::encoding::Fault;
use chefdash_rules::level::Pack;
use chefdash_rules::link::Pasted;
use chefdash_rules::save::transfer;

phrases! {
    TITLE = "Open a link or file", "Abrir un enlace o archivo";
    PASTE = "Paste a challenge, replay or pack from any copy of ChefDash.",
        "Pega un reto, una repetición o un paquete de cualquier copia de ChefDash.";
    OPEN = "Open", "Abrir";
    FILE = "Pick a file", "Elegir archivo";
}

/// A challenge or a replay leads to the challenge screen, a pack goes to `on_pack`, and a save to
/// the import's preview.
pub fn opener(on_pack: fn(Pack)) -> El {
    let area = el("textarea")
        .attr("spellcheck", "false")
        .attr("autocapitalize", "off");
    let faults = el("div.stack");
    let (pasted, shown) = (area.clone(), faults.clone());
    let read = move |bytes: Vec<u8>| {
        shown.clear();
        if let Ok(save) = transfer::read(&bytes) {
            return settings::offer_import(save);
        }
        match Pasted::read(&bytes) {
            Ok(Pasted::Challenge(challenge)) => Route::Challenge(challenge.code()).visit(),
            Ok(Pasted::Pack(pack)) => on_pack(pack),
            Err(faults) => {
                for own in &faults {
                    shown.append(&refusal(own));
                }
                shown.find("p").inspect(|first| first.reveal());
            }
        }
    };
    let file = share::file_button(FILE.t(), transfer::MAX_BYTES, read.clone());
    let open = button("link", OPEN.t())
        .attr("data-action", "open")
        .click(move || read(pasted.input().value().into_bytes()));
    panel("link", TITLE.t())
        .child(el("label.stack.muted").text(PASTE.t()).child(area))
        .child(el("div.row").child(open).child(file))
        .child(faults)
}

/// Why a link or file was refused.
pub fn refusal(cause: &Fault) -> El {
    fault(&cause.describe(words::language()))
}
