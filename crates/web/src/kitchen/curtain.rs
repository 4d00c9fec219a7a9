//! What covers the kitchen while it is not in play: the countdown, the pause, an offer of perks.

use super::session::{Exit, Session, State};
use super::{act, perks};
use crate::screens::{home, upgrades};
use crate::ui::{El, Watched, button, el, live};
use crate::words::{self, Say};
use crate::{browser, input};
use chefdash_rules::round::Phase;
use chefdash_rules::rush::PerkId;
use chefdash_rules::save::Control;

phrases! {
    PAUSED = "Paused", "En pausa";
    RESUME = "Resume", "Continuar";
    RESTART = "Restart", "Reiniciar";
    FINISH = "Finish early", "Terminar ya";
    KEEPS = "You keep the coins and stars earned so far.", "Conservas las monedas y estrellas ganadas.";
    pub TIME_UP = "Time’s up!", "¡Tiempo!";
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Curtain {
    Open,
    Count(u32),
    Paused,
    Offer([PerkId; 3]),
    /// The clock has run out.
    Over,
}

impl Curtain {
    pub fn of(session: &Session) -> Self {
        match (session.count(), session.state, session.round.phase()) {
            (Some(count), ..) => Self::Count(count),
            (_, State::Paused, _) => Self::Paused,
            (_, _, Phase::Choosing(offer)) => Self::Offer(offer),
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
    live("div.curtain", move || {
        let shown = match curtain.get() {
            Curtain::Open => return Vec::new(),
            Curtain::Count(count) => el("div.countdown").decor().children([
                el("p").child(el("bdi").text(&name)),
                el("b").text(&count.to_string()),
            ]),
            Curtain::Over => el("div.countdown").child(el("b.words").text(TIME_UP.t())),
            Curtain::Paused => pause_menu(upgrades::on_button(ticks, counts), counts),
            Curtain::Offer(offer) => perks::offer(offer),
        };
        if let Some(first) = shown.controls().into_iter().next() {
            wasm_bindgen_futures::spawn_local(async move { first.focus() });
        }
        vec![shown]
    })
}

/// The key or pad button of `control`, shown while that device is in use.
pub fn key_cap(control: Control) -> El {
    el("kbd")
        .decor()
        .bind(move |own| own.set_text(&input::label(control)))
}

fn pause_menu(upgrades: Option<El>, counts: bool) -> El {
    let command = |glyph, label, action, command: fn(&mut Session)| {
        button(glyph, label)
            .attr("data-action", action)
            .click(move || act(browser::now(), &command))
    };
    el("div.panel.menu")
        .attr("role", "dialog")
        .label(PAUSED.t())
        .children([
            el("h2").text(PAUSED.t()),
            command("play", RESUME.t(), "resume", Session::count_down)
                .class("primary")
                .class("big")
                .child(key_cap(Control::Pause)),
            command("retry", RESTART.t(), "retry", |session| {
                session.leave(Exit::Again)
            })
            .children(upgrades)
            .child(key_cap(Control::Retry)),
            command("flag", FINISH.t(), "finish", |session| {
                session.leave(Exit::Results)
            }),
            el("div.aside")
                .children(counts.then(|| el("p.muted").text(KEEPS.t())))
                .child(home::mute_button()),
        ])
}
