//! Holds the app's room in a form that the room's screens can watch, and carries out the effects
//! that they share.

use super::{Admission, class};
use crate::kitchen::Kitchen;
use crate::platform::{self, chefs, storage::LocalStorage};
use crate::state::{self, Navigate};
use crate::ui::words::Say;
use crate::ui::{Watched, dialog, el, notice, untracked};
use crate::widgets::art;
use chefdash_app::route::Route;
use chefdash_app::store::ChefStorage;
use chefdash_app::together::{LivePlace, RoomEffect, RoomMessage, RoomVisit, SeatKeys};
use chefdash_app::{Effect, Loaded, Message};
use chefdash_formats::class_report::ClassReport;
use chefdash_formats::room::*;
use chefdash_formats::wire::{Error, ErrorCode};
use chefdash_rules::content::words::Word;
use chefdash_rules::modes::Stage;
use chefdash_rules::round::Replay;
use chefdash_texts::online::REFUSED;
use chefdash_texts::online_error;
use chefdash_texts::room::{
    LEAVE, LEAVE_AS_HOST, LEAVE_AS_PLAYER, LEAVE_ASK, LEAVE_TITLE, LEVELS_TOO_LARGE, PLACE, UNDONE,
};
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use wasm_bindgen_futures::spawn_local;

pub fn seat_keys() -> SeatKeys<ChefStorage<LocalStorage>> {
    SeatKeys(chefs::storage_of(chefs::current()))
}
/// How many places a podium has.
pub const PODIUM_PLACES: usize = 3;

/// How many cheers are visible at once.
const CHEERS_SHOWN: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub struct Cheer {
    pub seat: u32,
    pub cheer: u8,
    /// The time at which the cheer arrived, on the page's clock.
    pub at: f64,
}

pub struct RoomPage {
    pub code: String,
    pub seat: Watched<Option<u32>>,
    pub view: Watched<Rc<View>>,
    pub choices: Watched<Option<Rc<Choices>>>,
    /// The stages of the levels that the host has chosen.
    pub stages: Watched<Rc<Vec<Stage>>>,
    pub rows: Watched<Rc<Vec<Standing>>>,
    pub places: Watched<Rc<Vec<LivePlace>>>,
    pub cheers: Watched<Vec<Cheer>>,
    /// The number of the round that the player is cooking in.
    pub cooks_in: Watched<Option<u32>>,
    /// The seconds until the next round starts.
    pub seconds: Watched<u32>,
    /// The seconds that are left on the level's clock, during a round.
    pub seconds_left: Watched<u32>,
    pub is_reconnecting: Watched<bool>,
    /// Whether the server answers, but something on the way to it passes no WebSocket.
    pub are_sockets_blocked: Watched<bool>,
    pub kitchen: RefCell<Weak<Kitchen>>,
    /// A counter that goes up whenever the kitchen has been redrawn.
    pub redrawn: Watched<u32>,
    /// The class report, if the player opened this room and it has played words.
    pub report: Watched<Option<Rc<ClassReport>>>,
    /// The words that the player has missed in their latest round.
    pub missed: Watched<Vec<Word>>,
    server: String,
    admission: Watched<Admission>,
}

pub fn describe(error: &Error) -> String {
    let name = match error.error {
        ErrorCode::Full => "room_full",
        code => code.name(),
    };
    match online_error::BY_ID.find(name) {
        // The server's message says which of a pack's many texts it is.
        Some(known) if matches!(error.error, ErrorCode::BadText | ErrorCode::RudeText) => {
            format!("{} ({})", known.t(), error.message)
        }
        Some(known) => known.t().into(),
        None => REFUSED.fill(&[&error.message]),
    }
}

pub fn send(message: RoomMessage) {
    state::send(Message::Room(message));
}

