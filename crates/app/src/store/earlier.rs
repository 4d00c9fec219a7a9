//! Replacing and merging the whole save, and the earlier saves that are kept when it is.

use super::save::{edit, update};
use super::{Moment, Save};
use chefdash_career::progress::Career;
use chefdash_formats::v1::save::InHand;
use chefdash_formats::v2::save::{Bundle, Device, Record, Works};
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::daily::Day;
use std::rc::Rc;

pub const EARLIER_SAVES: usize = 5;

fn keys() -> impl Iterator<Item = String> {
    (1..=EARLIER_SAVES).map(|place| format!("earlier/{place}"))
}

impl Save {
    /// All of the save. In this copy the round in hand has ended where it stands, unless it is a Rush:
    /// a merge could not tell that run from the one that it goes on to be, and would list both.
    pub fn bundle(&self, at: Moment) -> Bundle {
        match self.in_hand.round() {
            Some(round) if round.stage().mode() != Mode::Rush => self.ended(at),
            _ => self.as_it_stands(),
        }
    }

    fn ended(&self, at: Moment) -> Bundle {
        let mut ended = self.clone();
        ended.end_round_in_hand(at);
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
        self.change_earlier(Some(earlier), None);
    }

    /// Takes one earlier save out, and puts one in. Past the limit, the one with the least in it goes.
    pub(super) fn change_earlier(&mut self, gone: Option<&Bundle>, new: Option<Bundle>) {
        if gone.is_none() && new.is_none() {
            return;
        }
        let mut kept = Vec::from_iter(new.iter().map(|own| (own.worth(), Rc::new(own.write()))));
        for key in keys() {
            let Some(text) = self.texts.get(&key).cloned() else {
                continue;
            };
            match Bundle::read(&text) {
                Ok(own)
                    if gone
                        .into_iter()
                        .chain(&new)
                        .any(|other| own.looks_like(other)) => {}
                Ok(own) => kept.push((own.worth(), text)),
                Err(_) => _ = self.set_aside("damaged/earlier", &text),
            }
        }
        if kept.len() > EARLIER_SAVES {
            // The latest is spared, since the player has just been told that it is kept.
            let least = (1..kept.len()).rev().min_by_key(|&own| kept[own].0);
            kept.remove(least.unwrap_or(EARLIER_SAVES));
        }
        let (texts, mut kept) = (Rc::make_mut(&mut self.texts), kept.into_iter());
        for key in keys() {
            match kept.next() {
                Some((_, text)) => texts.insert(key, text),
                None => texts.remove(&key),
            };
        }
    }

    /// Swaps the whole save for `new`, and voids the round in hand.
    pub fn replace(&mut self, new: &Bundle, at: Moment) {
        let missed = Some(self.ended(at)).filter(|old| old.is_missed_in(new));
        self.change_earlier(Some(new), missed);
        let mut new = new.clone();
        new.career = new.career.succeeding(&self.career, at.luck as u32);
        self.start_from(new);
    }

    /// Another device has reset or replaced the save. This one's is kept, to restore.
    pub(super) fn give_way_to(&mut self, career: Career, at: Moment) {
        let new = Bundle {
            career,
            ..self.as_it_stands()
        };
        self.change_earlier(
            None,
            Some(self.ended(at)).filter(|old| old.is_missed_in(&new)),
        );
        self.start_from(new);
    }

    fn start_from(&mut self, new: Bundle) {
        self.put(new);
        update(&mut self.device, Device::default());
        update(&mut self.in_hand, InHand::default());
        self.forget_parked();
    }

    /// Joins `other`'s progress, replays and packs to this save's.
    pub fn merge(&mut self, other: &Bundle, at: Moment) {
        let merged = self.as_it_stands().merged(other);
        if (&merged.career, &merged.history, &merged.works)
            == (&*self.career, &*self.history, &*self.works)
        {
            return;
        }
        let missed = Some(self.bundle(at)).filter(|old| old.is_missed_in(&merged));
        self.change_earlier(None, missed);
        self.put_merged(merged);
    }

    pub(super) fn put_merged(&mut self, merged: Bundle) {
        let day = self.in_hand.round().map(|round| Day(round.level().id));
        let first_try = |save: &Self| day.and_then(|day| save.progress().calendar.first_try(day));
        let own_try = first_try(self);
        self.put(merged);
        // The other save's try began first, so the one in hand is now practice.
        if first_try(self) != own_try {
            let open_rounds = &mut Rc::make_mut(&mut self.device).open_rounds;
            open_rounds.iter_mut().for_each(|own| own.first_try = false);
        }
    }

    fn put(&mut self, new: Bundle) {
        let mut works = Works::default();
        works.merge(&new.works);
        update(&mut self.career, new.career);
        update(&mut self.settings, new.settings);
        update(&mut self.history, new.history);
        update(&mut self.works, works);
        edit(&mut self.notes, |notes| notes.told = None);
    }
}
