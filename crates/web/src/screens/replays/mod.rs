//! The replays screen: the latest rounds, the best of each level, and a way in for friends' links.

pub mod actions;
mod opener;
mod pager;

pub use opener::{opener, refusal};
pub use pager::pager;

use super::daily::dates;
use super::map::card;
use crate::art;
use crate::route::Route;
use crate::state;
use crate::ui::fields::choice;
use crate::ui::{El, Watched, coins, el, link, live, players_text, screen, stars};
use crate::words::{self, Say};
use actions::Action;
use chefdash_rules::daily::Day;
use chefdash_rules::level::Mode;
use chefdash_rules::progress::Class;
use chefdash_rules::regulars::{self, REGULARS};
use chefdash_rules::save::{History, Kept};
use chefdash_rules::text::Phrase;
use std::rc::Rc;

phrases! {
    SHOW = "Latest rounds, or a mode’s bests", "Últimas rondas o récords por modo";
    LATEST = "Latest", "Últimas";
    CAMPAIGN = "Campaign", "Campaña";
    DAILY = "Daily", "Del día";
    NONE = "Play a round and it is kept here, to watch, race or send to a friend.",
        "Juega una ronda y se guardará aquí para verla, competir o enviarla.";
    PAGE = "Page {0} of {1}", "Página {0} de {1}";
    PREVIOUS = "Previous page", "Página anterior";
    NEXT = "Next page", "Página siguiente";
    UPGRADED = "Upgraded", "Con mejoras";
    pub ASSISTED = "Assisted", "Con ayudas";
}

/// Only the replays on show are decoded.
const PER_PAGE: usize = 6;

/// The latest rounds, then each mode's bests.
const SHELVES: [(Phrase, Option<Mode>); 6] = [
    (LATEST, None),
    (CAMPAIGN, Some(Mode::Campaign)),
    (DAILY, Some(Mode::Daily)),
    (super::RUSH, Some(Mode::Rush)),
    (super::TOUR, Some(Mode::Tour)),
    (super::PACKS, Some(Mode::Custom)),
];

pub fn view() -> El {
    let (shelf, page) = (Watched::new(0), Watched::new(0));
    let (read, write, turned) = (shelf.clone(), shelf.clone(), page.clone());
    let shelves = choice(
        SHOW.t(),
        SHELVES
            .iter()
            .map(|own| el("span").text(own.0.t()))
            .collect(),
        move || read.get(),
        move |index| {
            write.set(index);
            turned.set(0);
        },
    );
    let list = live("div.stack", move || {
        // Every round that ends, in any tab, changes progress.
        state::progress();
        list(SHELVES[shelf.get()].1, &page)
    });
    screen(
        "replays",
        super::title(&Route::Replays),
        Some(Route::Profile),
    )
    .class("replays")
    .children([shelves, list, opener(super::packs::preview)])
}

/// The link to this screen.
pub fn entrance() -> El {
    link(&Route::Replays, "eye", super::title(&Route::Replays)).class("small")
}

/// Newest first for the latest rounds and the Dailies, else in order of pack and level.
fn shelved(history: &History, mode: Option<Mode>) -> Vec<&Kept> {
    let Some(mode) = mode else {
        return history.latest.iter().rev().collect();
    };
    fn place(kept: &Kept) -> (&str, u32, u8) {
        let newest_first = Mode::of(&kept.pack) == Mode::Daily;
        let level = if newest_first {
            !kept.level
        } else {
            kept.level
        };
        (&kept.pack, level, kept.mark.class as u8)
    }
    let mut found: Vec<&Kept> = Vec::new();
    for kept in &history.bests {
        if Mode::of(&kept.pack) == mode {
            found.insert(found.partition_point(|own| place(own) < place(kept)), kept);
        }
    }
    found
}

fn list(mode: Option<Mode>, page: &Watched<u32>) -> Vec<El> {
    let history = state::save().load::<History>();
    let found = shelved(&history, mode);
    if found.is_empty() {
        let note = [art::guest("biscuit", "wait"), el("p").text(NONE.t())];
        return vec![el("div.panel.nothing-kept").children(note)];
    }
    let last = ((found.len() - 1) / PER_PAGE) as u32;
    let now = page.get().min(last);
    let mut drawn = Vec::new();
    if last > 0 {
        let title = PAGE.fill(&[&(now + 1), &(last + 1)]);
        drawn.push(pager(&title, page, last, [PREVIOUS, NEXT]));
    }
    let shown = found.iter().skip(now as usize * PER_PAGE).take(PER_PAGE);
    drawn.push(el("div.columns").children(shown.filter_map(|kept| reel(kept, mode.is_some()))));
    drawn
}

/// One kept round. `None` if its code is damaged.
fn reel(kept: &Kept, is_best: bool) -> Option<El> {
    let (replay, mark) = (Rc::new(kept.replay()?), kept.mark);
    let level = &replay.stage.level;
    let name = level.name.get(words::language());
    let guest = REGULARS[regulars::guest(replay.options.seed, 0)];
    let class = match mark.class {
        class if is_best => Some(card::class_name(class)),
        Class::Plain => None,
        Class::Upgraded => Some(UPGRADED.t()),
        Class::Assisted => Some(ASSISTED.t()),
    };
    let result = el("p")
        .children((!level.endless).then(|| stars(level.stars(mark.orders))))
        .children([
            el("span").text(&words::orders(mark.orders)),
            coins(mark.coins),
        ]);
    let when = el("p")
        .child(el("small").text(&dates::name(Day(kept.day), dates::SHORT)))
        .children(class.map(|class| el("span.badge").text(class)));
    let actions = Action::ALL.map(|action| action.button(&replay, &Route::Replays));
    Some(el("article.panel.reel").label(name).children([
        art::guest(guest, if mark.orders > 0 { "cheer" } else { "wince" }),
        el("div").children([el("h2").child(players_text(name)), result, when]),
        el("div.reel-actions").children(actions),
    ]))
}
