//! Exporting, replacing and merging the whole save.

use super::{Moment, Save};
use super::{edit, update};
use chefdash_career::progress::Career;
use chefdash_formats::save::StoredRound;
use chefdash_formats::save::{Account, Accounts, Bundle, DeviceRecord, EarlierSave};
use chefdash_rules::modes::daily::Day;
use std::rc::Rc;

impl Save {
    /// The whole save, for an export. The current round contributes the coins and stars that it has
    /// paid so far. It is not counted as ended, because it would be counted again when it really
    /// ends.
    pub fn bundle(&self) -> Bundle {
        Bundle {
            career: (*self.career).clone(),
            settings: (*self.settings).clone(),
            history: (*self.history).clone(),
            works: (*self.works).clone(),
            run: self.run(),
        }
    }

    /// The save as it is when a replacement ends the current round. A run is kept as it stands.
    fn bundle_to_keep(&self, at: Moment) -> Bundle {
        let mut ended = self.clone();
        ended.make_way(false, at);
        ended.bundle()
    }

    /// Swaps the whole save for `import`, here and on the player's other devices. If `import` is one
    /// of the earlier saves, this is an undo.
    pub fn replace(&mut self, import: &Bundle, at: Moment) {
        let old = self.bundle_to_keep(at);
        let mut new = old.replaced_by(import, !self.accounts.joined.is_empty());
        // Going back to the old generation tells other devices to restore their own saves of it.
        let is_undo = self.forget(import) && !new.career.is_generation_of(&old.career);
        if !is_undo {
            new.career = new.career.succeeding(&old.career, at.random as u32);
        }
        self.swap(old, new);
    }

    /// Another device has reset or replaced the save, and `career` is the start of what it has now.
    /// If that device has undone an earlier replacement, this one gets back what it had then.
    pub(crate) fn follow_replacement(&mut self, career: Career, at: Moment) {
        let old = self.bundle_to_keep(at);
        let mut new = Bundle {
            career,
            run: None,
            ..old.clone()
        };
        let earlier = self.earlier_as_stored();
        let is_undone = |earlier: &EarlierSave| earlier.save.career.is_generation_of(&new.career);
        if let Some(place) = earlier.iter().position(is_undone) {
            new = new.merged(&Bundle {
                works: Default::default(),
                ..earlier[place].save.clone()
            });
            if !earlier[place].holds_works() {
                self.forget_at(place);
            }
        }
        self.swap(old, new);
    }

    fn swap(&mut self, old: Bundle, new: Bundle) {
        if old.loses_anything_to(&new) {
            self.keep_earlier(EarlierSave::new(old, &new.works));
        }
        // The device writes under a new name, so that merging the old save counts nothing twice.
        self.device = Rc::new(DeviceRecord {
            replacements: self.device.replacements.wrapping_add(1),
            ..DeviceRecord::default()
        });
        update(&mut self.current_round, StoredRound::default());
        update(&mut self.parked, StoredRound::default());
        self.put(new);
        edit(&mut self.accounts, |accounts| {
            accounts.recent.clear();
            for account in &mut accounts.joined {
                account.sync.replaces = true;
                account.sync.pieces.clear();
            }
        });
    }

    /// Joins `import`'s progress, replays, packs and run to this save's.
    pub fn merge(&mut self, import: &Bundle) {
        let old = self.bundle();
        let merged = old.clone().merged(import);
        if merged == old {
            return;
        }
        if old.loses_anything_to(&merged) {
            self.keep_earlier(EarlierSave::new(old, &merged.works));
        }
        self.put(merged);
    }

    /// Takes in the save and the accounts that this browser had inside another site's frame.
    pub fn take_from_frame(&mut self, save: &Bundle, accounts: &Accounts, at: Moment) {
        if *self.settings == Default::default() {
            update(&mut self.settings, save.settings.clone());
        }
        self.merge(save);
        for account in &accounts.joined {
            self.adopt_account(&Account {
                copy: at.random as u32,
                ..account.clone()
            });
        }
    }

    fn put(&mut self, new: Bundle) {
        let Bundle {
            career,
            settings,
            history,
            works,
            run,
        } = new;
        self.put_career(career);
        update(&mut self.settings, settings);
        update(&mut self.history, history);
        update(&mut self.works, works);
        if let Some(run) = run.filter(|run| self.run().as_ref() != Some(run)) {
            self.put_run(run);
        }
    }

    /// Takes a career that has come, in whole or in part, from elsewhere.
    pub(crate) fn put_career(&mut self, career: Career) {
        if career == *self.career {
            return;
        }
        let day = self
            .current_round
            .round()
            .map(|round| Day(round.level().id));
        let first_try =
            |career: &Career| day.and_then(|day| career.progress().calendar.first_try(day));
        // The other save's try at this Daily began first, so the current round is now practice.
        if first_try(&career) != first_try(&self.career) {
            for round in &mut Rc::make_mut(&mut self.device).open_rounds {
                round.first_try = false;
            }
        }
        self.career = Rc::new(career);
        // Trophies that were won elsewhere are not announced here.
        edit(&mut self.notes, |notes| notes.told = None);
    }
}
