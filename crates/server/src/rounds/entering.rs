//! Puts played rounds on their boards, many to a transaction.

use super::ticket::{self, Ticket};
use super::{Played, copied_taps, timing};
use crate::batch::{Job, Queue};
use crate::boards::ladder;
use crate::boards::venue::{self, Venue};
use crate::database::{Write, for_each};
use crate::players::{self, secrets};
use crate::{Refusal, Result, Server, http, limits};
use chefdash_career::progress::Mark;
use chefdash_formats::wire::Verdict;

pub struct Entrant {
    player: String,
    venue: Venue,
    /// `None` for a round that was played without one.
    issued: Option<i64>,
    ticket: String,
    sent: i64,
    list: String,
    place: i64,
    mark: Mark,
    code: String,
    hash: String,
    /// Empty if they are too few to be told from another's.
    taps: String,
    /// With no ranks yet.
    verdict: Verdict,
}

/// What the database holds that bears on an entrant.
struct Past {
    /// -1 if the player is gone.
    banned: i64,
    /// The hash of the replay that the ticket took, which is empty until then.
    taken: Option<String>,
    answer: String,
    is_copied: bool,
    /// Or has this very round, hidden by the operator.
    has_as_good: bool,
    /// Of the same kind, on the same list.
    scores: i64,
}

impl Entrant {
    pub fn new(
        player: String,
        venue: Venue,
        played: Played,
        ticket: Option<Ticket>,
        now: i64,
    ) -> Self {
        let (round, mark) = (&played.round, Mark::of(&played.round));
        let timed = ticket.as_ref().is_some_and(|own| {
            now < own.issued + limits::TICKET_MS
                && timing::agrees(round, own.issued, &own.stops, now)
        });
        // A ticket that is named after the round remembers the answer, in case it is sent again.
        let stand_in =
            || secrets::hash(format!("{player} {} {}", venue.board, played.code))[..24].into();
        Self {
            issued: ticket.as_ref().map(|own| own.issued),
            ticket: ticket.map_or_else(stand_in, |own| own.id),
            sent: now,
            list: venue::list(&venue.board, mark.class),
            place: i64::MAX - mark.key(venue.stage.mode()),
            mark,
            hash: secrets::hash(&played.code),
            taps: played.taps(&venue.board).unwrap_or_default(),
            verdict: Verdict {
                outcome: round.outcome(),
                timed,
                held: timing::is_too_quick(round),
                rank: None,
                rank_before: None,
            },
            code: played.code,
            player,
            venue,
        }
    }

    fn timed(&self) -> i64 {
        self.verdict.timed.into()
    }

    fn state(&self) -> &'static str {
        if self.verdict.held { "held" } else { "listed" }
    }

    fn is_public(&self) -> bool {
        self.verdict.timed && !self.verdict.held
    }

    fn seat(&self) -> ladder::Seat<'_> {
        (&self.list, &self.player)
    }

    /// The answer to a round that is not to be entered: a refusal, or what it was told before.
    async fn turn_away(&self, write: &mut Write, past: &Past) -> Result<Option<Result<Verdict>>> {
        let refusal = match past.taken.as_deref() {
            _ if past.banned < 0 => http::unknown_token(),
            _ if past.banned > 0 => http::banned(),
            None if self.issued.is_some() => ticket::unknown(),
            Some(hash) if hash == self.hash => {
                return Ok(Some(Ok(serde_json::from_str(&past.answer)?)));
            }
            Some(hash) if !hash.is_empty() => {
                Refusal::conflict("ticket_used", "this ticket has taken another replay")
            }
            _ if ticket::has_tried(write, &self.venue, &self.player).await? => {
                ticket::already_tried()
            }
            _ if past.is_copied => copied_taps(),
            _ => return Ok(None),
        };
        Ok(Some(Err(refusal)))
    }
}

impl Job for Entrant {
    type Answer = Result<Verdict>;

