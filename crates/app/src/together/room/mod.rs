//! The player's stay in one room. It joins a [`RoomClient`] to a socket and a timer, and holds what the
//! room has said of its players and its match.

mod class_reports;
mod client;
mod cooking;
mod seat_keys;
mod socket_check;

pub use class_reports::ClassReports;
pub use client::{RoomClient, RoomClientEffect, RoomClientInput};
pub use seat_keys::{SeatKey, SeatKeys};

use crate::Effect;
use crate::child::{Child, ChildInput, Context};
use crate::play::{PlayEffect, PlayMessage, RoundRequest};
use crate::request::{Reply, Request, RequestId};
use crate::route::Route;
use chefdash_formats::ReplayFile;
use chefdash_formats::room::{
    Choices, FromRoom, Hello, Standing, ToRoom, View, WordRound, level_of, levels_fit, place_of_row,
};
use chefdash_formats::save::Control;
use chefdash_formats::wire::Error;
use chefdash_formats::wire::endpoints::{API_ROOT, Endpoint, RoomSocket};
use chefdash_rules::modes::Stage;
use chefdash_rules::round::Replay;
use socket_check::SocketCheck;
use std::rc::Rc;

/// The client is ticked this often, so that it notices a dead connection outside a round too.
const TICK_MS: f64 = 250.0;

pub enum RoomMessage {
    Kitchen(PlayMessage),
    Say(ToRoom),
    /// The host has changed the room's choices.
    Choose(Choices),
    /// Shows a replay of the last round. The player keeps their seat, and the next round calls
    /// them back.
    WatchReplay(Box<Replay>),
    /// Gives up the seat.
    Leave,
}

pub enum RoomEffect {
    /// Something in the [`RoomVisit`] may have changed.
    Changed,
    /// The player has a seat. With this key, they get it back in any tab.
    Seated {
        key: String,
    },
    Kitchen(PlayEffect),
    /// The player's place, counting from 1, and how many players are cooking.
    Place(usize, usize),
    /// The server has refused some of the player's taps, so they did not count.
    TapsUndone,
    Cheer {
        seat: u32,
        cheer: u8,
    },
    /// The replay that the player asked for has come. The page loads its art, and then sends
    /// [`RoomMessage::WatchReplay`].
    ReplayArrived(Box<Replay>),
    /// A round of words has ended in a room that the player opened. The page adds it to the class
    /// report, and then says [`ToRoom::Kept`].
    WordRound(WordRound),
    /// The room has turned down something that the player asked for.
    Refused(Error),
    /// The levels that the host chose are too large for a room, so they were not sent.
    LevelsTooLarge,
    /// A room cannot be paused, so the page asks whether the player wants to leave instead.
    AskToLeave,
    /// The room has refused the player for good.
    TurnedAway(Error),
    /// The visit is over, because the room's screen has gone.
    Closed,
}

/// Where a cook stands in the round that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LivePlace {
    pub seat: u32,
    /// The place, counted from 1. Equals share a place.
    pub place: u32,
    pub orders: u32,
    /// Whether the cook would be out of the match if the round ended now.
    pub is_dropping: bool,
}

pub struct RoomVisit {
    pub view: Rc<View>,
    pub choices: Option<Rc<Choices>>,
    /// The levels that the choices name.
    pub stages: Rc<Vec<Stage>>,
    pub standings: Rc<Vec<Standing>>,
    /// The order of the standings. It changes seldom, while their plates change with every tap.
    pub places: Rc<Vec<LivePlace>>,
    pub client: RoomClient,
    /// Whether the player has left the room's screen to watch a replay.
    pub(crate) is_watching_replay: bool,
    has_left: bool,
    code: String,
    socket_address: String,
    socket: Option<RequestId>,
    socket_check: SocketCheck,
    timer: Option<RequestId>,
}

/// Keeps the same `Rc` if the value is the same, so that the page does not redraw for nothing.
fn replace_if_changed<T: PartialEq>(place: &mut Rc<T>, value: T) {
    if **place != value {
        *place = Rc::new(value);
    }
}

fn emit(context: &mut Context, effect: RoomEffect) {
    context.emit(Effect::Room(effect));
}

impl Child for RoomVisit {
    type Message = RoomMessage;

    fn update(&mut self, context: &mut Context, input: ChildInput<RoomMessage>) {
        match input {
            ChildInput::Closing => {
                self.close_socket(context);
                return emit(context, RoomEffect::Closed);
            }
            _ if self.has_left => return,
            ChildInput::Opened => self.tick(context),
            ChildInput::Message(message) => self.handle(context, message),
            ChildInput::Reply(id, _) if Some(id) == self.timer => self.tick(context),
            ChildInput::Reply(id, reply) if Some(id) == self.socket => {
                self.hear_socket(context, reply)
            }
            ChildInput::Reply(id, reply) if Some(id) == self.socket_check.request => {
                self.socket_check.take_reply(reply)
            }
            _ => return,
        }
        emit(context, RoomEffect::Changed);
    }
}

impl RoomVisit {
    pub fn new(server: &str, code: &str, hello: Hello, now: f64) -> Self {
        let path = RoomSocket { code: code.into() }.path();
        Self {
            view: Rc::default(),
            choices: None,
            stages: Rc::default(),
            standings: Rc::default(),
            places: Rc::default(),
            client: RoomClient::new(hello, now),
            is_watching_replay: false,
            has_left: false,
            code: code.into(),
            socket_address: [server, API_ROOT, &path].concat(),
            socket: None,
            socket_check: SocketCheck::default(),
            timer: None,
        }
    }