impl RoomPage {
    /// Has the app enter the room, and follows it for as long as the region being drawn lasts.
    pub(super) fn open(
        server: &str,
        code: &str,
        hello: Hello,
        admission: Watched<Admission>,
    ) -> Rc<Self> {
        let page = Rc::new(Self {
            code: code.into(),
            seat: Watched::default(),
            view: Watched::default(),
            choices: Watched::default(),
            stages: Watched::default(),
            rows: Watched::default(),
            places: Watched::default(),
            cheers: Watched::default(),
            cooks_in: Watched::default(),
            seconds: Watched::default(),
            seconds_left: Watched::default(),
            is_reconnecting: Watched::default(),
            are_sockets_blocked: Watched::default(),
            kitchen: RefCell::default(),
            redrawn: Watched::default(),
            report: Watched::new(class::stored_report(code)),
            missed: Watched::default(),
            server: server.into(),
            admission,
        });
        state::listen(Rc::new({
            let page = page.clone();
            move |effect| {
                if let Effect::Room(effect) = effect {
                    page.carry_out(effect);
                }
            }
        }));
        // The key is read only now, so that a seat that another tab has just taken is reused.
        let hello = match seat_keys().find(server, code) {
            Some(seat) if seat.is_given_up => Hello {
                former_key: Some(seat.key),
                ..hello
            },
            seat => Hello {
                key: seat.map(|seat| seat.key),
                ..hello
            },
        };
        let room = RoomVisit::new(server, code, hello, platform::now());
        state::send(Message::OpenRoom(Loaded::new(room)));
        page
    }

    /// Returns this player's seat.
    pub fn me(&self) -> Option<Seat> {
        let number = self.seat.get();
        self.view
            .get()
            .seats
            .iter()
            .find(|seat| Some(seat.seat) == number)
            .cloned()
    }

    pub fn is_host(&self) -> bool {
        self.view
            .get()
            .host
            .is_some_and(|host| Some(host) == self.seat.get())
    }

    /// Whether this device only watches, as a TV or a projector does.
    pub fn is_big_screen(&self) -> bool {
        self.me().is_some_and(|seat| !seat.playing)
    }

    /// Whether this is a big screen on which the host has hidden everyone below the podium.
    pub fn shows_only_podium(&self) -> bool {
        self.is_big_screen()
            && self
                .choices
                .get()
                .is_some_and(|choices| choices.podium_only)
    }

    pub fn match_kind(&self) -> MatchKind {
        self.choices
            .get()
            .map_or(MatchKind::Race, |choices| choices.match_kind())
    }

    /// Returns the stage that is being played, or that comes next.
    pub fn stage(&self) -> Option<Stage> {
        self.stages.get().get(self.view.get().level).cloned()
    }

    pub fn say(&self, message: ToRoom) {
        send(RoomMessage::Say(message));
    }

    /// Says what leaving would cost, and gives up the seat if the player agrees.
    pub fn ask_to_leave(self: &Rc<Self>) {
        let page = self.clone();
        let question = || {
            let is_cooking = self.cooks_in.peek().is_some();
            let cost = if untracked(&|| self.is_host()) {
                LEAVE_AS_HOST.fill(&[&self.code])
            } else {
                LEAVE_AS_PLAYER.t().into()
            };
            el("div.stack")
                .children(is_cooking.then(|| el("p").text(LEAVE_ASK.t())))
                .child(el("p").text(&cost))
        };
        let leave = Rc::new(move || page.leave());
        dialog::confirm_with_body(LEAVE_TITLE.t(), &question, LEAVE.t(), leave);
    }

    fn leave(&self) {
        send(RoomMessage::Leave);
        seat_keys().give_up(&self.server, &self.code);
        Route::Together.redirect();
    }

