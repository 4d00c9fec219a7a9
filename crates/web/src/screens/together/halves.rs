//! A match on one device: two kitchens, and the pause and the score that they share.
//!
//! The match being played is noted in its entry of the browser's history, so a reload finds it.

use super::score::{Score, dials, versus};
use super::{arriving, menu, outcome};
use crate::kitchen::{Kitchen, Wire, extras::FITTINGS};
use crate::platform::frames::PaintAlarm;
use crate::platform::{self, history};
use crate::state::{self, Navigate, Table};
use crate::ui::words::Say;
use crate::ui::{
    El, Watched, button, derived, dialog, el, icon, keep, live, notice, panel, untracked,
};
use crate::widgets::frame::{self, screen, title};
use crate::widgets::menu::{opener, tap_guard};
use crate::widgets::{art, comfort, labels, names};
use chefdash_app::play::Exit;
use chefdash_app::route::Route;
use chefdash_app::together::{Pair, Step};
use chefdash_app::{Effect, Message};
use chefdash_formats::matches;
use chefdash_formats::v1::save::Control;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::{Kind, Match, MatchReplay, Tally};
use chefdash_texts::challenge::BAD_LINK;
use chefdash_texts::kitchen_curtain::{FINISH, PAUSED, RESUME};
use chefdash_texts::together::*;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use wasm_bindgen_futures::spawn_local;

const NOTE: &str = "match";

/// What lies over the kitchens.
#[derive(Clone, Copy, Default, PartialEq)]
enum Cover {
    #[default]
    None,
    Pause,
    Verdict(Tally),
    Results,
}

struct Halves {
    pair: RefCell<Pair>,
    kitchens: OnceCell<[(Rc<Kitchen>, El); 2]>,
    cover: Watched<Cover>,
    score: Watched<Score>,
    /// It moves the score, which would slow the frame that answers a serving tap.
    painted: PaintAlarm,
    /// How many rounds and inputs the history's note has.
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
        menu::CHEF_ASSISTS.map(|own| (own.get)()),
    );
    match Route::current() {
        Route::Match(code) if code.is_empty() => Route::Match(code).show(),
        _ => Route::Match(String::new()).visit(),
    }
    history::note(NOTE, &matches::code(game.replay()));
}

/// With a code, the match is watched.
pub fn view(code: &str) -> El {
    let is_watched = !code.is_empty();
    let replay = match is_watched {
        true => matches::read(code),
        false => matches::read(&history::noted(NOTE)),
    };
    let replay = match replay {
        Ok(replay) => replay,
        Err(cause) if is_watched => {
            let why = panel("warning", BAD_LINK.t())
                .children([art::guest("gus", "wince"), opener::refusal(&cause)]);
            return screen("match", title(&Route::Together), Some(Route::Together))
                .class("challenge")
                .child(why);
        }
        Err(_) => {
            spawn_local(async { Route::Together.redirect() });
            return el("div");
        }
    };
    let has_art = Watched::new(false);
    live("div", move || {
        if has_art.get() {
            return vec![untracked(&|| Halves::open(replay.clone(), is_watched))];
        }
        let (has_art, level) = (has_art.clone(), replay.stage.level.clone());
        vec![frame::waiting(&Route::Together, move |failed| {
            let (has_art, level) = (has_art.clone(), level.clone());
            spawn_local(async move {
                match art::need_level(&level).await && art::need_sheet("attacks").await {
                    true => has_art.set(true),
                    false => failed(),
                }
            })
        })]
    })
}

