//! A player's packs and drafts, in the form that merges.

use super::{Library, Record, StoredPack};
use crate::encoding::armour::checksum;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A pack or a draft. Times are in Unix milliseconds. Of two copies, the one that changed later
/// compares as greater.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Work {
    pub changed: u64,
    /// The pack's file. It is `None` once the pack is deleted, so that other tabs and devices
    /// delete it too.
    pub json: Option<Arc<String>>,
    /// When it was added to the library, which is sorted by this.
    pub added: u64,
    /// The gallery's pack that this is, or began as. It has the form `gallery-ID` or
    /// `showcase-NAME`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
}

impl Record for Work {}

/// All the packs and drafts, under keys of the form `pack/ID` and `draft/ID`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Works(pub BTreeMap<String, Work>);

impl Works {
    pub const PACK: &str = "pack/";
    pub const DRAFT: &str = "draft/";

    pub fn is_key(key: &str) -> bool {
        key.starts_with(Self::PACK) || key.starts_with(Self::DRAFT)
    }

    /// The file of a pack or draft. Returns `None` if there is none under this key, or if it is
    /// deleted.
    pub fn file(&self, key: &str) -> Option<&Arc<String>> {
        self.0.get(key)?.json.as_ref()
    }

    /// When a pack or draft last changed, or 0 if there is none under this key.
    pub fn changed(&self, key: &str) -> u64 {
        self.0.get(key).map_or(0, |work| work.changed)
    }

    /// Stores a file, or deletes it if `json` is `None`. This counts as the latest change, even if
    /// the clock has gone back.
    pub fn put(&mut self, kind: &str, id: &str, json: Option<Arc<String>>, now: u64) {
        let key = [kind, id].concat();
        let old = self.0.get(&key);
        if old.and_then(|work| work.json.as_ref()) == json.as_ref() {
            return;
        }
        let after = |time: Option<u64>| now.max(time.map_or(0, |time| time.saturating_add(1)));
        let added = match old.filter(|work| work.json.is_some()) {
            Some(old) => old.added,
            None => after(self.0.values().map(|work| work.added).max()),
        };
        let changed = after(old.map(|work| work.changed));
        let origin = json.as_ref().and(old).and_then(|work| work.origin.clone());
        self.0.insert(
            key,
            Work {
                changed,
                json,
                added,
                origin,
            },
        );
    }

    pub fn set_origin(&mut self, kind: &str, id: &str, origin: Option<&str>) {
        let work = self.0.get_mut(&[kind, id].concat());
        if let Some(work) = work.filter(|work| work.origin.as_deref() != origin) {
            work.origin = origin.map(Into::into);
            work.changed = work.changed.saturating_add(1);
        }
    }

    /// The origin of each pack, or each draft, that has one, by its id.
    pub fn origins(&self, kind: &str) -> BTreeMap<String, String> {
        let mut all = BTreeMap::new();
        for (key, work) in &self.0 {
            if let Some((id, origin)) = key.strip_prefix(kind).zip(work.origin.clone()) {
                all.insert(id.into(), origin);
            }
        }
        all
    }

    /// Keeps the later version of each pack and draft. If two versions of a draft have the same
    /// date, as they do in format 1, both are kept.
    pub fn merge(&mut self, other: &Self) {
        for (key, theirs) in other.0.iter().filter(|(key, _)| Self::is_key(key)) {
            let ours = self.0.get(key).unwrap_or(theirs);
            let (later, earlier) = (ours.max(theirs).clone(), ours.min(theirs).clone());
            let is_tie = later.changed == earlier.changed && later.json != earlier.json;
            if let Some(json) = earlier
                .json
                .as_ref()
                .filter(|_| is_tie && key.starts_with(Self::DRAFT))
            {
                // The copy's key comes from its contents, so every device makes the same copy.
                let mark = u32::from_be_bytes(checksum(json.as_bytes()));
                self.0.entry(format!("{key}-{mark:x}")).or_insert(earlier);
            }
            self.0.insert(key.clone(), later);
        }
    }

    /// Adds an import's packs and drafts. A pack that one side has deleted stays if the other side
    /// has it.
    pub fn absorb(&mut self, import: &Self) {
        let mut files = import.clone();
        files.0.retain(|_, work| work.json.is_some());
        for (key, work) in &files.0 {
            if self.file(key).is_none() {
                self.put_as_latest(key, work);
            }
        }
        self.merge(&files);
    }

    /// Takes each pack and draft that `import` has, even if this save's version is the later.
    pub fn overwrite_with(&mut self, import: &Self) {
        for (key, work) in &import.0 {
            if work.json.is_some() && self.file(key) != work.json.as_ref() {
                self.put_as_latest(key, work);
            }
        }
    }

    /// Stores `work`, dated after the version that it replaces so that other devices take it.
    pub fn put_as_latest(&mut self, key: &str, work: &Work) {
        if !Self::is_key(key) {
            return;
        }
        let after_old = self.0.get(key).map(|old| old.changed.saturating_add(1));
        let changed = work.changed.max(after_old.unwrap_or(0));
        self.0.insert(
            key.into(),
            Work {
                changed,
                ..work.clone()
            },
        );
    }

    /// Keeps another version of the draft `key` as a draft of its own. Doing it again changes nothing.
    pub fn keep_copy(&mut self, key: &str, version: &Work) {
        if let Some(json) = &version.json
            && key.starts_with(Self::DRAFT)
            && self.file(key) != Some(json)
        {
            let copy = Self::key_of_copy(key, json);
            if self.file(&copy).is_none() {
                self.put_as_latest(&copy, version);
            }
        }
    }

    /// The key under which this version of a draft is kept, when another version takes its place
    /// under `key`.
    pub fn key_of_copy(key: &str, json: &str) -> String {
        format!(
            "{}{:x}",
            Self::DRAFT,
            super::fingerprint(&format!("{key} {json}"))
        )
    }

    /// The packs and drafts that are not deleted, in the order that they were added.
    pub fn library(&self) -> Library {
        let list = |kind| {
            let mut all = Vec::from_iter(self.0.iter().filter_map(|(key, work)| {
                let (id, json) = (key.strip_prefix(kind)?.into(), work.json.clone()?);
                Some((work.added, StoredPack { id, json }))
            }));
            all.sort_by_key(|&(added, _)| added);
            all.into_iter().map(|(_, stored)| stored).collect()
        };
        Library {
            packs: list(Self::PACK),
            drafts: list(Self::DRAFT),
        }
    }
}
