//! What the page tells a round, and what a round asks the page to show.

use super::{Exit, NextTick, RoundRequest};
use crate::route::Route;
use chefdash_formats::save::Control;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::{Event, Round};
use chefdash_rules::units::Ms;

#[derive(Clone)]
pub enum PlayMessage {
    Start(RoundRequest),
    /// Takes over the current round, paused.
    ResumeCurrent,
    /// Takes over the Food Truck run that another round put aside, paused.
    ResumeParked,
    /// Takes over a Food Truck challenge that the device has kept, paused.
    ResumeChallenge(RoundRequest, Box<Round>),
    /// Goes on from this won Food Truck run into its endless shifts.
    StartEndless(Box<Round>),
    /// Ends the current round where it stands, and shows its results.
    EndCurrent,
    /// Shows the results of a round that was played before a reload.
    Recall(RoundRequest, Box<Round>),
    /// The player was asked about this message, and has said yes.
    Confirmed(Box<PlayMessage>),
    /// Asks the player whether this message may end a Food Truck run.
    AskAboutRun(Box<PlayMessage>),

    /// The server has been asked for a permit for the countdown with this number. The countdown
    /// will not end before [`PlayMessage::Seeds`], [`PlayMessage::PlayUnranked`] or
    /// [`PlayMessage::Practise`].
    PermitRequested(u32),
    /// The permit has come with these seeds. They are ignored once the round's clock has started.
    Seeds {
        countdown: u32,
        seed: u32,
        grid_seed: Option<u32>,
    },
    /// No permit will come, or the player will not wait for it.
    PlayUnranked,
    /// By the server's clock this Daily's date has not come, so the round must not use up its try.
    Practise,

    /// Time has passed.
    Tick,
    /// A key or a pad button went down.
    Press(Control),
    Release(Control),
    /// The tile at this place of the grid was touched.
    Touch(usize),
    /// The player did this in the Food Truck's shop.
    Deal(Deal),
    /// Moves a replay to this moment of its round.
    Seek(Ms),
    /// Sets how fast a replay runs, in percent.
    SetSpeed(u32),
    Pause,
    /// Pauses without the player having asked, such as when the page loses the focus.
    Interrupt,
    Resume,
    Leave(Exit),
    /// Leaves a Food Truck run, to go on with it later.
    PutAside,
    /// The player has gone to another screen. The round can be resumed.
    WalkAway,
}

pub enum PlayEffect {
    /// The player has earned something, so the browser should be asked to keep the save.
    Persist,

    /// A session has started, so the page should show the kitchen.
    Enter,
    /// The round has moved to another kitchen, which has to be drawn.
    NewShift,
    /// A replay has jumped, or a round has new seeds. The kitchen has to be redrawn without any sound.
    Redraw,
    /// The session has moved on, and these things happened in its round.
    Show(Vec<Event>),
    /// Says when the page has to send the next [`PlayMessage::Tick`].
    Wake(NextTick),
    /// No tap is due for a moment, so the page has time for other work.
    Lull,
    SayOrder,
    SayTime,

    /// `then` would end the Daily try that counts. If the player agrees to this or either of the
    /// next two questions, the page sends the message back as [`PlayMessage::Confirmed`].
    AskToEndTry {
        day: Day,
        orders: u32,
        then: PlayMessage,
    },
    /// The message would end a Food Truck run.
    AskToEndRun(PlayMessage),
    /// The message would end the paused current round.
    AskToEndPausedRound(PlayMessage),

    /// The session is over. One of the next three effects may follow.
    Left,
    Results,
    GoBack(Route),
    /// The round went on, or ended, in another tab.
    ResumedElsewhere,
}