    /// Sends the player back to the form that can get them in again. If another tab has taken the
    /// seat, the seat's key is not marked as given up, because that tab uses the same key.
    fn turn_away(&self, error: &Error) {
        if matches!(error.error, ErrorCode::UnknownSeat | ErrorCode::Removed) {
            seat_keys().give_up(&self.server, &self.code);
        }
        self.admission.set(match error.error {
            ErrorCode::UnknownSeat => Admission::Checking,
            ErrorCode::UnknownRoom => Admission::WrongCode,
            _ => Admission::Outside(Some(describe(error))),
        });
    }

    fn carry_out(self: &Rc<Self>, effect: &RoomEffect) {
        match effect {
            RoomEffect::Changed => {
                let had_choices = self.choices.peek().is_some();
                state::room(|room| self.copy_from(room));
                if let Some(choices) = self.choices.peek().filter(|_| !had_choices) {
                    class::choose_waiting_levels(self, &choices);
                }
            }
            RoomEffect::WordRound(round) => class::keep_round(self, round),
            RoomEffect::Seated { key } => seat_keys().keep(&self.server, &self.code, key),
            RoomEffect::Kitchen(effect) => {
                let kitchen = self.kitchen.borrow().upgrade();
                if let Some(kitchen) = kitchen {
                    kitchen.carry_out(effect);
                }
            }
            RoomEffect::Place(place, players) => notice::mention(&PLACE.fill(&[place, players])),
            RoomEffect::TapsUndone => {
                self.redrawn.set(self.redrawn.peek() + 1);
                notice::toast(UNDONE.t());
            }
            &RoomEffect::Cheer { seat, cheer } => {
                let mut cheers = self.cheers.peek();
                cheers.push(Cheer {
                    seat,
                    cheer,
                    at: platform::now(),
                });
                self.cheers
                    .set(cheers.split_off(cheers.len().saturating_sub(CHEERS_SHOWN)));
            }
            RoomEffect::ReplayArrived(replay) => watch_replay(replay.clone()),
            RoomEffect::Refused(error) => notice::toast(&describe(error)),
            RoomEffect::LevelsTooLarge => notice::toast(LEVELS_TOO_LARGE.t()),
            RoomEffect::AskToLeave if dialog::top().is_none() => self.ask_to_leave(),
            RoomEffect::TurnedAway(error) => self.turn_away(error),
            RoomEffect::AskToLeave | RoomEffect::Closed => {}
        }
    }

    fn copy_from(&self, room: &RoomVisit) {
        let RoomVisit { view, client, .. } = room;
        let is_new_view =
            !Rc::ptr_eq(&self.view.peek(), view) || !Rc::ptr_eq(&self.stages.peek(), &room.stages);
        self.seat.update(client.seat());
        self.view.swap_in(view.clone());
        self.choices.update(room.choices.clone());
        self.stages.swap_in(room.stages.clone());
        self.rows.swap_in(room.standings.clone());
        self.places.swap_in(room.places.clone());
        self.cooks_in.update(client.session().map(|_| view.round));
        self.seconds
            .update(view.starts.map_or(0, |starts| client.seconds_until(starts)));
        // The level's clock stands still during the countdown.
        let seconds_left = view.starts.zip(view.ends).map_or(0, |(starts, ends)| {
            client
                .seconds_until(ends)
                .min(((ends - starts) / 1000) as u32)
        });
        self.seconds_left.update(seconds_left);
        if let Some(session) = client.session() {
            self.missed.update(session.round.missed_words());
        }
        self.is_reconnecting.update(client.is_struggling());
        self.are_sockets_blocked.update(room.are_sockets_blocked());
        // The level's art is asked for with each new view, in case an earlier download failed.
        if is_new_view && let Some(stage) = untracked(&|| self.stage()) {
            spawn_local(async move { _ = art::need_level(&stage.level).await });
        }
    }
}

fn watch_replay(replay: Box<Replay>) {
    let has_stayed = Route::stay_check();
    spawn_local(async move {
        if art::need_level(&replay.stage.level).await && has_stayed() {
            send(RoomMessage::WatchReplay(replay));
        }
    });
}
