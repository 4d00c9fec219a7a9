//! The replays screen, with the latest rounds, the best round of each level, and a form for
//! friends' links.

use crate::state;
use crate::ui::fields::choice;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, coins, el, live, players_text, stars};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::dates;
use crate::widgets::menu::levels::level;
use crate::widgets::menu::pager::pager;
use crate::widgets::menu::rounds::actions::Action;
use crate::widgets::menu::sharing::opener::opener;
use crate::widgets::{art, names};
use chefdash_app::route::Route;
use chefdash_career::progress::Class;
use chefdash_formats::save::{History, Kept};
use chefdash_rules::content::regulars::{self, REGULARS};
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::daily::Day;
use chefdash_texts::Phrase;
use chefdash_texts::common::ASSISTED;
use chefdash_texts::replays::*;
use chefdash_texts::title::{PACKS, RUSH, TOUR, TRUCK};
use std::rc::Rc;

/// The number of replays on a page. Only those on the current page are decoded.
const PER_PAGE: usize = 6;

/// The lists that the player can choose from: the latest rounds, and then each mode's best rounds.
const LISTS: [(Phrase, Option<Mode>); 7] = [
    (LATEST, None),
    (CAMPAIGN, Some(Mode::Campaign)),
    (DAILY, Some(Mode::Daily)),
    (RUSH, Some(Mode::Rush)),
    (TRUCK, Some(Mode::Truck)),
    (TOUR, Some(Mode::Tour)),
    (PACKS, Some(Mode::Custom)),
];

pub fn view() -> El {
    let (list_index, page) = (Watched::new(0), Watched::new(0));
    let list_choice = choice(
        SHOW.t(),
        LISTS
            .iter()
            .map(|(label, _)| el("span").text(label.t()))
            .collect(),
        {
            let list_index = list_index.clone();
            move || list_index.get()
        },
        {
            let list_index = list_index.clone();
            let page = page.clone();
            move |index| {
                list_index.set(index);
                page.set(0);
            }
        },
    );
    let list = live("div.stack", move || list(LISTS[list_index.get()].1, &page));
    screen("replays", title(&Route::Replays), Some(Route::Profile))
        .class("replays")
        .children([list_choice, list, opener()])
}

/// Returns the rounds of one list. The latest rounds and the Dailies come newest first, and the
/// others in order of pack and level.
fn rounds_in_list(history: &History, mode: Option<Mode>) -> Vec<&Kept> {
    let Some(mode) = mode else {
        return history.latest.iter().rev().collect();
    };
    fn sort_key(kept: &Kept) -> (&str, u32, u8) {
        let newest_first = Mode::of(&kept.pack) == Mode::Daily;
        // A Daily's level is its day. Inverting the bits reverses the order.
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
            found.insert(
                found.partition_point(|other| sort_key(other) < sort_key(kept)),
                kept,
            );
        }
    }
    found
}

fn list(mode: Option<Mode>, page: &Watched<u32>) -> Vec<El> {
    let history = state::history();
    let found = rounds_in_list(&history, mode);
    if found.is_empty() {
        let note = [art::guest("biscuit", "wait"), el("p").text(NONE.t())];
        return vec![el("div.panel.nothing-kept").children(note)];
    }
    let last = ((found.len() - 1) / PER_PAGE) as u32;
    let page_index = page.get().min(last);
    let mut drawn = Vec::new();
    if last > 0 {
        let title = PAGE.fill(&[&(page_index + 1), &(last + 1)]);
        drawn.push(pager(&title, page, last, [PREVIOUS, NEXT]));
    }
    let on_page = found
        .iter()
        .skip(page_index as usize * PER_PAGE)
        .take(PER_PAGE);
    drawn.push(
        el("div.columns").children(on_page.filter_map(|kept| replay_card(kept, mode.is_some()))),
    );
    drawn
}

/// Draws the card of one kept round. Returns `None` if its code is damaged.
fn replay_card(kept: &Kept, is_best: bool) -> Option<El> {
    let (replay, mark) = (Rc::new(kept.replay()?), kept.mark);
    let level = &replay.stage.level;
    let name = &names::stage(&replay.stage);
    let guest = REGULARS[regulars::guest(replay.options.seed, 0)];
    let class = match mark.class {
        class if is_best => Some(level::class_name(class)),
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
