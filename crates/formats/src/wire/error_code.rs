//! The names of the errors that the API and the rooms answer with.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! error_codes {
    ($($variant:ident = $name:literal,)*) => {
        /// Why the server refused a request or a message. Programs rely on these names, so a name
        /// never changes once it is released.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ErrorCode {
            $($variant,)*
            /// A name from a newer server, which this release does not know. No server sends this.
            Unrecognised,
        }

        impl ErrorCode {
            /// Every code that this release's server can send, in the order of the variants.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            const NAMES: &[&str] = &[$($name),*];
        }
    };
}

error_codes! {
    // These can answer any request.
    BadJson = "bad_json",
    BadRequest = "bad_request",
    Banned = "banned",
    Busy = "busy",
    Full = "full",
    Internal = "internal",
    NoToken = "no_token",
    OtherOrigin = "other_origin",
    Private = "private",
    ServerFull = "server_full",
    TooFast = "too_fast",
    TooLarge = "too_large",
    TooSlow = "too_slow",
    Unavailable = "unavailable",
    UnknownRoute = "unknown_route",
    UnknownToken = "unknown_token",
    WrongMethod = "wrong_method",

    // These are about players, their devices and their codes.
    BadName = "bad_name",
    NoJoinCode = "no_join_code",
    NotRemembered = "not_remembered",
    RudeName = "rude_name",
    TooManyGuesses = "too_many_guesses",
    UnknownCode = "unknown_code",
    UnknownDevice = "unknown_device",
    UnknownPlayer = "unknown_player",
    WrongJoinCode = "wrong_join_code",

    // These are about boards and the rounds that are sent to them.
    AlreadyTried = "already_tried",
    BadReplay = "bad_replay",
    BoardClosed = "board_closed",
    CopiedTaps = "copied_taps",
    LevelChanged = "level_changed",
    OtherLevel = "other_level",
    OtherSeed = "other_seed",
    PermitUsed = "ticket_used",
    TooLong = "too_long",
    UnknownBoard = "unknown_board",
    UnknownScore = "unknown_score",
    UnknownPermit = "unknown_ticket",

    // These are about clubs.
    NotOwner = "not_owner",
    UnknownClub = "unknown_club",
    UnknownMember = "unknown_member",
    UnknownWeek = "unknown_week",

    // These are about saves.
    BadSave = "bad_save",
    NewerSave = "newer_save",
    StartOver = "start_over",

    // These are about the gallery and reports.
    AlreadyPublished = "already_published",
    BadPack = "bad_pack",
    BadText = "bad_text",
    RudeText = "rude_text",
    BadReport = "bad_report",
    BadSearch = "bad_search",
    PackHidden = "pack_hidden",
    UnknownLevel = "unknown_level",
    UnknownPack = "unknown_pack",
    Unproved = "unproved",

    // These are about rooms.
    BadLevels = "bad_levels",
    BadMessage = "bad_message",
    BadTap = "bad_tap",
    Flooding = "flooding",
    FromTheFuture = "from_the_future",
    Locked = "locked",
    MatchIsOn = "match_is_on",
    NeedsPlayers = "needs_players",
    NewerRoom = "newer_room",
    NoHello = "no_hello",
    NoLocalNetwork = "no_local_network",
    NoWebSocket = "no_websocket",
    NotHost = "not_host",
    Removed = "removed",
    Replaced = "replaced",
    RewrittenPast = "rewritten_past",
    TooLate = "too_late",
    UnknownRoom = "unknown_room",
    UnknownRound = "unknown_round",
    UnknownSeat = "unknown_seat",

    // These are about the operator's page and commands.
    Ambiguous = "ambiguous",
    CannotUndo = "cannot_undo",
    NoSession = "no_session",
    UnknownLink = "unknown_link",
    UnknownReport = "unknown_report",
    UnknownSession = "unknown_session",
}

impl ErrorCode {
    /// The code as JSON has it, such as `unknown_club`.
    pub fn name(self) -> &'static str {
        Self::NAMES.get(self as usize).unwrap_or(&"unrecognised")
    }

    pub fn from_name(name: &str) -> Self {
        let known = Self::ALL.iter().find(|code| code.name() == name);
        *known.unwrap_or(&Self::Unrecognised)
    }
}

impl Serialize for ErrorCode {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for ErrorCode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_name(&String::deserialize(deserializer)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_is_written_as_its_name_and_read_back() {
        for &code in ErrorCode::ALL {
            let json = serde_json::to_string(&code).unwrap();
            assert_eq!(json, format!("\"{}\"", code.name()));
            assert_eq!(serde_json::from_str::<ErrorCode>(&json).unwrap(), code);
        }
        assert_eq!(ErrorCode::PermitUsed.name(), "ticket_used");
    }

    #[test]
    fn a_name_from_a_newer_server_is_read_as_unrecognised() {
        let code: ErrorCode = serde_json::from_str("\"out_of_buns\"").unwrap();
        assert_eq!(code, ErrorCode::Unrecognised);
    }
}
