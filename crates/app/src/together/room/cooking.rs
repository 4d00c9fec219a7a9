//! The player's own round in a room. It runs here, and the server is sent its inputs.

use crate::play::Session;
use chefdash_formats::room::{MAX_TAPS, Tap, ToRoom};
use chefdash_rules::round::Replay;
use chefdash_rules::units::Ms;

pub struct RoomRound {
    pub session: Session,
    pub round: u32,
    /// When the round starts, on the server's clock.
    pub starts: f64,
    /// How many inputs the server has, or has been sent. It is `None` until the server has given
    /// its count on this socket, and again once the round's end has been sent.
    pub sent: Option<usize>,
}

impl RoomRound {
    /// Starts from the server's `replay`, at the round time `clock`. Whatever happened before that
    /// time is not shown.
    pub fn new(round: u32, starts: f64, replay: &Replay, now: f64, clock: f64) -> Self {
        let last = replay.inputs.last().map_or(Ms(0), |&(at, _)| at);
        Self {
            session: Session::on_shared_clock(replay.play_until(last.max(Ms(clock as u32))), now),
            round,
            starts,
            sent: Some(replay.inputs.len()),
        }
    }

    /// Whether this round is the server's `replay`, perhaps with more inputs.
    pub fn goes_on_from(&self, replay: &Replay) -> bool {
        let played = self.session.round.replay();
        played.options == replay.options && played.inputs.starts_with(&replay.inputs)
    }

    pub fn take_messages(&mut self) -> Vec<ToRoom> {
        let (Some(sent), round) = (self.sent, self.round) else {
            return Vec::new();
        };
        let inputs = &self.session.round.replay().inputs;
        let batches = (sent..)
            .step_by(MAX_TAPS)
            .zip(inputs[sent..].chunks(MAX_TAPS));
        let taps = batches.map(|(from, batch)| ToRoom::Taps {
            round,
            from,
            taps: batch.iter().filter_map(Tap::of).collect(),
        });
        self.sent = (!self.session.is_done()).then_some(inputs.len());
        taps.chain(self.session.is_done().then_some(ToRoom::Done { round }))
            .collect()
    }
}
