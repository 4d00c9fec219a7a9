//! The button that takes a won Food Truck run on into its endless shifts.

use crate::ui::words::Say;
use crate::ui::{El, button};
use crate::widgets::launch;
use chefdash_app::play::PlayMessage;
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::Round;
use chefdash_texts::truck::DRIVE_ENDLESS;

/// Draws the button, or returns `None` if the round is not a run that can go on.
pub fn button_for(round: &Round) -> Option<El> {
    let round = round.run()?.allows(Deal::Endless).then(|| round.clone())?;
    let start = move || {
        launch::when_loaded(
            round.stage().clone(),
            PlayMessage::StartEndless(round.clone().into()),
        )
    };
    Some(
        button("truck", DRIVE_ENDLESS.t())
            .attr("data-action", "endless")
            .click(start),
    )
}
