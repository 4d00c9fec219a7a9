//! A replay that the server has played.

use crate::refusal::{Refusal, Result};
use crate::{limits, secrets};
use chefdash_formats::ReplayFile;
use chefdash_formats::wire::{ErrorCode, GALLERY};
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::{Replay, Round};
use std::fmt::Write;

/// With fewer taps than this, two people could have the same timing by chance.
const FEWEST_TAPS_TO_RECOGNISE: usize = 12;

pub struct PlayedRound {
    pub round: Round,
    pub code: String,
}

impl PlayedRound {
    /// Plays a replay's file or code on the server's own `stage`.
    pub fn on(mut stage: Stage, file: &[u8]) -> Result<Self> {
        let mut replay =
            Replay::read(file).map_err(|fault| Refusal::new(ErrorCode::BadReplay, fault))?;
        // A device has its own id for a pack from the gallery.
        if [&stage, &replay.stage].map(Stage::mode) == [Mode::Custom; 2] {
            stage.pack = replay.stage.pack.clone();
        }
        if !replay.is_on(&stage) {
            return Err(Refusal::new(
                ErrorCode::OtherLevel,
                "the replay is not of this board's level as it stands",
            ));
        }
        replay.stage = stage;
        let round = replay.without_endless().play();
        let code = round.replay().code();
        if code.len() > limits::REPLAY_CODE_BYTES {
            return Err(Refusal::new(
                ErrorCode::TooLong,
                "the round is too long to keep",
            ));
        }
        Ok(Self { round, code })
    }

    /// A hash of the gaps between the taps, which finds a copied round whatever its seeds and
    /// however late it begins. It is `None` if there are too few taps to recognise.
    pub fn taps_hash(&self, board: &str) -> Option<String> {
        // All gallery boards count as one, because a renamed pack is a new board with the same
        // levels.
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
        (inputs.len() >= FEWEST_TAPS_TO_RECOGNISE).then(|| secrets::hash(gaps)[..32].into())
    }
}
