//! Draws "Who's cooking?", where the players who share a device switch, add and delete chefs.

use crate::platform;
use crate::platform::chefs::{self, CHEFS};
use crate::platform::database::{self, IndexedDb};
use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, dialog, el, error_message, icon_button, live, players_text};
use crate::widgets::{art, names};
use chefdash_app::route::Route;
use chefdash_app::store::{ChefCard, ChefId, ChefStatus, Command, MAX_CHEFS, Store};
use chefdash_career::progress::{AVATARS, BadName, Progress};
use chefdash_texts::Phrase;
use chefdash_texts::chefs::*;
use chefdash_texts::name_field::{INVISIBLE, TOO_LONG};

/// Draws the current chef's face for Home. It is hidden on a device with one chef.
pub fn switcher() -> El {
    let switcher = el("button.btn.small.chef-switcher")
        .attr("type", "button")
        .attr("data-action", "chefs")
        .bind(|element| {
            let name = names::player();
            element.set("aria-label", &words::LABELLED.fill(&[&TITLE.t(), &name]));
            element.replace([art::player(), players_text(&name)]);
        })
        .click(open);
    let show_if_shared = {
        let switcher = switcher.clone();
        move || switcher.set_flag("hidden", CHEFS.with_status(ChefStatus::Active).len() < 2)
    };
    show_if_shared();
    platform::on_window("storage", move |_| show_if_shared());
    switcher
}

pub fn dialog_button() -> El {
    button("people", TITLE.t())
        .class("small")
        .attr("data-action", "chefs")
        .click(open)
}

fn open() {
    dialog::open(TITLE.t(), || {
        // The list is in `localStorage`, which cannot be watched, so each change counts this up.
        let changes = Watched::new(0_u32);
        let list = live("div.stack.chefs", move || {
            changes.get();
            let changes = changes.clone();
            lists(&move || changes.set(changes.peek() + 1))
        });
        el("div.stack").children([el("p.muted").text(ABOUT.t()), list, form()])
    });
}

fn name_of(card: &ChefCard) -> &str {
    if card.name.is_empty() {
        words::ROOKIE.t()
    } else {
        &card.name
    }
}

