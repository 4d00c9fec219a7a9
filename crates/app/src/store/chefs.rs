//! Several chefs can share a device. Each has a database and keys in `localStorage` of their own, so
//! the rest of the store never knows that there are others.
//!
//! A device with one chef stores nothing extra. Once there are two, each has a card, which holds what
//! the others need to know of them.

use super::save::Saved;
use super::tabs::Storage;
use super::transactions::TITLE_SCREEN_KEY;
use serde::{Deserialize, Serialize};

/// The most chefs that a device lists, which is enough for a class.
pub const MAX_CHEFS: usize = 40;

/// Every key of the game's save starts with the first of these, and every key of this file with the
/// second.
const SAVE_KEYS: &str = "chefdash.";
const CHEFS_KEYS: &str = "chefdash.chef-";
/// A chef's card is under this prefix and their id.
const CARD: &str = "chefdash.chef-card.";
/// The key of the chef that a new tab starts as.
const LAST_CHOSEN: &str = "chefdash.chef-last";

/// An id is random and is never used again, so that a forgotten tab cannot write into a later chef's
/// save. The default id is that of the device's first chef.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChefId(pub u32);

impl ChefId {
    pub const FIRST: Self = Self(0);

    /// The name of the chef's database. The first chef's is the one that every release has used.
    pub fn database(self) -> String {
        match self {
            Self::FIRST => "chefdash".into(),
            Self(id) => format!("chefdash-chef-{id}"),
        }
    }

    fn key_prefix(self) -> String {
        match self {
            Self::FIRST => String::new(),
            Self(id) => format!("{CHEFS_KEYS}{id}/"),
        }
    }
}

/// One chef's part of `localStorage`.
#[derive(Clone, Debug, Default)]
pub struct ChefStorage<S> {
    pub chef: ChefId,
    pub shared: S,
}

impl<S> ChefStorage<S> {
    /// The title screen does not know who is cooking, so all chefs share its key.
    fn shared_key(&self, key: &str) -> String {
        if key == TITLE_SCREEN_KEY {
            key.into()
        } else {
            self.chef.key_prefix() + key
        }
    }
}

impl<S: Storage> Storage for ChefStorage<S> {
    fn get(&self, key: &str) -> Option<String> {
        self.shared.get(&self.shared_key(key))
    }

    fn set(&self, key: &str, text: &str) {
        self.shared.set(&self.shared_key(key), text);
    }

    fn remove(&self, key: &str) {
        self.shared.remove(&self.shared_key(key));
    }

