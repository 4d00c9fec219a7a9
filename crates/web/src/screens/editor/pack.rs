//! The editor's page for a whole draft: its name, its levels, and the ways to share it.

use super::open_draft::OpenDraft;
use super::{faults, inputs, recipes, twists};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, derived, el, empty_link, hint, icon, icon_button, live, notice, page,
    panel, players_text,
};
use crate::widgets::menu::packs::pack_preview;
use crate::widgets::menu::sharing::{opener, pack_link};
use chefdash_app::route::Route;
use chefdash_formats::encoding::{Cause, Fault};

use chefdash_formats::pack::MAX_LEVELS;
use chefdash_formats::{PackFile, draft};
use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::content::text::Text;
use chefdash_texts::Phrase;
use chefdash_texts::editor::UNNAMED;
use chefdash_texts::editor_drafts::{DELETE_NAMED, DUPLICATE};
use chefdash_texts::editor_pack::*;

use wasm_bindgen_futures::spawn_local;

pub fn view(open_draft: &OpenDraft) -> El {
    let all = all_faults(open_draft);
    let name = inputs::text(
        NAME.t(),
        {
            let open_draft = open_draft.clone();
            move || open_draft.draft.get().name.clone()
        },
        {
            let open_draft = open_draft.clone();
            move |field, name| open_draft.edit_field(field, &|draft| draft.name = name.clone())
        },
    );
    let rows = live("ol.entries", {
        let open_draft = open_draft.clone();
        move || {
            open_draft.levels(|levels| {
                let rows = levels.iter().enumerate();
                rows.map(|(index, level)| row(&open_draft, index, level))
                    .collect()
            })
        }
    });
    let add = button("plus", ADD_LEVEL.t()).click({
        let open_draft = open_draft.clone();
        move || {
            if check_room_for_level(&open_draft) {
                open_draft.edit(&|draft| draft.add_level(new_level_name(draft.levels.len() + 1)));
            }
        }
    });
    let add_words = button("pencil", ADD_WORD_LEVEL.t()).click({
        let open_draft = open_draft.clone();
        move || {
            if check_room_for_level(&open_draft) {
                open_draft
                    .edit(&|draft| draft.add_word_level(new_level_name(draft.levels.len() + 1)));
            }
        }
    });
    let about =
        panel("pencil", PACK.t()).children([name, faults::list_for_field(&all, "name", NAME.t())]);
    let levels = panel("map", LEVELS.t()).children([
        rows,
        faults::list_for_field(&all, "levels", LEVELS.t()),
        el("div.row").children([add, add_words]),
    ]);
    let advice = live("div.stack.flaws", move || {
        let all = all.get();
        let whole = all
            .iter()
            .filter(|fault| matches!(fault.cause, Cause::TooLarge { .. }));
        whole
            .map(opener::refusal)
            .chain((!all.is_empty()).then(|| hint("warning", MEND.t())))
            .collect()
    });
    let title = {
        let open_draft = open_draft.clone();
        move || open_draft.draft.get().name.get(words::language()).into()
    };
    super::draft_frame(open_draft, Route::Editor(String::new()), title)
        .child(el("div.spread").children([about, levels, sharing(open_draft).child(advice)]))
}

/// Watches the draft's faults. The name is checked separately, so that typing in it does not check
/// every level again.
fn all_faults(open_draft: &OpenDraft) -> Watched<Vec<Fault>> {
    let others = derived({
        let open_draft = open_draft.clone();
        move || {
            // This only subscribes to the levels and the size. The draft itself is read with
            // `peek`.
            open_draft.levels(|_| open_draft.is_too_large.get());
            let mut faults = draft::faults(&open_draft.draft.peek());
            faults.retain(|fault| !fault.path.starts_with("name"));
            faults
        }
    });
    derived({
        let draft = open_draft.draft.clone();
        move || [draft::name_faults(&draft.get()), others.get()].concat()
    })
}