impl Halves {
    fn open(replay: MatchReplay, is_watched: bool) -> El {
        let pair = match is_watched {
            true => Pair::watch(replay, platform::now()),
            false => Pair::play(replay.play(), platform::now()),
        };
        let cover = Watched::new(if pair.step == Step::Over {
            Cover::Results
        } else {
            Cover::None
        });
        let shown = cover.clone();
        let is_over = derived(move || shown.get() == Cover::Results);
        let halves = Rc::new_cyclic(|own: &Weak<Self>| {
            let own = own.clone();
            Self {
                score: Watched::new(Score::of(&pair)),
                pair: RefCell::new(pair),
                kitchens: OnceCell::new(),
                cover,
                painted: PaintAlarm::new(Box::new(move || {
                    if let Some(own) = own.upgrade() {
                        own.painted.cancel();
                        own.score.update(Score::of(&own.pair.borrow()));
                    }
                })),
                noted: Cell::default(),
            }
        });
        live("div", move || match is_over.get() {
            true => {
                halves.send(platform::now(), 0, Message::Tick);
                chefdash_sound::stop_music();
                let results = untracked(&|| outcome::view(&halves.pair.borrow().game, is_watched));
                if !is_watched {
                    tap_guard::raise(&results);
                }
                vec![arriving(results)]
            }
            false => vec![arriving(untracked(&|| halves.draw()))],
        })
    }

    fn draw(self: &Rc<Self>) -> El {
        let table: Weak<Self> = Rc::downgrade(self);
        state::devices().table.replace(Some(table));
        let kitchens = self
            .kitchens
            .get_or_init(|| [0, 1].map(|chef| (self.kitchen(chef), dials(chef, &self.score))));
        (0..2).for_each(|chef| self.mount_dials(chef));
        keep(Box::new(Silence));
        let own = self.clone();
        // Once it is on the page, where it can take the focus.
        spawn_local(async move { own.send(platform::now(), 0, Message::Tick) });
        let pair = self.pair.borrow();
        let (replay, own) = (pair.game.replay(), self.clone());
        let sides = kitchens.iter().enumerate().map(|(chef, (kitchen, _))| {
            let cover = self.cover.clone();
            let verdict = live("div.round-end", move || match cover.get() {
                Cover::Verdict(tally) => vec![round_end(chef, tally)],
                _ => Vec::new(),
            });
            el("section.half")
                .num("data-side", chef as u32 + 1)
                .label(&name(chef))
                .children([kitchen.host.clone(), verdict])
        });
        let pause = live("div.curtain", move || {
            Vec::from_iter((own.cover.get() == Cover::Pause).then(|| own.pause_menu()))
        });
        el("main.halves")
            .attr("data-screen", "kitchen")
            .attr(
                "data-kind",
                if replay.kind == Kind::Duel {
                    "duel"
                } else {
                    "coop"
                },
            )
            .flag("data-watched", pair.is_watched())
            .child(el("h1.unseen").text(&names::stage(&replay.stage)))
            .children(sides)
            .children(pair.is_watched().then(|| {
                el("b.pill.replay-mark")
                    .child(icon("eye"))
                    .text(WATCHING.t())
            }))
            .child(pause)
    }

    fn kitchen(self: &Rc<Self>, chef: usize) -> Rc<Kitchen> {
        let (looked_at, told) = (Rc::downgrade(self), Rc::downgrade(self));
        Kitchen::new(
            Box::new(move |look| {
                looked_at
                    .upgrade()
                    .iter()
                    .for_each(|own| look(&own.pair.borrow().sessions[chef]))
            }),
            Wire(Rc::new(move |at, message| {
                told.upgrade()
                    .into_iter()
                    .for_each(|own| own.send(at, chef, message.clone()))
            })),
            Some(FITTINGS),
        )
    }

    fn mount_dials(&self, chef: usize) {
        let kitchens = self
            .kitchens
            .get()
            .filter(|_| self.pair.borrow().game.replay().kind == Kind::Duel);
        if let Some((kitchen, dials)) = kitchens.map(|own| &own[chef]) {
            kitchen.host.find(".dials").inspect(|own| own.append(dials));
        }
    }

    fn pause_menu(self: &Rc<Self>) -> El {
        let command = |glyph, label, action, message: Message| {
            let own = self.clone();
            button(glyph, label)
                .attr("data-action", action)
                .click(move || own.send(platform::now(), 0, message.clone()))
        };
        let resume = command("play", RESUME.t(), "resume", Message::Resume)
            .class("primary")
            .class("big");
        let first = resume.clone();
        spawn_local(async move { first.focus() });
        el("div.panel.menu")
            .attr("role", "dialog")
            .label(PAUSED.t())
            .children([
                el("h2").text(PAUSED.t()),
                resume.child(labels::key_cap(Control::Pause)),
                command("flag", FINISH.t(), "finish", Message::Leave(Exit::Results)),
                el("div.aside").child(comfort::mute_button()),
            ])
    }

