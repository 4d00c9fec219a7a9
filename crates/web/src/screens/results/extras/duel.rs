//! A race or a challenge: both results side by side.

use super::Report;
use crate::art::{self, icon};
use crate::kitchen::Rival;
use crate::screens::challenge::facts;
use crate::screens::replays::actions::Action;
use crate::ui::{El, el, panel};
use crate::words::Say;
use chefdash_rules::progress::Mark;
use chefdash_rules::round::Round;
use std::rc::Rc;

phrases! {
    YOU = "You", "Tú";
    GHOST = "Your ghost", "Tu fantasma";
    YOU_WIN = "You win!", "¡Ganas tú!";
    WINS = " wins", " gana";
    TIE = "A dead heat!", "¡Empate!";
    SIDE_BY_SIDE = "Side by side", "Cara a cara";
    SEND_BACK = "Send it back", "Devolver el reto";
}

pub fn rival_name(rival: &Rival) -> El {
    facts::name(rival.name.as_deref().unwrap_or(GHOST.t()))
}

fn beats(one: &Round, other: &Round) -> bool {
    Mark::of(one).beats(&Mark::of(other), one.stage().mode())
}

/// Who won, in words.
pub fn verdict(round: &Round, rival: &Rival) -> El {
    match (beats(round, &rival.round), beats(&rival.round, round)) {
        (true, _) => el("span").text(YOU_WIN.t()),
        (_, true) => el("span").child(rival_name(rival)).text(WINS.t()),
        _ => el("span").text(TIE.t()),
    }
}

pub fn view(report: &Report, rival: &Rival) -> El {
    let send_back = rival.name.is_some().then(|| {
        let replay = Rc::new(report.round.replay().clone());
        Action::Challenge
            .worded(SEND_BACK, &replay, &report.booking.back)
            .class("primary")
    });
    panel("flag", SIDE_BY_SIDE.t())
        .class("duel")
        .child(table(&report.round, rival))
        .children(send_back)
}

/// Both rounds' figures, with a crown on the winner.
pub fn table(round: &Round, rival: &Rival) -> El {
    let (won, lost) = (beats(round, &rival.round), beats(&rival.round, round));
    let head = |face: El, name: El, wins: bool| {
        let crown = wins.then(|| icon("crown").class("laurel"));
        el("th")
            .attr("scope", "col")
            .children(crown)
            .children([face, name])
    };
    let face = rival
        .name
        .as_deref()
        .map_or_else(|| icon("ghost"), facts::face);
    let heads = el("tr").children([
        el("td"),
        head(art::player(), el("bdi").text(YOU.t()), won),
        head(face, rival_name(rival), lost),
    ]);
    let (rows, own, theirs) = (el("tbody"), facts::facts(round), facts::facts(&rival.round));
    for (index, name) in facts::NAMES.iter().enumerate() {
        rows.append(&el("tr").children([
            el("th").attr("scope", "row").text(name.t()),
            el("td").text(&own[index]),
            el("td").text(&theirs[index]),
        ]));
    }
    el("table.scores").children([el("thead").child(heads), rows])
}
