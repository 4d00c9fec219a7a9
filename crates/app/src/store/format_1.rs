//! Moves a format 1 save out of `localStorage`. It can be cut off and run again at any point.
//!
//! The old texts are copied into the database in the same transaction that takes them in, so a text
//! is never taken in twice. Only then are the old keys marked, which makes a tab that still runs the
//! old release stop saving. If such a tab writes first, its text is taken in as well: a later copy of
//! a save merges with an earlier one to just the later.

use super::save::{edit, update};
use super::{Moment, Save, Storage, Trouble};
use chefdash_career::progress::{Career, Progress};
use chefdash_formats::v1::save::{Bundle, Claim, History, InHand, Library, Part, Settings, part};
use chefdash_formats::v2::save::{EarlierSave, Works};

const PARTS: [&str; 5] = [
    Progress::KEY,
    Settings::KEY,
    InHand::KEY,
    History::KEY,
    Library::KEY,
];
const UNDO: &str = "chefdash.undo";
/// The mark that is left under an old key, and the format that it names.
const MOVED: &str = r#"{"format":2}"#;
const MOVED_FORMAT: u64 = 2;

/// Whether the old release writes under this key of `localStorage`.
pub fn is_old_key(key: &str) -> bool {
    PARTS.contains(&key)
}

fn copy_name(key: &str) -> String {
    format!("format-1/{key}")
}

/// The texts under the old keys that have not been marked.
#[derive(Default, PartialEq)]
pub(super) struct OldTexts(Vec<(&'static str, String)>);

impl OldTexts {
    pub fn find(storage: &dyn Storage) -> Self {
        let texts = PARTS
            .into_iter()
            .chain([UNDO])
            .filter_map(|key| Some((key, storage.get(key)?)));
        Self(
            texts
                .filter(|own| part::format_of(&own.1) != Some(MOVED_FORMAT))
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Call it once they are safely in the database.
    pub fn retire(&self, storage: &dyn Storage) {
        for key in PARTS {
            storage.remove(&format!("{key}.backup"));
            storage.set(key, MOVED);
        }
        storage.remove(UNDO);
    }

    pub fn move_into(&self, save: &mut Save, storage: &dyn Storage, at: Moment) -> Option<Trouble> {
        if self.is_empty() {
            return None;
        }
        if self
            .0
            .iter()
            .any(|own| part::format_of(&own.1) > Some(MOVED_FORMAT))
        {
            return Some(Trouble::Newer);
        }
        let copies = copy_name(Progress::KEY);
        let earlier = save
            .set_aside_as(&copies)
            .filter_map(|text| part::read::<Progress>(text).ok())
            .last();
        let mut reader = Reader {
            texts: self,
            storage,
            trouble: None,
        };
        let was_old = |claim: Claim| {
            earlier
                .iter()
                .flat_map(|own| &own.open_rounds)
                .any(|open| open.id == claim.id)
        };
        let holds_new_round = save.in_hand.claim().is_some_and(|own| !was_old(own));
        if let Some(progress) = reader.new_part(save) {
            take_progress(save, &progress, earlier, at);
        }
        if let Some(settings) = reader.new_part(save) {
            update(&mut save.settings, settings);
        }
        let in_hand = reader.new_part::<InHand>(save);
        if let Some(in_hand) = in_hand.filter(|own| own.claim().is_some() || !holds_new_round) {
            if holds_new_round {
                save.end_round_in_hand(at);
            }
            update(&mut save.in_hand, in_hand);
        }
        if let Some(history) = reader.new_part::<History>(save) {
            match save.history.size() {
                0 => update(&mut save.history, history),
                _ => edit(&mut save.history, |own| own.merge(&history)),
            }
        }
        if let Some(library) = reader.new_part::<Library>(save) {
            // What this release has not changed is undated, and gives way to the later text.
            edit(&mut save.works, |works| {
                let new = Works::from(library);
                works
                    .0
                    .retain(|key, own| own.changed > 0 || !new.0.contains_key(key));
                works.merge(&new);
            });
        }
        if let Some(Ok(undo)) = reader.new_text(save, UNDO).map(Bundle::parse) {
            save.keep_earlier(EarlierSave::whole(undo.into()));
        }
        reader.trouble
    }
}

/// `earlier` is the copy of it that was taken in before, if any.
fn take_progress(save: &mut Save, progress: &Progress, earlier: Option<Progress>, at: Moment) {
    edit(&mut save.career, |career| {
        career.merge(&Career::opening(progress));
        // Format 1 counts no stock as used, and its choices have no date.
        if let Some(earlier) = &earlier {
            career.change("old-tab", at.unix_ms, |own| own.follow(earlier, progress));
        }
    });
    edit(&mut save.device, |device| {
        let was_old = |id| {
            earlier
                .iter()
                .chain([progress])
                .any(|own| own.open_rounds.iter().any(|open| open.id == id))
        };
        device.open_rounds.retain(|open| !was_old(open.id));
        device
            .open_rounds
            .extend(progress.open_rounds.iter().cloned());
    });
}

struct Reader<'a> {
    texts: &'a OldTexts,
    storage: &'a dyn Storage,
    trouble: Option<Trouble>,
}

impl<'a> Reader<'a> {
    /// Copies the text under `key`. `None` if there is none, or if it was copied before.
    fn new_text(&self, save: &mut Save, key: &str) -> Option<&'a str> {
        let (_, text) = self.texts.0.iter().find(|own| own.0 == key)?;
        save.set_aside(&copy_name(key), text).then_some(text)
    }

    /// A damaged part gives way to its last good copy.
    fn new_part<P: Part>(&mut self, save: &mut Save) -> Option<P> {
        if let Ok(part) = part::read(self.new_text(save, P::KEY)?) {
            return Some(part);
        }
        let key = format!("{}.backup", P::KEY);
        let backup = self
            .storage
            .get(&key)
            .inspect(|text| _ = save.set_aside(&copy_name(&key), text));
        let part = backup.and_then(|text| part::read(&text).ok());
        let trouble = if part.is_some() {
            Trouble::Restored
        } else {
            Trouble::Lost
        };
        self.trouble = Trouble::worst(self.trouble, Some(trouble));
        part
    }
}
