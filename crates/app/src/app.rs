//! The one owner of a tab's state. It hands each message to the part that the message is for.

use crate::child::{Child, ChildInput, Context, Loaded, Output};
use crate::editor::Editor;
use crate::online::{OnlinePlay, ServerSearch};
use crate::play::{PlayMessage, RoundReport, Session, Solo};
use crate::request::{Owner, Reply, Request, RequestId};
use crate::route::Route;
use crate::store::{self, Saved};
use crate::together::{Pair, RoomMessage, RoomVisit};
use crate::{Effect, Message};
use std::rc::Rc;

pub struct App {
    now: f64,
    saved: Saved,
    route: Route,
    solo: Solo,
    pair: Option<Loaded<Pair>>,
    room: Option<Loaded<RoomVisit>>,
    editor: Option<Loaded<Editor>>,
    server_search: Option<Loaded<ServerSearch>>,
    online: Option<Loaded<OnlinePlay>>,
    output: Output,
}

/// The name under which one child makes requests, and a function that returns the app's field for
/// that child.
struct Slot<C: Child>(Owner, fn(&mut App) -> &mut Option<Loaded<C>>);

const PAIR: Slot<Pair> = Slot(Owner::Match, |app| &mut app.pair);
const ROOM: Slot<RoomVisit> = Slot(Owner::Room, |app| &mut app.room);
const EDITOR: Slot<Editor> = Slot(Owner::Editor, |app| &mut app.editor);
const SERVER_SEARCH: Slot<ServerSearch> = Slot(Owner::ServerSearch, |app| &mut app.server_search);
const ONLINE: Slot<OnlinePlay> = Slot(Owner::Online, |app| &mut app.online);

impl App {
    /// `seed` is a random number, from which every round's seeds are drawn.
    pub fn new(seed: u64) -> Self {
        Self {
            now: 0.0,
            saved: Saved::default(),
            route: Route::Home,
            solo: Solo::new(seed),
            pair: None,
            room: None,
            editor: None,
            server_search: None,
            online: None,
            output: Output::default(),
        }
    }

    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// The round that the player is playing alone or watching.
    pub fn session(&self) -> Option<&Session> {
        self.solo.session.as_ref()
    }

    /// The results of the last round that the player played alone.
    pub fn report(&self) -> Option<Rc<RoundReport>> {
        self.solo.report.clone()
    }

    /// The match that two chefs are playing or watching on this device.
    pub fn pair(&self) -> Option<&Pair> {
        self.pair.as_deref()
    }

    /// The room that the player is in, unless they have left its screen to watch a replay.
    pub fn room(&self) -> Option<&RoomVisit> {
        self.room.as_deref().filter(|room| !room.is_watching_replay)
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_deref()
    }

    pub fn server_search(&self) -> Option<&ServerSearch> {
        self.server_search.as_deref()
    }

