//! An extra is what a twist, a mode or a race adds to the kitchen. A first round needs no extras,
//! so their code comes in a later download.

use crate::state;
use crate::ui::El;
use chefdash_app::Message;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_rules::round::{Event, Round};
use std::rc::Rc;

/// Sends a kitchen's messages to its session. Each kitchen has a sender, so that two kitchens can
/// share a page.
#[derive(Clone)]
pub struct PlaySender(pub Rc<dyn Fn(f64, PlayMessage)>);

impl PlaySender {
    /// Returns the sender for a kitchen in a match or a room. In a room, `chef` is 0.
    pub fn of_chef(chef: usize) -> Self {
        Self(Rc::new(move |at, message| {
            state::send_at(at, Message::Chef(chef, message))
        }))
    }

    pub fn send(&self, message: PlayMessage) {
        self.0(crate::platform::now(), message);
    }

    /// Returns a handler that sends `message`.
    pub fn sends(&self, message: PlayMessage) -> impl Fn() + 'static {
        let sender = self.clone();
        move || sender.send(message.clone())
    }
}

/// The part of an announcement that an extra is asked to supply words for.
#[derive(Clone, Copy)]
pub enum Topic {
    /// The extra's words are added to the announcement of this event.
    Event(Event),
    /// The extra's words replace the description of the order.
    Order,
    /// The extra's words are spoken before the name of the tile to tap.
    Warning,
    /// The extra's words replace the name of the tile to tap.
    Next,
    /// The extra's words are added to the announcement of the time left.
    Standing,
}

pub trait Extra {
    /// Runs in a tap's first frame, to set page hooks and to move whatever has to move with the
    /// tiles.
    fn mark(&mut self, _session: &Session) {}

    /// Runs after the kitchen itself has shown `events`.
    fn play(&mut self, _session: &Session, _events: &[Event]) {}

    /// Runs on every tick, so it must touch the page only where something has changed.
    fn tick(&mut self, _session: &Session) {}

    fn say(&self, _round: &Round, _topic: Topic) -> Option<String> {
        None
    }
}

pub type Extras = Vec<Box<dyn Extra>>;

/// The functions through which the kitchen calls the code in `extras/`, which is downloaded later.
#[derive(Clone, Copy)]
pub struct ExtrasCode {
    /// Adds the extras that the session needs to a kitchen's root element.
    pub mount: fn(&Session, &El, &PlaySender) -> Extras,
    /// Draws a replay's controls, which stay on the page when the kitchen is redrawn.
    pub scrubber: fn(&Session, &PlaySender) -> Option<El>,
    /// Draws what a mode adds to the pause menu.
    pub pause_details: fn(&Session) -> Option<El>,
}
