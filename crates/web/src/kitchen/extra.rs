//! How a twist, a mode or a race adds to the kitchen. Level 1 needs none of them, so they come with
//! the menus' download.

use crate::state;
use crate::ui::El;
use chefdash_app::Message;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_rules::round::{Event, Round};
use std::rc::Rc;

/// A kitchen's way to its own session, so that two can stand on one page.
#[derive(Clone)]
pub struct Wire(pub Rc<dyn Fn(f64, PlayMessage)>);

impl Wire {
    /// The wire of a kitchen in a match or a room. In a room, the chef is 0.
    pub fn of_chef(chef: usize) -> Self {
        Self(Rc::new(move |at, message| {
            state::send_at(at, Message::Chef(chef, message))
        }))
    }

    pub fn send(&self, message: PlayMessage) {
        self.0(crate::platform::now(), message);
    }

    /// A handler that sends `message`.
    pub fn sends(&self, message: PlayMessage) -> impl Fn() + 'static {
        let wire = self.clone();
        move || wire.send(message.clone())
    }
}

/// What a screen reader is about to be told.
#[derive(Clone, Copy)]
pub enum Topic {
    /// Words here are added.
    Event(Event),
    /// Words here take the place of the order.
    Order,
    /// Words here come before what to tap.
    Warning,
    /// Words here take the place of what to tap.
    Next,
    /// Words here are added to the time left.
    Standing,
}

pub trait Extra {
    /// In a tap's first frame: page hooks, and whatever has to move with the tiles.
    fn mark(&mut self, _session: &Session) {}

    /// After the kitchen itself has shown `events`.
    fn play(&mut self, _session: &Session, _events: &[Event]) {}

    /// On every tick, so it must touch the page only where something has changed.
    fn tick(&mut self, _session: &Session) {}

    fn say(&self, _round: &Round, _topic: Topic) -> Option<String> {
        None
    }
}

pub type Extras = Vec<Box<dyn Extra>>;

/// The ways into `extras/`.
#[derive(Clone, Copy)]
pub struct Fittings {
    /// Adds what the session calls for to a kitchen's root.
    pub mount: fn(&Session, &El, &Wire) -> Extras,
    /// A replay's controls, which outlast each drawing of its kitchen.
    pub scrubber: fn(&Session, &Wire) -> Option<El>,
}
