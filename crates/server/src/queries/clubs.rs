//! Clubs and their members.

use crate::database::RowsChanged;
use chefdash_formats::wire::Member;

row_structs! {
    pub struct ClubRow {
        pub name: String,
        pub owner: String,
        pub code: String,
        pub code_expires: i64,
    }

    pub struct MemberScore {
        pub player: String,
        pub orders: i64,
        pub coins: i64,
        pub is_timed: bool,
        pub sent: i64,
    }
}

queries! {
    pub fn insert(club: &str, name: &str, owner: &str, code: &str, code_expires: i64) -> () =
        "INSERT INTO clubs VALUES ($1, $2, $3, $4, $5)";

    /// Finds the club only if `member` is in it.
    pub fn find(club: &str, member: &str) -> Option<ClubRow> =
        "SELECT c.name, c.owner, c.code, c.code_expires FROM clubs c JOIN members m ON m.club = c.id
         WHERE c.id = $1 AND m.player = $2";

    pub fn id_by_code(code: &str, now: i64) -> Option<String> =
        "SELECT id FROM clubs WHERE code = $1 AND code_expires > $2";

    /// Whether this is the current code of a club whose owner is not banned.
    pub fn invites_newcomers(code: &str, now: i64) -> bool =
        "SELECT COUNT(*) FROM clubs c JOIN players p ON p.id = c.owner
        WHERE c.code = $1 AND c.code_expires > $2 AND p.banned = 0";

    pub fn name(club: &str) -> Option<String> = "SELECT name FROM clubs WHERE id = $1";

    pub fn owner(club: &str) -> Option<String> = "SELECT owner FROM clubs WHERE id = $1";

    pub fn rename(club: &str, name: &str) -> () = "UPDATE clubs SET name = $2 WHERE id = $1";

    /// Lists the player's clubs in the order in which the player joined them.
    pub fn ids_of_player(player: &str) -> Vec<String> =
        "SELECT club FROM members WHERE player = $1 ORDER BY id";

    /// Locks the club's row until the transaction ends.
    pub fn lock(club: &str) -> () = "UPDATE clubs SET name = name WHERE id = $1";

    pub fn set_code(club: &str, code: &str, expires: i64) -> () =
        "UPDATE clubs SET code = $2, code_expires = $3 WHERE id = $1";

    /// Changes nothing unless `old_owner` owns the club.
    pub fn change_owner(club: &str, old_owner: &str, new_owner: &str) -> () =
        "UPDATE clubs SET owner = $3 WHERE id = $1 AND owner = $2";

    pub fn delete(club: &str) -> () = "DELETE FROM clubs WHERE id = $1";

    /// Lists the members who are not banned, in the order in which they joined.
    pub fn members(club: &str) -> Vec<Member> =
        "SELECT p.id, p.name FROM members m JOIN players p ON p.id = m.player
         WHERE m.club = $1 AND p.banned = 0 ORDER BY m.id";

    /// Returns a banned member only if the club has no other.
    pub fn earliest_member(club: &str) -> Option<String> =
        "SELECT p.id FROM members m JOIN players p ON p.id = m.player WHERE m.club = $1 ORDER BY p.banned, m.id LIMIT 1";

    pub fn count_of_player(player: &str) -> i64 = "SELECT COUNT(*) FROM members WHERE player = $1";

    pub fn count_members(club: &str) -> i64 = "SELECT COUNT(*) FROM members WHERE club = $1";

    /// Changes nothing if the player is a member already.
    pub fn insert_member(club: &str, player: &str) -> () =
        "INSERT INTO members (club, player) VALUES ($1, $2) ON CONFLICT DO NOTHING";

    pub fn delete_member(club: &str, player: &str) -> RowsChanged =
        "DELETE FROM members WHERE club = $1 AND player = $2";

    /// Lists the members' visible scores on either of two lists, earliest first.
    pub fn member_scores(club: &str, list: &str, other_list: &str) -> Vec<MemberScore> =
        "SELECT m.player, s.orders, s.coins, s.timed, s.sent FROM members m JOIN players p ON p.id = m.player
         JOIN scores s ON s.player = m.player AND s.list IN ($2, $3)
         WHERE m.club = $1 AND s.state = 'listed' AND p.banned = 0 ORDER BY s.sent";
}
