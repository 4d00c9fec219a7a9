//! A room as the database stores it, so that another node can go on with it.

use super::Room;
use crate::refusal::{Refusal, Result};
use crate::rooms::match_formats::{Format, QuickMatch};
use chefdash_formats::room::{Choices, LATEST_TAP_MS, Origin};
use chefdash_formats::wire::{ErrorCode, Ghost};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Raise this when a node of the previous release would misread a stored room, as it would one with
/// a new format. A room that is stored with no version has version 1.
const VERSION: u64 = 1;

#[derive(Serialize)]
struct StoredRoom<'a> {
    version: u64,
    #[serde(flatten)]
    room: &'a Room,
}

/// The fields that tell the format of a room which was stored without a `format`.
#[derive(Deserialize)]
struct FormatFlags {
    choices: Choices,
    is_quick: bool,
    ghost: Option<Ghost>,
}

impl FormatFlags {
    fn into_format(self) -> Format {
        if self.is_quick {
            Format::QuickMatch(QuickMatch { ghost: self.ghost })
        } else {
            Format::chosen_by(&self.choices)
        }
    }
}

impl Room {
    pub fn store(&self) -> Result<String> {
        Ok(serde_json::to_string(&StoredRoom {
            version: VERSION,
            room: self,
        })?)
    }

    /// Reads a stored room. Every person in it counts as away until they say hello again.
    pub fn restore(stored: &str, now: i64) -> Result<Self> {
        let mut fields: Value = serde_json::from_str(stored)?;
        if fields["version"].as_u64().unwrap_or(1) > VERSION {
            let message = "the room was opened by a newer ChefDash than this server";
            return Err(Refusal::new(ErrorCode::NewerRoom, message));
        }
        if fields.get("format").is_none() {
            fields["format"] = json!(FormatFlags::deserialize(&fields)?.into_format());
        }
        let mut room = Self::deserialize(fields)?;
        for chef in &mut room.chefs {
            if chef.origin == Origin::Person {
                chef.away_since.get_or_insert(now);
            }
        }
        // A room that was stored without places had its results in order, with no ties.
        for (place, placing) in (1..).zip(&mut room.view.results) {
            if placing.place == 0 {
                placing.place = place;
            }
        }
        room.transient.lenient_until = now + LATEST_TAP_MS;
        Ok(room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A room with one player, in the form that has neither a `version` nor a `format`.
    fn released_room(knockout: bool, is_quick: bool) -> Value {
        let chef = json!({"seat": 1, "key": "ab", "knock": null, "given_name": "Ana", "typed_name": null, "avatar": 2,
            "origin": "person", "assists": {}, "playing": true, "away_since": null, "cooking": null, "is_in": false});
        json!({
            "choices": {"knockout": knockout, "levels": [], "assists": true, "locked": false, "typed_names": true},
            "chefs": [chef],
            "view": {"host": 1, "seats": [], "step": "lobby", "round": 0, "level": 0, "starts": null, "results": []},
            "founder": 1, "language": "en", "is_quick": is_quick,
            "ghost": is_quick.then(|| json!({"name": "Bo", "replay": "code"})),
            "seats_taken": 1, "awaited_until": 0, "heat": 0, "replays": [],
        })
    }

    #[test]
    fn a_room_without_a_version_opens_in_its_format_and_is_stored_with_all_its_fields() {
        for (knockout, is_quick, format) in [
            (false, false, "race"),
            (true, false, "knockout"),
            (false, true, "quick_match"),
        ] {
            let mut released = released_room(knockout, is_quick);
            let room = Room::restore(&released.to_string(), 7).unwrap();
            let mut stored: Value = room.store().unwrap().parse().unwrap();
            let fields = stored.as_object_mut().unwrap();
            assert_eq!(fields.remove("version"), Some(json!(1)));
            assert!(fields.remove("format").unwrap().get(format).is_some());

            for replaced_by_format in ["is_quick", "ghost"] {
                released.as_object_mut().unwrap().remove(replaced_by_format);
            }
            released["choices"]["cup"] = json!(false);
            released["view"]["round_in_match"] = json!(0);
            released["view"]["ends"] = Value::Null;
            released["chefs"][0]["away_since"] = json!(7);
            released["chefs"][0]["assists"] = json!(room.chefs[0].assists);
            assert_eq!(stored, released);
        }
    }

    #[test]
    fn a_room_of_a_newer_version_is_refused_by_name() {
        let newer = json!({"version": VERSION + 1, "format": {"relay": {}}});
        let refusal = Room::restore(&newer.to_string(), 0).err().unwrap();
        assert_eq!(refusal.error, ErrorCode::NewerRoom);
    }
}