fn lists(redraw: &(impl Fn() + Clone + 'static)) -> Vec<El> {
    let (active, deleted) = (
        CHEFS.with_status(ChefStatus::Active),
        CHEFS.with_status(ChefStatus::Deleted),
    );
    let can_delete = active.len() > 1;
    let rows = active.iter().map(|card| {
        el("li")
            .child(choice(card))
            .children(can_delete.then(|| delete_button(card, redraw.clone())))
    });
    let mut lists = Vec::from_iter((!active.is_empty()).then(|| el("ul.roster").children(rows)));
    if !deleted.is_empty() {
        let rows = deleted.iter().map(|card| deleted_row(card, redraw.clone()));
        lists.extend([el("h3").text(DELETED.t()), el("ul.roster").children(rows)]);
    }
    lists
}

fn choice(card: &ChefCard) -> El {
    let (id, is_current) = (card.id, card.id == chefs::current());
    let caption = el("span")
        .child(el("b").child(players_text(name_of(card))))
        .children(is_current.then(|| el("span.badge").text(COOKING.t())));
    let choice = el("button.choice-of-chef")
        .attr("type", "button")
        .num("data-cook", id.0)
        .children([art::chef(card.avatar, "classic"), caption]);
    choice.set_bool("aria-current", is_current);
    choice.click(move || {
        if is_current {
            dialog::close_all()
        } else {
            switch_to(id)
        }
    })
}

/// Goes to Home as another chef, once the current one's changes have been written.
fn switch_to(chef: ChefId) {
    state::change_save_then(Command::Reread, move |_| {
        CHEFS.choose(chef);
        platform::history::push(&Route::Home.hash());
        chefs::reload_as(chef);
    });
}

fn delete_button(card: &ChefCard, redraw: impl Fn() + Clone + 'static) -> El {
    let (id, title) = (card.id, DELETE_NAMED.fill(&[&name_of(card)]));
    icon_button("trash", &title)
        .attr("data-action", "delete-chef")
        .click(move || {
            let redraw = redraw.clone();
            dialog::confirm(&title, DELETE_ASK.t(), DELETE.t(), move || {
                CHEFS.delete(id);
                if id == chefs::current() {
                    switch_to(CHEFS.for_tab(None));
                }
                redraw();
            });
        })
}

fn deleted_row(card: &ChefCard, redraw: impl Fn() + Clone + 'static) -> El {
    let (id, title) = (card.id, ERASE_NAMED.fill(&[&name_of(card)]));
    let undo = button("undo", UNDO.t())
        .class("small")
        .attr("data-action", "restore-chef")
        .click({
            let redraw = redraw.clone();
            move || {
                CHEFS.restore(id);
                redraw();
            }
        });
    let erase = icon_button("trash", &title)
        .attr("data-action", "erase-chef")
        .click(move || {
            let redraw = redraw.clone();
            dialog::confirm(&title, ERASE_ASK.t(), ERASE.t(), move || {
                if CHEFS.erase(id) {
                    database::delete(id);
                }
                redraw();
            });
        });
    el("li").children([el("span").child(players_text(name_of(card))), undo, erase])
}

fn form() -> El {
    let input = el("input")
        .attr("type", "text")
        .attr("dir", "auto")
        .attr("autocomplete", "off");
    let add = button("plus", ADD.t())
        .class("small")
        .attr("type", "submit")
        .attr("data-action", "add-chef");
    let status = el("div");
    let field = el("label.name-field")
        .text(NEW_NAME.t())
        .child(input.clone());
    el("form.stack")
        .children([field, add.clone(), status.clone()])
        .on("submit", move |event| {
            event.prevent_default();
            if add.is("[aria-disabled=true]") {
                return;
            }
            add.set_bool("aria-disabled", true);
            let (name, add, status) = (input.input().value(), add.clone(), status.clone());
            wasm_bindgen_futures::spawn_local(async move {
                match add_chef(&name).await {
                    Ok(chef) => switch_to(chef),
                    Err(cause) => {
                        status.replace([error_message(&cause.fill(&[&MAX_CHEFS]))]);
                        add.set_bool("aria-disabled", false);
                    }
                }
            });
        })
}

/// Makes a new chef's save, in the current chef's language and with a face that is least in use.
async fn add_chef(typed: &str) -> Result<ChefId, Phrase> {
    let (mut named, others) = (Progress::default(), CHEFS.with_status(ChefStatus::Active));
    match named.rename(typed) {
        Err(BadName::TooLong) => return Err(TOO_LONG),
        _ if named.name().is_none() => return Err(INVISIBLE),
        _ if named.name == names::player() || others.iter().any(|card| card.name == named.name) => {
            return Err(TAKEN);
        }
        _ if others.len() >= MAX_CHEFS => return Err(FULL),
        _ => {}
    }
    let (current, chef) = (state::saved(), ChefId(platform::random().max(1)));
    let faces = || {
        others
            .iter()
            .map(|card| card.avatar)
            .chain([current.progress.avatar])
    };
    let avatar = (0..AVATARS).min_by_key(|&avatar| faces().filter(|&face| face == avatar).count());
    let language = current.settings.language.clone();
    let mut store = Store::new(
        IndexedDb::new(chef, Box::new(|| {}), || {}),
        chefs::storage_of(chef),
    );
    let mut saved = None;
    for command in [
        Command::Load,
        Command::Settings(Box::new(move |settings| {
            settings.language.clone_from(&language)
        })),
        Command::SetAvatar(avatar.unwrap_or(0)),
        Command::Rename(named.name),
    ] {
        saved = store.run(command, platform::moment()).await.saved;
    }
    let saved = saved.filter(|saved| saved.trouble.is_none());
    let is_listed =
        saved.is_some_and(|saved| CHEFS.add((chefs::current(), &current), (chef, &saved)));
    if is_listed { Ok(chef) } else { Err(NOT_STORED) }
}
