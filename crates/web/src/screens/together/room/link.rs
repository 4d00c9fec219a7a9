//! Joins the app's guest to a socket, a clock and the page.

use super::Visit;
use crate::kitchen::Kitchen;
use crate::platform::frames::Alarm;
use crate::platform::socket::{Heard, Socket};
use crate::platform::{self, storage};
use crate::state::{self, Navigate, Table};
use crate::ui::words::Say;
use crate::ui::{Watched, dialog, notice};
use crate::widgets::art;
use chefdash_app::Message;
use chefdash_app::play::Booking;
use chefdash_app::route::Route;
use chefdash_app::together::{Deed, Guest, News};
use chefdash_formats::ReplayFile;
use chefdash_formats::room::*;
use chefdash_formats::v1::save::Control;
use chefdash_formats::wire::Error;
use chefdash_rules::modes::Stage;
use chefdash_rules::round::Replay;
use chefdash_texts::online::REFUSED;
use chefdash_texts::online_error;
use chefdash_texts::room::{LEAVE, LEAVE_ASK, LEAVE_TITLE, PLACE, UNDONE};
use std::cell::RefCell;
use std::rc::{Rc, Weak};

const SERVER: &str = "chefdash.seat";
const BEAT_MS: f64 = 250.0;
/// How many cheers are on show at once.
const CHEERS_SHOWN: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub struct Cheer {
    pub seat: u32,
    pub cheer: u8,
    pub at: f64,
}

pub struct Link {
    pub code: String,
    pub seat: Watched<Option<u32>>,
    pub view: Watched<Rc<View>>,
    pub choices: Watched<Option<Rc<Choices>>>,
    /// The levels of the choices.
    pub stages: Watched<Rc<Vec<Stage>>>,
    pub rows: Watched<Rc<Vec<Standing>>>,
    pub cheers: Watched<Vec<Cheer>>,
    /// The round that the player is cooking in.
    pub cooks_in: Watched<Option<u32>>,
    /// Until the view's `starts`.
    pub seconds: Watched<u32>,
    pub is_down: Watched<bool>,
    pub guest: RefCell<Guest>,
    pub kitchen: RefCell<Weak<Kitchen>>,
    /// Goes up whenever the kitchen has been drawn anew.
    pub redrawn: Watched<u32>,
    server: String,
    /// Itself, while the player watches a replay on another screen.
    kept: RefCell<Option<Rc<Self>>>,
    /// The browser's promise to keep the screen on.
    wake_lock: RefCell<Option<wasm_bindgen::JsValue>>,
    socket: RefCell<Option<Socket>>,
    visit: Watched<Visit>,
    beat: Alarm,
    own: Weak<Self>,
}

/// A seat's key is kept for the tab, so that a reload gets the seat back.
pub fn key(code: &str) -> Option<String> {
    storage::kept_in_tab(&key_name(code)).filter(|own| !own.is_empty())
}

/// The server on which the tab has that seat.
pub fn server(code: &str) -> Option<String> {
    key(code).and(storage::kept_in_tab(SERVER))
}

fn key_name(code: &str) -> String {
    format!("chefdash.seat.{code}")
}

pub fn describe(error: &Error) -> String {
    let name = if error.error.name() == "full" {
        "room_full"
    } else {
        error.error.name()
    };
    online_error::BY_ID
        .find(name)
        .map_or_else(|| REFUSED.fill(&[&error.message]), |own| own.t().into())
}

impl Link {
    pub(super) fn open(server: &str, code: &str, hello: Hello, visit: Watched<Visit>) -> Rc<Self> {
        let link = Rc::new_cyclic(|own: &Weak<Self>| {
            let ticked = own.clone();
            Self {
                code: code.into(),
                seat: Watched::default(),
                view: Watched::default(),
                choices: Watched::default(),
                stages: Watched::default(),
                rows: Watched::default(),
                cheers: Watched::default(),
                cooks_in: Watched::default(),
                seconds: Watched::default(),
                is_down: Watched::default(),
                guest: RefCell::new(Guest::new(hello, platform::now())),
                kitchen: RefCell::default(),
                redrawn: Watched::default(),
                server: server.into(),
                kept: RefCell::default(),
                wake_lock: RefCell::default(),
                socket: RefCell::default(),
                visit,
                beat: Alarm::new(Box::new(move || {
                    ticked.upgrade().iter().for_each(|own| own.tick())
                })),
                own: own.clone(),
            }
        });
        let table: Weak<Self> = Rc::downgrade(&link);
        state::devices().table.replace(Some(table));
        link.tick();
        link
    }

