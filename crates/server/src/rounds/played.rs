//! A replay that the server has played, and putting it on its board.

use super::timing;
use crate::boards::ladder;
use crate::boards::venue::{self, Venue};
use crate::database::Write;
use crate::players::secrets;
use crate::{Refusal, Result, limits};
use chefdash_career::progress::Mark;
use chefdash_formats::ReplayFile;
use chefdash_formats::wire::Verdict;
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::{Replay, Round};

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
    fn taps(&self, board: &str) -> Option<String> {
        let inputs = &self.round.replay().inputs;
        let gaps = inputs
            .windows(2)
            .map(|pair| format!(" {}", (pair[1].0 - pair[0].0).0));
        (inputs.len() >= TAPS_TO_KNOW_BY).then(|| {
            secrets::hash(String::from_iter([board.into()].into_iter().chain(gaps)))[..32].into()
        })
    }

    /// Keeps the round if it is the player's best, or has to be held. The player must be locked.
    pub async fn enter(
        &self,
        write: &mut Write,
        venue: &Venue,
        player: &str,
        timed: bool,
        now: i64,
    ) -> Result<Verdict> {
        let (mark, taps) = (Mark::of(&self.round), self.taps(&venue.board));
        let (list, place) = (
            venue::list(&venue.board, mark.class),
            i64::MAX - mark.key(venue.stage.mode()),
        );
        if let Some(taps) = &taps
            && number!(
                *write,
                "SELECT COUNT(*) FROM scores WHERE taps = $1 AND player <> $2",
                taps,
                player
            )? > 0
        {
            return Err(Refusal::conflict(
                "copied_taps",
                "another player has sent these taps",
            ));
        }
        let held = timing::is_too_quick(&self.round);
        let (state, is_public) = (if held { "held" } else { "listed" }, timed && !held);
        let rank_before = if is_public {
            rank(write, &list, player).await?
        } else {
            None
        };
        let as_good = number!(
            *write,
            "SELECT COUNT(*) FROM scores WHERE player = $1 AND list = $2 AND place <= $3 AND timed >= $4 AND state IN ('listed', $5)",
            player,
            &list,
            place,
            i64::from(timed),
            state,
        )?;
        let mut verdict = Verdict {
            outcome: self.round.outcome(),
            timed,
            held,
            rank: rank_before,
            rank_before,
        };
        if mark.orders == 0 || as_good > 0 {
            return Ok(verdict);
        }
        run!(
            *write,
            "INSERT INTO scores (player, list, place, orders, coins, last_serve_ms, timed, state, sent, taps, replay)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
            player,
            &list,
            place,
            i64::from(mark.orders),
            i64::from(mark.coins.0),
            i64::from(mark.last_serve_ms.0),
            i64::from(timed),
            state,
            now,
            taps.unwrap_or_default(),
            &self.code,
        )?;
        // Earlier bests stay, to stand again if the operator takes this one away.
        run!(
            *write,
            "DELETE FROM scores WHERE id IN (
                 SELECT id FROM scores WHERE player = $1 AND list = $2 AND timed = $3 AND state = $4
                 ORDER BY place, id LIMIT 100 OFFSET $5
             )",
            player,
            &list,
            i64::from(timed),
            state,
            limits::SCORES,
        )?;
        if is_public {
            ladder::refresh(write, &list, player).await?;
            verdict.rank = rank(write, &list, player).await?;
        }
        Ok(verdict)
    }
}

async fn rank(write: &mut Write, list: &str, player: &str) -> Result<Option<i64>> {
    Ok(match ladder::rung_of(write, list, player).await? {
        Some(rung) => Some(ladder::rank(write, list, rung).await?),
        None => None,
    })
}