    /// Whether the player is in a round that needs their taps.
    pub fn is_cooking(&self) -> bool {
        !self.has_left && self.client.session().is_some()
    }

    /// Whether the server answers, but something on the way to it passes no WebSocket.
    pub fn are_sockets_blocked(&self) -> bool {
        self.socket_check.is_blocked
    }

    fn tick(&mut self, context: &mut Context) {
        self.timer = Some(context.request(Request::Timer(TICK_MS)));
        self.tell_client(context, RoomClientInput::Kitchen(PlayMessage::Tick));
        let is_replay_visible = matches!(context.route, Route::Kitchen | Route::Results);
        if self.is_watching_replay && is_replay_visible && self.is_cooking() {
            context.tell_solo(PlayMessage::WalkAway);
            context.emit(Effect::Play(PlayEffect::GoBack(self.route())));
        }
    }

    fn route(&self) -> Route {
        Route::Room(self.code.clone())
    }

    fn handle(&mut self, context: &mut Context, message: RoomMessage) {
        match message {
            RoomMessage::Kitchen(PlayMessage::Pause | PlayMessage::Press(Control::Pause)) => {
                emit(context, RoomEffect::AskToLeave);
            }
            RoomMessage::Kitchen(message) => {
                self.tell_client(context, RoomClientInput::Kitchen(message))
            }
            RoomMessage::Say(message) => self.tell_client(context, RoomClientInput::Say(message)),
            RoomMessage::Choose(choices) if !levels_fit(&choices.levels) => {
                emit(context, RoomEffect::LevelsTooLarge);
            }
            // The change is shown before the room confirms it, so that a second change keeps the first.
            RoomMessage::Choose(choices) if self.client.is_connected() => {
                self.choices = Some(Rc::new(choices.clone()));
                self.tell_client(context, RoomClientInput::Say(ToRoom::Choose(choices)));
            }
            RoomMessage::Choose(_) => {}
            RoomMessage::WatchReplay(replay) => {
                self.is_watching_replay = true;
                context.tell_solo(PlayMessage::Start(RoundRequest::watch(
                    &replay,
                    self.route(),
                )));
            }
            RoomMessage::Leave => {
                self.tell_client(context, RoomClientInput::Say(ToRoom::Leave));
                self.has_left = true;
            }
        }
    }

    fn hear_socket(&mut self, context: &mut Context, reply: Reply) {
        let input = match reply {
            Reply::SocketOpened => {
                self.socket_check.note_opened();
                RoomClientInput::Opened
            }
            Reply::SocketText(text) => match serde_json::from_str(&text) {
                Ok(message) => RoomClientInput::Heard(message),
                // A later server may say things that this release has no use for.
                Err(_) => return,
            },
            _ => RoomClientInput::Closed,
        };
        self.tell_client(context, input);
    }

    fn tell_client(&mut self, context: &mut Context, input: RoomClientInput) {
        for effect in self.client.update(context.now, input) {
            match effect {
                RoomClientEffect::Connect => {
                    self.close_socket(context);
                    self.socket_check.note_try(context, &self.socket_address);
                    self.socket =
                        Some(context.request(Request::Socket(self.socket_address.clone())));
                }
                RoomClientEffect::Disconnect => self.close_socket(context),
                RoomClientEffect::Send(message) => {
                    if let (Some(socket), Ok(text)) = (self.socket, serde_json::to_string(&message))
                    {
                        context.emit(Effect::SendOnSocket(socket, text));
                    }
                }
                RoomClientEffect::Show(message) => self.take_in(context, message),
                RoomClientEffect::Kitchen(effect) => emit(context, RoomEffect::Kitchen(effect)),
                RoomClientEffect::Place(place, players) => {
                    emit(context, RoomEffect::Place(place, players))
                }
                RoomClientEffect::TapsUndone => emit(context, RoomEffect::TapsUndone),
                RoomClientEffect::TurnedAway(error) => emit(context, RoomEffect::TurnedAway(error)),
            }
        }
    }

    fn close_socket(&mut self, context: &mut Context) {
        if let Some(socket) = self.socket.take() {
            context.emit(Effect::CloseSocket(socket));
        }
    }

    fn take_in(&mut self, context: &mut Context, message: FromRoom) {
        match message {
            FromRoom::Seated { key, .. } => emit(context, RoomEffect::Seated { key }),
            FromRoom::Choices(choices) => {
                let stages = choices.levels.iter().filter_map(|code| level_of(code));
                replace_if_changed(&mut self.stages, stages.collect());
                self.choices = Some(Rc::new(choices));
            }
            FromRoom::Room(view) => replace_if_changed(&mut self.view, view),
            FromRoom::Standings {
                rows, tied, safe, ..
            } => {
                let places = rows
                    .iter()
                    .enumerate()
                    .map(|(index, &Standing(seat, orders, _))| LivePlace {
                        seat,
                        place: place_of_row(index, &tied),
                        orders,
                        is_dropping: safe.is_some_and(|safe| index >= safe),
                    });
                replace_if_changed(&mut self.places, places.collect());
                replace_if_changed(&mut self.standings, rows);
            }
            FromRoom::Cheer { seat, cheer } => emit(context, RoomEffect::Cheer { seat, cheer }),
            FromRoom::Replay(code) => {
                if let Ok(replay) = Replay::from_code(&code) {
                    emit(context, RoomEffect::ReplayArrived(replay.into()));
                }
            }
            FromRoom::WordRound(round) => emit(context, RoomEffect::WordRound(round)),
            FromRoom::Refused(error) => emit(context, RoomEffect::Refused(error)),
            // The client has taken in the player's round itself.
            FromRoom::Kitchen { .. } => {}
        }
    }
}
