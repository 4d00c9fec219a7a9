//! What is said on a room's socket, as JSON. Times are the server's, in Unix milliseconds.

use crate::replay::ReplayFile;
use chefdash_rules::content::level::{Ingredient, MAX_TILES};
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Input, Options, Replay};
use chefdash_rules::units::Ms;
use serde::{Deserialize, Serialize};

pub const CODE_LETTERS: usize = 5;
pub const MAX_PLAYERS: usize = 40;
pub const MAX_LEVELS: usize = 20;
/// Of a level in a room.
pub const MAX_SECONDS: u32 = 120;
/// In one message.
pub const MAX_TAPS: usize = 200;
pub const MAX_BYTES: usize = 64 << 10;
pub const CHEERS: u8 = 4;
pub const COUNTDOWN_MS: i64 = 3000;
/// How far behind the room's clock a tap may arrive. After a cut of five seconds, a slow link can
/// take six more to give up a lost call, get its seat back and send its taps again.
pub const LATEST_TAP_MS: i64 = 12_000;
/// The server says something at least this often: in a round, and outside one.
pub const ROUND_BEAT_MS: i64 = 1000;
pub const LOBBY_BEAT_MS: i64 = 5000;

/// A round time, and an ingredient's place in the level: or -1 for the spoiled tile, -2 for a peek.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tap(pub Ms, pub i8);

impl Tap {
    /// `None` for an input that no room has.
    pub fn of(&(at, input): &(Ms, Input)) -> Option<Self> {
        let number = match input {
            Input::Tap(layer) => layer.0 as i8,
            Input::TapSpoiled => -1,
            Input::Peek => -2,
            Input::Pick(_) | Input::Deal(_) | Input::Pause => return None,
        };
        Some(Self(at, number))
    }

    pub fn input(self) -> Option<Input> {
        match self.1 {
            -2 => Some(Input::Peek),
            -1 => Some(Input::TapSpoiled),
            layer => ((layer as usize) < MAX_TILES).then_some(Input::Tap(Ingredient(layer as u8))),
        }
    }
}

/// A level travels as the code of a replay with no inputs.
pub fn level_code(stage: Stage) -> String {
    Replay::unplayed(stage, Options::default()).code()
}

/// `None` for a level that no room plays.
pub fn level_of(code: &str) -> Option<Stage> {
    let stage = Replay::from_code(code).ok()?.stage;
    let is_plain = matches!(stage.mode(), Mode::Campaign | Mode::Tour | Mode::Custom);
    (is_plain && stage.level.time_s <= MAX_SECONDS).then_some(stage)
}

macro_rules! messages {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

messages! {
    #[serde(rename_all = "snake_case")]
    pub enum ToRoom {
        /// The first message: with a seat's key, or else to take a new seat.
        Hello(Hello),
        /// The inputs of this round, from the one at index `from`. Any may be sent again.
        Taps { round: u32, from: usize, taps: Vec<Tap> },
        /// The player's round has ended, and all its inputs are sent.
        Done { round: u32 },
        /// Whether to cook in the next match, or watch; and with what help.
        Ready { playing: bool, assists: Assists },
        Cheer(u8),
        /// Asks for this seat's replay, of the results.
        Watch(u32),
        Leave,
        /// These three are the host's.
        Choose(Choices),
        Remove(u32),
        Start,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct Hello {
        pub key: Option<String>,
        /// Random, and the same in each try, so that an answer that was lost costs no second seat.
        pub knock: String,
        /// With none, a name is made up, in the `language`.
        pub name: Option<String>,
        pub language: String,
        pub avatar: u8,
        pub assists: Assists,
    }

    pub struct Choices {
        pub knockout: bool,
        /// Each race or heat is on the next of these [`level_code`]s.
        pub levels: Vec<String>,
        pub assists: bool,
        pub locked: bool,
        pub typed_names: bool,
    }

    #[serde(rename_all = "snake_case")]
    pub enum FromRoom {
        /// The answer to a hello.
        Seated { seat: u32, key: String, now: i64 },
        Choices(Choices),
        Room(View),
        /// The player's round as the server has it, as a replay's code.
        Kitchen { round: u32, starts: i64, replay: String },
        /// Best first. Outside a round it has no rows, and only tells the time.
        Standings { now: i64, rows: Vec<Standing> },
        Cheer { seat: u32, cheer: u8 },
        Replay(String),
        Refused(crate::wire::Error),
    }

    /// A seat, its orders, and the ingredients on its plate.
    pub struct Standing(pub u32, pub u32, pub Vec<u8>);

    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Step {
        #[default]
        Lobby,
        Round,
        /// Between a knockout's heats.
        Break,
        Podium,
    }

    #[derive(Default)]
    pub struct View {
        /// A quick match has none.
        pub host: Option<u32>,
        pub seats: Vec<Seat>,
        pub step: Step,
        /// How many rounds have begun.
        pub round: u32,
        /// The index of the level that is on, or is next.
        pub level: usize,
        /// When the round's clock starts, or the next countdown.
        pub starts: Option<i64>,
        /// Of this match, best first.
        pub results: Vec<Placing>,
    }

    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Origin {
        #[default]
        Person,
        /// A round from a board.
        Ghost,
        Simulated,
    }

    #[derive(Default)]
    pub struct Seat {
        pub seat: u32,
        pub name: String,
        pub avatar: u8,
        pub origin: Origin,
        pub assisted: bool,
        pub playing: bool,
        /// It has no socket.
        pub away: bool,
    }

    pub struct Placing {
        pub chef: Seat,
        /// In their last round.
        pub orders: u32,
        pub last_serve_ms: Ms,
        /// A knockout has dropped them.
        pub out: bool,
    }
}
