//! Starts rounds. A round's art is loaded first, and the round starts only if the player is still
//! on the same screen.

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

/// Opens the current round in this tab, paused.
pub fn resume_current() {
    if let Some(kept) = state::current_round() {
        with_art(kept.stage, PlayMessage::ResumeCurrent);
    }
}

/// Opens the Food Truck run that another round put aside, paused.
pub fn resume_parked() {
    if let Some(run) = state::parked() {
        with_art(run.stage, PlayMessage::ResumeParked);
    }
}

/// Sends `message` once the stage's art has loaded.
pub fn with_art(stage: Stage, message: PlayMessage) {
    let stayed = Route::stay_check();
    wasm_bindgen_futures::spawn_local(async move {
        let has_art = art::need_level(&stage.level).await;
        if !stayed() {
            return;
        }
        if has_art {
            state::send(message);
        } else {
            dialog::close_all();
            notice::toast(NO_DOWNLOAD.t());
        }
    });
}
