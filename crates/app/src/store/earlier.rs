//! Replacing and merging the whole save, and the earlier saves that are kept when it is.

use super::save::{edit, update};
use super::{Moment, Save};
use chefdash_formats::v1::save::InHand;
use chefdash_formats::v2::save::{Bundle, Device, Record, Works};
use chefdash_rules::modes::daily::Day;
use std::rc::Rc;

pub const EARLIER_SAVES: usize = 5;

fn keys() -> impl Iterator<Item = String> {
    (1..=EARLIER_SAVES).map(|place| format!("earlier/{place}"))
}

impl Save {
    /// All of the save. In this copy the round in hand has ended where it stands.
    pub fn bundle(&self, at: Moment) -> Bundle {
        let mut ended = self.clone();
        if self.in_hand.claim().is_some() {
            ended.end_round_in_hand(at);
        }
        ended.as_it_stands()
    }

    pub(super) fn as_it_stands(&self) -> Bundle {
        Bundle {
            career: (*self.career).clone(),
            settings: (*self.settings).clone(),
            history: (*self.history).clone(),
            works: (*self.works).clone(),
        }
    }

    /// The saves that imports and resets took away, the latest first.
    pub fn earlier(&self) -> Vec<Bundle> {
        keys()
            .filter_map(|key| Bundle::read(self.texts.get(&key)?).ok())
            .collect()
    }

    pub fn has_earlier(&self) -> bool {
        keys().any(|key| self.texts.contains_key(&key))
    }

    /// Deletes an earlier save for good.
    pub fn forget(&mut self, earlier: &Bundle) {
        let mut kept = self.earlier();
        kept.retain(|own| !own.looks_like(earlier));
        self.set_earlier(&kept);
    }

    /// Past the limit, the one with the least in it goes.
    pub(super) fn keep_earlier(&mut self, old: Bundle) {
        let mut kept = self.earlier();
        kept.retain(|own| !own.looks_like(&old));
        kept.insert(0, old);
        if kept.len() > EARLIER_SAVES {
            // The latest is spared, since the player has just been told that it is kept.
            let least = (1..kept.len()).rev().min_by_key(|&own| kept[own].worth());
            kept.remove(least.unwrap_or(EARLIER_SAVES));
        }
        self.set_earlier(&kept);
    }

    fn set_earlier(&mut self, saves: &[Bundle]) {
        for key in keys() {
            let text = self.texts.get(&key).cloned();
            text.filter(|own| Bundle::read(own).is_err())
                .inspect(|own| _ = self.set_aside("damaged/earlier", own));
        }
        let texts = Rc::make_mut(&mut self.texts);
        for (place, key) in keys().enumerate() {
            match saves.get(place) {
                Some(save) => texts.insert(key, Rc::new(save.write())),
                None => texts.remove(&key),
            };
        }
    }

    /// Swaps the whole save for `new`, and voids the round in hand.
    pub fn replace(&mut self, new: &Bundle, at: Moment) {
        let career = new.career.clone().succeeding(&self.career, at.luck as u32);
        self.forget(new);
        self.put(
            Bundle {
                career,
                ..new.clone()
            },
            at,
        );
        update(&mut self.device, Device::default());
        update(&mut self.in_hand, InHand::default());
    }

    /// Joins `other`'s progress, replays and packs to this save's.
    pub fn merge(&mut self, other: &Bundle, at: Moment) {
        let merged = self.as_it_stands().merged(other);
        if merged == self.as_it_stands() {
            return;
        }
        let day = self.in_hand.round().map(|round| Day(round.level().id));
        let first_try = |save: &Self| day.and_then(|day| save.progress().calendar.first_try(day));
        let own_try = first_try(self);
        self.put(merged, at);
        // The other save's try began first, so the one in hand is now practice.
        if first_try(self) != own_try {
            let open_rounds = &mut Rc::make_mut(&mut self.device).open_rounds;
            open_rounds.iter_mut().for_each(|own| own.first_try = false);
        }
    }

    /// The save that goes is kept, if it would be missed.
    fn put(&mut self, new: Bundle, at: Moment) {
        let old = self.bundle(at);
        if old.is_missed_in(&new) {
            self.keep_earlier(old);
        }
        let mut works = Works::default();
        works.merge(&new.works);
        update(&mut self.career, new.career);
        update(&mut self.settings, new.settings);
        update(&mut self.history, new.history);
        update(&mut self.works, works);
        edit(&mut self.notes, |notes| notes.told = None);
    }
}