    /// `now` is in milliseconds, on a clock that never runs back for long.
    pub fn update(&mut self, now: f64, message: impl Into<Message>) -> Vec<Effect> {
        self.now = now;
        self.handle(message.into());
        self.announce_change();
        while let Some(message) = self.output.for_solo.pop_front() {
            self.play(message);
            self.announce_change();
        }
        std::mem::take(&mut self.output.effects)
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Play(message) => self.play(message),
            Message::Chef(chef, message) if self.pair.is_some() => {
                self.update_child(&PAIR, ChildInput::Message((chef, message)));
            }
            Message::Chef(_, message) if self.room().is_some() => {
                self.update_child(&ROOM, ChildInput::Message(RoomMessage::Kitchen(message)));
            }
            Message::Chef(_, message) => self.play(message),
            Message::Room(message) => self.update_child(&ROOM, ChildInput::Message(message)),
            Message::Editor(message) => self.update_child(&EDITOR, ChildInput::Message(message)),
            Message::Online(message) => self.update_child(&ONLINE, ChildInput::Message(message)),
            Message::Command(command) => {
                self.output.request(Owner::Page, Request::Store(command));
            }
            Message::Visited(route) => self.visit(route),
            Message::Reply(id, Reply::Stored(reply)) => self.take_stored(id, *reply),
            Message::Reply(id, reply) => self.pass_reply(id, reply),
            Message::OpenMatch(pair) => self.open(&PAIR, pair),
            Message::OpenRoom(room) => self.open(&ROOM, room),
            Message::OpenEditor(editor) => self.open(&EDITOR, editor),
            Message::SearchForServer(search) => self.open(&SERVER_SEARCH, search),
            Message::GoOnline(online) => self.open(&ONLINE, online),
        }
    }

    fn play(&mut self, message: PlayMessage) {
        let (solo, mut context) = self.solo_with_context();
        solo.update(&mut context, message);
    }

    fn visit(&mut self, route: Route) {
        let shows_replay = matches!(route, Route::Kitchen | Route::Results);
        self.route = route;
        self.close(&PAIR);
        // A player keeps their seat while they watch one of the room's replays.
        if self.room().is_some() || !shows_replay {
            self.close(&ROOM);
        }
        self.update_child(&SERVER_SEARCH, ChildInput::Visited);
        self.update_child(&ONLINE, ChildInput::Visited);
    }

    /// Takes in the result of a store command, and gives its answer to the command's owner. Solo
    /// play hears of every result, whoever sent the command, because the new save may show that
    /// another tab has taken the round.
    fn take_stored(
        &mut self,
        id: RequestId,
        store::CommandResult { answer, saved }: store::CommandResult,
    ) {
        let was_read_anew = saved.is_some();
        if let Some(saved) = saved {
            self.saved = saved;
            self.output.effects.push(Effect::SaveChanged);
        }
        let mut answer_for_solo = None;
        match id.owner {
            Owner::Page => self.output.effects.push(Effect::Answer(answer)),
            Owner::Solo => answer_for_solo = Some(answer),
            _ => self.pass_reply(
                id,
                Reply::Stored(Box::new(store::CommandResult {
                    answer,
                    saved: None,
                })),
            ),
        }
        let (solo, mut context) = self.solo_with_context();
        solo.follow_store(&mut context, answer_for_solo, was_read_anew);
    }

    fn pass_reply(&mut self, id: RequestId, reply: Reply) {
        match id.owner {
            // The page and solo play only send store commands, and `take_stored` delivers those
            // replies.
            Owner::Page | Owner::Solo => {}
            Owner::Match => self.update_child(&PAIR, ChildInput::Reply(id, reply)),
            Owner::Room => self.update_child(&ROOM, ChildInput::Reply(id, reply)),
            Owner::Editor => self.update_child(&EDITOR, ChildInput::Reply(id, reply)),
            Owner::ServerSearch => self.update_child(&SERVER_SEARCH, ChildInput::Reply(id, reply)),
            Owner::Online => self.update_child(&ONLINE, ChildInput::Reply(id, reply)),
        }
    }

    /// Updates the children that follow the save, the server or the round in play.
    fn announce_change(&mut self) {
        self.update_child(&EDITOR, ChildInput::Changed);
        self.update_child(&SERVER_SEARCH, ChildInput::Changed);
        self.update_child(&ONLINE, ChildInput::Changed);
    }

    fn open<C: Child>(&mut self, slot: &Slot<C>, child: Loaded<C>) {
        self.close(slot);
        let Slot(_, field_of) = slot;
        *field_of(self) = Some(child);
        self.update_child(slot, ChildInput::Opened);
    }

    fn close<C: Child>(&mut self, slot: &Slot<C>) {
        self.update_child(slot, ChildInput::Closing);
        let Slot(_, field_of) = slot;
        *field_of(self) = None;
    }

    /// Does nothing if there is no such child.
    fn update_child<C: Child>(
        &mut self,
        Slot(owner, field_of): &Slot<C>,
        input: ChildInput<C::Message>,
    ) {
        // The child is taken out while it works, so that its context can borrow the rest of the app.
        let Some(mut child) = field_of(self).take() else {
            return;
        };
        let mut context = Context {
            now: self.now,
            saved: &self.saved,
            route: &self.route,
            session: self.solo.session.as_ref(),
            server_search: self.server_search.as_deref(),
            has_online_code: self.online.is_some(),
            owner: *owner,
            output: &mut self.output,
        };
        child.update(&mut context, input);
        *field_of(self) = Some(child);
    }

    fn solo_with_context(&mut self) -> (&mut Solo, Context<'_>) {
        let context = Context {
            now: self.now,
            saved: &self.saved,
            route: &self.route,
            session: None,
            server_search: self.server_search.as_deref(),
            has_online_code: self.online.is_some(),
            owner: Owner::Solo,
            output: &mut self.output,
        };
        (&mut self.solo, context)
    }
}