    /// The keys that only this chef has.
    fn keys(&self) -> Vec<String> {
        let (all, prefix) = (self.shared.keys(), self.chef.key_prefix());
        let keys = all.iter().filter_map(|key| key.strip_prefix(&prefix));
        let is_private = |key: &&str| {
            key.starts_with(SAVE_KEYS) && !key.starts_with(CHEFS_KEYS) && *key != TITLE_SCREEN_KEY
        };
        keys.filter(is_private).map(String::from).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChefStatus {
    #[default]
    Active,
    /// The chef is off the list. Their save is untouched, so that this can be undone.
    Deleted,
    /// The chef's save is gone. Their card stays, so that nobody is offered their online player.
    Erased,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChefCard {
    #[serde(skip)]
    pub id: ChefId,
    /// The chef's place in the list, where lower comes first.
    pub place: u32,
    pub status: ChefStatus,
    /// The name is empty until the chef has one.
    pub name: String,
    pub avatar: u8,
    /// The ids of the chef's online players.
    pub players: Vec<String>,
}

impl ChefCard {
    fn showing(self, saved: &Saved) -> Self {
        let name = saved.progress.name().or(saved.online.name(None));
        let accounts = saved.online.accounts.joined.iter();
        Self {
            name: name.unwrap_or_default().into(),
            avatar: saved.progress.avatar,
            players: accounts.map(|account| account.id.clone()).collect(),
            ..self
        }
    }
}

/// The list of a device's chefs. Each card has a key of its own, so that two tabs never overwrite
/// each other's.
pub struct Chefs<S>(pub S);

impl<S: Storage + Clone> Chefs<S> {
    /// A damaged card is read as a blank one, so that its chef's save stays within reach.
    pub fn card(&self, id: ChefId) -> Option<ChefCard> {
        let text = self.0.get(&format!("{CARD}{}", id.0))?;
        Some(ChefCard {
            id,
            ..serde_json::from_str(&text).unwrap_or_default()
        })
    }

    fn cards(&self) -> Vec<ChefCard> {
        let keys = self.0.keys();
        let ids = keys
            .iter()
            .filter_map(|key| key.strip_prefix(CARD)?.parse().ok());
        let mut cards = Vec::from_iter(ids.filter_map(|id| self.card(ChefId(id))));
        cards.sort_by_key(|card| (card.place, card.id.0));
        cards
    }

    pub fn with_status(&self, status: ChefStatus) -> Vec<ChefCard> {
        let mut cards = self.cards();
        cards.retain(|card| card.status == status);
        cards
    }

    /// Returns false if the browser did not store the card.
    fn write(&self, card: &ChefCard) -> bool {
        let text = serde_json::to_string(card).unwrap_or_default();
        self.0.set(&format!("{CARD}{}", card.id.0), &text);
        self.card(card.id).as_ref() == Some(card)
    }

    /// Says who cooks in a tab. A tab keeps the chef that it `had` for as long as they are on the
    /// list, whatever other tabs choose.
    pub fn for_tab(&self, had: Option<ChefId>) -> ChefId {
        let active = Vec::from_iter(
            self.with_status(ChefStatus::Active)
                .iter()
                .map(|card| card.id),
        );
        let last_chosen = self
            .0
            .get(LAST_CHOSEN)
            .and_then(|id| id.parse().ok())
            .map(ChefId);
        let wanted = had
            .into_iter()
            .chain(last_chosen)
            .find(|id| active.contains(id));
        wanted.or(active.first().copied()).unwrap_or(ChefId::FIRST)
    }

    /// Makes new tabs start as this chef.
    pub fn choose(&self, id: ChefId) {
        self.0.set(LAST_CHOSEN, &id.0.to_string());
    }

    /// Keeps a chef's card up to date with their save, unless that save could not be read.
    pub fn follow(&self, id: ChefId, saved: &Saved) {
        let is_readable =
            |card: &ChefCard| card.status != ChefStatus::Erased && saved.trouble.is_none();
        if let Some(card) = self.card(id).filter(is_readable) {
            let updated = card.clone().showing(saved);
            if updated != card {
                self.write(&updated);
            }
        }
    }

    /// Lists a new chef after the others. The chef who adds them gets a card first, if they have none.
    /// Returns false if the browser did not store a card.
    pub fn add(&self, adding: (ChefId, &Saved), added: (ChefId, &Saved)) -> bool {
        let place = self
            .cards()
            .last()
            .map_or(0, |card| card.place.saturating_add(1));
        let has_card = |(id, saved), place| {
            let card = ChefCard {
                id,
                place,
                ..ChefCard::default()
            };
            self.card(id).is_some() || self.write(&card.showing(saved))
        };
        has_card(adding, 0) && has_card(added, place.max(1))
    }

    /// Takes a chef off the list, unless they are the only one on it.
    pub fn delete(&self, id: ChefId) {
        if self.with_status(ChefStatus::Active).len() > 1 {
            self.change_status(id, ChefStatus::Active, ChefStatus::Deleted);
        }
    }

    pub fn restore(&self, id: ChefId) {
        self.change_status(id, ChefStatus::Deleted, ChefStatus::Active);
    }

    /// Removes a deleted chef's name and keys for good. Returns true if it did, and the caller then
    /// deletes their database.
    pub fn erase(&self, id: ChefId) -> bool {
        let is_erased = self.change_status(id, ChefStatus::Deleted, ChefStatus::Erased);
        if is_erased {
            let storage = ChefStorage {
                chef: id,
                shared: self.0.clone(),
            };
            for key in storage.keys() {
                storage.remove(&key);
            }
        }
        is_erased
    }

    fn change_status(&self, id: ChefId, from: ChefStatus, to: ChefStatus) -> bool {
        self.card(id)
            .filter(|card| card.status == from)
            .is_some_and(|mut card| {
                if to == ChefStatus::Erased {
                    card.name.clear();
                }
                self.write(&ChefCard { status: to, ..card })
            })
    }

    /// Whether an online player belongs to another chef. All chefs share the browser's cookies, so
    /// the server would otherwise offer one chef's player to the next.
    pub fn is_anothers_player(&self, chef: ChefId, player: &str) -> bool {
        let is_theirs =
            |card: &ChefCard| card.id != chef && card.players.iter().any(|id| id == player);
        self.cards().iter().any(is_theirs)
    }
}