/// Returns a new level's name in the author's language only, so that renaming the level leaves no
/// stale translation.
pub fn new_level_name(number: usize) -> Text {
    Text::new(
        words::language(),
        chefdash_texts::editor::NEW_LEVEL.fill(&[&number]),
    )
}

/// Whether another level fits in the draft. If not, this tells the player.
fn check_room_for_level(open_draft: &OpenDraft) -> bool {
    let fits = open_draft.draft.peek().levels.len() < MAX_LEVELS;
    if !fits {
        notice::toast(&FULL.fill(&[&MAX_LEVELS]));
    }
    fits
}

fn row(open_draft: &OpenDraft, index: usize, level: &Level) -> El {
    let name = Some(level.name.get(words::language())).filter(|name| !name.is_empty());
    let name = name.unwrap_or(UNNAMED.t());
    let goal = match level.word_list() {
        Some(list) => words::spellings(list.words.len()),
        None => GOAL.fill(&[
            &words::orders(level.target),
            &words::seconds(level.base_time()),
        ]),
    };
    let words = el("span")
        .child(
            el("b")
                .text(&format!("{} · ", words::number(level.id)))
                .child(players_text(name)),
        )
        .child(
            el("small")
                .text(&goal)
                .children(twists::icons(&level.twists)),
        )
        .children(faults::badge(draft::level_faults(level).len()));
    let link = empty_link("a", &open_draft.route(Some(index))).children([
        recipes::thumbnail(Some(level)),
        words,
        icon("pencil"),
    ]);
    let tool = |glyph, label: Phrase| icon_button(glyph, &label.fill(&[&name]));
    let shift = |glyph: &'static str, label, to: usize| {
        let (open_draft, shift) = (
            open_draft.clone(),
            tool(glyph, label).attr("data-move", glyph),
        );
        shift.set_bool("aria-disabled", to >= open_draft.draft.peek().levels.len());
        shift.click(move || {
            open_draft.edit(&|draft| draft.move_level(index, to));
            // Once the list has been redrawn, the focus follows the level to its new row.
            spawn_local(async move {
                let move_buttons = page::body().find_all(&format!("[data-move={glyph}]"));
                if let Some(move_button) = move_buttons.get(to) {
                    move_button.focus();
                }
            });
        })
    };
    let (draft_for_copy, draft_for_delete) = (open_draft.clone(), open_draft.clone());
    let tools = vec![
        // In the first row the index wraps around to a place past the end, which disables the
        // button.
        shift("up", UP, index.wrapping_sub(1)),
        shift("down", DOWN, index + 1),
        tool("copy", DUPLICATE).click(move || {
            if check_room_for_level(&draft_for_copy) {
                draft_for_copy.edit(&|draft| draft.duplicate_level(index));
            }
        }),
        tool("trash", DELETE_NAMED)
            .click(move || draft_for_delete.edit(&|draft| draft.remove_level(index))),
    ];
    super::entry(link, tools)
}

fn sharing(open_draft: &OpenDraft) -> El {
    // The pack is written and read back as a friend's game would read it, so that it has the same
    // id for both players.
    let valid_pack_button = |glyph, label: Phrase, act: fn(&Pack)| {
        let open_draft = open_draft.clone();
        button(glyph, label.t()).click(move || {
            match Pack::read(open_draft.draft.peek().to_json().as_bytes()) {
                Ok(pack) => act(&pack),
                Err(_) => drop(faults::show_first()),
            }
        })
    };
    let draft = open_draft.draft.clone();
    panel("share", SHARE.t()).children([
        valid_pack_button("link", LINK, pack_link::open).class("primary"),
        valid_pack_button("play", OFFER, |pack| pack_preview::preview(pack.clone())),
        // A draft with faults can be downloaded too, because a file is also how a draft moves to
        // another device.
        button("download", chefdash_texts::share::FILE.t())
            .click(move || pack_link::download(&draft.peek())),
    ])
}
