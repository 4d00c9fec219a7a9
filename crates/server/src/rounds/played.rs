//! A replay that the server has played.

use crate::players::secrets;
use crate::{Refusal, Result, limits};
use chefdash_formats::ReplayFile;
use chefdash_formats::wire::GALLERY;
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::{Replay, Round};
use std::fmt::Write;

/// Two hands could have the same gaps between fewer.
const TAPS_TO_KNOW_BY: usize = 12;

pub struct Played {
    pub round: Round,
    pub code: String,
}

impl Played {
    /// Plays a replay's file or code on the server's own `stage`.
    pub fn on(mut stage: Stage, file: &[u8]) -> Result<Self> {
        let mut replay =
            Replay::read(file).map_err(|fault| Refusal::invalid("bad_replay", fault))?;
        // A device has its own id for a pack from the gallery.
        if [&stage, &replay.stage].map(Stage::mode) == [Mode::Custom; 2] {
            stage.pack = replay.stage.pack.clone();
        }
        if !replay.is_on(&stage) {
            return Err(Refusal::invalid(
                "other_level",
                "the replay is not of this board's level as it stands",
            ));
        }
        replay.stage = stage;
        let round = replay.play();
        let code = round.replay().code();
        if code.len() > limits::REPLAY_CODE {
            return Err(Refusal::invalid(
                "too_long",
                "the round is too long to keep",
            ));
        }
        Ok(Self { round, code })
    }

    /// The same for the same taps, whatever the seeds and however late they begin. `None` if they
    /// are too few to be told from another's.
    pub fn taps(&self, board: &str) -> Option<String> {
        // A renamed pack is another board with the same levels.
        let board = if board.starts_with(GALLERY) {
            GALLERY
        } else {
            board
        };
        let inputs = &self.round.replay().inputs;
        let mut gaps = String::from(board);
        for pair in inputs.windows(2) {
            _ = write!(gaps, " {}", (pair[1].0 - pair[0].0).0);
        }
        (inputs.len() >= TAPS_TO_KNOW_BY).then(|| secrets::hash(gaps)[..32].into())
    }
}
