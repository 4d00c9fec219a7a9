//! The results of a round.

mod ending;
mod extras;
mod news;

use super::{assists, upgrades};
use crate::art::{self, icon};
use crate::kitchen::{self, Booking, Purpose, guests};
use crate::route::Route;
use crate::ui::{El, button, el, figure, link, notice, stat, wallet};
use crate::words::{self, Say};
use crate::{browser, catalog, input};
use chefdash_rules::campaign;
use chefdash_rules::level::{Level, Mode};
use chefdash_rules::progress::{Mark, Progress, Receipt};
use chefdash_rules::round::Round;
use chefdash_rules::save::Control;
use chefdash_sound::{self as sound, Cue};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

phrases! {
    NO_STARS = "No orders served", "Ningún pedido servido";
    ONE_STAR = "Level cleared!", "¡Nivel superado!";
    TWO_STARS = "Great shift!", "¡Gran turno!";
    THREE_STARS = "Kitchen legend!", "¡Leyenda de la cocina!";
    RUN_OVER = "Kitchen closed!", "¡Cocina cerrada!";
    WATCHED = "End of the replay", "Fin de la repetición";
    ORDERS = "Orders", "Pedidos";
    COMBO = "Best combo", "Mejor combo";
    NOT_BANKED = "Coins (not banked)", "Monedas (no se cobran)";
    ASSISTED = "Assisted: {0}", "Con ayudas: {0}";
    RETRY = "Retry", "Reintentar";
    NEXT = "Next", "Siguiente";
    SUMMARY = "{0} {1}, {2}, {3} coins.", "{0} {1}, {2}, {3} monedas.";
}

/// A player who is still tapping as the round ends must not press anything here.
const GUARD_MS: i32 = 800;
/// The stars land this far apart; the style sheet has the same figure.
const STAR_MS: i32 = 350;

/// All that the results show.
pub struct Report {
    pub booking: Booking,
    pub round: Round,
    /// `None` for a round that does not count.
    pub receipt: Option<Receipt>,
    /// Progress as it was when the player entered the kitchen.
    pub before: Rc<Progress>,
    /// The player's best in the round's class, before this round.
    pub to_beat: Option<Mark>,
    /// The pack's next level. [`present`] fills it in.
    pub next: Option<Level>,
}

thread_local! {
    static REPORT: RefCell<Option<Rc<Report>>> = const { RefCell::new(None) };
}

pub fn present(mut report: Report) {
    spawn_local(async move {
        let stage = report.round.stage().clone();
        if report.booking.counts() && !matches!(stage.mode(), Mode::Daily | Mode::Rush) {
            report.next = catalog::pack(&stage.pack)
                .await
                .ok()
                .and_then(|pack| pack.after(stage.level.id).cloned());
        }
        art::need_level(&stage.level).await;
        fanfare(&report);
        REPORT.set(Some(Rc::new(report)));
        match Route::current() {
            Route::Kitchen => Route::Results.redirect(),
            _ => Route::Results.visit(),
        }
    });
}

fn fanfare(report: &Report) {
    let outcome = report.round.outcome();
    for star in 1..=outcome.stars {
        browser::after(STAR_MS * i32::from(star), move || {
            sound::play(Cue::Star(star))
        });
    }
    let cue = if outcome.orders > 0 {
        Cue::Win
    } else {
        Cue::Lose
    };
    browser::after(STAR_MS * i32::from(outcome.stars + 1), move || {
        sound::play(cue)
    });
    let (stars, orders) = (
        words::stars(outcome.stars.into()),
        words::orders(outcome.orders),
    );
    let verdict = verdict(report).0.text_content().unwrap_or_default();
    notice::mention(&SUMMARY.fill(&[&verdict, &stars, &orders, &outcome.coins.0]));
}

/// Presses Retry, if the results are on show. False if they are not.
pub fn retry_by_key() -> bool {
    let retry = browser::body().find(".results [data-action=retry]");
    retry.inspect(|retry| retry.html().click()).is_some()
}

fn verdict(report: &Report) -> El {
    let words = match &report.booking.purpose {
        Purpose::Versus(rival) => return extras::duel::verdict(&report.round, rival),
        Purpose::Watch(_) => WATCHED,
        _ if report.round.level().endless => RUN_OVER,
        _ => {
            [NO_STARS, ONE_STAR, TWO_STARS, THREE_STARS][usize::from(report.round.outcome().stars)]
        }
    };
    el("span").text(words.t())
}

