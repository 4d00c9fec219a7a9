//! The error that says why a request, or a message to a room, was not carried out.

use crate::log_rate::LogRate;
use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use chefdash_formats::wire::{self, ErrorCode};
use std::fmt::{self, Display};

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub error: ErrorCode,
    /// An explanation in English. Programs go by `error`, so the wording can change.
    pub message: String,
}

fn status_of(error: ErrorCode) -> StatusCode {
    use ErrorCode::*;
    match error {
        BadJson | BadRequest | NoWebSocket => StatusCode::BAD_REQUEST,
        NoSession | NoToken | UnknownLink | UnknownToken => StatusCode::UNAUTHORIZED,
        Banned | Locked | NoJoinCode | WrongJoinCode | NotHost | NotOwner | OtherOrigin
        | Private | Removed => StatusCode::FORBIDDEN,
        NotRemembered | UnknownBoard | UnknownClub | UnknownCode | UnknownDevice | UnknownLevel
        | UnknownMember | UnknownPack | UnknownPermit | UnknownPlayer | UnknownReport
        | UnknownSession | UnknownRoom | UnknownRound | UnknownRoute | UnknownScore
        | UnknownSeat | UnknownWeek => StatusCode::NOT_FOUND,
        WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
        TooSlow => StatusCode::REQUEST_TIMEOUT,
        AlreadyPublished | AlreadyTried | Ambiguous | BoardClosed | CannotUndo | CopiedTaps
        | Full | LevelChanged | MatchIsOn | NeedsPlayers | NewerRoom | NewerSave
        | NoLocalNetwork | PackHidden | PermitUsed | Replaced | StartOver => StatusCode::CONFLICT,
        TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        BadLevels | BadMessage | BadName | BadPack | BadReplay | BadReport | BadSave | BadText
        | BadSearch | BadTap | Flooding | FromTheFuture | NoHello | OtherLevel | OtherSeed
        | RewrittenPast | RudeName | RudeText | TooLate | TooLong | Unproved => {
            StatusCode::UNPROCESSABLE_ENTITY
        }
        TooFast | TooManyGuesses => StatusCode::TOO_MANY_REQUESTS,
        Internal | Unrecognised => StatusCode::INTERNAL_SERVER_ERROR,
        Busy | ServerFull | Unavailable => StatusCode::SERVICE_UNAVAILABLE,
    }
}

impl Refusal {
    pub fn new(error: ErrorCode, message: impl Display) -> Self {
        Self {
            status: status_of(error),
            error,
            message: message.to_string(),
        }
    }

    /// Refuses with `full` if `total` is over `limit`. The `total` includes whatever is being added.
    pub(crate) fn if_over(total: i64, limit: i64, things: &str) -> Result<()> {
        if total > limit {
            return Err(Self::new(
                ErrorCode::Full,
                format!("the limit is {limit} {things}"),
            ));
        }
        Ok(())
    }

    pub(crate) fn banned() -> Self {
        Self::new(ErrorCode::Banned, "the operator has banned this player")
    }

    pub(crate) fn unknown_token() -> Self {
        Self::new(
            ErrorCode::UnknownToken,
            "this device has been removed, or never joined",
        )
    }

    pub(crate) fn unknown_player() -> Self {
        Self::new(ErrorCode::UnknownPlayer, "there is no such player")
    }

    pub(crate) fn unknown_club() -> Self {
        Self::new(ErrorCode::UnknownClub, "you are in no such club")
    }

    pub(crate) fn unknown_room() -> Self {
        Self::new(ErrorCode::UnknownRoom, "there is no room with that code")
    }

    pub(crate) fn unknown_seat() -> Self {
        Self::new(
            ErrorCode::UnknownSeat,
            "that seat has been given up, or its room has closed",
        )
    }

    pub(crate) fn copied_taps() -> Self {
        Self::new(ErrorCode::CopiedTaps, "another player has sent these taps")
    }

    /// The refusal for a request that found a queue full, or waited in it for too long.
    pub(crate) fn busy() -> Self {
        static LOG_RATE: LogRate = LogRate::new();
        if LOG_RATE.allows() {
            tracing::warn!("the server has more work than it can queue, and turns some away");
        }
        Self::new(ErrorCode::Busy, "the server is too busy; try again")
    }

    /// Logs the cause, and returns a refusal that does not reveal it.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(ErrorCode::Internal, "the server has a fault")
    }

    pub(crate) fn to_wire(&self) -> wire::Error {
        wire::Error {
            error: self.error,
            message: self.message.clone(),
        }
    }
}

impl From<sqlx::Error> for Refusal {
    fn from(cause: sqlx::Error) -> Self {
        tracing::error!(%cause, "the database failed");
        Self::new(ErrorCode::Unavailable, "the database is away; try again")
    }
}

/// This counts as the server's fault, so use it only for JSON that the server itself wrote.
impl From<serde_json::Error> for Refusal {
    fn from(cause: serde_json::Error) -> Self {
        Self::internal(cause)
    }
}

impl Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                Some([(header::RETRY_AFTER, "10")])
            }
            _ => None,
        };
        (self.status, advice, Json(self.to_wire())).into_response()
    }
}
