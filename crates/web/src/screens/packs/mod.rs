//! The player's packs: those they have added, and the ways to get more.

mod editor;
mod preview;

pub use editor::editor;
pub use preview::{import, preview};

use super::replays::opener;
use super::tour::postcard;
use crate::kitchen::guests;
use crate::route::Route;
use crate::state;
use crate::ui::{El, dialog, el, fault, hint, icon_button, link, live, panel, screen};
use crate::words::{self, Say};
use chefdash_rules::level::Pack;
use chefdash_rules::save::{Library, StoredPack};
use wasm_bindgen_futures::spawn_local;

phrases! {
    OWN = "Your own kitchen", "Tu propia cocina";
    PITCH = "Invent recipes, add twists, and send your levels to a friend as a link.",
        "Inventa recetas, añade giros y envía tus niveles con un enlace.";
    MAKE = "Make a pack", "Crear un paquete";
    REMOVE = "Remove", "Quitar";
    REMOVE_NAMED = "Remove {0}", "Quitar {0}";
    SURE = "Its stars and bests go with it.", "Se perderán sus estrellas y récords.";
    VERSION = "Version {0} of {1}, in the order you added them", "Versión {0} de {1}, en el orden en que las añadiste";
    UNREADABLE = "This pack cannot be read.", "Este paquete no se puede leer.";
}

pub fn view() -> El {
    let cards = live("ul.postcards", || {
        let stored = state::load::<Library>().packs;
        let packs = Vec::from_iter(
            stored
                .iter()
                .map(|own| Pack::read(own.json.as_bytes()).ok()),
        );
        let cards = (0..stored.len()).rev();
        cards
            .map(|index| card(&stored[index], &packs, index))
            .collect()
    });
    let make = panel("pencil", OWN.t()).children([
        postcard::front(Default::default()).child(crate::art::player().class("portrait")),
        el("p").text(PITCH.t()),
        link(&Route::Editor(String::new()), "plus", MAKE.t()).class("primary"),
    ]);
    let sample = chefdash_rules::campaign::stage(3).level;
    make.find(".front")
        .inspect(|front| postcard::plate(front, &sample));
    root().children([cards, el("div.columns").children([make, opener(preview)])])
}

fn root() -> El {
    screen("packs", super::title(&Route::Packs), Some(Route::Home))
}

/// The first level's room and dish, and a guest who is always the same for one pack.
fn front(pack: &Pack) -> El {
    let level = pack.levels[0].clone();
    let front = postcard::front(level.dish);
    let guest = pack.name.get(Default::default()).len() % guests::REGULARS.len();
    let own = front.clone();
    spawn_local(async move { postcard::lay(&own, &level, guests::REGULARS[guest].id).await });
    front
}

/// Which of the packs with its name the one at `index` is, if there are several.
fn version(pack: &Pack, all: &[Option<Pack>], index: usize) -> Option<El> {
    let namesakes = |some: &[Option<Pack>]| {
        let readable = some.iter().flatten();
        readable.filter(|own| own.is_named_like(pack)).count()
    };
    let (number, count) = (namesakes(&all[..=index]), namesakes(all));
    (count > 1).then(|| hint("copy", &VERSION.fill(&[&number, &count])))
}

fn card(stored: &StoredPack, all: &[Option<Pack>], index: usize) -> El {
    let (id, pack) = (stored.id.clone(), all[index].as_ref());
    let name = pack.map_or(&*id, |pack| pack.name.get(words::language()));
    let card = match pack {
        Some(pack) => postcard::card(Some(Route::map(&id)), front(pack), name)
            .children(version(pack, all, index))
            .child(postcard::tally(&id, pack.levels.len() as u32)),
        None => postcard::card(None, el("div.front"), name).child(fault(UNREADABLE.t())),
    };
    let title = REMOVE_NAMED.fill(&[&name]);
    let remove = icon_button("trash", &title).click(move || {
        let id = id.clone();
        dialog::confirm(&title, SURE.t(), REMOVE.t(), move || {
            state::save().remove_pack(&id);
            state::refresh();
        });
    });
    el("li").children([card, remove])
}
