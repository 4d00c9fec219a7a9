//! The messages on a room's socket, which are JSON. Times are Unix milliseconds on the server's
//! clock.

use crate::replay::ReplayFile;
use chefdash_rules::content::level::{Ingredient, Level};
use chefdash_rules::modes::together::party::LONGEST_WORD_SECONDS;
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Input, Options, Replay};
use chefdash_rules::units::Ms;
use serde::{Deserialize, Serialize};

/// The version of these messages. Raise it when an older server would misread a new client.
pub const VERSION: u32 = 1;
pub const CODE_LETTERS: usize = 5;
pub const MAX_PLAYERS: usize = 40;
pub const MAX_LEVELS: usize = 50;
/// The longest level of foods that a room plays.
pub const MAX_SECONDS: u32 = 120;
/// The most taps in one message.
pub const MAX_TAPS: usize = 200;
/// The largest message that a client may send.
pub const MAX_BYTES: usize = 128 << 10;
/// The most bytes in the codes of all a room's levels. It leaves room for the rest of the message.
pub const MAX_LEVELS_BYTES: usize = MAX_BYTES - 1024;
/// The most bytes in one level's code. A room keeps a copy of it in each player's replay.
pub const MAX_LEVEL_BYTES: usize = 64 << 10;
/// The number of different cheers.
pub const CHEERS: u8 = 4;
// The letters of [`PupilResults::results`].
pub const RIGHT: char = 'r';
pub const MISSED: char = 'm';
pub const NOT_REACHED: char = '-';
pub const COUNTDOWN_MS: i64 = 3000;
/// How far behind the room's clock a tap may arrive. After an outage of five seconds, a slow
/// connection can take six more to give up on a lost attempt, get its seat back and send its taps
/// again.
pub const LATEST_TAP_MS: i64 = 12_000;
/// During a round, the server sends something at least this often.
pub const ROUND_BEAT_MS: i64 = 1000;
/// Between rounds, the server sends something at least this often.
pub const LOBBY_BEAT_MS: i64 = 5000;

/// A round time, and what was tapped. That is an index into the level's ingredients, or into a word
/// level's pieces. It is -1 for the spoiled tile, and -2 for a peek at a faded ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tap(pub Ms, pub i16);

const SPOILED_TAP: i16 = -1;
const PEEK_TAP: i16 = -2;

impl Tap {
    /// Returns `None` for an input that rounds in a room never have.
    pub fn of(&(at, input): &(Ms, Input)) -> Option<Self> {
        let number = match input {
            Input::Tap(layer) => layer.0.into(),
            Input::TapSpoiled => SPOILED_TAP,
            Input::Peek => PEEK_TAP,
            Input::Pick(_) | Input::Deal(_) | Input::Pause => return None,
        };
        Some(Self(at, number))
    }

    pub fn input(self) -> Option<Input> {
        match self.1 {
            PEEK_TAP => Some(Input::Peek),
            SPOILED_TAP => Some(Input::TapSpoiled),
            layer => Some(Input::Tap(Ingredient(layer.try_into().ok()?))),
        }
    }
}

/// A level travels as the code of a replay with no inputs.
pub fn level_code(stage: Stage) -> String {
    Replay::unplayed(stage, Options::default()).code()
}

/// Reads a [`level_code`]. Returns `None` if it is damaged, or if rooms do not play that level.
pub fn level_of(code: &str) -> Option<Stage> {
    let stage = Replay::from_code(code).ok()?.stage;
    let is_plain = matches!(stage.mode(), Mode::Campaign | Mode::Tour | Mode::Custom);
    (is_plain && is_short_enough(&stage.level)).then_some(stage)
}

pub fn is_short_enough(level: &Level) -> bool {
    level.time_s
        <= if level.words.is_some() {
            LONGEST_WORD_SECONDS
        } else {
            MAX_SECONDS
        }
}

