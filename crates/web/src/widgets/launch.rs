//! Starting a round: its art is loaded first, and the app is told only if the player is still there.

use super::art;
use crate::state::{self, Navigate};
use crate::ui::words::{NO_DOWNLOAD, Say};
use crate::ui::{dialog, notice};
use chefdash_app::play::PlayMessage;
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_rules::modes::Stage;

pub fn start(request: RoundRequest) {
    with_art(request.stage.clone(), PlayMessage::Start(request));
}

/// Takes over the current round, paused.
pub fn resume_kept() {
    if let Some(kept) = state::current_round() {
        with_art(kept.stage, PlayMessage::ResumeCurrent);
    }
}

/// Takes over the Food Truck run that another round put aside, paused.
pub fn resume_parked() {
    if let Some(run) = state::parked() {
        with_art(run.stage, PlayMessage::ResumeParked);
    }
}

/// Sends `message` once the stage's art has loaded.
pub fn with_art(stage: Stage, message: PlayMessage) {
    let stayed = Route::stay();
    wasm_bindgen_futures::spawn_local(async move {
        match art::need_level(&stage.level).await {
            _ if !stayed() => {}
            true => state::send(message),
            false => {
                dialog::close_all();
                notice::toast(NO_DOWNLOAD.t());
            }
        }
    });
}
