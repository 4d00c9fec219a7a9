//! The editor's first page: the drafts, and the ways to start one.

use super::desk::{change_library, library};
use super::{UNNAMED, faults, recipes};
use crate::route::Route;
use crate::ui::{
    El, Watched, button, dialog, el, fault, go, hint, icon_button, live, panel, players_text, share,
};
use crate::words::{self, Say};
use crate::{art, browser};
use chefdash_rules::draft;
use chefdash_rules::encoding::Fault;
use chefdash_rules::level::Pack;
use chefdash_rules::library::MAX_DRAFTS;
use chefdash_rules::pack::MAX_BYTES;
use chefdash_rules::pantry::Dish;
use chefdash_rules::save::{Library, StoredPack};

phrases! {
    TITLE = "Editor", "Editor";
    NEW = "New pack", "Paquete nuevo";
    FILE = "Open a file", "Abrir un archivo";
    SAVED = "Drafts are saved on this device as you go.", "Los borradores se guardan solos en este dispositivo.";
    DRAFTS = "Drafts", "Borradores";
    FROM_PACK = "Start from one of your packs", "Partir de uno de tus paquetes";
    TOO_MANY = "You have {0} drafts, which is the limit. Delete one first.",
        "Tienes {0} borradores, que es el límite. Borra uno antes.";
    SURE = "This cannot be undone.", "No se puede deshacer.";
    UNREADABLE = "This draft cannot be read. Download it to mend it by hand.",
        "Este borrador no se puede leer. Descárgalo para arreglarlo a mano.";
    DOWNLOAD = "Download", "Descargar";
    DELETE = "Delete", "Borrar";
    pub DELETE_NAMED = "Delete {0}", "Borrar {0}";
    pub DUPLICATE = "Duplicate {0}", "Duplicar {0}";
}

#[derive(Clone)]
struct Page {
    library: Watched<Library>,
    refusals: El,
}

impl Page {
    fn refuse(&self, lines: Vec<String>) {
        self.refusals.replace(lines.iter().map(|line| fault(line)));
        faults::show_first();
    }

    fn add(&self, draft: &Pack) -> Option<String> {
        let mut id = None;
        change_library(&mut |library| id = library.new_draft(draft, browser::random()));
        self.library.set(library());
        if id.is_none() {
            self.refuse(vec![TOO_MANY.fill(&[&MAX_DRAFTS])]);
        }
        id
    }

    /// Opens a new draft, at its first fault if it has any.
    fn start(&self, draft: &Pack) {
        if let Some(id) = self.add(draft) {
            let faulty = draft::faults(draft).first().and_then(Fault::level_index);
            let level = faulty.map_or(String::new(), |index| format!("/{}", index + 1));
            super::visit_fault(&Route::Editor(id + &level));
        }
    }

    fn open_file(&self, bytes: &[u8]) {
        match draft::open(bytes) {
            Ok(draft) => self.start(&draft),
            Err(faults) => self.refuse(
                faults
                    .iter()
                    .map(|own| own.describe(words::language()))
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
                change_library(&mut |library| library.drafts.retain(|own| own.id != id));
                page.refusals.clear();
                page.library.set(library());
            });
        });
        let Some(draft) = draft else {
            let json = stored.json.clone();
            let download = icon_button("download", DOWNLOAD.t())
                .click(move || share::download("chefdash-draft.json", &json));
            return super::entry(hint("warning", UNREADABLE.t()), vec![download, delete]);
        };
        let link = summary(go("a", &Route::Editor(stored.id.clone())), &draft);
        let page = self.clone();
        let copy = icon_button("copy", &DUPLICATE.fill(&[&name(&draft)]))
            .click(move || drop(page.add(&draft)));
        super::entry(link, vec![copy, delete])
    }

    fn pack_row(&self, stored: &StoredPack) -> Option<El> {
        let (page, pack) = (self.clone(), Pack::read(stored.json.as_bytes()).ok()?);
        let start = summary(el("button"), &pack).click(move || page.start(&pack));
        Some(el("li").child(start))
    }
}

pub fn view() -> El {
    let page = Page {
        library: Watched::new(library()),
        refusals: el("div.stack.flaws"),
    };
    let [followed, new, opened, listed] = [(); 4].map(|()| page.clone());
    browser::on_window("storage", move |_| followed.library.update(library()));
    let menu = Dish::ALL.map(|dish| art::dish(dish, dish.foods().take(4), "classic"));
    let start = el("section.panel").children([
        el("div.front.buffet")
            .child(art::scene(Dish::Burger))
            .children(menu),
        el("div.row").children([
            button("plus", NEW.t())
                .class("primary")
                .click(move || new.start(&Pack::starter(words::language()))),
            share::file_button(FILE.t(), MAX_BYTES, move |bytes| opened.open_file(&bytes)),
        ]),
        hint("check", SAVED.t()),
        page.refusals,
    ]);
    let lists = live("div.columns", move || {
        let Library { packs, drafts } = listed.library.get();
        let list = |glyph, title, rows: Vec<El>| {
            (!rows.is_empty()).then(|| panel(glyph, title).child(el("ul.entries").children(rows)))
        };
        let drafts = drafts.iter().rev().map(|own| listed.draft_row(own));
        let packs = packs.iter().rev().filter_map(|own| listed.pack_row(own));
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
