//! All that the page tells the app, and all that the app asks of the page.

use crate::play::{Booking, Exit, Rest};
use crate::route::Route;
use crate::store::{Answer, Command};
use chefdash_formats::v1::save::Control;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::{Event, Round};
use chefdash_rules::units::Ms;

#[derive(Clone)]
pub enum Message {
    Start(Booking),
    /// Takes over the round in hand, paused.
    ResumeInHand,
    /// Takes over the Food Truck run that another round put aside.
    ResumeParked,
    /// Goes on, paused, with a Food Truck challenge that the device has kept.
    ResumeChallenge(Booking, Box<Round>),
    /// Ends the round in hand where it stands, and shows its results.
    EndInHand,
    /// Shows the results of a round that was played before a reload.
    Recall(Booking, Box<Round>),
    /// The player was asked about this message, and wants it.
    Confirmed(Box<Message>),

    /// Asks whether this message may end a Food Truck run.
    AskAboutRun(Box<Message>),

    /// The page has asked the server for the ticket of this [`Effect::WantTicket`]. The countdown
    /// will not end before [`Message::Seeds`], [`Message::PlayUnranked`] or [`Message::Practise`].
    TicketRequested(u32),
    /// The server's seeds for the session that [awaits a ticket](crate::play::Session::awaits_ticket)
    /// under this number. They are ignored once its clock has started.
    Seeds {
        session: u32,
        seed: u32,
        grid_seed: Option<u32>,
    },
    /// No ticket will come, or the player will not wait for it.
    PlayUnranked,
    /// By the server's clock this Daily's date has not come, so the round must not use up its try.
    Practise,

    /// Time has passed.
    Tick,
    /// A key or pad button went down.
    Press(Control),
    Release(Control),
    /// The tile at this place of the grid was touched.
    Touch(usize),
    Deal(Deal),
    /// Moves a replay to this moment of its round.
    Seek(Ms),
    /// How fast a replay runs, in percent.
    SetSpeed(u32),
    Pause,
    /// Pauses without the player having asked, such as when the page loses the focus.
    Interrupt,
    Resume,
    Leave(Exit),
    /// Leaves a Food Truck run, to go on with it later.
    PutAside,
    /// The player has gone to another screen. The round stays in hand.
    WalkAway,
}

pub enum Effect {
    /// Run it on a [`Store`](crate::store::Store), and hand its [`Reply`] to
    /// [`App::stored`](crate::App::stored). Commands run in the order that they come.
    Store(Command),
    /// What came of the oldest unanswered command that was given to [`App::ask`](crate::App::ask).
    Answer(Answer),
    /// [`App::saved`](crate::App::saved) may have changed.
    Saved,
    /// There is now something worth keeping, so ask the browser to keep it.
    Persist,

    /// A session has started: show the kitchen.
    Enter,
    /// A countdown has begun to a round that a board could list. The number names this countdown.
    WantTicket(u32),
    /// The round has moved to another kitchen: draw it anew.
    NewShift,
    /// A replay has jumped, or a round has new seeds: draw it anew, in silence.
    Jumped,
    /// The session has moved on, and these things happened in its round.
    Show(Vec<Event>),
    /// When to send the next [`Message::Tick`].
    Wake(Rest),
    /// No tap is due for a moment.
    Lull,
    SayOrder,
    SayTime,
    /// `then` would end the Daily try that counts. Ask, and send it as [`Message::Confirmed`].
    AskToEndTry {
        day: Day,
        orders: u32,
        then: Message,
    },
    /// This would end a Food Truck run. Ask, and send it as [`Message::Confirmed`].
    AskToEndRun(Message),
    /// This would end the paused round in hand. Ask, and send it as [`Message::Confirmed`].
    AskToEndPausedRound(Message),
    /// The session is over. One of the following may come next.
    Left,
    Results,
    GoBack(Route),
    /// The round went on, or ended, in another tab.
    Taken,
}
