//! The curtain is the overlay that covers the kitchen while it is not in play, such as the
//! countdown or the pause menu.

use super::extra::{ExtrasCode, PlaySender};
use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, el, hint, live};
use crate::widgets::labels::key_cap;
use crate::widgets::{comfort, names, upgrades};
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{Exit, Session, SessionState};
use chefdash_formats::save::Control;
use chefdash_rules::round::Phase;
use chefdash_texts::common::CLOCKED;
use chefdash_texts::kitchen_curtain::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Curtain {
    Open,
    Count(u32),
    Paused,
    /// The player is choosing a perk or shopping. The mode's extra draws the choices.
    Offer,
    /// The clock has run out.
    Over,
}

impl Curtain {
    pub fn of(session: &Session) -> Self {
        match (
            session.countdown_number(),
            session.state,
            session.round.phase(),
        ) {
            (Some(count), ..) => Self::Count(count),
            (_, SessionState::Paused, _) => Self::Paused,
            _ if session.round.is_choosing() => Self::Offer,
            (_, _, Phase::Over) if session.round.time_left().is_some_and(|left| left.0 == 0) => {
                Self::Over
            }
            _ => Self::Open,
        }
    }

    /// Returns the curtain's name in the styles. The styles never read `data-phase`, because then
    /// every serve would restyle the whole kitchen.
    pub fn id(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Count(_) => "count",
            Self::Paused => "paused",
            Self::Offer => "offer",
            Self::Over => "over",
        }
    }
}

pub fn view(
    session: &Session,
    sender: &PlaySender,
    extras_code: Option<ExtrasCode>,
    curtain: Watched<Curtain>,
) -> El {
    let (name, sender) = (names::stage(session.round.stage()), sender.clone());
    let subtitle = names::subtitle(session.round.stage().mode(), session.round.level());
    let (round_upgrades, round_counts) = (
        session
            .request
            .again(&session.round)
            .ticked_upgrades(&state::settings()),
        session.request.changes_save(),
    );
    let (rival, is_in_match) = (session.request.rival(), session.round.side().is_some());
    let is_clock_forced = rival.is_some_and(|rival| rival.needs_clock(&state::settings().assists));
    live("div.curtain", move || {
        let content = match curtain.get() {
            Curtain::Open | Curtain::Offer => return Vec::new(),
            // A match has one menu for its two kitchens.
            Curtain::Paused if is_in_match => return Vec::new(),
            Curtain::Count(count) => el("div.countdown")
                .decor()
                .children([
                    el("p.outlined")
                        .child(el("bdi").text(&name))
                        .children(subtitle.map(|words| el("span.subtitle").text(words))),
                    el("b.outlined").text(&words::number(count)),
                ])
                .children(is_clock_forced.then(|| hint("clock", CLOCKED.t()))),
            Curtain::Over => el("div.countdown").child(el("b.words.outlined").text(TIME_UP.t())),
            Curtain::Paused => pause_menu(
                &sender,
                upgrades::on_button(round_upgrades, round_counts),
                round_counts,
            )
            .children(extras_code.and_then(|code| state::session(code.pause_details).flatten())),
        };
        if let Some(first) = content.controls().into_iter().next() {
            wasm_bindgen_futures::spawn_local(async move { first.focus() });
        }
        vec![content]
    })
}

fn pause_menu(sender: &PlaySender, upgrades: Option<El>, round_counts: bool) -> El {
    let command = |glyph, label, action, message: PlayMessage| {
        button(glyph, label)
            .attr("data-action", action)
            .click(sender.sends(message))
    };
    let terms = el("p.muted").bind(|element| {
        let first_try = state::daily_under_way().is_some();
        element.set_text(if first_try { FIRST_TRY } else { KEEPS }.t());
    });
    let can_put_aside = state::session(Session::is_kept_run) == Some(true);
    let put_aside =
        can_put_aside.then(|| command("truck", PUT_ASIDE.t(), "put-aside", PlayMessage::PutAside));
    el("div.panel.menu")
        .attr("role", "dialog")
        .label(PAUSED.t())
        .children([
            el("h2").text(PAUSED.t()),
            command("play", RESUME.t(), "resume", PlayMessage::Resume)
                .class("primary")
                .class("big")
                .child(key_cap(Control::Pause)),
        ])
        .children(put_aside)
        .children([
            command(
                "retry",
                RESTART.t(),
                "retry",
                PlayMessage::Leave(Exit::Again),
            )
            .children(upgrades)
            .child(key_cap(Control::Retry)),
            command(
                "flag",
                FINISH.t(),
                "finish",
                PlayMessage::Leave(Exit::Results),
            ),
            el("div.aside")
                .children(round_counts.then_some(terms))
                .child(comfort::mute_button()),
        ])
}