    pub fn tick(&self) {
        self.beat.set(BEAT_MS);
        self.tell(platform::now(), News::Kitchen(Message::Tick));
        if self.is_behind_a_replay() && self.is_cooking() {
            state::send(Message::WalkAway);
            Route::Room(self.code.clone()).redirect();
        }
        if !self.is_behind_a_replay() {
            self.kept.take();
        }
    }

    fn is_behind_a_replay(&self) -> bool {
        matches!(
            crate::ui::untracked(&Route::current),
            Route::Kitchen | Route::Results
        )
    }

    /// The seat is kept meanwhile, and the next round calls the player back.
    fn watch(&self, replay: Replay) {
        let (own, stayed) = (self.own.clone(), Route::stay());
        wasm_bindgen_futures::spawn_local(async move {
            let has_art = art::need_level(&replay.stage.level).await;
            if let Some(link) = own.upgrade().filter(|_| has_art && stayed()) {
                state::devices().table.take();
                state::send(Message::Start(Booking::watch(
                    &replay,
                    Route::Room(link.code.clone()),
                )));
                link.kept.replace(Some(link.clone()));
            }
        });
    }

    /// Where the browser allows it, a phone does not lock while it waits for the host.
    fn stay_awake(&self) {
        let (own, locks) = (
            self.own.clone(),
            platform::get(&platform::window().navigator(), "wakeLock"),
        );
        wasm_bindgen_futures::spawn_local(async move {
            let lock = platform::ask(&locks, "request", &"screen".into()).await;
            release(match own.upgrade() {
                Some(link) => link.wake_lock.replace(lock),
                None => lock,
            });
        });
    }

    pub fn say(&self, message: ToRoom) {
        self.tell(platform::now(), News::Say(message));
    }

    /// The player's own seat.
    pub fn me(&self) -> Option<Seat> {
        let seat = self.seat.get();
        self.view
            .get()
            .seats
            .iter()
            .find(|own| Some(own.seat) == seat)
            .cloned()
    }

    pub fn is_host(&self) -> bool {
        self.view
            .get()
            .host
            .is_some_and(|own| Some(own) == self.seat.get())
    }

    /// The level that is on, or is next.
    pub fn stage(&self) -> Option<Stage> {
        self.stages.get().get(self.view.get().level).cloned()
    }

    /// Gives up the seat.
    pub fn leave(&self) {
        self.say(ToRoom::Leave);
        storage::keep_in_tab(&key_name(&self.code), "");
        // Or the page would hold on to a player who is cooking.
        state::devices().table.take();
        Route::Together.redirect();
    }

    fn tell(&self, at: f64, news: News) {
        let deeds = self.guest.borrow_mut().update(at, news);
        deeds.into_iter().for_each(|deed| self.carry_out(deed));
        let (guest, view) = (self.guest.borrow(), self.view.peek());
        self.cooks_in.update(guest.session().map(|_| view.round));
        self.seconds
            .update(view.starts.map_or(0, |own| guest.seconds_until(own)));
        self.is_down.update(guest.is_struggling());
    }

