//! The keys of this browser's seats in rooms. Every tab sees them, so a player who closes the tab or
//! scans the code again gets their seat back.

use crate::store::Storage;
use serde::{Deserialize, Serialize};

const STORAGE_KEY: &str = "chefdash.seats";
/// Only the keys of this many rooms are kept, which are the latest that the player has entered.
const ROOMS_KEPT: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatKey {
    pub server: String,
    pub code: String,
    pub key: String,
    /// Whether the player has left or lost the seat. The key is still kept, because it lets whoever
    /// opened the room take it back.
    pub is_given_up: bool,
}

pub struct SeatKeys<S>(pub S);

impl<S: Storage> SeatKeys<S> {
    /// Returns every key, with the latest first.
    pub fn all(&self) -> Vec<SeatKey> {
        let text = self.0.get(STORAGE_KEY).unwrap_or_default();
        serde_json::from_str(&text).unwrap_or_default()
    }

    pub fn find(&self, server: &str, code: &str) -> Option<SeatKey> {
        self.all().into_iter().find(|seat| seat.is_in(server, code))
    }

    pub fn keep(&self, server: &str, code: &str, key: &str) {
        let seat = SeatKey {
            server: server.into(),
            code: code.into(),
            key: key.into(),
            is_given_up: false,
        };
        self.change(|all| {
            all.retain(|old| !old.is_in(server, code));
            all.insert(0, seat);
            all.truncate(ROOMS_KEPT);
        });
    }

    pub fn give_up(&self, server: &str, code: &str) {
        self.change(|all| {
            if let Some(seat) = all.iter_mut().find(|seat| seat.is_in(server, code)) {
                seat.is_given_up = true;
            }
        });
    }

    /// Drops the key of a room that has closed.
    pub fn forget(&self, server: &str, code: &str) {
        self.change(|all| all.retain(|seat| !seat.is_in(server, code)));
    }

    fn change(&self, edit: impl FnOnce(&mut Vec<SeatKey>)) {
        let mut all = self.all();
        edit(&mut all);
        if all.is_empty() {
            self.0.remove(STORAGE_KEY);
        } else if let Ok(text) = serde_json::to_string(&all) {
            self.0.set(STORAGE_KEY, &text);
        }
    }
}

impl SeatKey {
    fn is_in(&self, server: &str, code: &str) -> bool {
        self.server == server && self.code == code
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::MemoryStorage;

    #[test]
    fn another_tab_finds_a_key_but_only_for_its_own_server() {
        let storage = MemoryStorage::default();
        SeatKeys(storage.clone()).keep("https://a/", "7KQ2M", "k");
        let other_tab = SeatKeys(storage);
        assert_eq!(other_tab.find("https://a/", "7KQ2M").unwrap().key, "k");
        assert_eq!(other_tab.find("https://b/", "7KQ2M"), None);
    }

    #[test]
    fn a_key_outlasts_its_seat_but_not_its_room() {
        let keys = SeatKeys(MemoryStorage::default());
        keys.keep("s", "7KQ2M", "k");
        keys.give_up("s", "7KQ2M");
        assert!(keys.find("s", "7KQ2M").unwrap().is_given_up);
        keys.forget("s", "7KQ2M");
        assert_eq!(keys.0.get(STORAGE_KEY), None);
    }

    #[test]
    fn only_the_latest_rooms_are_kept_and_damaged_storage_is_started_afresh() {
        let keys = SeatKeys(MemoryStorage::default());
        keys.0.set(STORAGE_KEY, "[{");
        for room in 0..100 {
            keys.keep("s", &room.to_string(), "k");
            keys.keep("s", "usual", "k");
        }
        let codes = Vec::from_iter(keys.all().into_iter().map(|seat| seat.code));
        assert_eq!(codes, ["usual", "99", "98", "97", "96", "95", "94", "93"]);
    }
}