    fn queue(server: &Server) -> &Queue<Self> {
        &server.entrants
    }

    /// One can look up and store its rounds while the other holds the lists.
    fn at_once(server: &Server) -> usize {
        if server.database.has_one_writer() {
            1
        } else {
            2
        }
    }

    fn clashes(&self, other: &Self) -> bool {
        self.player == other.player || (!self.taps.is_empty() && self.taps == other.taps)
    }

    async fn run(server: &Server, entrants: &[Self]) -> Result<Vec<Self::Answer>> {
        let mut write = server.database.write().await?;
        let ids = entrants.iter().map(|own| [&own.player]).collect();
        players::lock_all(&mut write, ids).await?;
        let pasts = look_up(&mut write, entrants).await?;
        let (mut answers, mut admitted) = (Vec::new(), Vec::new());
        for (entrant, past) in entrants.iter().zip(pasts) {
            let answer = entrant.turn_away(&mut write, &past).await?;
            admitted.extend(answer.is_none().then_some((entrant, past)));
            answers.push(answer);
        }
        let verdicts = enter(&mut write, &admitted).await?;
        use_tickets(&mut write, &admitted, &verdicts).await?;
        write.commit().await?;
        let mut verdicts = verdicts.into_iter().map(Ok);
        Ok(answers
            .into_iter()
            .filter_map(|own| own.or_else(|| verdicts.next()))
            .collect())
    }
}

async fn look_up(write: &mut Write, entrants: &[Entrant]) -> Result<Vec<Past>> {
    let found: Vec<(i64, i64, String, String, i64, i64, i64)> = for_each(
        write,
        "player TEXT, ticket TEXT, list TEXT, place BIGINT, timed BIGINT, state TEXT, taps TEXT",
        Vec::from_iter(entrants.iter().map(|own| {
            (&own.player, &own.ticket, &own.list, own.place, own.timed(), own.state(), &own.taps)
        })),
        "SELECT COALESCE((SELECT banned FROM players WHERE id = b.player), -1),
             COALESCE(t.issued, -1), COALESCE(t.replay, ''), COALESCE(t.answer, ''),
             (SELECT COUNT(*) FROM scores s WHERE s.taps = NULLIF(b.taps, '') AND s.player <> b.player)
                 + (SELECT COUNT(*) FROM proofs f JOIN packs k ON k.id = f.pack WHERE f.taps = b.taps AND k.author <> b.player),
             (SELECT COUNT(*) FROM scores s WHERE s.player = b.player AND s.list = b.list
              AND (s.place <= b.place AND s.timed >= b.timed AND s.state IN ('listed', b.state)
                   OR s.state = 'hidden' AND s.place = b.place AND s.taps = b.taps)),
             (SELECT COUNT(*) FROM scores s WHERE s.player = b.player AND s.list = b.list
              AND s.timed = b.timed AND s.state = b.state)
         FROM batch b LEFT JOIN tickets t ON t.id = b.ticket ORDER BY n",
    )
    .await?;
    let past = |(banned, issued, taken, answer, copies, as_good, scores)| Past {
        banned,
        taken: (issued >= 0).then_some(taken),
        answer,
        is_copied: copies > 0,
        has_as_good: as_good > 0,
        scores,
    };
    Ok(found.into_iter().map(past).collect())
}