pub fn view() -> El {
    let Some(report) = REPORT.with_borrow(Clone::clone) else {
        spawn_local(async { Route::map(campaign::ID).redirect() });
        return el("div");
    };
    let columns = el("div.columns")
        .children(ending::view(&report).map(|ending| el("div.stack").child(ending)))
        .child(el("div.stack").child(card(&report)))
        .child(el("div.stack").children(extras::view(&report)));
    let root = el("main.screen.results")
        .attr("data-screen", "results")
        .flag("data-guard", true)
        .child(art::scene(report.round.level().dish))
        .child(columns);
    guard(&root);
    root
}

fn guard(root: &El) {
    let own = root.clone();
    browser::after(GUARD_MS, move || own.set_flag("data-guard", false));
    let options = gloo_events::EventListenerOptions {
        phase: gloo_events::EventListenerPhase::Capture,
        passive: false,
    };
    let swallow = |event: &web_sys::Event| {
        if El::of(event).is("[data-guard]") {
            event.prevent_default();
            event.stop_propagation();
        }
    };
    crate::ui::keep(Box::new(gloo_events::EventListener::new_with_options(
        &root.0, "click", options, swallow,
    )));
}

fn card(report: &Report) -> El {
    let (round, outcome) = (&report.round, report.round.outcome());
    let level = round.level();
    let guest = guests::at_counter(round);
    let host = el("div.host").child(art::guest(
        guest.id,
        if outcome.orders > 0 { "cheer" } else { "wince" },
    ));
    let star = |index: u8| {
        el("span")
            .var("--i", &(index + 1))
            .child(icon("star-empty"))
            .children((index < outcome.stars).then(|| icon("star")))
    };
    let stars = (!level.endless).then(|| {
        el("div.big-stars")
            .attr("role", "img")
            .label(&words::stars(outcome.stars.into()))
            .attr("data-stat", "stars")
            .num("data-value", outcome.stars.into())
            .children([0, 1, 2].map(star))
    });
    let target = (!level.endless).then(|| el("small").text(&format!("/{}", level.target)));
    let banked = report.booking.counts() && round.stage().mode().pays();
    let figures = el("div.figures").children([
        figure(
            el("span")
                .child(stat("orders", outcome.orders))
                .children(target),
            ORDERS.t(),
        ),
        figure(
            el("span.coins").children([icon("coin"), stat("coins", outcome.coins.0)]),
            if banked { words::COINS } else { NOT_BANKED }.t(),
        ),
        figure(
            el("span")
                .text("×")
                .child(stat("combo", outcome.best_combo)),
            COMBO.t(),
        ),
    ]);
    let assists = &round.options().assists;
    let assisted = assists.any().then(|| {
        el("p.badge")
            .child(icon("assist"))
            .text(&ASSISTED.fill(&[&assists::describe(assists)]))
    });
    el("section.panel.paper.verdict")
        .flag("data-passed", outcome.orders > 0)
        .child(host)
        .children(banked.then(wallet))
        .child(el("h1").child(el("bdi").text(level.name.get(words::language()))))
        .child(el("h2.headline").child(verdict(report)))
        .children(stars)
        .children(assisted)
        .child(figures)
        .children(news::view(report))
        .child(actions(report))
}

fn actions(report: &Report) -> El {
    let (booking, stage) = (&report.booking, report.round.stage());
    let again = Booking {
        upgrades: report.round.options().upgrades,
        ..booking.clone()
    };
    let retry = button("retry", RETRY.t())
        .attr("data-action", "retry")
        .children(upgrades::on_button(again.upgrades, booking.counts()))
        .child(
            el("kbd")
                .decor()
                .bind(|own| own.set_text(&input::label(Control::Retry))),
        )
        .click(move || kitchen::start(again.clone()));
    let open = |level: &&Level| crate::state::progress().is_open(&stage.pack, level.id);
    let next = report.next.as_ref().filter(open).map(|level| {
        let card = Route::card(&stage.pack, level.id);
        button("next", NEXT.t())
            .attr("data-action", "next")
            .click(move || card.clone().redirect())
    });
    let on_map = matches!(booking.back, Route::Map { .. });
    let label = if on_map {
        super::title(&booking.back)
    } else {
        words::BACK.t()
    };
    let back =
        link(&booking.back, if on_map { "map" } else { "back" }, label).flag("data-back", true);
    let (first, second) = match next {
        Some(next) if report.round.score().orders() > 0 => (next, Some(retry)),
        next => (retry, next),
    };
    el("div.row.actions")
        .child(first.class("primary").class("big").flag("data-first", true))
        .children(second)
        .child(back)
}
