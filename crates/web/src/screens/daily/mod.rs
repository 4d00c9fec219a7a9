//! The Daily Special's screen, with today's chalkboard, the streak, and the calendar of past days.

mod calendar;

use crate::ui::words::Say;
use crate::ui::{El, Watched, button, dialog, el, live, notice, panel, untracked};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::levels::level;
use crate::widgets::menu::rounds::{actions, regulars, tally};
use crate::widgets::menu::{assists, dates, online, today};
use crate::widgets::names::Named;
use crate::widgets::{art, launch};
use crate::{platform, state};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_career::progress::Class;
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::daily::{self, Day};
use chefdash_rules::modes::tour::RESTAURANTS;
use chefdash_rules::round::upgrades::Upgrades;
use chefdash_texts::common::{PRACTICE, START};
use chefdash_texts::daily::*;

/// The chalkboard has room for this many dishes.
const SPECIALS: usize = 4;
/// The calendar shows the latest month until the player turns its page.
const LATEST_MONTH: u32 = u32::MAX;

pub fn view() -> El {
    let today = today::follow();
    let month = Watched::new(LATEST_MONTH);
    let columns = live("div.columns", move || {
        // The progress and the try under way are read only so that the screen redraws when they
        // change.
        state::progress();
        state::daily_under_way();
        let today = today.get();
        let draw_side_column = || {
            let your_day = panel("flame", YOUR_DAY.t())
                .child(tally::streaks(today))
                .children(results(&today.stage(), today))
                .child(actions::to_replays());
            el("div.stack").children([
                your_day,
                online::slot(state::OnlinePart::Board(today.stage())),
                regulars::for_stage(&today.stage()),
                calendar::view(today, &month),
            ])
        };
        vec![
            untracked(&|| el("section.stack").children(draw_start_section(&today.stage(), today))),
            untracked(&draw_side_column),
        ]
    });
    screen("daily", title(&Route::Daily), Some(Route::Home))
        .class("daily")
        .child(columns)
}

/// Opens a dialog for one day of the calendar.
fn open(day: Day, today: Day) {
    let stage = day.stage();
    dialog::open(title(&Route::Daily), || {
        el("div.stack")
            .children(draw_start_section(&stage, today))
            .children(results(&stage, today))
            .child(online::slot(state::OnlinePart::Board(stage.clone())))
            .child(regulars::for_stage(&stage))
    });
}

/// Draws the chalkboard, a line that says whether a try would count, and the Start button.
fn draw_start_section(stage: &Stage, today: Day) -> [El; 3] {
    let day = Day(stage.level.id);
    let under_way = state::daily_under_way() == Some(day);
    let (label, counting_note) = match state::progress().calendar.first_try(day) {
        Some(_) if under_way => (RESUME, UNDER_WAY),
        Some(_) => (PRACTISE, PRACTICE),
        None if day == today => (START, COUNTS),
        None => (START, PAST),
    };
    let request = RoundRequest::counted(stage.clone(), Upgrades::default());
    let start = button("play", label.t())
        .class("primary")
        .class("big")
        .attr("data-action", "start")
        .click(move || {
            if under_way {
                return launch::resume_current();
            } else if platform::today() == today {
                return launch::start(request.clone());
            }
            // The date has changed, so what the screen said about this try may no longer be true.
            dialog::close_all();
            notice::toast(NEW_DAY.t());
        });
    [
        chalkboard(stage),
        el("p.try-terms").text(counting_note.t()),
        el("div.row.start-row").children([start, assists::dialog_button(assists::PLAYER)]),
    ]
}

/// Draws the day's dishes, or its boss. Their art must already be loaded.
fn specials(level: &Level) -> Vec<El> {
    let plate = art::worn("plate", "classic");
    let dishes = level.recipes.iter().take(SPECIALS).map(|recipe| {
        let foods = || recipe.layers.iter().map(|&layer| level.food(layer));
        let names: Vec<_> = foods().map(|food| food.name()).collect();
        art::dish(level.dish, foods(), &plate)
            .attr("role", "img")
            .label(&names.join(", "))
    });
    level::poster(level).map_or_else(|| dishes.collect(), |poster| vec![poster])
}

fn chalkboard(stage: &Stage) -> El {
    let (level, shelf) = (stage.level.clone(), el("div.specials"));
    let restaurant = RESTAURANTS
        .iter()
        .find(|restaurant| restaurant.dish == level.dish);
    let chalkboard = el("div.chalkboard")
        .children([
            el("h2").text(&NUMBER.fill(&[&level.id])),
            el("p").text(&dates::name(Day(level.id), dates::FULL)),
        ])
        .children(restaurant.map(|restaurant| el("h3").text(restaurant.name())))
        .child(shelf.clone())
        .children(level::twists(&level))
        .child(level::goals(&level));
    // The burger's art is loaded already, but a restaurant's has to be downloaded first.
    match restaurant {
        None => shelf.replace(specials(&level)),
        Some(_) => wasm_bindgen_futures::spawn_local(async move {
            if art::need_level(&level).await {
                shelf.replace(specials(&level));
            }
        }),
    }
    chalkboard
}

/// Draws the first try and the best rounds, if there are any.
fn results(stage: &Stage, today: Day) -> Vec<El> {
    let history = state::history();
    let day = Day(stage.level.id);
    let mut drawn = Vec::from_iter(tally::first_try(day));
    drawn.extend(tally::share_button(day, today).map(|share| share.class("small")));
    for class in Class::ALL {
        let best = history.best(daily::ID, stage.level.id, class);
        drawn.extend(best.map(|round| level::best_row(stage, round.mark)));
    }
    drawn
}
