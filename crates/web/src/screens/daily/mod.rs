//! The Daily Special: today's menu board, the streak, and the calendar of past days.

mod calendar;
pub mod dates;
pub mod tally;
pub mod today;

use super::map::card;
use super::{assists, replays};
use crate::kitchen::{self, Booking};
use crate::route::Route;
use crate::ui::{El, Watched, button, dialog, el, live, notice, panel, screen, untracked};
use crate::words::Say;
use crate::{art, browser, state};
use chefdash_rules::daily::{self, Day};
use chefdash_rules::level::{Level, Stage};
use chefdash_rules::progress::Class;
use chefdash_rules::save::History;
use chefdash_rules::shop::Upgrades;

phrases! {
    NUMBER = "Special #{0}", "Especial #{0}";
    pub START = "Start", "Empezar";
    RESUME = "Resume", "Continuar";
    UNDER_WAY = "Your first try is paused. It is the one that counts.",
        "Tu primer intento está en pausa. Es el que cuenta.";
    PRACTISE = "Practise", "Practicar";
    COUNTS = "Same orders for everyone. This try counts, from the moment its clock starts.",
        "Los mismos pedidos para todos. Este intento cuenta desde que arranca el reloj.";
    PAST = "This try counts, but a past day does not extend your streak.",
        "Este intento cuenta, pero un día pasado no alarga tu racha.";
    pub PRACTICE = "Only your first try counts. The rest are practice.",
        "Solo cuenta el primer intento. Los demás son práctica.";
    NEW_DAY = "The date has changed. Here is today’s special.", "Ha cambiado la fecha. Este es el especial de hoy.";
    YOUR_DAY = "Your day", "Tu día";
}

pub fn view() -> El {
    let today = today::follow();
    // The calendar shows the latest month until it is turned.
    let month = Watched::new(u32::MAX);
    let columns = live("div.columns", move || {
        let (today, _) = (today.get(), (state::progress(), state::live_try()));
        let beside = || {
            let own = panel("flame", YOUR_DAY.t())
                .child(tally::streaks(today))
                .children(results(&today.stage(), today))
                .child(replays::entrance());
            el("div.stack").children([own, calendar::view(today, &month)])
        };
        vec![
            untracked(&|| el("section.stack").children(offer(&today.stage(), today))),
            untracked(&beside),
        ]
    });
    screen("daily", super::title(&Route::Daily), Some(Route::Home))
        .class("daily")
        .child(columns)
}

/// A day of the calendar, as a card.
fn open(day: Day, today: Day) {
    let stage = day.stage();
    dialog::open(super::title(&Route::Daily), || {
        el("div.stack")
            .children(offer(&stage, today))
            .children(results(&stage, today))
    });
}

/// The board, whether a try would count, and Start.
fn offer(stage: &Stage, today: Day) -> [El; 3] {
    let day = Day(stage.level.id);
    let under_way = state::live_try() == Some(day);
    let (label, terms) = match state::progress().calendar.first_try(day) {
        Some(_) if under_way => (RESUME, UNDER_WAY),
        Some(_) => (PRACTISE, PRACTICE),
        None if day == today => (START, COUNTS),
        None => (START, PAST),
    };
    let booking = Booking::own(stage.clone(), Upgrades::default());
    let start = button("play", label.t())
        .class("primary")
        .class("big")
        .attr("data-action", "start")
        .click(move || {
            if under_way {
                return kitchen::resume_kept();
            } else if browser::today() == today {
                return kitchen::start(booking.clone());
            }
            // What the board said of this try may no longer hold.
            dialog::close_all();
            notice::toast(NEW_DAY.t());
        });
    [
        board(&stage.level),
        el("p.try-terms").text(terms.t()),
        el("div.row.set-off").children([start, assists::opener()]),
    ]
}

fn board(level: &Level) -> El {
    let plate = art::worn("plate", "classic");
    let burgers = level.recipes.iter().map(|recipe| {
        let foods = || recipe.layers.iter().map(|&layer| level.food(layer));
        let names: Vec<_> = foods().map(|food| food.name.t()).collect();
        art::dish(level.dish, foods(), &plate)
            .attr("role", "img")
            .label(&names.join(", "))
    });
    el("div.chalkboard").children([
        el("h2").text(&NUMBER.fill(&[&level.id])),
        el("p").text(&dates::name(Day(level.id), dates::FULL)),
        el("div.specials").children(burgers),
        card::goals(level),
    ])
}

/// The first try and the best rounds, once there are any.
fn results(stage: &Stage, today: Day) -> Vec<El> {
    let history = state::save().load::<History>();
    let mut drawn = Vec::from_iter(tally::first_try(Day(stage.level.id), today));
    for class in Class::ALL {
        let best = history.best(daily::ID, stage.level.id, class);
        drawn.extend(best.map(|kept| card::best_row(stage, kept.mark)));
    }
    drawn
}