/// Keeps each round that is its player's best, or has to be held, and gives every one its verdict.
async fn enter(write: &mut Write, admitted: &[(&Entrant, Past)]) -> Result<Vec<Verdict>> {
    let mut bests = Vec::new();
    for (entrant, past) in admitted {
        if entrant.mark.orders > 0 && !past.has_as_good {
            if past.scores >= limits::SCORES {
                make_room(write, entrant).await?;
            }
            bests.push(*entrant);
        }
    }
    let ids = store(write, &bests).await?;
    let mut climbers = Vec::new();
    for (id, player) in &ids {
        let own = bests
            .iter()
            .find(|own| own.player == *player && own.is_public());
        climbers.extend(own.map(|own| {
            (
                &*own.list,
                &**player,
                own.place,
                *id,
                own.mark.orders.into(),
            )
        }));
    }
    let public = admitted.iter().filter(|own| own.0.is_public());
    let seats = Vec::from_iter(public.map(|own| own.0.seat()));

    // A timed round that is listed is the only way to an entry.
    let before = match admitted
        .iter()
        .any(|own| own.0.is_public() && own.1.scores > 0)
    {
        true => ladder::standings(write, &seats).await?,
        false => vec![None; seats.len()],
    };
    let mut left = Vec::from_iter(
        seats
            .iter()
            .zip(&before)
            .filter_map(|(seat, own)| own.and(Some(*seat))),
    );
    left.retain(|seat| climbers.iter().any(|own| own.1 == seat.1));
    ladder::replace(write, &left, &climbers).await?;
    let after = ladder::standings(write, &seats).await?;

    let mut moves = before.into_iter().zip(after);
    let verdict = |(entrant, _): &(&Entrant, Past)| {
        let (before, after) = entrant
            .is_public()
            .then(|| moves.next())
            .flatten()
            .unwrap_or_default();
        Verdict {
            rank_before: before.map(|own| own.rank),
            rank: after.map(|own| own.rank),
            ..entrant.verdict.clone()
        }
    };
    Ok(admitted.iter().map(verdict).collect())
}

/// A few earlier bests stay, to stand again if the operator takes the new one away.
async fn make_room(write: &mut Write, entrant: &Entrant) -> Result<()> {
    run!(
        *write,
        "DELETE FROM scores WHERE id IN (
             SELECT id FROM scores WHERE player = $1 AND list = $2 AND timed = $3 AND state = $4
             ORDER BY place, id LIMIT 100 OFFSET $5
         )",
        &entrant.player,
        &entrant.list,
        entrant.timed(),
        entrant.state(),
        limits::SCORES - 1,
    )?;
    Ok(())
}

/// Gives each score's id and player.
async fn store(write: &mut Write, entrants: &[&Entrant]) -> Result<Vec<(i64, String)>> {
    for_each(
        write,
        "player TEXT, list TEXT, place BIGINT, orders BIGINT, coins BIGINT, last_serve_ms BIGINT,
         timed BIGINT, state TEXT, sent BIGINT, taps TEXT, replay TEXT",
        Vec::from_iter(entrants.iter().map(|own| {
            let Mark { orders, coins, last_serve_ms, .. } = own.mark;
            (&own.player, &own.list, own.place, orders, coins.0, last_serve_ms.0, own.timed(), own.state(), own.sent, &own.taps, &own.code)
        })),
        "INSERT INTO scores (player, list, place, orders, coins, last_serve_ms, timed, state, sent, taps, replay)
         SELECT player, list, place, orders, coins, last_serve_ms, timed, state, sent, taps, replay FROM batch
         ORDER BY n RETURNING id, player",
    )
    .await
}

async fn use_tickets(
    write: &mut Write,
    admitted: &[(&Entrant, Past)],
    verdicts: &[Verdict],
) -> Result<()> {
    let mut uses = Vec::new();
    for ((entrant, past), verdict) in admitted.iter().zip(verdicts) {
        if past.taken.is_none() {
            let stand_in = Ticket {
                id: entrant.ticket.clone(),
                board: entrant.venue.board.clone(),
                issued: entrant.sent,
                ..Ticket::default()
            };
            stand_in.insert(write, &entrant.player).await?;
        }
        uses.push((
            &entrant.ticket,
            &entrant.hash,
            serde_json::to_string(verdict)?,
        ));
    }
    for_each::<()>(
        write,
        "id TEXT, replay TEXT, answer TEXT",
        uses,
        "UPDATE tickets SET replay = batch.replay, answer = batch.answer FROM batch WHERE tickets.id = batch.id",
    )
    .await?;
    Ok(())
}
