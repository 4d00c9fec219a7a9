//! What covers the kitchen while it is not in play: the countdown, the pause, an offer of perks.

use super::perks::{self, Offer};
use super::session::{Exit, Session, State};
use super::{act, controls};
use crate::input::key_cap;
use crate::screens::{home, upgrades};
use crate::ui::{El, Watched, button, el, hint, live};
use crate::words::{self, Say};
use crate::{browser, state};
use chefdash_rules::round::Phase;
use chefdash_rules::save::Control;

phrases! {
    PAUSED = "Paused", "En pausa";
    RESUME = "Resume", "Continuar";
    RESTART = "Restart", "Reiniciar";
    FINISH = "Finish early", "Terminar ya";
    KEEPS = "You keep the coins and stars earned so far.", "Conservas las monedas y estrellas ganadas.";
    FIRST_TRY = "This is the try that counts. Restarting or finishing ends it.",
        "Este es el intento que cuenta. Reiniciar o terminar lo da por acabado.";
    pub CLOCKED = "With no clock this round could not be beaten, so you get the longest clock, ×10.",
        "Sin reloj no podrías superar esta ronda, así que tienes el reloj más largo, ×10.";
    pub TIME_UP = "Time’s up!", "¡Tiempo!";
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Curtain {
    Open,
    Count(u32),
    Paused,
    Offer(Offer),
    /// The clock has run out.
    Over,
}

impl Curtain {
    pub fn of(session: &Session) -> Self {
        match (session.count(), session.state, session.round.phase()) {
            (Some(count), ..) => Self::Count(count),
            (_, State::Paused, _) => Self::Paused,
            (_, _, Phase::Choosing(perks)) => Self::Offer(Offer {
                perks,
                seconds: session.round.time_left().unwrap_or_default().seconds_up(),
                watched: session.is_watching(),
                picked: session.coming_pick(),
            }),
            (_, _, Phase::Over) if session.round.time_left().is_some_and(|left| left.0 == 0) => {
                Self::Over
            }
            _ => Self::Open,
        }
    }

    /// Its name in the styles. They never read `data-phase`, or a serve would restyle the kitchen.
    pub fn id(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Count(_) => "count",
            Self::Paused => "paused",
            Self::Offer(_) => "offer",
            Self::Over => "over",
        }
    }
}

pub fn view(session: &Session, curtain: Watched<Curtain>) -> El {
    let name = session.round.level().name.get(words::language()).to_owned();
    let (ticks, counts) = (session.round.options().upgrades, session.booking.counts());
    let rival = session.booking.rival();
    let clocked = rival.is_some_and(|own| own.needs_clock(&state::settings().assists));
    live("div.curtain", move || {
        let shown = match curtain.get() {
            Curtain::Open => return Vec::new(),
            Curtain::Count(count) => el("div.countdown")
                .decor()
                .children([
                    el("p.outlined").child(el("bdi").text(&name)),
                    el("b.outlined").text(&count.to_string()),
                ])
                .children(clocked.then(|| hint("clock", CLOCKED.t()))),
            Curtain::Over => el("div.countdown").child(el("b.words.outlined").text(TIME_UP.t())),
            Curtain::Paused => pause_menu(upgrades::on_button(ticks, counts), counts),
            Curtain::Offer(offer) => perks::offer(offer),
        };
        if let Some(first) = shown.controls().into_iter().next() {
            wasm_bindgen_futures::spawn_local(async move { first.focus() });
        }
        vec![shown]
    })
}

fn pause_menu(upgrades: Option<El>, counts: bool) -> El {
    let command = |glyph, label, action, command: fn()| {
        button(glyph, label)
            .attr("data-action", action)
            .click(command)
    };
    let resume = || act(browser::now(), &Session::count_down);
    let terms = el("p.muted").bind(|own| {
        let first_try = state::live_try().is_some();
        own.set_text(if first_try { FIRST_TRY } else { KEEPS }.t());
    });
    el("div.panel.menu")
        .attr("role", "dialog")
        .label(PAUSED.t())
        .children([
            el("h2").text(PAUSED.t()),
            command("play", RESUME.t(), "resume", resume)
                .class("primary")
                .class("big")
                .child(key_cap(Control::Pause)),
            command("retry", RESTART.t(), "retry", || {
                controls::leave(Exit::Again)
            })
            .children(upgrades)
            .child(key_cap(Control::Retry)),
            command("flag", FINISH.t(), "finish", || {
                controls::leave(Exit::Results)
            }),
            el("div.aside")
                .children(counts.then_some(terms))
                .child(home::mute_button()),
        ])
}
