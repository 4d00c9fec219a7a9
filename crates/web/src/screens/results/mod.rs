//! The results of a round.

mod ending;
mod extras;
mod news;

pub use extras::duel;

use super::{assists, upgrades};
use crate::art::{self, icon};
use crate::kitchen::{self, Booking, Purpose, guests};
use crate::route::Route;
use crate::ui::{El, button, el, figure, link, notice, stat, wallet};
use crate::words::{self, Say};
use crate::{browser, catalog, input, state};
use chefdash_rules::honours::Honour;
use chefdash_rules::level::Mode;
use chefdash_rules::progress::{Class, Mark, Receipt};
use chefdash_rules::round::Round;
use chefdash_rules::save::Control;
use chefdash_rules::tour::Restaurant;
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
    BEST_RUN = "Your best run yet!", "¡Tu mejor partida!";
    OF_TARGET = "Orders (goal: {0})", "Pedidos (meta: {0})";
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
    /// The player's best in the round's class, before this round.
    pub to_beat: Option<Mark>,
    next: Option<Next>,
    /// What has been won and not announced before.
    honours: Vec<Honour>,
}

/// What passing the level opens: the next level, or after a boss the next restaurant.
struct Next {
    pack: String,
    level: u32,
    name: String,
}

impl Report {
    pub fn new(
        booking: Booking,
        round: Round,
        receipt: Option<Receipt>,
        to_beat: Option<Mark>,
    ) -> Self {
        // A resumed round has already raised the level's record; its receipt knows the one before.
        let has_record = !matches!(round.stage().mode(), Mode::Daily | Mode::Rush);
        let earlier = receipt.as_ref().filter(|_| has_record);
        Self {
            to_beat: earlier.map_or(to_beat, |own| own.before.best(Class::of(round.options()))),
            booking,
            round,
            receipt,
            next: None,
            honours: Vec::new(),
        }
    }

    async fn find_next(&self) -> Option<Next> {
        let stage = self.round.stage();
        if !self.booking.counts() || matches!(stage.mode(), Mode::Daily | Mode::Rush) {
            return None;
        }
        let pack = catalog::pack(&stage.pack).await.ok()?;
        let (pack, level, name) = match pack.after(stage.level.id) {
            Some(level) => (&*stage.pack, level.id, level.name.get(words::language())),
            None => {
                let next = Restaurant::find(&stage.pack)?.next()?;
                (next.id, 1, next.name.t())
            }
        };
        Some(Next {
            pack: pack.into(),
            level,
            name: name.into(),
        })
    }
}

thread_local! {
    static REPORT: RefCell<Option<Rc<Report>>> = const { RefCell::new(None) };
}

/// Shows the results once their art has loaded, unless the player has gone elsewhere by then.
pub fn present(mut report: Report) {
    let stayed = Route::stay();
    spawn_local(async move {
        report.next = report.find_next().await;
        art::need_level(report.round.level()).await;
        if !stayed() {
            return;
        }
        if report.receipt.is_some() {
            report.honours = state::save().take_news();
        }
        fanfare(&report);
        let report = Rc::new(report);
        REPORT.set(Some(report.clone()));
        match Route::current() {
            Route::Kitchen | Route::Results => Route::Results.redirect(),
            _ => Route::Results.visit(),
        }
        report.booking.note(Some(&report.round));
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
        Purpose::Versus(rival) | Purpose::FirstTry(rival) => {
            return duel::verdict(&report.round, rival);
        }
        Purpose::Watch(_) => WATCHED,
        _ if report
            .receipt
            .as_ref()
            .is_some_and(|own| own.rush_place == Some(1)) =>
        {
            BEST_RUN
        }
        _ if report.round.level().endless => RUN_OVER,
        _ => {
            [NO_STARS, ONE_STAR, TWO_STARS, THREE_STARS][usize::from(report.round.outcome().stars)]
        }
    };
    el("span").text(words.t())
}

pub fn view() -> El {
    let Some(report) = REPORT.with_borrow(Clone::clone) else {
        // The page was reloaded. A duel is nowhere else to be found, so it is shown again.
        spawn_local(async {
            match Booking::noted_duel() {
                Some((booking, round)) => present(Report::new(booking, round, None, None)),
                None => Booking::noted_back().redirect(),
            }
        });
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
    let swallow = |event: &web_sys::Event| {
        if El::of(event).is("[data-guard]") {
            browser::swallow(event);
        }
    };
    browser::intercept(&root.0, "click", Box::new(swallow));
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
    let passed = !level.endless && outcome.orders > level.target;
    let target =
        (!level.endless && !passed).then(|| el("small").text(&format!("/{}", level.target)));
    let banked = report.booking.counts() && round.stage().mode().pays();
    let figures = el("div.figures").children([
        figure(
            el("span")
                .child(stat("orders", outcome.orders))
                .children(target),
            &if passed { OF_TARGET } else { ORDERS }.fill(&[&level.target]),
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
    let booking = &report.booking;
    let again = Booking {
        upgrades: report.round.options().upgrades,
        ..booking.clone()
    };
    let retry = button("retry", RETRY.t())
        .attr("data-action", "retry")
        .children(upgrades::on_button(again.upgrades, booking.counts()))
        .child(input::key_cap(Control::Retry))
        .click(move || kitchen::start(again.clone()));
    let open = |next: &&Next| state::progress().is_open(&next.pack, next.level);
    let next = report.next.as_ref().filter(open).map(|next| {
        let card = Route::card(&next.pack, next.level);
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
