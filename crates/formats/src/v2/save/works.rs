//! A player's packs and drafts, in the form that merges.

use crate::v1::save::{Library, StoredPack};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A pack or a draft. Times are in Unix milliseconds, and of two copies the later is the greater.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Work {
    pub changed: u64,
    /// Its file. `None` once it is deleted, so that a merge does not bring it back.
    pub json: Option<Arc<String>>,
    /// Lists go by this.
    pub added: u64,
    /// The gallery's pack that it is, or began as: `gallery-ID` or `showcase-NAME`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
}

/// By `pack/ID` and `draft/ID`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Works(pub BTreeMap<String, Work>);

impl Works {
    pub const PACK: &str = "pack/";
    pub const DRAFT: &str = "draft/";

    pub fn is_key(key: &str) -> bool {
        key.starts_with(Self::PACK) || key.starts_with(Self::DRAFT)
    }

    /// Stores, or with `None` deletes. It counts as the latest change even if the clock has gone back.
    pub fn put(&mut self, kind: &str, id: &str, json: Option<Arc<String>>, now: u64) {
        let key = [kind, id].concat();
        let old = self.0.get(&key);
        if old.and_then(|own| own.json.as_ref()) == json.as_ref() {
            return;
        }
        let after = |time: Option<u64>| now.max(time.map_or(0, |own| own.saturating_add(1)));
        let added = match old.filter(|own| own.json.is_some()) {
            Some(old) => old.added,
            None => after(self.0.values().map(|own| own.added).max()),
        };
        let changed = after(old.map(|own| own.changed));
        let origin = json.as_ref().and(old).and_then(|own| own.origin.clone());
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
        if let Some(work) = work.filter(|own| own.origin.as_deref() != origin) {
            work.origin = origin.map(Into::into);
            work.changed = work.changed.saturating_add(1);
        }
    }

    /// By id, of those that have one.
    pub fn origins(&self, kind: &str) -> BTreeMap<String, String> {
        let mut all = BTreeMap::new();
        for (key, work) in &self.0 {
            if let Some((id, origin)) = key.strip_prefix(kind).zip(work.origin.clone()) {
                all.insert(id.into(), origin);
            }
        }
        all
    }

    /// Two versions of a draft with one date, as format 1 gives them, are both kept.
    pub fn merge(&mut self, other: &Self) {
        for (key, theirs) in other.0.iter().filter(|own| Self::is_key(own.0)) {
            let own = self.0.get(key).unwrap_or(theirs);
            let (later, earlier) = (own.max(theirs).clone(), own.min(theirs).clone());
            let is_tie = later.changed == earlier.changed && later.json != earlier.json;
            if let Some(json) = earlier
                .json
                .as_ref()
                .filter(|_| is_tie && key.starts_with(Self::DRAFT))
            {
                let mark = u32::from_be_bytes(crate::export::checksum(json.as_bytes()));
                self.0.entry(format!("{key}-{mark:x}")).or_insert(earlier);
            }
            self.0.insert(key.clone(), later);
        }
    }

    /// Those that are not deleted, in the order that they were added.
    pub fn library(&self) -> Library {
        let list = |kind| {
            let mut all = Vec::from_iter(self.0.iter().filter_map(|(key, work)| {
                let (id, json) = (key.strip_prefix(kind)?.into(), work.json.clone()?);
                Some((work.added, StoredPack { id, json }))
            }));
            all.sort_by_key(|own| own.0);
            all.into_iter().map(|own| own.1).collect()
        };
        Library {
            packs: list(Self::PACK),
            drafts: list(Self::DRAFT),
        }
    }
}

impl From<Library> for Works {
    fn from(Library { packs, drafts }: Library) -> Self {
        let all = [(Self::PACK, packs), (Self::DRAFT, drafts)]
            .into_iter()
            .flat_map(|(kind, list)| {
                (0..)
                    .zip(list)
                    .map(move |(added, StoredPack { id, json })| {
                        let json = Some(json);
                        (
                            [kind, &id].concat(),
                            Work {
                                origin: None,
                                changed: 0,
                                json,
                                added,
                            },
                        )
                    })
            });
        Self(all.collect())
    }
}
