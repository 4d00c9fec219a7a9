//! Moves a format 1 save out of `localStorage`, once. It can be cut off and run again at any point.
//!
//! Each old text is copied into the database in the transaction that takes it in, and the old keys
//! are removed afterwards. A key that has a copy is never taken in again.

use crate::store::save::{Moment, Save, Trouble, edit, update};
use crate::store::tabs::Storage;
use chefdash_career::progress::Career;
use chefdash_formats::save::migration::{
    self, HISTORY_KEY, PACKS_KEY, PROGRESS_KEY, ROUND_KEY, SETTINGS_KEY, UNDO_KEY,
};
use chefdash_formats::save::{EarlierSave, Unreadable, format_of};

const KEYS: [&str; 6] = [
    PROGRESS_KEY,
    SETTINGS_KEY,
    ROUND_KEY,
    HISTORY_KEY,
    PACKS_KEY,
    UNDO_KEY,
];
/// The second release replaced each text that it had moved with an empty marker, which has this
/// format number.
const FORMAT_OF_MOVED_MARK: u64 = 2;

fn name_of_copy(key: &str) -> String {
    format!("format-1/{key}")
}

fn backup_key(key: &str) -> String {
    format!("{key}.backup")
}

/// The texts of a format 1 save that are in `localStorage`, each with its key.
#[derive(Default)]
pub(crate) struct OldTexts(Vec<(&'static str, String)>);

impl OldTexts {
    pub fn find(storage: &dyn Storage) -> Self {
        let texts = KEYS
            .into_iter()
            .filter_map(|key| Some((key, storage.get(key)?)));
        Self(
            texts
                .filter(|(_, text)| format_of(text) != Some(FORMAT_OF_MOVED_MARK))
                .collect(),
        )
    }

    /// Removes the old keys. The texts must already be safely in the database.
    pub fn remove_from(&self, storage: &dyn Storage) {
        for (key, _) in &self.0 {
            storage.remove(&backup_key(key));
            storage.remove(key);
        }
    }

    /// Returns the trouble that the player has to be told of, if a part was damaged or is too new.
    pub fn move_into(&self, save: &mut Save, storage: &dyn Storage, at: Moment) -> Option<Trouble> {
        if self
            .0
            .iter()
            .any(|(_, text)| format_of(text) > Some(FORMAT_OF_MOVED_MARK))
        {
            return Some(Trouble::SaveFromNewerVersion);
        }
        let mut reader = PartReader {
            texts: self,
            storage,
            trouble: None,
        };
        if let Some(progress) = reader.part(save, PROGRESS_KEY, migration::read_progress) {
            edit(&mut save.career, |career| {
                career.merge(&Career::opening(&progress))
            });
            edit(&mut save.device, |device| {
                device.open_rounds.extend(progress.open_rounds)
            });
        }
        if let Some(settings) = reader.part(save, SETTINGS_KEY, migration::read_settings) {
            update(&mut save.settings, settings);
        }
        if let Some(round) = reader.part(save, ROUND_KEY, migration::read_round)
            && round.claim().is_some()
        {
            save.make_way(false, at);
            update(&mut save.current_round, round);
        }
        if let Some(mut history) = reader.part(save, HISTORY_KEY, migration::read_history) {
            if save.history.size() > 0 {
                history.merge(&save.history);
            }
            update(&mut save.history, history);
        }
        if let Some(packs) = reader.part(save, PACKS_KEY, migration::read_packs) {
            edit(&mut save.works, |works| works.merge(&packs));
        }
        if let Some(Ok(earlier)) = reader.text(save, UNDO_KEY).map(migration::read_bundle) {
            save.keep_earlier(EarlierSave::whole(earlier));
        }
        reader.trouble
    }
}

struct PartReader<'a> {
    texts: &'a OldTexts,
    storage: &'a dyn Storage,
    trouble: Option<Trouble>,
}

impl<'a> PartReader<'a> {
    /// Copies the text under `key` into the save. Returns it unless that key was taken in before.
    fn text(&self, save: &mut Save, key: &str) -> Option<&'a str> {
        let (_, text) = self.texts.0.iter().find(|(found, _)| *found == key)?;
        let is_first = save.set_aside_as(&name_of_copy(key)).next().is_none();
        save.set_aside(&name_of_copy(key), text);
        is_first.then_some(text)
    }

    /// Reads a part, or its last good copy if the part is damaged.
    fn part<P>(
        &mut self,
        save: &mut Save,
        key: &str,
        read: fn(&str) -> Result<P, Unreadable>,
    ) -> Option<P> {
        if let Ok(part) = read(self.text(save, key)?) {
            return Some(part);
        }
        let backup = self.storage.get(&backup_key(key));
        if let Some(text) = &backup {
            save.set_aside(&name_of_copy(&backup_key(key)), text);
        }
        let part = backup.and_then(|text| read(&text).ok());
        let trouble = if part.is_some() {
            Trouble::Restored
        } else {
            Trouble::Lost
        };
        self.trouble = Trouble::worst(self.trouble, Some(trouble));
        part
    }
}