    fn carry_out(&self, deed: Deed) {
        match deed {
            Deed::Dial => {
                let own = self.own.clone();
                let hear = Rc::new(move |heard| {
                    own.upgrade().into_iter().for_each(|own| own.hear(&heard))
                });
                self.socket.replace(Socket::open(
                    &format!("{}api/v1/rooms/{}/socket", self.server, self.code),
                    hear,
                ));
            }
            Deed::HangUp => drop(self.socket.take()),
            Deed::Send(message) => {
                if let (Some(socket), Ok(text)) =
                    (&*self.socket.borrow(), serde_json::to_string(&message))
                {
                    socket.send(&text);
                }
            }
            Deed::Show(message) => self.show(message),
            Deed::Kitchen(effect) => {
                let kitchen = self.kitchen.borrow().upgrade();
                kitchen.inspect(|own| own.carry_out(&effect));
            }
            Deed::Place(place, of) => notice::mention(&PLACE.fill(&[&place, &of])),
            Deed::Undone => {
                self.redrawn.set(self.redrawn.peek() + 1);
                notice::toast(UNDONE.t());
            }
            // The room's screen has come back, with a link of its own.
            Deed::TurnedAway(_) if self.kept.borrow().is_some() => {}
            Deed::TurnedAway(error) => {
                storage::keep_in_tab(&key_name(&self.code), "");
                self.visit.set(Visit::AtTheDoor(
                    (error.error.name() != "unknown_seat").then(|| describe(&error)),
                ));
            }
        }
    }

    fn hear(&self, heard: &Heard) {
        let news = match heard {
            Heard::Opened => Some(News::Opened),
            Heard::Closed => Some(News::Closed),
            // A later server may say things that this page has no use for.
            Heard::Text(text) => serde_json::from_str(text).ok().map(News::Heard),
        };
        news.into_iter()
            .for_each(|own| self.tell(platform::now(), own));
    }

    fn show(&self, message: FromRoom) {
        match message {
            FromRoom::Seated { seat, key, .. } => {
                storage::keep_in_tab(&key_name(&self.code), &key);
                storage::keep_in_tab(SERVER, &self.server);
                self.seat.update(Some(seat));
                self.stay_awake();
            }
            FromRoom::Choices(choices) => {
                self.stages.update(Rc::new(
                    choices
                        .levels
                        .iter()
                        .filter_map(|own| level_of(own))
                        .collect(),
                ));
                self.choices.update(Some(Rc::new(choices)));
            }
            FromRoom::Room(view) => {
                self.view.update(Rc::new(view));
                // Each time, in case a download has failed.
                if let Some(stage) = crate::ui::untracked(&|| self.stage()) {
                    wasm_bindgen_futures::spawn_local(async move {
                        _ = art::need_level(&stage.level).await
                    });
                }
            }
            FromRoom::Standings { rows, .. } => self.rows.update(Rc::new(rows)),
            FromRoom::Cheer { seat, cheer } => {
                let mut all = self.cheers.peek();
                all.push(Cheer {
                    seat,
                    cheer,
                    at: platform::now(),
                });
                self.cheers
                    .set(all.split_off(all.len().saturating_sub(CHEERS_SHOWN)));
            }
            FromRoom::Replay(code) => {
                if let Ok(replay) = Replay::from_code(&code) {
                    self.watch(replay);
                }
            }
            FromRoom::Refused(error) => notice::toast(&describe(&error)),
            FromRoom::Kitchen { .. } => {}
        }
    }
}

fn release(wake_lock: Option<wasm_bindgen::JsValue>) {
    wake_lock.inspect(|own| {
        drop(platform::call(
            own,
            "release",
            &wasm_bindgen::JsValue::UNDEFINED,
        ))
    });
}

impl Drop for Link {
    fn drop(&mut self) {
        release(self.wake_lock.take());
    }
}

impl Table for Link {
    fn is_cooking(&self) -> bool {
        self.guest.borrow().session().is_some()
    }

    fn key(&self, _: &str) -> Option<(usize, Control)> {
        None
    }

    fn send(&self, at: f64, _: usize, message: Message) {
        let own = self.own.clone();
        match message {
            Message::Pause | Message::Press(Control::Pause) if dialog::top().is_none() => {
                dialog::confirm(LEAVE_TITLE.t(), LEAVE_ASK.t(), LEAVE.t(), move || {
                    own.upgrade().iter().for_each(|own| own.leave())
                });
            }
            message => self.tell(at, News::Kitchen(message)),
        }
    }

    fn is_for_two(&self) -> bool {
        false
    }
}
