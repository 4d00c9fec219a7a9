//! The account, its tickets, and the outbox.

use super::Save;
use chefdash_formats::ReplayFile;
use chefdash_formats::v2::save::{Account, HeldTicket, Online, Record, Unsent, Works};
use chefdash_rules::modes::{Mode, PackId, Stage};
use chefdash_rules::round::Round;
use std::rc::Rc;

const KEY: &str = "online";
/// Past this many rounds, the oldest go.
pub const OUTBOX: usize = 200;
/// For the round in hand and a parked run, with room for those that were left in the countdown.
const TICKETS: usize = 20;

/// Such as `campaign/1`. `None` if the stage has no board.
pub fn board_of(stage: &Stage, online: &Online) -> Option<String> {
    let pack = match &stage.pack {
        PackId::Truck => return None,
        PackId::Custom(id) => online.sources.get(id)?,
        own @ (PackId::Campaign
        | PackId::Daily
        | PackId::Rush
        | PackId::WeeklyTruck
        | PackId::Tour(_)) => own.as_str(),
    };
    Some(format!("{pack}/{}", stage.level.id))
}

impl Save {
    pub fn online(&self) -> Online {
        let stored = self.texts.get(KEY).and_then(|own| Online::read(own).ok());
        Online {
            account: stored.and_then(|own| own.account),
            sources: self.works.origins(Works::PACK),
            remixes: self.works.origins(Works::DRAFT),
        }
    }

    pub fn change_online(&mut self, change: &mut dyn FnMut(&mut Online)) {
        let before = self.online();
        let mut online = before.clone();
        change(&mut online);
        if online == before {
            return;
        }
        let replaced = Rc::make_mut(&mut self.texts).insert(KEY.into(), Rc::new(online.write()));
        if let Some(damaged) = replaced.filter(|own| Online::read(own).is_err()) {
            self.set_aside("damaged/online", &damaged);
        }
    }

    /// Does nothing if the device has left, or joined anew, since it had `token`.
    pub fn change_account(&mut self, token: &str, change: &mut dyn FnMut(&mut Account)) {
        self.change_online(&mut |online| {
            online
                .account
                .iter_mut()
                .filter(|own| own.token == token)
                .for_each(&mut *change)
        });
    }

    pub fn hold_ticket(&mut self, token: &str, ticket: &HeldTicket) {
        self.change_account(token, &mut |Account { tickets, .. }| {
            tickets.retain(|own| own.id != ticket.id);
            tickets.push(ticket.clone());
            tickets.drain(..tickets.len().saturating_sub(TICKETS));
        });
    }

    /// Puts a round that has ended in the outbox, if the player has joined and it has a board.
    pub(super) fn post_round(&mut self, round: &Round, is_first_try: bool) {
        let counts = match round.stage().mode() {
            Mode::Daily => is_first_try,
            _ => round.score().orders() > 0,
        };
        self.change_online(&mut |online| {
            let Some((board, account)) =
                board_of(round.stage(), online).zip(online.account.as_mut())
            else {
                return;
            };
            let options = round.options();
            let fits = |own: &HeldTicket| {
                (&own.board, own.seed, own.grid_seed) == (&board, options.seed, options.grid_seed)
            };
            let held = account.tickets.iter().position(fits);
            let ticket = held.map(|index| account.tickets.remove(index).id);
            let outbox = &mut account.outbox;
            outbox.extend(counts.then(|| Unsent {
                board,
                ticket,
                replay: round.replay().code(),
            }));
            outbox.drain(..outbox.len().saturating_sub(OUTBOX));
        });
    }
}