    /// Follows the match in all that is not a kitchen.
    fn follow(&self, is_lull: bool) {
        let pair = self.pair.borrow();
        let game = &pair.game;
        let cover = match (pair.step, game.tallies().last()) {
            (Step::Paused, _) => Cover::Pause,
            (Step::Verdict { .. }, Some(&tally)) => Cover::Verdict(tally),
            (Step::Over, _) => Cover::Results,
            _ => Cover::None,
        };
        let has_moved = cover != self.cover.peek();
        if let (Cover::Verdict(tally), true) = (cover, has_moved) {
            let goes = |chef| {
                ROUND_GOES.fill(&[&name(chef), &tally.orders[chef], &tally.orders[1 - chef]])
            };
            notice::announce(&tally.leader.map_or(TIE.t().into(), goes));
        }
        for (kitchen, _) in self
            .kitchens
            .get()
            .into_iter()
            .flatten()
            .filter(|_| has_moved)
        {
            kitchen.host.set_flag("inert", cover != Cover::None);
        }
        self.cover.update(cover);
        if self.score.peek() != Score::of(&pair) {
            self.painted.set();
        }
        let rounds = &game.replay().rounds;
        let size = (rounds.len(), rounds.last().map_or(0, Vec::len));
        let is_due = (has_moved || is_lull && self.noted.get() != size) && !pair.is_watched();
        if is_due && Route::in_address() == Route::Match(String::new()) {
            self.noted.set(size);
            history::note(NOTE, &matches::code(game.replay()));
        }
    }
}

/// Stops the music when its screen goes.
pub struct Silence;

impl Drop for Silence {
    fn drop(&mut self) {
        chefdash_sound::stop_music();
    }
}

impl Table for Halves {
    fn is_cooking(&self) -> bool {
        let pair = self.pair.borrow();
        !pair.is_watched() && matches!(pair.step, Step::Cooking { .. } | Step::Verdict { .. })
    }

    fn key(&self, code: &str) -> Option<(usize, Control)> {
        let of = |chef| {
            labels::half(chef)
                .find(|own| own.1 == code)
                .map(|own| (chef, own.0))
        };
        of(0).or_else(|| of(1))
    }

    fn send(&self, at: f64, chef: usize, message: Message) {
        let effects = self.pair.borrow_mut().update(at, chef, &message);
        let is_lull = effects.iter().any(|own| matches!(own.1, Effect::Lull));
        let kitchens = self
            .kitchens
            .get()
            .filter(|_| self.cover.peek() != Cover::Results);
        // Co-op's kitchens share a ticket, so both answer a tap.
        let rival = (matches!(message, Message::Touch(_) | Message::Press(_))
            && self.pair.borrow().game.replay().kind == Kind::Duel)
            .then_some(1 - chef);
        for (chef, effect) in effects {
            match (effect, kitchens) {
                (Effect::Store(command), _) => state::tell(command),
                (Effect::Show(events), Some(kitchens))
                    if rival == Some(chef) && !events.is_empty() =>
                {
                    kitchens[chef].0.put_off(&events)
                }
                (effect, Some(kitchens)) => {
                    kitchens[chef].0.carry_out(&effect);
                    if matches!(effect, Effect::NewShift) {
                        self.mount_dials(chef);
                    }
                }
                _ => {}
            }
        }
        self.follow(is_lull);
    }

    fn is_for_two(&self) -> bool {
        self.cover.peek() != Cover::Results && dialog::top().is_none()
    }
}

fn round_end(chef: usize, tally: Tally) -> El {
    let (glyph, words) = match tally.leader {
        Some(leader) if leader == chef => (Some(icon("crown")), TAKES_ROUND.t().into()),
        Some(leader) => (None, WINS.fill(&[&name(leader)])),
        None => (None, TIE.t().into()),
    };
    el("div")
        .decor()
        .flag("data-won", glyph.is_some())
        .children(glyph)
        .children([el("b.outlined").text(&words), versus(chef, tally.orders)])
}