/// Whether these [`level_code`]s are small enough for a room.
pub fn levels_fit(codes: &[String]) -> bool {
    let sizes = || codes.iter().map(String::len);
    sizes().all(|size| size <= MAX_LEVEL_BYTES) && sizes().sum::<usize>() <= MAX_LEVELS_BYTES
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
        /// The first message on a socket, which takes a seat.
        Hello(Hello),
        /// The player's inputs in this round, starting with the one at index `from`. Sending an
        /// input again does no harm.
        Taps { round: u32, from: usize, taps: Vec<Tap> },
        /// The player's round has ended, and all its inputs are sent.
        Done { round: u32 },
        /// Says whether the player cooks or watches in the next match, and with which assists.
        Ready { playing: bool, assists: Assists },
        Cheer(u8),
        /// Asks for the replay of a seat that is in the results.
        Watch(u32),
        Leave,
        /// Says that the [`WordRound`] with this number is stored, so that the room can forget it.
        /// It counts only from the room's first player.
        Kept { round: u32 },
        /// Changes the room's choices. Only the host may send it.
        Choose(Choices),
        /// Removes the player in this seat. Only the host may send it.
        Remove(u32),
        /// Starts a match. Only the host may send it.
        Start,
    }

    #[serde(default)]
    pub struct Hello {
        /// The client's [`VERSION`]. A hello without one has version 1.
        #[serde(default = "first_version")]
        pub version: u32,
        /// The key of the seat to come back to, or `None` to take a new seat.
        pub key: Option<String>,
        /// The key of a seat that the player has left or lost. If the seat is still there, the
        /// player gets it back. If not, the room's first player gets a new seat as the host, even
        /// in a locked room, and anyone else joins as a new player.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub former_key: Option<String>,
        /// A random text that stays the same when a hello is repeated, so that a lost answer does
        /// not cost a second seat.
        pub knock: String,
        /// The typed name. Without one, the server makes up a name in `language`.
        pub name: Option<String>,
        pub language: String,
        pub avatar: u8,
        pub assists: Assists,
    }

    pub struct Choices {
        /// Read and write this and `cup` through [`Choices::match_kind`].
        pub knockout: bool,
        #[serde(default)]
        pub cup: bool,
        /// The [`level_code`]s of the levels. Each round is played on the next one.
        pub levels: Vec<String>,
        pub assists: bool,
        pub locked: bool,
        pub typed_names: bool,
        /// Whether a big screen shows only the first three places.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub podium_only: bool,
    }

    #[serde(rename_all = "snake_case")]
    pub enum FromRoom {
        /// The answer to a hello.
        Seated { seat: u32, key: String, now: i64 },
        Choices(Choices),
        Room(View),
        /// The player's round as the server has it, as a replay's code.
        Kitchen { round: u32, starts: i64, replay: String },
        /// The standings, best first. Between rounds there are no rows, and the message only tells
        /// the time.
        Standings {
            now: i64,
            rows: Vec<Standing>,
            /// The indexes of the rows that share the place of the row before them.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            tied: Vec<usize>,
            /// How many of the rows would stay in the match if the round ended now. It is absent
            /// if all of them would.
            #[serde(default, skip_serializing_if = "Option::is_none")]
            safe: Option<usize>,
        },
        Cheer { seat: u32, cheer: u8 },
        Replay(String),
        /// How each player did with each word of a round. Only whoever opened the room gets it.
        WordRound(WordRound),
        Refused(crate::wire::Error),
    }

    pub struct WordRound {
        /// When the room's first word round ended. With the room's code, it tells reports apart.
        pub since: i64,
        pub round: u32,
        /// The [`level_code`] of the level.
        pub level: String,
        pub pupils: Vec<PupilResults>,
    }

    pub struct PupilResults {
        pub seat: u32,
        pub name: String,
        /// A letter for each of the level's words: [`RIGHT`], [`MISSED`] or [`NOT_REACHED`].
        pub results: String,
    }

    /// A seat's number, how many orders its chef has served, and the ingredients on its plate.
    pub struct Standing(pub u32, pub u32, pub Vec<u8>);

    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Step {
        #[default]
        Lobby,
        Round,
        /// The pause between two rounds of a knockout or a cup.
        Break,
        Podium,
    }

    #[derive(Default)]
    pub struct View {
        /// The host's seat. A quick match has no host.
        pub host: Option<u32>,
        pub seats: Vec<Seat>,
        pub step: Step,
        /// How many rounds have begun.
        pub round: u32,
        /// The number of the current or last round within its match, counted from 1.
        #[serde(default)]
        pub round_in_match: u32,
        /// The index of the level that is being played, or that is played next.
        pub level: usize,
        /// When the round's clock starts or, between rounds, when the next countdown begins.
        pub starts: Option<i64>,
        /// During a round, when the level's clock runs out for a player who neither gains nor
        /// loses time.
        #[serde(default)]
        pub ends: Option<i64>,
        /// The results of this match, best first.
        pub results: Vec<Placing>,
    }

    #[derive(Copy, Default)]
    #[serde(rename_all = "snake_case")]
    pub enum Origin {
        #[default]
        Person,
        /// A recorded round from a leaderboard.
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
        /// Whether the player is disconnected.
        pub away: bool,
    }

    pub struct Placing {
        pub chef: Seat,
        /// The chef's place, counted from 1. Equals share a place, and the places after them are
        /// skipped.
        #[serde(default)]
        pub place: u32,
        /// The number within the match of the last round that the chef played.
        #[serde(default)]
        pub round_in_match: u32,
        /// The number of orders that the chef served in that round.
        pub orders: u32,
        pub last_serve_ms: Ms,
        /// Whether the chef was knocked out, or left before the match was over.
        pub out: bool,
        /// The chef's points, in a cup.
        #[serde(default)]
        pub points: Option<Points>,
    }

    #[derive(Copy, Default)]
    pub struct Points {
        pub total: u32,
        /// The part of the total that the chef won in their last round.
        pub gained: u32,
    }
}

/// The kinds of match that a host can choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchKind {
    Race,
    Knockout,
    Cup,
}

impl Choices {
    pub fn match_kind(&self) -> MatchKind {
        if self.cup {
            MatchKind::Cup
        } else if self.knockout {
            MatchKind::Knockout
        } else {
            MatchKind::Race
        }
    }

    pub fn set_match_kind(&mut self, kind: MatchKind) {
        self.knockout = kind == MatchKind::Knockout;
        self.cup = kind == MatchKind::Cup;
    }
}

/// The place of the row at `index` in [`FromRoom::Standings`], counted from 1.
pub fn place_of_row(index: usize, tied: &[usize]) -> u32 {
    let first_of_its_place = (0..=index).rev().find(|row| !tied.contains(row));
    first_of_its_place.unwrap_or(0) as u32 + 1
}

fn first_version() -> u32 {
    1
}

impl Default for Hello {
    fn default() -> Self {
        Self {
            version: VERSION,
            key: None,
            former_key: None,
            knock: String::new(),
            name: None,
            language: String::new(),
            avatar: 0,
            assists: Assists::default(),
        }
    }
}
