//! Putting played rounds on their boards. One transaction handles a whole batch of them.

use super::permits::{self, Permit};
use super::played::PlayedRound;
use super::timing;
use crate::batch::Job;
use crate::boards::ladder;
use crate::boards::level::{BoardLevel, list_name};
use crate::database::{Database, Transaction};
use crate::queries::ladder::{EntryKey, EntryRow};
use crate::queries::permits::PermitUse;
use crate::queries::scores::{NewScore, Precedents, ScoreState};
use crate::refusal::{Refusal, Result};
use crate::{limits, queries, secrets};
use chefdash_career::progress::Mark;
use chefdash_formats::wire::{ErrorCode, Verdict};

/// A round that the server has played, and that is waiting to be stored.
pub struct Submission {
    score: NewScore,
    level: BoardLevel,
    has_permit: bool,
    replay_hash: String,
    /// The answer for the player, whose ranks are not filled in yet.
    verdict: Verdict,
}

pub struct SubmissionResult {
    pub verdict: Verdict,
    /// Whether this is the first time that the round has been sent.
    pub is_new: bool,
}

/// A submission that was neither refused nor answered before.
struct Accepted<'a> {
    submission: &'a Submission,
    precedents: Precedents,
}

impl Submission {
    pub fn new(
        player: String,
        level: BoardLevel,
        played: PlayedRound,
        permit: Option<Permit>,
        now: i64,
    ) -> Self {
        let (round, mark) = (&played.round, Mark::of(&played.round));
        let is_timed = permit.as_ref().is_some_and(|permit| {
            now < permit.issued + limits::PERMIT_MS
                && timing::is_on_time_throughout(round, permit.issued, &permit.stops, now)
        });
        let is_held = timing::is_too_quick(round);
        let has_permit = permit.is_some();
        let permit_id = match permit {
            Some(permit) => permit.id,
            // A round without a permit gets one that is named after the round. That permit stores
            // the verdict, in case the round is sent again.
            None => permits::derived_id(&format!("{player} {} {}", level.board, played.code)),
        };
        Self {
            has_permit,
            replay_hash: secrets::hash(&played.code),
            verdict: Verdict {
                outcome: round.outcome(),
                timed: is_timed,
                held: is_held,
                rank: None,
                rank_before: None,
            },
            score: NewScore {
                player,
                permit: permit_id,
                list: list_name(&level.board, mark.class),
                place: i64::MAX - mark.key(level.stage.mode()),
                orders: mark.orders.into(),
                coins: mark.coins.0.into(),
                last_serve_ms: mark.last_serve_ms.0.into(),
                is_timed,
                state: if is_held {
                    ScoreState::Held
                } else {
                    ScoreState::Listed
                },
                sent: now,
                taps_hash: played.taps_hash(&level.board).unwrap_or_default(),
                replay: played.code,
            },
            level,
        }
    }

    /// Whether the round counts on the public board, and not only in clubs.
    fn is_public(&self) -> bool {
        self.verdict.timed && !self.verdict.held
    }

    fn entry_key(&self) -> EntryKey<'_> {
        EntryKey {
            list: &self.score.list,
            player: &self.score.player,
        }
    }

    /// Returns the answer for a round that must not be stored: a refusal, or the verdict that the
    /// same round got before. Returns `None` for a round that is accepted.
    async fn early_answer(
        &self,
        transaction: &mut Transaction,
        precedents: &Precedents,
    ) -> Result<Option<Result<SubmissionResult>>> {
        let refuse = |refusal| Ok(Some(Err(refusal)));
        match precedents.is_banned {
            None => return refuse(Refusal::unknown_token()),
            Some(true) => return refuse(Refusal::banned()),
            Some(false) => {}
        }
        match precedents.permit_replay_hash.as_deref() {
            None if self.has_permit => return refuse(permits::unknown_permit()),
            None | Some("") => {}
            Some(hash) if hash == self.replay_hash => {
                let verdict = serde_json::from_str(&precedents.permit_verdict)?;
                return Ok(Some(Ok(SubmissionResult {
                    verdict,
                    is_new: false,
                })));
            }
            Some(_) => {
                let message = "this ticket has taken another replay";
                return refuse(Refusal::new(ErrorCode::PermitUsed, message));
            }
        }
        if permits::has_used_only_try(transaction, &self.level, &self.score.player).await? {
            return refuse(permits::already_tried());
        }
        if precedents.are_taps_copied {
            return refuse(Refusal::copied_taps());
        }
        Ok(None)
    }
}

impl Job for Submission {
    type Answer = Result<SubmissionResult>;

    /// On PostgreSQL, one batch can look up and store its rounds while another has the lists locked.
    fn parallel_batches(database: &Database) -> usize {
        if database.has_one_writer() { 1 } else { 2 }
    }

    fn conflicts_with(&self, other: &Self) -> bool {
        let (score, other) = (&self.score, &other.score);
        let has_same_taps = !score.taps_hash.is_empty() && score.taps_hash == other.taps_hash;
        score.player == other.player || has_same_taps
    }

