//! Compares the two results of a race or a challenge.

use crate::ui::words::Say;
use crate::ui::{El, el, icon};
use crate::widgets::art;
use crate::widgets::menu::rounds::facts;
use chefdash_app::play::Rival;
use chefdash_career::progress::Mark;
use chefdash_rules::round::Round;
use chefdash_texts::duel::*;

pub fn rival_name(rival: &Rival) -> El {
    facts::name(rival.name.as_deref().unwrap_or(GHOST.t()))
}

fn beats(one: &Round, other: &Round) -> bool {
    Mark::of(one).beats(&Mark::of(other), one.stage().mode())
}

/// Draws a text that says who won.
pub fn verdict(round: &Round, rival: &Rival) -> El {
    match (beats(round, &rival.round), beats(&rival.round, round)) {
        (true, _) => el("span").text(YOU_WIN.t()),
        (_, true) => el("span").child(rival_name(rival)).text(WINS.t()),
        _ => el("span").text(TIE.t()),
    }
}

/// Draws a table of both rounds' figures, with a crown on the winner.
pub fn table(round: &Round, rival: &Rival) -> El {
    let (won, lost) = (beats(round, &rival.round), beats(&rival.round, round));
    let head = |face: El, name: El, wins: bool| {
        let crown = wins.then(|| icon("crown").class("laurel"));
        el("th")
            .attr("scope", "col")
            .children(crown)
            .children([face, name])
    };
    let face = match (rival.regular, &rival.name) {
        (Some(regular), _) => art::guest(regular, if lost { "cheer" } else { "wince" }),
        (None, Some(name)) => facts::face(name),
        (None, None) => icon("ghost"),
    };
    let heads = el("tr").children([
        el("td"),
        head(art::player(), el("bdi").text(YOU.t()), won),
        head(face, rival_name(rival), lost),
    ]);
    let (rows, ours, theirs) = (el("tbody"), facts::facts(round), facts::facts(&rival.round));
    for (index, name) in facts::names(round).iter().enumerate() {
        rows.append(&el("tr").children([
            el("th").attr("scope", "row").text(name.t()),
            el("td").text(&ours[index]),
            el("td").text(&theirs[index]),
        ]));
    }
    el("table.scores").children([el("thead").child(heads), rows])
}
