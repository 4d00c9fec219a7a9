//! Keeps the save up to date with the round, so that closing the tab loses nothing.

use super::{Exit, PlayEffect, Session, SessionState};
use crate::store::{Answer, Command, Saved};
use chefdash_career::progress::Receipt;
use chefdash_formats::save::Claim;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::Replay;

const SAVE_EVERY_MS: f64 = 500.0;
/// The round is saved this long after a tap. The tap's frames have been painted by then, and the
/// next tap is not yet due.
const SAVE_AFTER_TAP_MS: f64 = 100.0;

pub(super) struct Saving {
    /// This tab's right to the current round. It is `None` in a round that does not count, before
    /// the clock starts, and once the round is settled.
    claim: Option<Claim>,
    /// Whether the round is, or is about to be, the Daily try that counts.
    pub is_first_try: bool,
    /// Whether the round has earned something since the save last paid for it.
    pub has_unpaid_serves: bool,
    /// What settling the round changed, once the store has said.
    pub receipt: Option<Receipt>,
    next_save_at: f64,
    /// The commands that have yet to be sent to the store.
    pub commands: Vec<Command>,
}

impl Saving {
    pub fn new(now: f64) -> Self {
        Self {
            claim: None,
            is_first_try: false,
            has_unpaid_serves: false,
            receipt: None,
            next_save_at: now,
            commands: Vec::new(),
        }
    }

    /// Goes on with a round that another tab, or this one before a reload, has begun.
    pub fn take_over(&mut self, claim: Claim, saved: &Saved) {
        self.claim = Some(claim);
        self.is_first_try = saved.progress.is_first_try(claim.id);
        self.has_unpaid_serves = true;
    }

    pub fn note_input(&mut self, now: f64) {
        self.next_save_at = self.next_save_at.min(now + SAVE_AFTER_TAP_MS);
    }
}

impl Session {
    /// Whether this is a Food Truck run that the device keeps, so that it can be put aside.
    pub fn is_kept_run(&self) -> bool {
        let is_kept = self.saving.claim.is_some() || self.request.is_truck_challenge();
        let has_served = self.round.score().orders() > 0;
        is_kept && has_served && self.round.run().is_some() && !self.round.is_over()
    }

    /// Whether this is a Food Truck run that the device keeps, and that has cleared a shift.
    pub(crate) fn has_truck_progress(&self) -> bool {
        self.is_kept_run() && self.round.run().is_some_and(|run| run.cleared > 0)
    }

    /// The day and the orders so far, while a Daily's first try is under way.
    pub(crate) fn first_try(&self) -> Option<(Day, u32)> {
        let is_under_way = self.saving.is_first_try && self.saving.claim.is_some();
        is_under_way.then(|| (Day(self.round.level().id), self.round.score().orders()))
    }

    pub(crate) fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.saving.commands)
    }

    pub(crate) fn save_if_due(&mut self) {
        let is_moving = matches!(
            self.state,
            SessionState::Running { .. } | SessionState::Choosing { .. }
        );
        if is_moving && self.now >= self.saving.next_save_at {
            self.save();
            self.effects.push(PlayEffect::Lull);
        }
    }

    /// Gives up the round if another tab has taken it.
    pub(crate) fn check_claim(&mut self, saved: &Saved) {
        let stored = saved.current_round.as_ref().map(|round| round.claim);
        if self.saving.claim.is_some() && self.saving.claim != stored {
            self.give_up();
        }
    }

    /// Takes in the store's answer to one of this session's commands.
    pub(crate) fn take_answer(&mut self, answer: &Answer) {
        match answer {
            Answer::Refused => self.give_up(),
            Answer::Settled(receipt) => self.saving.receipt = Some(receipt.clone()),
            // Another tab has spent an upgrade meanwhile, so the taps so far are replayed without it.
            Answer::Begun(options) if options != self.round.options() && !self.round.is_over() => {
                let replay = Replay {
                    options: *options,
                    ..self.round.replay().clone()
                };
                self.round = replay.play_until(self.round.now());
                self.follow_round(Vec::new());
            }
            _ => {}
        }
    }

    /// Makes a round that counts the current round.
    pub(super) fn claim_round(&mut self) {
        if self.request.changes_save() {
            let claim = Claim::first(self.id);
            let (stage, options) = (self.round.stage().clone(), *self.round.options());
            self.saving.claim = Some(claim);
            self.saving
                .commands
                .push(Command::Begin(claim, stage, options));
        }
    }

    /// Stores the round as it stands, and has its new serves paid for.
    pub(super) fn save(&mut self) {
        self.saving.next_save_at = self.now + SAVE_EVERY_MS;
        self.save_truck_challenge();
        if let Some(claim) = self.saving.claim {
            self.saving.commands.push(Command::Keep {
                claim,
                round: self.round.clone().into(),
                bank: std::mem::take(&mut self.saving.has_unpaid_serves),
            });
        }
    }

    /// Stores the round as ended.
    pub(super) fn settle(&mut self) {
        self.save_truck_challenge();
        if let Some(claim) = self.saving.claim.take() {
            let settle = Command::Settle(claim, self.round.clone().into());
            self.saving.commands.push(settle);
        }
    }

    fn save_truck_challenge(&mut self) {
        if let Some(rival) = self.request.rival()
            && self.request.is_truck_challenge()
            && self.round.score().orders() > 0
        {
            self.saving.commands.push(Command::KeepChallenge {
                rival_name: rival.name.clone(),
                rival: rival.round.replay().clone().into(),
                round: self.round.clone().into(),
            });
        }
    }

    fn give_up(&mut self) {
        self.saving.claim = None;
        self.state = SessionState::Done(Exit::ResumedElsewhere);
    }
}
