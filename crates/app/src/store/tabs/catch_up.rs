//! Joining what a tab could not write to what other tabs have written meanwhile.

use crate::store::save::records::{SINGLES, differing};
use crate::store::save::{Save, edit};
use chefdash_career::progress::{OpenRound, Progress};
use chefdash_formats::save::Kept;
use chefdash_formats::save::Works;
use std::collections::BTreeMap;
use std::rc::Rc;

/// Takes each entry that `theirs` changed from `base`.
fn follow_entries<T: Clone + PartialEq>(
    entries: &mut BTreeMap<String, T>,
    base: &BTreeMap<String, T>,
    theirs: &BTreeMap<String, T>,
) {
    for key in differing(base, theirs) {
        match theirs.get(key) {
            Some(entry) => entries.insert(key.clone(), entry.clone()),
            None => entries.remove(key),
        };
    }
}

impl Save {
    /// Brings this save up to date with another tab's writes. That tab has turned `base` into
    /// `theirs`, while this one had changes that it could not write, and counted its coins under
    /// `temporary_writer`. Where both changed the same thing, the changes are merged if they can
    /// be, and otherwise theirs is kept.
    pub(crate) fn catch_up(&mut self, base: &Self, theirs: &Self, temporary_writer: Option<&str>) {
        let mut unsaved_save = self.clone();
        for (_, part) in SINGLES
            .iter()
            .filter(|(_, part)| part.differs(base, theirs))
        {
            part.copy(theirs, self);
        }
        follow_entries(Rc::make_mut(&mut self.texts), &base.texts, &theirs.texts);
        let works = Rc::make_mut(&mut self.works);
        follow_entries(&mut works.0, &base.works.0, &theirs.works.0);
        let unsaved = differing(&base.works.0, &unsaved_save.works.0)
            .filter_map(|key| unsaved_save.works.0.get_key_value(key));
        works.merge(&Works(
            unsaved
                .map(|(key, work)| (key.clone(), work.clone()))
                .collect(),
        ));
        if unsaved_save.accounts != base.accounts {
            self.carry_accounts_over(&base.accounts, &unsaved_save.accounts);
        }
        // The other tab has reset or replaced the save, so this tab's unwritten progress goes to an
        // earlier save, from which the player can restore it.
        if theirs.device.replacements != base.device.replacements {
            self.career = theirs.career.clone();
            self.device = theirs.device.clone();
            self.current_round = theirs.current_round.clone();
            self.parked = theirs.parked.clone();
            return self.add_to_earlier(&unsaved_save.bundle());
        }
        // The current round and the count of its paid serves must come from the same tab.
        let is_claim_unchanged = theirs.current_round.claim() == base.current_round.claim();
        let this_tab_leads = is_claim_unchanged
            && !theirs
                .current_round
                .is_ahead_of(&unsaved_save.current_round);
        let leader = if this_tab_leads {
            &unsaved_save
        } else {
            theirs
        };
        self.current_round = leader.current_round.clone();
        let parked = self.parked_id();
        let is_parked = |round: &&OpenRound| Some(round.id) == parked;
        let both = unsaved_save
            .device
            .open_rounds
            .iter()
            .chain(&theirs.device.open_rounds);
        let mut open_rounds = leader.device.open_rounds.clone();
        if !open_rounds.iter().any(|round| is_parked(&round)) {
            open_rounds.extend(both.filter(is_parked).take(1).cloned());
        }
        edit(&mut self.device, |device| device.open_rounds = open_rounds);
        // Both tabs may have paid for the same serves of one round. That round is the current round
        // of `base`, or its parked run if both tabs have unparked it. The double payment is taken
        // back.
        let mut shared = base.clone();
        if let Some(run) = base
            .parked()
            .filter(|_| ![unsaved_save.parked_id(), theirs.parked_id()].contains(&base.parked_id()))
        {
            shared.current_round = Rc::new(run);
        }
        if let Some(temporary_writer) = temporary_writer
            && let Some(paid) = shared
                .paid_as_in(&unsaved_save)
                .zip(shared.paid_as_in(theirs))
        {
            Rc::make_mut(&mut unsaved_save.career).take_back(
                temporary_writer,
                &theirs.career,
                base.progress(),
                paid.into(),
            );
        }
        if unsaved_save.career != base.career && theirs.career != base.career {
            let generation = self.career.generation;
            self.career = theirs.career.clone();
            let career = Rc::make_mut(&mut self.career);
            career.merge(&unsaved_save.career);
            career.generation = generation;
        }
        if unsaved_save.history != base.history {
            Rc::make_mut(&mut self.history).merge(&unsaved_save.history);
        }
    }

    /// This save's progress, with the current round paid for as far as `later` has paid for it.
    /// That round is the only one that two tabs can both have paid for.
    fn paid_as_in(&self, later: &Self) -> Option<Progress> {
        let (claim, left) = self.current_round.as_if_left_now()?;
        let mut progress = self.progress();
        if later
            .current_round
            .claim()
            .is_some_and(|held| held.id == claim.id)
        {
            progress.bank(claim.id, &later.current_round.round()?);
        } else {
            let latest = later.history.latest.iter();
            let ended = latest
                .filter(|kept| !self.history.latest.contains(kept))
                .filter_map(Kept::replay)
                .find(|replay| replay.options == *left.options() && replay.is_on(left.stage()));
            progress.settle(claim.id, &ended.map_or(left, |replay| replay.play()));
        }
        Some(progress)
    }
}
