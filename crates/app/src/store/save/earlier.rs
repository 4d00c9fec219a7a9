//! The earlier saves that are kept when an import or a reset takes something away.

use super::Save;
use chefdash_career::progress::Progress;
use chefdash_formats::save::{Bundle, EarlierSave, Record};
use std::rc::Rc;

pub const EARLIER_SAVES: usize = 5;

fn keys() -> impl Iterator<Item = String> {
    (1..=EARLIER_SAVES).map(|place| format!("earlier/{place}"))
}

impl Save {
    /// What restoring each earlier save would give, the latest first.
    pub fn earlier(&self) -> Vec<Bundle> {
        let restored = |earlier: EarlierSave| earlier.restored(&self.works);
        self.earlier_as_stored().into_iter().map(restored).collect()
    }

    pub(crate) fn earlier_as_stored(&self) -> Vec<EarlierSave> {
        keys()
            .filter_map(|key| EarlierSave::read(self.texts.get(&key)?).ok())
            .collect()
    }

    pub fn has_earlier(&self) -> bool {
        keys().any(|key| self.texts.contains_key(&key))
    }

    /// Deletes an earlier save for good. Returns false if there is no such save.
    pub fn forget(&mut self, earlier: &Bundle) -> bool {
        let place = self.earlier().iter().position(|kept| kept == earlier);
        if let Some(place) = place {
            self.forget_at(place);
        }
        place.is_some()
    }

    pub(crate) fn forget_at(&mut self, place: usize) {
        let mut saves = self.earlier_as_stored();
        saves.remove(place);
        self.store_earlier(saves);
    }

    /// Adds `new` as the latest earlier save. Past the limit, the save with the least play in it is
    /// dropped.
    pub(crate) fn keep_earlier(&mut self, new: EarlierSave) {
        let mut saves = self.earlier_as_stored();
        saves.retain(|kept| *kept != new);
        saves.insert(0, new);
        if saves.len() > EARLIER_SAVES {
            // The latest is spared, since the player has just been told that it is kept.
            let least = (1..saves.len())
                .rev()
                .min_by_key(|&place| saves[place].save.worth());
            saves.remove(least.unwrap_or(EARLIER_SAVES));
        }
        self.store_earlier(saves);
    }

    /// Keeps progress that comes to light after its career was replaced. It joins the earlier save
    /// of the same generation, so that one undo returns both.
    pub(crate) fn add_to_earlier(&mut self, late: &Bundle) {
        let mut saves = self.earlier_as_stored();
        let mut candidates = saves.iter_mut().map(|earlier| &mut earlier.save);
        if let Some(save) = candidates.find(|save| save.career.is_generation_of(&late.career)) {
            save.career.absorb(&late.career);
            save.history.merge(&late.history);
            if late.run.is_some() {
                save.run.clone_from(&late.run);
            }
            self.store_earlier(saves);
        } else if late.career.progress() != Progress::default() {
            self.keep_earlier(EarlierSave::new(late.clone(), &late.works));
        }
    }

    fn store_earlier(&mut self, saves: Vec<EarlierSave>) {
        let mut texts = saves.iter().map(EarlierSave::write);
        for key in keys() {
            let records = Rc::make_mut(&mut self.texts);
            let old = match texts.next() {
                Some(text) => records.insert(key, Rc::new(text)),
                None => records.remove(&key),
            };
            if let Some(damaged) = old.filter(|text| EarlierSave::read(text).is_err()) {
                self.set_aside("damaged/earlier", &damaged);
            }
        }
    }
}
