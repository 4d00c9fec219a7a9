//! Keeping the save in step with the server's, and so with the player's other devices.

use super::{Moment, Save};
use chefdash_career::progress::Career;
use chefdash_formats::v2::save::{Bundle, Record, Work, Works};
use chefdash_formats::wire::Sync;
use std::collections::BTreeMap;
use std::rc::Rc;

impl Save {
    /// What the server may lack. `None` if the player has not joined.
    pub fn offer(&mut self) -> Option<Sync> {
        let account = self.online().account?;
        let mut works = BTreeMap::new();
        for (key, work) in &self.works.clone().0 {
            let mut work = work.clone();
            match account.synced.get(key) {
                Some(&changed) if changed == work.changed => continue,
                // An earlier save has been restored, which is the latest thing that the player did.
                Some(&changed) if changed > work.changed => {
                    work.changed = changed.saturating_add(1);
                    Rc::make_mut(&mut self.works)
                        .0
                        .insert(key.clone(), work.clone());
                }
                _ => {}
            }
            works.insert(key.clone(), work);
        }
        // What went with a reset or a replacement is asked for again, by offering it as older than any.
        for key in account
            .synced
            .keys()
            .filter(|own| !self.works.0.contains_key(*own))
        {
            works.insert(key.clone(), Work::default());
        }
        let career = serde_json::from_str(&self.career.write()).ok()?;
        Some(Sync {
            revision: account.revision,
            career,
            works,
            replaced: false,
        })
    }

    /// Takes in the server's answer to `sent`. The save may have changed since that was offered.
    /// False if the answer cannot be read.
    pub fn take_sync(&mut self, token: &str, sent: &Sync, answer: &Sync, at: Moment) -> bool {
        let [Ok(offered), Ok(theirs)] =
            [sent, answer].map(|own| Career::read(&own.career.to_string()))
        else {
            return false;
        };
        // After another tab's sync, or a reset here, the answer is to an older save. The next one mends it.
        let account = self
            .online()
            .account
            .filter(|own| own.token == token && own.revision == sent.revision);
        let Some(mut synced) = account
            .filter(|_| offered.is_generation_of(&self.career))
            .map(|own| own.synced)
        else {
            return true;
        };
        if answer.replaced {
            self.give_way_to(theirs, at);
        } else {
            let mut merged = Bundle {
                career: theirs,
                ..self.as_it_stands()
            };
            merged.career.merge(&self.career);
            if merged.career != *self.career {
                self.put_merged(merged);
            }
        }
        synced.extend(
            sent.works
                .iter()
                .map(|(key, work)| (key.clone(), work.changed)),
        );
        for (key, theirs) in answer.works.iter().filter(|own| Works::is_key(own.0)) {
            self.take_work(key, theirs, synced.insert(key.clone(), theirs.changed), at);
        }
        self.change_account(token, &mut |own| {
            (own.revision, own.synced) = (answer.revision, synced.clone())
        });
        true
    }

    /// A draft that was edited here while the answer was on its way keeps both versions.
    fn take_work(&mut self, key: &str, theirs: &Work, synced: Option<u64>, at: Moment) {
        let works = Rc::make_mut(&mut self.works);
        let edited = works
            .0
            .get(key)
            .filter(|own| Some(own.changed) != synced && own.json != theirs.json);
        let Some(own) = edited.cloned() else {
            works.0.insert(key.into(), theirs.clone());
            return;
        };
        let changed = own.changed.max(theirs.changed.saturating_add(1));
        works.0.insert(key.into(), Work { changed, ..own });
        if key.starts_with(Works::DRAFT) {
            let id = format!("d{:x}-{:x}", at.luck as u32, works.0.len());
            works.put(Works::DRAFT, &id, theirs.json.clone(), at.unix_ms);
        }
    }
}
