//! Draws the coach: a bar for each order, and one finding with its drill.

use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, icon, panel};
use crate::widgets::names::Named;
use crate::widgets::{art, launch};
use chefdash_app::play::{Purpose, RoundReport, RoundRequest};
use chefdash_career::coach::{self, DRILL_SECONDS, Finding};
use chefdash_formats::save::History;
use chefdash_rules::content::text::Text;
use chefdash_rules::round::{Round, Serve};
use chefdash_rules::sim::Grade;
use chefdash_texts::coach::*;

const GRADES: [Grade; 4] = [Grade::Perfect, Grade::Great, Grade::Good, Grade::Slow];
/// A bar is cut off at this many times the round's longest par.
const TALLEST_BAR: u32 = 3;

pub fn view(report: &RoundReport, history: &History) -> Option<El> {
    let round = &report.round;
    let is_judged =
        !matches!(report.request.purpose, Purpose::Watch(_)) && !coach::is_drill(round.stage());
    let advice = match Some(report)
        .filter(|_| is_judged)
        .map(|report| report.finding(history))
    {
        Some(Some(finding)) => Some(advice(report, finding)),
        Some(None) => Some(el("p.muted").text(NOTHING.t())),
        None => None,
    };
    let bars = bars(round).into_iter().flatten();
    (round.score().taps > 0).then(|| {
        panel("bolt", TITLE.t())
            .class("coaching")
            .children(advice)
            .children(bars)
    })
}

fn advice(report: &RoundReport, finding: Finding) -> El {
    let (pictures, sentence) = match finding {
        Finding::SlowFood { food, delay } => (
            vec![art::tile(food)],
            SLOW_FOOD.fill(&[&food.name(), &words::seconds(delay)]),
        ),
        Finding::Confusion {
            wanted,
            tapped,
            times,
        } => (
            vec![art::tile(wanted), art::tile(tapped)],
            CONFUSION.fill(&[&tapped.name(), &wanted.name(), &times]),
        ),
        Finding::Slips { cost } => (
            vec![icon("close")],
            SLIPS.fill(&[&words::whole_seconds(cost.seconds_rounded_up())]),
        ),
        Finding::SlowStart { delay } => (
            vec![icon("clock")],
            SLOW_START.fill(&[&words::seconds(delay)]),
        ),
    };
    let stage = coach::drill(
        finding,
        &report.round,
        Text::new(words::language(), DRILL_NAME.t()),
    );
    let request = RoundRequest::trial(stage, report.request.back.clone());
    let drill = button("play", &DRILL.fill(&[&DRILL_SECONDS]))
        .class("small")
        .attr("data-action", "drill")
        .click(move || launch::start(request.clone()));
    let finding = el("p.finding.paper")
        .attr("data-coach", finding.id())
        .children(pictures)
        .child(el("span").text(&sentence));
    el("div.stack").children([finding, drill])
}

/// Draws the chart and its legend. A bar's height is the order's time, and a line across it is par.
fn bars(round: &Round) -> Option<[El; 2]> {
    let (serves, mistakes) = (&round.score().serves, &round.score().mistakes);
    let longest_par = serves.iter().map(|serve| serve.par).max()?;
    let longest = serves.iter().map(|serve| serve.took).max()?;
    let top = longest
        .clamp(longest_par, longest_par.times(TALLEST_BAR))
        .0
        .max(1);
    let bar = |serve: &Serve| {
        let has_slip = mistakes
            .iter()
            .any(|at| (serve.at - serve.took..serve.at).contains(at));
        el("span")
            .attr("data-grade", serve.grade.id())
            .var("--took", &(serve.took.0.min(top) * 100 / top))
            .var("--par", &(serve.par.0 * 100 / top))
            .child(el("i").children(has_slip.then(|| icon("close"))))
    };
    let chart = el("div.order-bars")
        .decor()
        .children(serves.iter().map(bar));
    let counts = GRADES.into_iter().filter_map(|grade| {
        let count = serves.iter().filter(|serve| serve.grade == grade).count();
        let name = [SLOW, GOOD, GREAT, PERFECT][grade as usize].t();
        (count > 0).then(|| {
            el("li")
                .attr("data-grade", grade.id())
                .text(&words::LABELLED.fill(&[&name, &count]))
        })
    });
    let legend = el("ul.order-legend")
        .children(counts)
        .child(el("li.par").text(PAR.t()));
    Some([chart, legend])
}
