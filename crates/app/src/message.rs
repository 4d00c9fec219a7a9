//! All that the page tells the app, and all that the app asks of the page.

use crate::Loaded;
use crate::editor::{Editor, EditorMessage};
use crate::online::{OnlineEffect, OnlineMessage, OnlinePlay, ServerSearch};
use crate::play::{PlayEffect, PlayMessage};
use crate::request::{Reply, Request, RequestId};
use crate::route::Route;
use crate::store::{Answer, Command};
use crate::together::{MatchTurn, Pair, RoomEffect, RoomMessage, RoomVisit};

pub enum Message {
    /// A message for the round that the player plays alone.
    Play(PlayMessage),
    /// A key, a pad or a touch of this chef. It goes to the match or the room that is visible, and
    /// otherwise to the round that the player plays alone.
    Chef(usize, PlayMessage),
    Room(RoomMessage),
    Editor(EditorMessage),
    Online(OnlineMessage),
    /// Changes the save. An [`Effect::Answer`] follows.
    Command(Command),
    /// The page is about to show this route. A match or a room ends when its screen goes.
    Visited(Route),
    Reply(RequestId, Reply),

    /// Each of these starts a child of the app, in place of any other of its kind.
    OpenMatch(Loaded<Pair>),
    OpenRoom(Loaded<RoomVisit>),
    OpenEditor(Loaded<Editor>),
    SearchForServer(Loaded<ServerSearch>),
    GoOnline(Loaded<OnlinePlay>),
}

impl From<PlayMessage> for Message {
    fn from(message: PlayMessage) -> Self {
        Self::Play(message)
    }
}

pub enum Effect {
    Request(RequestId, Request),
    /// Sends this text on the socket that a [`Request::Socket`] opened.
    SendOnSocket(RequestId, String),
    CloseSocket(RequestId),

    /// The answer to the oldest [`Message::Command`] that has had none.
    Answer(Answer),
    /// [`App::saved`](crate::App::saved) may have changed.
    SaveChanged,
    /// [`App::server_search`](crate::App::server_search) has a new result.
    ServerChanged,
    /// A countdown is waiting for a permit, so the page has to download the online code and send
    /// [`Message::GoOnline`]. If it cannot, it sends [`PlayMessage::PlayUnranked`].
    NeedOnlineCode,
    /// The draft or the forecast of [`App::editor`](crate::App::editor) has changed.
    EditorChanged,

    Play(PlayEffect),
    Match(MatchTurn),
    Room(RoomEffect),
    Online(OnlineEffect),
}
