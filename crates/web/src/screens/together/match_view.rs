//! Draws a match on one device: two kitchens, and the pause menu and the score that they share.
//!
//! The match being played is noted in its entry of the browser's history, so that it survives a
//! reload.

use super::score::{ScoreView, dials, versus};
use super::{menu, outcome};
use crate::kitchen::{Kitchen, PlaySender, extras::EXTRAS_CODE};
use crate::platform::frames::PaintAlarm;
use crate::platform::{self, history};
use crate::state::{self, Navigate};
use crate::ui::words::Say;
use crate::ui::{
    El, Watched, button, derived, el, icon, keep_until_redraw, live, notice, untracked,
};
use crate::widgets::frame::{self, arriving, screen, title};
use crate::widgets::menu::sharing::{broken_link, opener::opener};
use crate::widgets::menu::tap_guard;
use crate::widgets::{art, comfort, labels, names};
use chefdash_app::play::Exit;
use chefdash_app::play::{PlayEffect, PlayMessage};
use chefdash_app::route::Route;
use chefdash_app::together::{MatchTurn, Pair, PairStep};
use chefdash_app::{Effect, Loaded, Message};
use chefdash_formats::matches;
use chefdash_formats::save::Control;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::{DuelScore, Kind, Match, MatchReplay};
use chefdash_texts::kitchen_curtain::{FINISH, PAUSED, RESUME};
use chefdash_texts::together::*;
use std::cell::{Cell, OnceCell};
use std::rc::{Rc, Weak};
use wasm_bindgen_futures::spawn_local;

const HISTORY_NOTE: &str = "match";

/// The overlay that covers the two kitchens.
#[derive(Clone, Copy, Default, PartialEq)]
enum Overlay {
    #[default]
    None,
    Pause,
    Verdict(DuelScore),
    Results,
}

struct MatchView {
    kind: Kind,
    is_watched: bool,
    /// The level's name.
    heading: String,
    /// Each chef's kitchen, with the element that shows the duel's score in it.
    kitchens: OnceCell<[(Rc<Kitchen>, El); 2]>,
    overlay: Watched<Overlay>,
    score: Watched<ScoreView>,
    /// Updates the score after the next paint, because doing it at once would slow the frame that
    /// answers a serving tap.
    painted: PaintAlarm,
    /// The number of rounds, and of inputs in the last round, that the history's note holds.
    noted: Cell<(usize, usize)>,
}

pub fn name(chef: usize) -> String {
    CHEF.fill(&[&(chef + 1)])
}

pub fn portrait(chef: usize) -> El {
    match chef {
        0 => art::player(),
        _ => art::chef(state::progress().avatar + 1, "classic"),
    }
}

pub fn start(kind: Kind, stage: Stage) {
    let game = Match::new(
        kind,
        stage,
        platform::random(),
        menu::CHEF_ASSISTS.map(|assist| (assist.get)()),
    );
    match Route::current() {
        Route::Match(code) if code.is_empty() => Route::Match(code).show(),
        _ => Route::Match(String::new()).visit(),
    }
    history::note(HISTORY_NOTE, &matches::code(game.replay()));
}

/// Draws the match. If `code` is not empty, it is the code of a match to watch.
pub fn view(code: &str) -> El {
    let is_watched = !code.is_empty();
    let replay = if is_watched {
        matches::read(code)
    } else {
        matches::read(&history::noted(HISTORY_NOTE))
    };
    let replay = match replay {
        Ok(replay) => replay,
        Err(cause) if is_watched => {
            let panels = [broken_link::view(&[cause]), opener()];
            return screen("match", title(&Route::Together), Some(Route::Together))
                .child(el("div.columns").children(panels));
        }
        Err(_) => {
            spawn_local(async { Route::Together.redirect() });
            return el("div");
        }
    };
    let has_art = Watched::new(false);
    live("div", move || {
        if has_art.get() {
            return vec![untracked(&|| MatchView::open(replay.clone(), is_watched))];
        }
        let (has_art, level) = (has_art.clone(), replay.stage.level.clone());
        vec![frame::waiting(&Route::Together, move |failed| {
            let (has_art, level) = (has_art.clone(), level.clone());
            spawn_local(async move {
                if art::need_level(&level).await && art::need_sheet("attacks").await {
                    has_art.set(true)
                } else {
                    failed()
                }
            })
        })]
    })
}

