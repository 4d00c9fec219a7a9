//! Shows how hard a level is for the simulated players. The forecast is updated between the
//! author's taps.

use super::faults;
use super::open_draft::{self, OpenLevel};
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, derived, el, live, meter, panel, screen_reader_text, stars, watch};
use chefdash_app::editor::{EditorMessage, FORECAST_ROUNDS};
use chefdash_rules::sim::SimulatedPlayer;
use chefdash_texts::Phrase;
use chefdash_texts::editor_difficulty::*;

/// Each row holds a simulated player, a chance in percent, and a verdict. A level gets the verdict
/// of the first row whose player wins three stars at least that often.
const VERDICTS: [(SimulatedPlayer, u32, Phrase); 4] = [
    (SimulatedPlayer::Novice, 50, EASY),
    (SimulatedPlayer::Typical, 60, FAIR),
    (SimulatedPlayer::Typical, 15, HARD),
    (SimulatedPlayer::Expert, 5, EXPERTS),
];

/// Returns the difficulty panel, and a short verdict for the foot of the page.
pub fn view(open_level: &OpenLevel) -> (El, El) {
    // The previous chances stay visible while the new ones are computed.
    let (chances, busy) = (Watched::new(None), Watched::new(true));
    open_draft::on_change({
        let chances = chances.clone();
        let busy = busy.clone();
        move |editor| {
            busy.update(editor.is_forecasting());
            if !editor.is_forecasting() {
                chances.update(editor.chances);
            }
        }
    });
    // Only the level's rules are followed, because typing a name changes no chances.
    let rules = derived({
        let open_level = open_level.clone();
        move || open_level.level().rules()
    });
    watch(move || open_draft::send(EditorMessage::Forecast(rules.get().into())));

    let figures = live("div.forecast", {
        let chances = chances.clone();
        let busy = busy.clone();
        move || match chances.get() {
            None if !busy.get() => vec![el("p").text(MEND.t())],
            chances => vec![table(chances)],
        }
    });
    let verdict = live("p.outlook", {
        let faults = open_level.faults.clone();
        move || match (faults.get().len(), chances.get()) {
            (0, chances) => vec![
                el("small").text(SIMULATED.t()),
                el("b").text(chances.map_or("…", verdict)),
            ],
            (fault_count, _) => vec![
                el("b")
                    .child(crate::ui::icon("warning"))
                    .text(&faults::count(fault_count)),
            ],
        }
    });
    let panel = panel("trophy", TITLE.t()).children([
        figures.bind(move |element| element.set_bool("aria-busy", busy.get())),
        el("small").text(&METHOD.fill(&[&FORECAST_ROUNDS])),
    ]);
    (panel, verdict)
}

/// `chances` is indexed by simulated player, and then by one, two or three stars.
fn verdict(chances: [[u32; 3]; 3]) -> &'static str {
    let met = VERDICTS
        .iter()
        .find(|(player, least, _)| chances[*player as usize][2] >= *least);
    met.map_or(BRUTAL, |&(_, _, phrase)| phrase).t()
}

fn table(chances: Option<[[u32; 3]; 3]>) -> El {
    let heads = [screen_reader_text(PLAYER.t())]
        .into_iter()
        .chain([1, 2, 3].map(|count| {
            el("span").children([
                stars(count).decor(),
                screen_reader_text(&words::stars(count.into())),
            ])
        }));
    let head = el("tr").children(heads.map(|head| el("th").attr("scope", "col").child(head)));
    let rows = SimulatedPlayer::ALL.map(|player| {
        let name = [NOVICE, TYPICAL, EXPERT][player as usize].t();
        let cell = |star: usize| {
            let chance = chances.map(|chances| chances[player as usize][star]);
            let figure = chance.map_or("…".into(), |chance| format!("{chance}%"));
            el("td").children([el("b").text(&figure), meter(chance.unwrap_or(0), 100)])
        };
        el("tr")
            .attr("data-player", player.id())
            .child(el("th").attr("scope", "row").text(name))
            .children([0, 1, 2].map(cell))
    });
    el("table").children([el("thead").child(head), el("tbody").children(rows)])
}
