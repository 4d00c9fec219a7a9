//! What a room has for a class: opening it with a pack, the founder's report, and a pupil's missed words.

use super::joining;
use super::page::{self, RoomPage};
use crate::platform::storage;
use crate::screens::together::picker;
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, button, el, hint, live, notice};
use crate::widgets::menu::{lists, word_rows};
use chefdash_app::store::Command;
use chefdash_app::together::RoomMessage;
use chefdash_formats::PackFile;
use chefdash_formats::class_report::ClassReport;
use chefdash_formats::room::{Choices, MAX_LEVELS, ToRoom, WordRound, level_code, levels_fit};
use chefdash_formats::wire::endpoints::OpenRoom;
use chefdash_rules::content::level::Pack;
use chefdash_texts::class_report::{NOT_STORED, TITLE};
use chefdash_texts::results_extras::MISSED;
use chefdash_texts::word_list::{FIRST_LEVELS, OPEN_ROOM};
use std::rc::Rc;

/// A stored report is this room's if it has its code and is no older than this, since codes are reused.
const LONGEST_LESSON_MS: i64 = 12 * 60 * 60 * 1000;

/// The key in `sessionStorage` of the codes of the levels that a new room is to play.
fn levels_key(room: &str) -> String {
    format!("chefdash.levels-of-{room}")
}

/// Draws a button that adds the pack to the library, and opens a room with as much of it as fits.
pub fn host_button(pack: &Rc<Pack>) -> El {
    let stages = picker::stages(&pack.id(), pack)
        .into_iter()
        .take(MAX_LEVELS);
    let mut levels = Vec::from_iter(stages.map(level_code));
    while !levels_fit(&levels) {
        levels.pop();
    }
    let limit = (levels.len() < pack.levels.len())
        .then(|| hint("warning", &FIRST_LEVELS.fill(&[&levels.len()])));
    let pack = pack.clone();
    let prepare = Rc::new(move |room: &str| {
        storage::keep_in_tab(&levels_key(room), &levels.join(" "));
        state::change_save(Command::AddPack {
            pack: pack.clone(),
            in_place_of: None,
        });
    });
    let host = button("people", OPEN_ROOM.t()).attr("data-action", "host");
    el("div.stack")
        .child(joining::opener_with(host, OpenRoom, prepare))
        .children(limit)
}

/// Chooses the levels that the room was opened for, if there are any. Its founder then only watches,
/// as a teacher does.
pub fn choose_waiting_levels(room: &RoomPage, choices: &Choices) {
    let key = levels_key(&room.code);
    let Some(levels) = storage::kept_in_tab(&key).filter(|levels| !levels.is_empty()) else {
        return;
    };
    storage::keep_in_tab(&key, "");
    let levels = levels.split(' ').map(String::from).collect();
    page::send(RoomMessage::Choose(Choices {
        levels,
        ..choices.clone()
    }));
    room.say(ToRoom::Ready {
        playing: false,
        assists: state::settings().assists,
    });
}

pub fn stored_report(code: &str) -> Option<Rc<ClassReport>> {
    let oldest = crate::platform::moment().unix_ms as i64 - LONGEST_LESSON_MS;
    let mut reports = lists::stored_reports().all().into_iter();
    reports
        .find(|report| report.code == code && report.since > oldest)
        .map(Rc::new)
}

/// Adds a round to the report. The room keeps its copy unless the round could be stored here.
pub fn keep_round(room: &RoomPage, round: &WordRound) {
    let known = room
        .report
        .peek()
        .filter(|report| report.since == round.since);
    let mut report = known.map_or_else(
        || ClassReport::new(&room.code, round.since),
        Rc::unwrap_or_clone,
    );
    if lists::stored_reports().add_round(&mut report, round.clone()) {
        room.say(ToRoom::Kept { round: round.round });
    } else {
        notice::toast(NOT_STORED.t());
    }
    room.report.set(Some(Rc::new(report)));
}

/// Draws the button that opens the report, on the founder's device alone.
pub fn report_button(room: &Rc<RoomPage>) -> El {
    let room = room.clone();
    live("div.online-part", move || {
        let open = |report: Rc<ClassReport>| {
            button("eye", TITLE.t())
                .attr("data-action", "class-report")
                .click(move || lists::open_report(ClassReport::clone(&report)))
        };
        Vec::from_iter(room.report.get().map(open))
    })
}

/// Lists the words that this player has missed in their last round.
pub fn missed_words(room: &Rc<RoomPage>) -> El {
    let room = room.clone();
    live("div.online-part", move || match &room.missed.get()[..] {
        [] => Vec::new(),
        missed => vec![el("h3").text(MISSED.t()), word_rows::missed(missed)],
    })
}
