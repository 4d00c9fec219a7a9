//! Draws the celebrations for finishing the campaign, winning all its stars, finishing the World
//! Tour, and winning a Food Truck run.

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, icon, link};
use crate::widgets::frame::title;
use crate::widgets::{art, guests, names};
use chefdash_app::play::RoundReport;
use chefdash_app::route::Route;
use chefdash_career::badges::Badge;
use chefdash_rules::content::regulars::REGULARS;
use chefdash_rules::modes::tour::{self, RESTAURANTS};
use chefdash_rules::modes::{Mode, campaign};
use chefdash_texts::results_ending::*;

/// Whether the round was a knockout on the Tour, and every boss has now been knocked out.
pub fn has_knocked_out_every_boss(report: &RoundReport) -> bool {
    let all_out = RESTAURANTS
        .iter()
        .all(|restaurant| state::progress().has(Badge::Knockout(restaurant.dish)));
    all_out
        && report.receipt.is_some()
        && report.round.is_knockout()
        && report.round.stage().mode() == Mode::Tour
}

pub fn view(report: &RoundReport) -> Option<El> {
    let receipt = report
        .receipt
        .as_ref()
        .filter(|_| report.round.score().orders() > 0)?;
    let (progress, stage) = (state::progress(), report.round.stage());
    let is_stage = |pack: &str, level| *stage.pack == *pack && stage.level.id == level;
    let finale = is_stage(campaign::ID, campaign::LEVELS);
    let all_stars =
        stage.mode() == Mode::Campaign && progress.stars_in(campaign::ID) == campaign::LEVELS * 3;
    // `kind` is the value of `data-ending`, and `crowd` is the number of regulars who cheer.
    let (kind, heading, story, crowd) = if all_stars && (finale || receipt.before.stars < 3) {
        ("perfect", MASTER, MASTER_STORY, REGULARS.len())
    } else if finale {
        ("campaign", CHAMPION, CHAMPION_STORY, 4)
    } else if report
        .round
        .run()
        .is_some_and(|run| run.is_won() && !run.is_endless)
    {
        ("truck", SOLD_OUT, SOLD_OUT_STORY, 4)
    } else if has_knocked_out_every_boss(report) {
        ("grand", UNDISPUTED, UNDISPUTED_STORY, 0)
    } else if is_stage(RESTAURANTS[RESTAURANTS.len() - 1].id, tour::LEVELS) {
        ("tour", TRAVELLER, TRAVELLER_STORY, 8)
    } else {
        return None;
    };
    let bosses = RESTAURANTS
        .iter()
        .filter(|_| kind == "grand")
        .map(|restaurant| guests::boss(restaurant.dish).id);
    let cheering = REGULARS
        .into_iter()
        .take(crowd)
        .chain(bosses)
        .zip(0..)
        .map(|(guest, index)| art::guest(guest, "cheer").var("--i", &index));
    let confetti = (0..14).map(|index| el("i").var("--i", &index));
    Some(
        el("section.panel.ending")
            .attr("data-ending", kind)
            .children([
                el("div.confetti").decor().children(confetti),
                el("div.podium")
                    .children((kind == "truck").then(|| art::picture("img.scene", "scenes/truck")))
                    .children([
                        icon(if all_stars || kind == "grand" {
                            "crown"
                        } else {
                            "medal"
                        }),
                        art::player(),
                    ]),
                el("h2").text(heading.t()),
                el("p").text(&story.fill(&[&names::player()])),
                el("div.crowd").children(cheering),
            ])
            .children(
                (stage.mode() == Mode::Campaign)
                    .then(|| link(&Route::Tour, "globe", title(&Route::Tour))),
            ),
    )
}
