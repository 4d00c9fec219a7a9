//! Beginning, keeping, resuming and settling the current round.

use super::edit;
use super::{Moment, Save};
use chefdash_career::progress::Receipt;
use chefdash_formats::save::Claim;
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::{Options, Round};
use std::rc::Rc;

impl Save {
    /// Ends or parks the current round, and starts another. Returns `None` if the new round's level
    /// is locked.
    pub fn begin_round(
        &mut self,
        claim: Claim,
        stage: Stage,
        options: Options,
        at: Moment,
    ) -> Option<Round> {
        // A new player's first round may have been taken in from its copy already, before its own
        // commands run.
        if let Some(held) = self
            .current_round
            .claim()
            .filter(|held| held.id == claim.id)
        {
            return (held == claim).then(|| Round::new(stage, options));
        }
        self.note_old_honours();
        self.make_way(stage.mode() == Mode::Truck, at);
        let keeps_stocked = self.settings.keep_stocked;
        let round = self.change_progress(at, |progress| {
            if keeps_stocked && progress.is_open(&stage.pack, stage.level.id) {
                progress.restock(options.upgrades);
            }
            progress.begin(claim.id, stage, options, at.today)
        })?;
        Rc::make_mut(&mut self.current_round).store(claim, &round);
        Some(round)
    }

    /// Starts a round that goes on from a won Food Truck run, and pays only for its new serves.
    pub fn begin_endless(&mut self, claim: Claim, round: &Round, at: Moment) -> Option<()> {
        self.begin_round(claim, round.stage().clone(), *round.options(), at)?;
        self.change_progress(at, |progress| progress.open_as_endless(claim.id, round));
        self.keep_round(claim, round).then_some(())
    }

    pub fn holds(&self, claim: Claim) -> bool {
        self.current_round.claim() == Some(claim)
    }

    /// Stores the round as it stands. Returns false if another tab has resumed or ended it.
    pub fn keep_round(&mut self, claim: Claim, round: &Round) -> bool {
        if self.holds(claim) {
            Rc::make_mut(&mut self.current_round).store(claim, round);
        }
        self.holds(claim)
    }

    /// Keeps the round, and pays for those of its serves that are not paid yet.
    pub fn bank_round(&mut self, claim: Claim, round: &Round, at: Moment) -> bool {
        if self.keep_round(claim, round) {
            self.change_progress(at, |progress| progress.bank(claim.id, round));
        }
        self.holds(claim)
    }

    /// Takes over the current round. `holder` is a random number.
    pub fn resume_round(&mut self, holder: u32) -> Option<(Claim, Round)> {
        let round = self.current_round.round()?;
        let claim = Claim {
            holder,
            ..self.current_round.claim()?
        };
        self.note_old_honours();
        Rc::make_mut(&mut self.current_round).store(claim, &round);
        Some((claim, round))
    }

    /// Pays for a round that has ended, and keeps its replay. Returns `None` if another tab has
    /// resumed or ended it.
    pub fn settle_round(&mut self, claim: Claim, round: &Round, at: Moment) -> Option<Receipt> {
        if !self.holds(claim) {
            return None;
        }
        self.current_round = Rc::default();
        // Another copy of this run may have ended already, and the totals must count it only once.
        let is_counted = round.run().is_some() && self.career.has_finished_run(claim.id);
        let receipt = self.change_progress(at, |progress| {
            progress.bank(claim.id, round);
            let counted = (progress.totals.clone(), progress.form.clone());
            let receipt = progress.settle(claim.id, round);
            if is_counted {
                (progress.totals, progress.form) = counted;
            }
            receipt
        })?;
        if round.run().is_some() {
            Rc::make_mut(&mut self.career).finish_run(claim.id);
        }
        edit(&mut self.history, |history| history.keep(round, at.today.0));
        // An endless run was sent to its board when it was won.
        if !round.is_past_the_win() {
            self.post_round(round, receipt.first_try);
        }
        Some(receipt)
    }

    /// Ends the current round where it stands.
    pub fn end_current_round(&mut self, at: Moment) -> Option<(Round, Receipt)> {
        let (claim, round) = self.current_round.as_if_left_now()?;
        self.note_old_honours();
        let receipt = self.settle_round(claim, &round, at)?;
        Some((round, receipt))
    }
}
