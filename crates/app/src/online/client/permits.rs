//! Getting the server's permit for a ranked round, and finding out why there is none.

use super::{Client, Failure, Result, Transport};
use chefdash_formats::save::HeldPermit;
use chefdash_formats::wire::endpoints::{IssuePermit, ShowOpenDays};
use chefdash_formats::wire::{ErrorCode, PermitRequest};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{PackId, Stage};

#[derive(Debug, PartialEq)]
pub enum NoPermit {
    /// The Daily's date, or the Food Truck's week, is over everywhere on Earth.
    DateIsOver,
    /// The Daily's date has not come anywhere on Earth, so the device's date is ahead.
    DayHasNotCome,
    /// The Food Truck's week has not come anywhere on Earth.
    WeekHasNotCome,
    Failed(Failure),
}

impl<T: Transport> Client<T> {
    /// Gets a permit and keeps it in the save, so that the round with its seeds is sent under it.
    pub async fn permit(&self, board: String) -> Result<HeldPermit> {
        let token = self.account().ok_or(Failure::Away)?.token;
        let request = PermitRequest { board };
        let issued = self.call(&IssuePermit, &request).await?;
        let permit = HeldPermit {
            id: issued.id,
            board: request.board,
            seed: issued.seed,
            grid_seed: issued.grid_seed,
        };
        let kept = permit.clone();
        self.change(move |save, _| save.hold_permit(&token, &kept))
            .await;
        Ok(permit)
    }

    /// The server refuses a past date and a future one alike, so this asks it which days are open.
    pub async fn explain_no_permit(&self, stage: &Stage, failure: Failure) -> NoPermit {
        if !failure.is(ErrorCode::BoardClosed) {
            return NoPermit::Failed(failure);
        }
        let last_open = match self.call(&ShowOpenDays, &()).await {
            Ok(open) => Day(open.last),
            Err(failure) => return NoPermit::Failed(failure),
        };
        match stage.pack {
            PackId::Daily if stage.level.id > last_open.0 => NoPermit::DayHasNotCome,
            PackId::WeeklyTruck if stage.level.id > last_open.week() => NoPermit::WeekHasNotCome,
            _ => NoPermit::DateIsOver,
        }
    }
}
