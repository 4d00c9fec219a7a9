//! The way back into a Food Truck challenge that was left by a reload, or put aside.

use crate::ui::words::Say;
use crate::ui::{El, button};
use crate::widgets::launch;
use chefdash_app::Message;
use chefdash_app::play::Booking;
use chefdash_app::route::Route;
use chefdash_formats::v2::save::TruckChallenge;
use chefdash_rules::modes::truck::SHIFTS;
use chefdash_texts::truck::GO_ON;

/// `back` is where leaving the kitchen leads. `None` if the kept run cannot be read.
pub fn resume_button(kept: &TruckChallenge, back: Route) -> Option<El> {
    let (booking, round) = (Booking::of_truck_challenge(kept, back)?, kept.round()?);
    let shift = (round.run()?.cleared + 1).min(SHIFTS);
    let resume = button("truck", &GO_ON.fill(&[&shift]))
        .class("primary")
        .class("big")
        .attr("data-action", "continue")
        .click(move || {
            let message = Message::ResumeChallenge(booking.clone(), round.clone().into());
            launch::with_art(booking.stage.clone(), message);
        });
    Some(resume)
}
