//! Keeps the comparison of a race or a challenge in its history entry, so that it survives a
//! reload. It is stored nowhere else.

use crate::platform::history;
use crate::state::{self, Navigate};
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{RoundReport, RoundRequest};
use chefdash_formats::ReplayFile;
use chefdash_formats::link::Challenge;
use chefdash_rules::content::regulars::REGULARS;
use chefdash_rules::round::Replay;

/// Writes the history note `duel`. It holds three words: the kind (`race`, `first-try`, `challenge`
/// or a regular's id), the rival's challenge code, and the player's replay code. It is empty if the
/// round had no rival.
pub fn note(RoundReport { request, round, .. }: &RoundReport) {
    let duel = request.rival().map(|rival| {
        let theirs = Challenge {
            name: rival.name.clone().unwrap_or_default(),
            replay: rival.round.replay().clone(),
        };
        let kind = match (&rival.name, request.changes_save()) {
            _ if let Some(regular) = rival.regular => regular,
            (None, _) => "race",
            (_, true) => "first-try",
            _ => "challenge",
        };
        [kind, &theirs.code(), &round.replay().code()].join(" ")
    });
    state::note_way_back(&request.back);
    history::note("duel", &duel.unwrap_or_default());
}

/// Shows the comparison again, or else goes back to the screen that the round was started from.
pub fn after_reload() {
    match noted_duel() {
        Some(recall) => state::send(recall),
        None => state::noted_way_back().redirect(),
    }
}

fn noted_duel() -> Option<PlayMessage> {
    let note = history::noted("duel");
    let mut words = note.split(' ');
    let (kind, theirs) = (words.next()?, Challenge::read(words.next()?).ok()?);
    let played = Replay::from_code(words.next()?).ok()?.play();
    let name = (kind != "race").then_some(theirs.name);
    let regular = REGULARS.into_iter().find(|&regular| regular == kind);
    let back = state::noted_way_back();
    let request = match regular.zip(name.as_deref()) {
        Some((regular, name)) => RoundRequest::versus_regular(&theirs.replay, name, regular, back),
        None => RoundRequest::versus(&theirs.replay, name, back),
    };
    let request = if kind == "first-try" {
        request.counting()
    } else {
        request
    };
    Some(PlayMessage::Recall(request, played.into()))
}