impl MatchView {
    fn open(replay: MatchReplay, is_watched: bool) -> El {
        let (kind, heading) = (replay.kind, names::stage(&replay.stage));
        let pair = if is_watched {
            Pair::watch(replay, platform::now())
        } else {
            Pair::play(replay.play(), platform::now())
        };
        let overlay = Watched::new(if pair.step == PairStep::Over {
            Overlay::Results
        } else {
            Overlay::None
        });
        let is_over = derived({
            let overlay = overlay.clone();
            move || overlay.get() == Overlay::Results
        });
        let match_view = Rc::new_cyclic(|weak: &Weak<Self>| {
            let weak = weak.clone();
            Self {
                score: Watched::new(ScoreView::of(&pair)),
                kind,
                is_watched,
                heading,
                kitchens: OnceCell::new(),
                overlay,
                painted: PaintAlarm::new(Box::new(move || {
                    if let Some(match_view) = weak.upgrade() {
                        match_view.painted.cancel();
                        state::pair(|pair| match_view.score.update(ScoreView::of(pair)));
                    }
                })),
                noted: Cell::default(),
            }
        });
        state::listen(Rc::new({
            let match_view = match_view.clone();
            move |effect| {
                if let Effect::Match(turn) = effect {
                    match_view.show(turn);
                }
            }
        }));
        state::send(Message::OpenMatch(Loaded::new(pair)));
        live("div", move || {
            if is_over.get() {
                send(PlayMessage::Tick);
                chefdash_sound::stop_music();
                let Some(game) = state::pair(|pair| pair.game.clone()) else {
                    return Vec::new();
                };
                let results = untracked(&|| outcome::view(&game, is_watched));
                if !is_watched {
                    tap_guard::raise(&results);
                }
                vec![arriving(results)]
            } else {
                vec![arriving(untracked(&|| match_view.draw()))]
            }
        })
    }

    fn draw(&self) -> El {
        let kitchens = self
            .kitchens
            .get_or_init(|| [0, 1].map(|chef| (kitchen(chef), dials(chef, &self.score))));
        for chef in 0..2 {
            self.mount_dials(chef);
        }
        keep_until_redraw(Box::new(StopMusicOnDrop));
        // The first tick waits until the kitchens are on the page, where they can take the focus.
        spawn_local(async { send(PlayMessage::Tick) });
        let sides = kitchens.iter().enumerate().map(|(chef, (kitchen, _))| {
            let overlay = self.overlay.clone();
            let verdict = live("div.round-end", move || match overlay.get() {
                Overlay::Verdict(tally) => vec![round_end(chef, tally)],
                _ => Vec::new(),
            });
            el("section.half")
                .num("data-side", chef as u32 + 1)
                .label(&name(chef))
                .children([kitchen.host.clone(), verdict])
        });
        let overlay = self.overlay.clone();
        let pause = live("div.curtain", move || {
            Vec::from_iter((overlay.get() == Overlay::Pause).then(pause_menu))
        });
        el("main.halves")
            .attr("data-screen", "kitchen")
            .attr(
                "data-kind",
                if self.kind == Kind::Duel {
                    "duel"
                } else {
                    "coop"
                },
            )
            .flag("data-watched", self.is_watched)
            .child(el("h1.unseen").text(&self.heading))
            .children(sides)
            .children(self.is_watched.then(|| {
                el("b.pill.replay-mark")
                    .child(icon("eye"))
                    .text(WATCHING.t())
            }))
            .child(pause)
    }

    fn mount_dials(&self, chef: usize) {
        let kitchens = self.kitchens.get().filter(|_| self.kind == Kind::Duel);
        if let Some((kitchen, dials)) = kitchens.map(|kitchens| &kitchens[chef])
            && let Some(element) = kitchen.host.find(".dials")
        {
            element.append(dials);
        }
    }

