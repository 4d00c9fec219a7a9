//! Why a round got no ticket, and what becomes of the round.

use super::{Client, Failure, Link};
use crate::Message;
use chefdash_formats::wire::OpenDays;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{PackId, Stage};

#[derive(Debug, PartialEq)]
pub enum NoTicket {
    /// The Daily's date, or the Food Truck's week, is over everywhere on Earth.
    DateIsOver,
    /// The Daily's date has not come anywhere on Earth, so the device's date is ahead.
    DayHasNotCome,
    /// The same for the Food Truck's week.
    WeekHasNotCome,
    Failed(Failure),
}

impl NoTicket {
    /// What to tell the session that is waiting for the ticket.
    pub fn message(&self) -> Message {
        match self {
            Self::DayHasNotCome => Message::Practise,
            _ => Message::PlayUnranked,
        }
    }
}

impl<L: Link> Client<L> {
    /// The server refuses a past date and a future one alike, so this asks it which days are open.
    pub async fn explain_no_ticket(&self, stage: &Stage, failure: Failure) -> NoTicket {
        if !failure.is("board_closed") {
            return NoTicket::Failed(failure);
        }
        let last_open = match self.get::<OpenDays>("open-days").await {
            Ok(open) => Day(open.last),
            Err(failure) => return NoTicket::Failed(failure),
        };
        match stage.pack {
            PackId::Daily if stage.level.id > last_open.0 => NoTicket::DayHasNotCome,
            PackId::WeeklyTruck if stage.level.id > last_open.week() => NoTicket::WeekHasNotCome,
            _ => NoTicket::DateIsOver,
        }
    }
}
