//! Starts rounds. A round's art and code are loaded first, and the round starts only if the player
//! is still on the same screen.

use super::art;
use crate::state::{self, Navigate};
use crate::ui::words::{NO_DOWNLOAD, Say};
use crate::ui::{dialog, notice};
use chefdash_app::play::PlayMessage;
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_rules::modes::Stage;

pub fn start(request: RoundRequest) {
    when_loaded(request.stage.clone(), PlayMessage::Start(request));
}

/// Opens the current round in this tab, paused.
pub fn resume_current() {
    if let Some(kept) = state::current_round() {
        when_loaded(kept.stage, PlayMessage::ResumeCurrent);
    }
}

/// Opens the Food Truck run that another round put aside, paused.
pub fn resume_parked() {
    if let Some(run) = state::parked() {
        when_loaded(run.stage, PlayMessage::ResumeParked);
    }
}

/// Sends `message` once the stage's art and the kitchen's extras have loaded. If the player asks
/// again meanwhile, as with a second tap, only the last message is sent.
pub fn when_loaded(stage: Stage, message: PlayMessage) {
    let stayed = Route::stay_check();
    let is_latest_request = state::note_round_request();
    wasm_bindgen_futures::spawn_local(async move {
        let is_loaded =
            art::need_level(&stage.level).await && state::rounds_download().get().await.is_some();
        if !stayed() || !is_latest_request() {
            return;
        }
        if is_loaded {
            state::send(message);
        } else {
            dialog::close_all();
            notice::toast(NO_DOWNLOAD.t());
        }
    });
}
