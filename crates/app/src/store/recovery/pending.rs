//! A closing tab can abort a transaction, so what is on its way to the database is also left in
//! `localStorage`, for the next start to take in. Taking it in twice changes nothing.

use crate::store::save::{Command, Moment, Save, Saved, Trouble, edit, update};
use crate::store::tabs::Storage;
use chefdash_career::progress::Progress;
use chefdash_formats::save::{Edit, Edits, Notes, Place, Record, Works};
use chefdash_formats::save::{Settings, StoredRound};
use std::sync::Arc;

/// The `localStorage` keys of the copy of the current round, and of the queued edits.
pub(crate) const ROUND: &str = "chefdash.in-hand";
pub(crate) const EDITS: &str = "chefdash.edits";

/// What a [`Place`] holds, as text. It is `None` for a draft that does not exist.
type Value = Option<Arc<String>>;

fn text(value: String) -> Value {
    Some(Arc::new(value))
}

/// The commands that one tab has queued, since its queue was last empty.
pub struct Pending {
    /// A random number that tells this tab's edits from those of other tabs.
    tab: u32,
    saved: Saved,
    /// Each place's value before the first edit, and after each one.
    edits: Vec<(Place, Vec<Value>)>,
    has_left_edits: bool,
}

impl Pending {
    /// `random` becomes this tab's number.
    pub fn new(random: u32) -> Self {
        Self {
            tab: random,
            saved: Saved::default(),
            edits: Vec::new(),
            has_left_edits: false,
        }
    }

    /// Remembers the save of the latest reply.
    pub fn follow(&mut self, saved: &Saved) {
        self.saved = saved.clone();
    }

    /// Notes a command that has been queued. A round is copied at once, because a tab can be killed
    /// without warning.
    pub fn note(&mut self, storage: &dyn Storage, command: &Command) {
        if self.saved.trouble == Some(Trouble::SaveFromNewerVersion) {
            return;
        }
        let (place, value) = match command {
            Command::Keep { claim, round, .. } | Command::Settle(claim, round) => {
                let mut current_round = StoredRound::default();
                current_round.store(*claim, round);
                return storage.set(ROUND, &current_round.write());
            }
            Command::Rename(name) => {
                let mut renamed = Progress::default();
                if renamed.rename(name).is_err() {
                    return;
                }
                (Place::Name, name_as_value(&renamed))
            }
            Command::SetAvatar(avatar) => (Place::Avatar, text(avatar.to_string())),
            Command::Settings(change) => {
                let latest = self.values(Place::Settings).last().cloned().flatten();
                let Some(Ok(mut settings)) = latest.map(|json| Settings::read(&json)) else {
                    return;
                };
                change(&mut settings);
                (Place::Settings, text(settings.write()))
            }
            Command::BindPad(pad) => (Place::Pad, pad_as_value(*pad)),
            Command::KeepDraft(id, json) => (Place::Draft(id.clone()), Some(json.clone())),
            Command::DeleteDraft(id) => (Place::Draft(id.clone()), None),
            _ => return,
        };
        self.values(place).push(value);
    }

    fn values(&mut self, place: Place) -> &mut Vec<Value> {
        let known = self.edits.iter().position(|(edited, _)| *edited == place);
        let index = known.unwrap_or_else(|| {
            let before = value_at(&place, &self.saved);
            self.edits.push((place, vec![before]));
            self.edits.len() - 1
        });
        &mut self.edits[index].1
    }

    /// Copies the queued edits to `localStorage`. Call it when the page is hidden or closing,
    /// because a draft is too large to copy at every keystroke.
    pub fn leave_edits(&mut self, storage: &dyn Storage) {
        if self.edits.is_empty() && !self.has_left_edits {
            return;
        }
        self.has_left_edits = !self.edits.is_empty();
        let left = storage.get(EDITS).and_then(|text| Edits::read(&text).ok());
        let mut edits = left.unwrap_or_default().edits;
        edits.retain(|edit| edit.tab != self.tab);
        edits.extend(self.edits.iter().filter_map(|(place, values)| {
            let (value, earlier) = values.split_last()?;
            Some(Edit {
                tab: self.tab,
                place: place.clone(),
                replaces: earlier.iter().map(Edit::checksum).collect(),
                value: value.clone(),
            })
        }));
        if edits.is_empty() {
            storage.remove(EDITS)
        } else {
            storage.set(EDITS, &Edits { edits }.write())
        }
    }

    /// Forgets the edits once every command has had its reply, unless they could not be
    /// written.
    pub fn finish(&mut self, storage: &dyn Storage) {
        if self.saved.trouble != Some(Trouble::NotSaving) {
            self.edits.clear();
            return self.leave_edits(storage);
        }
        for (_, values) in &mut self.edits {
            // Only the value before the first edit and the latest value are kept.
            values.drain(1..values.len().saturating_sub(1).max(1));
        }
    }
}

fn name_as_value(progress: &Progress) -> Value {
    text(progress.name().unwrap_or_default().into())
}

/// A gamepad's bindings are written as a `Notes` record that holds nothing else.
fn pad_as_value(pad: Option<[u8; 16]>) -> Value {
    text(
        Notes {
            pad,
            ..Notes::default()
        }
        .write(),
    )
}

fn value_at(place: &Place, saved: &Saved) -> Value {
    match place {
        Place::Name => name_as_value(&saved.progress),
        Place::Avatar => text(saved.progress.avatar.to_string()),
        Place::Settings => text(saved.settings.write()),
        Place::Pad => pad_as_value(saved.notes.pad),
        Place::Draft(id) => Some(saved.library.draft(id)?.json.clone()),
    }
}

/// Makes one edit. Returns `None` if the value is not one that the place can hold.
fn put(save: &mut Save, Edit { place, value, .. }: Edit, at: Moment) -> Option<()> {
    match (place, value) {
        (Place::Draft(id), json) => save.put_work(Works::DRAFT, &id, json, at),
        (_, None) => return None,
        (Place::Name, Some(name)) => save
            .change_progress(at, |progress| progress.rename(&name))
            .ok()?,
        (Place::Avatar, Some(text)) => {
            let avatar = text.parse().ok()?;
            save.change_progress(at, |progress| progress.avatar = avatar);
        }
        (Place::Settings, Some(text)) => update(&mut save.settings, Settings::read(&text).ok()?),
        (Place::Pad, Some(text)) => {
            let pad = Notes::read(&text).ok()?.pad;
            edit(&mut save.notes, |notes| notes.pad = pad);
        }
    }
    Some(())
}

/// Makes each edit that a closed tab left, unless its place has been changed since. Returns the
/// text that it read.
pub(crate) fn take_in_edits(save: &mut Save, storage: &dyn Storage, at: Moment) -> Option<String> {
    let text = storage.get(EDITS)?;
    for edit in Edits::read(&text).unwrap_or_default().edits {
        let saved = Saved {
            progress: save.progress().into(),
            settings: save.settings.clone(),
            notes: save.notes.clone(),
            library: save.works.library().into(),
            ..Saved::default()
        };
        let current = Edit::checksum(&value_at(&edit.place, &saved));
        if edit.replaces.contains(&current) {
            put(save, edit, at);
        }
    }
    Some(text)
}

pub(crate) fn take_in_round(save: &mut Save, storage: &dyn Storage, at: Moment) {
    let copy = storage
        .get(ROUND)
        .and_then(|text| StoredRound::read(&text).ok());
    let later = copy.filter(|copy| copy.is_ahead_of(&save.current_round));
    if let Some((claim, round)) = later.and_then(|held| held.claim().zip(held.round())) {
        save.bank_round(claim, &round, at);
    }
}