    fn show(&self, turn: &MatchTurn) {
        if let Some(kitchens) = self
            .kitchens
            .get()
            .filter(|_| self.overlay.peek() != Overlay::Results)
        {
            for (chef, effect) in &turn.effects {
                let (kitchen, _) = &kitchens[*chef];
                match effect {
                    PlayEffect::Show(events) if turn.rival == Some(*chef) && !events.is_empty() => {
                        kitchen.defer(events)
                    }
                    effect => kitchen.carry_out(effect),
                }
                if matches!(effect, PlayEffect::NewShift) {
                    self.mount_dials(*chef);
                }
            }
        }
        let is_lull = turn
            .effects
            .iter()
            .any(|(_, effect)| matches!(effect, PlayEffect::Lull));
        state::pair(|pair| self.follow(pair, is_lull));
    }

    /// Updates everything outside the kitchens: the overlay, the score and the history's note.
    fn follow(&self, pair: &Pair, is_lull: bool) {
        let game = &pair.game;
        let overlay = match (pair.step, game.tallies().last()) {
            (PairStep::Paused, _) => Overlay::Pause,
            (PairStep::Verdict { .. }, Some(&tally)) => Overlay::Verdict(tally),
            (PairStep::Over, _) => Overlay::Results,
            _ => Overlay::None,
        };
        let overlay_changed = overlay != self.overlay.peek();
        if overlay_changed && let Overlay::Verdict(tally) = overlay {
            let goes = |chef| {
                ROUND_GOES.fill(&[&name(chef), &tally.orders[chef], &tally.orders[1 - chef]])
            };
            notice::announce(&tally.leader.map_or(TIE.t().into(), goes));
        }
        if overlay_changed && let Some(kitchens) = self.kitchens.get() {
            for (kitchen, _) in kitchens {
                kitchen.host.set_flag("inert", overlay != Overlay::None);
            }
        }
        self.overlay.update(overlay);
        if self.score.peek() != ScoreView::of(pair) {
            self.painted.set();
        }
        let rounds = &game.replay().rounds;
        let size = (rounds.len(), rounds.last().map_or(0, Vec::len));
        let is_due = (overlay_changed || is_lull && self.noted.get() != size) && !pair.is_watched();
        if is_due && Route::in_address() == Route::Match(String::new()) {
            self.noted.set(size);
            history::note(HISTORY_NOTE, &matches::code(game.replay()));
        }
    }
}

/// Stops the music when its screen is removed.
pub struct StopMusicOnDrop;

impl Drop for StopMusicOnDrop {
    fn drop(&mut self) {
        chefdash_sound::stop_music();
    }
}

/// Sends a message that is for the whole match, and not for one chef.
fn send(message: PlayMessage) {
    state::send(Message::Chef(0, message));
}

fn kitchen(chef: usize) -> Rc<Kitchen> {
    Kitchen::new(
        Box::new(move |read_session| _ = state::pair(|pair| read_session(&pair.sessions[chef]))),
        PlaySender::of_chef(chef),
        Some(EXTRAS_CODE),
    )
}

fn pause_menu() -> El {
    let command = |glyph, label, action, message: PlayMessage| {
        button(glyph, label)
            .attr("data-action", action)
            .click(move || send(message.clone()))
    };
    let resume = command("play", RESUME.t(), "resume", PlayMessage::Resume)
        .class("primary")
        .class("big");
    spawn_local({
        let resume = resume.clone();
        async move { resume.focus() }
    });
    el("div.panel.menu")
        .attr("role", "dialog")
        .label(PAUSED.t())
        .children([
            el("h2").text(PAUSED.t()),
            resume.child(labels::key_cap(Control::Pause)),
            command(
                "flag",
                FINISH.t(),
                "finish",
                PlayMessage::Leave(Exit::Results),
            ),
            el("div.aside").child(comfort::mute_button()),
        ])
}

fn round_end(chef: usize, tally: DuelScore) -> El {
    let (glyph, words) = match tally.leader {
        Some(leader) if leader == chef => (Some(icon("crown")), TAKES_ROUND.t().into()),
        Some(leader) => (None, ROUND_TO.fill(&[&name(leader)])),
        None => (None, TIE.t().into()),
    };
    el("div")
        .decor()
        .flag("data-won", glyph.is_some())
        .children(glyph)
        .children([el("b.outlined").text(&words), versus(chef, tally.orders)])
}
