//! Offers the word packs that come with the game.

use crate::state::Navigate;
use crate::ui::words::{self, Language, Say};
use crate::ui::{El, button, dialog, el, notice};
use chefdash_app::route::Route;
use chefdash_lists::ready_made;
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::text::Text;
use chefdash_texts::LANGUAGES;
use chefdash_texts::word_list::*;
use std::rc::Rc;

pub fn view() -> El {
    let tables = button("plus", TIMES_TABLES.t())
        .class("small")
        .click(|| offer(ready_made::times_tables(name(TIMES_TABLES.t()))));
    let foods = LANGUAGES.iter().map(|&(tag, own_name)| {
        el("button.chip")
            .attr("type", "button")
            .attr("lang", tag)
            .text(own_name)
            .click(move || offer_foods(tag, own_name))
    });
    el("div.stack").children([
        el("h3").text(READY_MADE.t()),
        el("div.row").child(tables),
        el("p.muted").text(FOODS_HOW.t()),
        el("div.chips").children(foods),
    ])
}

fn name(name: &str) -> Text {
    Text::new(words::language(), name)
}

fn offer_foods(tag: &'static str, own_name: &'static str) {
    let (has_stayed, dialog_before) = (Route::stay_check(), dialog::top());
    wasm_bindgen_futures::spawn_local(async move {
        let with_menu_texts = false;
        match Language::fetch(tag, with_menu_texts).await {
            _ if !has_stayed() || dialog::top() != dialog_before => {}
            Some(language) => offer(ready_made::foods(
                name(&FOODS.fill(&[&own_name])),
                &language.words,
            )),
            None => notice::toast(words::NO_DOWNLOAD.t()),
        }
    });
}

/// Opens a dialog with the ways to share and play a pack.
pub fn offer(pack: Pack) {
    let pack = Rc::new(pack);
    let count = pack.levels.iter().map(|level| level.recipes.len()).sum();
    let size = words::list(&[words::spellings(count), words::levels(pack.levels.len())]);
    dialog::open(pack.name.get(words::language()), || {
        el("div.stack").children([el("p").text(&size), super::maker::actions(pack.clone())])
    });
}
