//! Resumes a Food Truck challenge that was interrupted by a reload, or put aside.

use crate::ui::words::Say;
use crate::ui::{El, button};
use crate::widgets::launch;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_formats::save::TruckChallenge;
use chefdash_rules::modes::truck::SHIFTS;
use chefdash_texts::truck::GO_ON;

/// Draws the resume button, or returns `None` if the kept run cannot be read. `back` is the route
/// that leaving the kitchen leads to.
pub fn resume_button(kept: &TruckChallenge, back: Route) -> Option<El> {
    let (request, round) = (RoundRequest::of_truck_challenge(kept, back)?, kept.round()?);
    let shift = (round.run()?.cleared + 1).min(SHIFTS);
    let resume = button("truck", &GO_ON.fill(&[&shift]))
        .class("primary")
        .class("big")
        .attr("data-action", "continue")
        .click(move || {
            let message = PlayMessage::ResumeChallenge(request.clone(), round.clone().into());
            launch::when_loaded(request.stage.clone(), message);
        });
    Some(resume)
}
