//! A player's devices, with their tokens, cookies and pairing codes.

use crate::database::RowsChanged;

row_structs! {
    /// The player and the device that a token belongs to.
    pub struct Account {
        pub id: String,
        pub name: String,
        pub device: String,
        pub is_banned: bool,
        /// The day of the player's latest request that has been written, counted from 1970.
        pub last_seen: i64,
    }

    pub struct DeviceRow {
        pub id: String,
        pub added: i64,
    }
}

queries! {
    pub fn find_account(token_hash: &str) -> Option<Account> =
        "SELECT p.id, p.name, d.id, p.banned, p.last_seen FROM devices d JOIN players p ON p.id = d.player
         WHERE d.token = $1";

    pub fn insert(device: &str, player: &str, token_hash: &str, now: i64) -> () =
        "INSERT INTO devices (id, player, token, added) VALUES ($1, $2, $3, $4)";

    pub fn list(player: &str) -> Vec<DeviceRow> =
        "SELECT id, added FROM devices WHERE player = $1 ORDER BY added, id";

    pub fn count(player: &str) -> i64 = "SELECT COUNT(*) FROM devices WHERE player = $1";

    pub fn delete(device: &str) -> RowsChanged = "DELETE FROM devices WHERE id = $1";

    pub fn delete_if_owned_by(player: &str, device: &str) -> RowsChanged =
        "DELETE FROM devices WHERE player = $1 AND id = $2";

    pub fn keep_only_newest(player: &str, count: i64) -> () =
        "DELETE FROM devices WHERE player = $1
         AND id NOT IN (SELECT id FROM devices WHERE player = $1 ORDER BY added DESC LIMIT $2)";

    pub fn cookie_hash(device: &str) -> Option<String> = "SELECT cookie FROM devices WHERE id = $1";

    pub fn set_cookie(device: &str, cookie_hash: &str) -> () =
        "UPDATE devices SET cookie = $2 WHERE id = $1";

    /// Returns the player's name if one of their devices has this cookie.
    pub fn name_by_cookie(player: &str, cookie_hash: &str) -> Option<String> =
        "SELECT p.name FROM devices d JOIN players p ON p.id = d.player WHERE d.player = $1 AND d.cookie = $2";

    pub fn delete_by_cookie(player: &str, cookie_hash: &str) -> () =
        "DELETE FROM devices WHERE player = $1 AND cookie = $2";

    pub fn insert_pairing(player: &str, code_hash: &str, link_hash: &str, expires: i64) -> () =
        "INSERT INTO pairings (player, code, link_code, expires) VALUES ($1, $2, $3, $4)";

    pub fn delete_pairing_of(player: &str) -> () = "DELETE FROM pairings WHERE player = $1";

    pub fn delete_pairing_by_code(code_hash: &str) -> () = "DELETE FROM pairings WHERE player IN (
             SELECT player FROM pairings WHERE code = $1 UNION ALL SELECT player FROM pairings WHERE link_code = $1
         )";

    pub fn delete_all_pairings() -> () = "DELETE FROM pairings";
}
