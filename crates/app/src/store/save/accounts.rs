//! The accounts, their permits, and their outboxes.

use super::Save;
use super::edit;
use chefdash_formats::ReplayFile;
use chefdash_formats::save::{Account, Accounts, HeldPermit, Online, SyncState, Unsent, Works};
use chefdash_formats::wire::Joined;
use chefdash_rules::modes::{Mode, PackId, Stage, daily, truck};
use chefdash_rules::round::Round;

/// The most rounds that an outbox holds. Past this, the oldest are dropped.
pub const OUTBOX: usize = 200;
/// The most permits that an account holds. The current round and a parked run need one each, and
/// the rest are from countdowns that the player left.
const KEPT_PERMITS: usize = 20;

/// How many of the latest first tries at a Daily, and of the week's Food Truck runs, are kept to be
/// sent when the player joins. A club's table covers a week.
const RECENT_OF_A_KIND: usize = 7;

/// The name of a stage's board, such as `campaign/1`. Returns `None` if the stage has no board.
pub fn board_of(stage: &Stage, online: &Online) -> Option<String> {
    let pack = match &stage.pack {
        PackId::Truck | PackId::GuestStops => return None,
        PackId::Custom(id) => online.sources.get(id)?,
        built_in @ (PackId::Campaign
        | PackId::Daily
        | PackId::Rush
        | PackId::WeeklyTruck
        | PackId::Tour(_)) => built_in.as_str(),
    };
    Some(format!("{pack}/{}", stage.level.id))
}

impl Save {
    pub fn online(&self) -> Online {
        Online {
            accounts: self.accounts.clone(),
            sources: self.works.origins(Works::PACK),
            remixes: self.works.origins(Works::DRAFT),
        }
    }

    /// Returns `None` if the device has left, or joined anew, since it had `token`.
    pub(crate) fn account(&self, token: &str) -> Option<&Account> {
        self.accounts
            .joined
            .iter()
            .find(|account| account.token == token)
    }

    /// Does nothing if the device has left, or joined anew, since it had `token`.
    pub fn change_account(&mut self, token: &str, change: &mut dyn FnMut(&mut Account)) {
        edit(&mut self.accounts, |accounts| {
            if let Some(account) = accounts
                .joined
                .iter_mut()
                .find(|account| account.token == token)
            {
                change(account);
            }
        });
    }

    /// Stores a new account on a server. Its outbox starts with the device's recent rounds, and
    /// with any that an earlier account on that server could not send.
    pub fn add_account(&mut self, server: &str, joined: Joined) {
        edit(&mut self.accounts, |accounts| {
            let old = accounts
                .joined
                .iter()
                .position(|account| account.server == server);
            let mut outbox = old.map_or(Vec::new(), |old| accounts.joined.remove(old).outbox);
            add_rounds(&mut outbox, accounts.recent.iter());
            accounts.joined.push(Account {
                server: server.into(),
                id: joined.id,
                name: joined.name,
                token: joined.token,
                recovery_code: joined.recovery_code,
                outbox,
                ..Account::default()
            });
        });
        edit(&mut self.career, |career| career.forget_removals());
    }

    /// Takes over an account from this browser's other storage, unless that server has been joined here.
    pub(crate) fn adopt_account(&mut self, account: &Account) {
        if self.online().account(&account.server).is_none() {
            let account = Account {
                sync: SyncState::default(),
                ..account.clone()
            };
            edit(&mut self.accounts, |accounts| accounts.joined.push(account));
        }
    }

    pub fn remove_account(&mut self, token: &str) {
        edit(&mut self.accounts, |accounts| {
            accounts.joined.retain(|account| account.token != token)
        });
    }

    pub fn hold_permit(&mut self, token: &str, permit: &HeldPermit) {
        self.change_account(token, &mut |Account { permits, .. }| {
            permits.retain(|held| held.id != permit.id);
            permits.push(permit.clone());
            permits.drain(..permits.len().saturating_sub(KEPT_PERMITS));
        });
    }

    /// Puts a round that has ended, and has a board, in the outbox of each account.
    pub(crate) fn post_round(&mut self, round: &Round, is_first_try: bool) {
        let Some(board) = board_of(round.stage(), &self.online()) else {
            return;
        };
        let belongs_on_board = match round.stage().mode() {
            Mode::Daily => is_first_try,
            _ => round.score().orders() > 0,
        };
        let options = round.options();
        let fits = |held: &HeldPermit| {
            (&held.board, held.seed, held.grid_seed) == (&board, options.seed, options.grid_seed)
        };
        let unsent = |permit| Unsent {
            board: board.clone(),
            permit,
            replay: round.replay().code(),
        };
        edit(&mut self.accounts, |accounts| {
            for account in &mut accounts.joined {
                let held = account.permits.iter().position(fits);
                let permit = held.map(|index| account.permits.remove(index).id);
                if belongs_on_board {
                    add_rounds(&mut account.outbox, [unsent(permit)].iter());
                }
            }
            if belongs_on_board {
                keep_recent(&mut accounts.recent, unsent(None));
            }
        });
    }

    /// A tab has turned the accounts `base` into `unsaved` and could not write them. This adds the
    /// accounts and rounds that it gained to the accounts that other tabs have written.
    pub(crate) fn carry_accounts_over(&mut self, base: &Accounts, unsaved: &Accounts) {
        for account in &unsaved.joined {
            let Some(before) = base.joined.iter().find(|old| old.token == account.token) else {
                self.adopt_account(account);
                continue;
            };
            self.change_account(&account.token, &mut |stored| {
                let gained = account
                    .outbox
                    .iter()
                    .filter(|round| !before.outbox.contains(round));
                add_rounds(&mut stored.outbox, gained);
            });
        }
    }
}

/// Adds the rounds that are not in the outbox yet.
fn add_rounds<'a>(outbox: &mut Vec<Unsent>, rounds: impl Iterator<Item = &'a Unsent>) {
    for round in rounds {
        if outbox.iter().all(|waiting| waiting.replay != round.replay) {
            outbox.push(round.clone());
        }
    }
    outbox.drain(..outbox.len().saturating_sub(OUTBOX));
}

/// Keeps the latest rounds of the kinds that a club's week counts, and the last round of any other.
fn keep_recent(recent: &mut Vec<Unsent>, round: Unsent) {
    let weekly_kind = |round: &Unsent| {
        let pack = round.board.split('/').next();
        [daily::ID, truck::WEEKLY_ID]
            .into_iter()
            .find(|&id| pack == Some(id))
    };
    let kind = weekly_kind(&round);
    let limit = if kind.is_some() { RECENT_OF_A_KIND } else { 1 };
    let is_same_kind = |other: &Unsent| weekly_kind(other) == kind;
    if recent.iter().filter(|other| is_same_kind(other)).count() >= limit
        && let Some(oldest) = recent.iter().position(is_same_kind)
    {
        recent.remove(oldest);
    }
    recent.push(round);
}