    async fn run(database: &Database, submissions: &[Self]) -> Result<Vec<Self::Answer>> {
        let scores = Vec::from_iter(submissions.iter().map(|submission| &submission.score));
        let players = Vec::from_iter(scores.iter().map(|score| score.player.as_str()));
        let mut transaction = database.begin().await?;
        queries::players::lock_all(&mut transaction, &players).await?;
        let all_precedents = queries::scores::precedents(&mut transaction, &scores).await?;
        let (mut early_answers, mut accepted) = (Vec::new(), Vec::new());
        for (submission, precedents) in submissions.iter().zip(all_precedents) {
            let answer = submission
                .early_answer(&mut transaction, &precedents)
                .await?;
            if answer.is_none() {
                accepted.push(Accepted {
                    submission,
                    precedents,
                });
            }
            early_answers.push(answer);
        }
        let new_entries = store_scores(&mut transaction, &accepted).await?;
        let verdicts = rank(&mut transaction, &accepted, &new_entries).await?;
        mark_permits_used(&mut transaction, &accepted, &verdicts).await?;
        transaction.commit().await?;

        let mut verdicts = verdicts.into_iter().map(|verdict| {
            Ok(SubmissionResult {
                verdict,
                is_new: true,
            })
        });
        let answers = early_answers
            .into_iter()
            .filter_map(|answer| answer.or_else(|| verdicts.next()));
        Ok(answers.collect())
    }
}

/// Stores each round that improves on its player's scores. Returns the entries that they earn.
async fn store_scores(
    transaction: &mut Transaction,
    accepted: &[Accepted<'_>],
) -> Result<Vec<EntryRow>> {
    let (mut scores, mut public_scores) = (Vec::new(), Vec::new());
    for Accepted {
        submission,
        precedents,
    } in accepted
    {
        let score = &submission.score;
        if score.orders == 0 || precedents.is_redundant {
            continue;
        }
        // A few earlier bests are kept, so that one can stand again if the operator hides this one.
        if precedents.similar_scores >= limits::SCORES {
            let NewScore {
                player,
                list,
                is_timed,
                state,
                ..
            } = score;
            let kept = limits::SCORES - 1;
            queries::scores::keep_only_best(transaction, player, list, *is_timed, state.id(), kept)
                .await?;
        }
        scores.push(score);
        if submission.is_public() {
            public_scores.push(score);
        }
    }
    let mut entries = Vec::new();
    // A batch has at most one round of each player, so the player identifies the score.
    for inserted in queries::scores::insert_all(transaction, &scores).await? {
        if let Some(score) = public_scores
            .iter()
            .find(|score| score.player == inserted.player)
        {
            entries.push(EntryRow {
                list: score.list.clone(),
                player: inserted.player,
                place: score.place,
                score: inserted.id,
                orders: score.orders,
            });
        }
    }
    Ok(entries)
}

/// Puts the new entries on their lists, and returns a verdict with ranks for each accepted round.
async fn rank(
    transaction: &mut Transaction,
    accepted: &[Accepted<'_>],
    new_entries: &[EntryRow],
) -> Result<Vec<Verdict>> {
    let public = Vec::from_iter(accepted.iter().filter(|round| round.submission.is_public()));
    let keys = Vec::from_iter(public.iter().map(|round| round.submission.entry_key()));
    // A player with no timed, listed score has no entry, so the query can often be skipped.
    let before = if public
        .iter()
        .any(|round| round.precedents.similar_scores > 0)
    {
        queries::ladder::standings(transaction, &keys).await?
    } else {
        vec![None; keys.len()]
    };
    let mut beaten = Vec::new();
    for (key, standing) in keys.iter().zip(&before) {
        if standing.is_some() && new_entries.iter().any(|entry| entry.player == key.player) {
            beaten.push(*key);
        }
    }
    ladder::replace(transaction, &beaten, new_entries).await?;
    let after = queries::ladder::standings(transaction, &keys).await?;

    let mut standings = before.into_iter().zip(after);
    let mut verdicts = Vec::new();
    for Accepted { submission, .. } in accepted {
        let mut verdict = submission.verdict.clone();
        if submission.is_public()
            && let Some((before, after)) = standings.next()
        {
            verdict.rank_before = before.map(|standing| standing.rank);
            verdict.rank = after.map(|standing| standing.rank);
        }
        verdicts.push(verdict);
    }
    Ok(verdicts)
}

async fn mark_permits_used(
    transaction: &mut Transaction,
    accepted: &[Accepted<'_>],
    verdicts: &[Verdict],
) -> Result<()> {
    let mut uses = Vec::new();
    for (round, verdict) in accepted.iter().zip(verdicts) {
        let Submission {
            score,
            level,
            replay_hash,
            ..
        } = round.submission;
        if round.precedents.permit_replay_hash.is_none() {
            let permit = Permit {
                id: score.permit.clone(),
                board: level.board.clone(),
                issued: score.sent,
                ..Permit::default()
            };
            permit.insert(transaction, &score.player).await?;
        }
        uses.push(PermitUse {
            permit: &score.permit,
            replay_hash,
            verdict: serde_json::to_string(verdict)?,
        });
    }
    Ok(queries::permits::mark_used(transaction, &uses).await?)
}
