//! Draws the regulars' loyalty cards. A full card turns gold, and its owner tells a secret.

use crate::ui::words::Say;
use crate::ui::{El, el, icon, panel};
use crate::widgets::{art, guests, names};
use chefdash_career::loyalty::{self, STAMPS};
use chefdash_career::progress::Progress;
use chefdash_rules::content::regulars::REGULARS;
use chefdash_texts::profile_cards::*;

pub fn view(progress: &Progress) -> El {
    let title = TITLE.fill(&[&loyalty::full_cards(progress), &REGULARS.len()]);
    let cards = (0..REGULARS.len()).map(|regular| card(regular, progress));
    panel("medal", &title).children([
        el("p.muted").text(NOTE.t()),
        el("ul.columns.loyalty").children(cards),
    ])
}

fn card(regular: usize, progress: &Progress) -> El {
    let (guest, stamps) = (guests::regular(regular), loyalty::stamps(progress, regular));
    let full = stamps == STAMPS;
    let line = if full {
        names::find(chefdash_texts::guest_story::BY_ID, guest.id).into()
    } else {
        SERVED.fill(&[&progress.loyalty[regular], &loyalty::goal(regular)])
    };
    let stamp = |place| el("i").children((place < stamps).then(|| icon("check")));
    el("li.paper")
        .attr("data-regular", guest.id)
        .flag("data-full", full)
        .children([
            art::guest(guest.id, if full { "cheer" } else { "wait" }),
            el("h3").text(guest.name()),
            el("span.stamps").decor().children((0..STAMPS).map(stamp)),
            el("small").text(&line),
        ])
}
