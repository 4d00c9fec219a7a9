//! The editor's first page, which lists the drafts and the ways to start one.

use super::{faults, recipes};
use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, button, dialog, el, empty_link, error_message, hint, icon_button, live, panel, players_text,
};
use crate::widgets::art;
use crate::widgets::menu::sharing::share;
use chefdash_app::route::Route;
use chefdash_app::store::{Answer, Command, MAX_DRAFTS, NotAdded};
use chefdash_formats::encoding::Fault;
use chefdash_formats::pack::MAX_BYTES;
use chefdash_formats::save::{Library, StoredPack};
use chefdash_formats::{PackFile, draft};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::content::text::Text;
use chefdash_texts::editor::{MY_PACK, UNNAMED};
use chefdash_texts::editor_drafts::*;
use std::rc::Rc;

#[derive(Clone)]
struct Page {
    refusals: El,
}

impl Page {
    fn refuse(&self, lines: Vec<String>) {
        self.refusals
            .replace(lines.iter().map(|line| error_message(line)));
        faults::show_first();
    }

    fn add(&self, draft: &Pack, then: impl FnOnce(String) + 'static) {
        let (page, command) = (self.clone(), Command::NewDraft(Rc::new(draft.clone())));
        state::change_save_then(command, move |answer| match answer {
            Answer::Added(id) => then(id),
            Answer::NotAdded(NotAdded::StorageFull) => page.refuse(vec![STORAGE_FULL.t().into()]),
            _ => page.refuse(vec![AT_LIMIT.fill(&[&MAX_DRAFTS])]),
        });
    }

    /// Replaces the current address with the first level of a new draft. A draft that was never
    /// changed is reused.
    fn start_new(&self, starter: &Pack) {
        let stayed = Route::stay_check();
        let open = move |id: String| {
            if stayed() {
                Route::Editor(id + "/1").redirect();
            }
        };
        let library = state::library();
        match library
            .drafts
            .iter()
            .find(|draft| draft::read(&draft.json).as_ref() == Some(starter))
        {
            Some(StoredPack { id, .. }) => {
                let id = id.clone();
                wasm_bindgen_futures::spawn_local(async move { open(id) });
            }
            None => self.add(starter, open),
        }
    }

    /// Adds a draft and opens it, at its first fault if it has any.
    fn start(&self, draft: &Pack) {
        let faulty = draft::faults(draft).first().and_then(Fault::level_index);
        let level = faulty.map_or(String::new(), |index| format!("/{}", index + 1));
        self.add(draft, move |id| {
            super::visit_fault(Route::Editor(id + &level))
        });
    }

    fn open_file(&self, bytes: &[u8]) {
        match draft::open(bytes) {
            Ok(draft) => self.start(&draft),
            Err(faults) => self.refuse(
                faults
                    .iter()
                    .map(|fault| fault.describe(words::current()))
                    .collect(),
            ),
        }
    }

    fn draft_row(&self, stored: &StoredPack) -> El {
        let (page, id) = (self.clone(), stored.id.clone());
        let draft = draft::read(&stored.json);
        let title = DELETE_NAMED.fill(&[&draft.as_ref().map_or(&*id, name)]);
        let delete = icon_button("trash", &title).click(move || {
            let (page, id) = (page.clone(), id.clone());
            dialog::confirm(&title, SURE.t(), DELETE.t(), move || {
                state::change_save(Command::DeleteDraft(id.clone()));
                page.refusals.clear();
            });
        });
        let Some(draft) = draft else {
            let json = stored.json.clone();
            let download = icon_button("download", DOWNLOAD.t())
                .click(move || share::download("chefdash-draft.json", &json));
            return super::entry(hint("warning", UNREADABLE.t()), vec![download, delete]);
        };
        let link = summary(empty_link("a", &Route::Editor(stored.id.clone())), &draft);
        let page = self.clone();
        let copy = icon_button("copy", &DUPLICATE.fill(&[&name(&draft)]))
            .click(move || page.add(&draft, drop));
        super::entry(link, vec![copy, delete])
    }

    fn pack_row(&self, stored: &StoredPack) -> Option<El> {
        let (page, pack) = (self.clone(), Pack::read(stored.json.as_bytes()).ok()?);
        let start = summary(el("button"), &pack).click(move || page.start(&pack));
        Some(el("li").child(start))
    }
}

/// Draws the page. With `is_new`, it goes straight on to a new level.
pub fn view(is_new: bool) -> El {
    let page = Page {
        refusals: el("div.stack.flaws"),
    };
    let name = Text::new(words::language(), MY_PACK.t());
    let starter = Pack::starter(name, super::pack::new_level_name(1));
    if is_new {
        page.start_new(&starter);
    }
    let menu = Dish::ALL.map(|dish| art::dish(dish, dish.foods().take(4), "classic"));
    let start = el("section.panel").children([
        el("div.front.buffet")
            .child(art::scene(Dish::Burger))
            .children(menu),
        el("div.row").children([
            button("plus", NEW.t()).class("primary").click({
                let page = page.clone();
                move || page.start(&starter)
            }),
            share::file_button(FILE.t(), MAX_BYTES, {
                let page = page.clone();
                move |bytes| page.open_file(&bytes)
            }),
        ]),
        hint("check", SAVED.t()),
        page.refusals.clone(),
    ]);
    let lists = live("div.columns", move || {
        let Library { packs, drafts } = &*state::library();
        let list = |glyph, title, rows: Vec<El>| {
            (!rows.is_empty()).then(|| panel(glyph, title).child(el("ul.entries").children(rows)))
        };
        let drafts = drafts.iter().rev().map(|draft| page.draft_row(draft));
        let packs = packs.iter().rev().filter_map(|pack| page.pack_row(pack));
        let lists = [
            list("pencil", DRAFTS.t(), drafts.collect()),
            list("copy", FROM_PACK.t(), packs.collect()),
        ];
        lists.into_iter().flatten().collect()
    });
    super::frame(TITLE.t(), Route::Packs).children([start, lists])
}

fn name(pack: &Pack) -> &str {
    Some(pack.name.get(words::language()))
        .filter(|name| !name.is_empty())
        .unwrap_or(UNNAMED.t())
}

fn summary(control: El, pack: &Pack) -> El {
    let levels = words::levels(pack.levels.len());
    let words = el("span")
        .children([
            el("b").child(players_text(name(pack))),
            el("small").text(&levels),
        ])
        .children(faults::badge(draft::faults(pack).len()));
    control.children([recipes::thumbnail(pack.levels.first()), words])
}
