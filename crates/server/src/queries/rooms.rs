//! Stored rooms, the leases of the nodes that run them, and the queue for a quick match.

use crate::database::RowsChanged;

row_structs! {
    pub struct RoomOwner {
        pub epoch: i64,
        /// The id of the node that last ran the room, or an empty string.
        pub node_id: String,
        /// The address of that node, or an empty string if its lease has lapsed.
        pub address: String,
    }

    /// The room in which strangers are gathering for a quick match.
    pub struct QuickMatchRow {
        pub code: String,
        /// The number of players who have asked for this room.
        pub seats: i64,
        pub starts: i64,
    }
}

queries! {
    /// Inserts a room that no node runs yet. Changes no row if the code is taken.
    pub fn insert(code: &str, now: i64, state: &str) -> RowsChanged =
        "INSERT INTO rooms VALUES ($1, '', 0, $2, $3) ON CONFLICT DO NOTHING";

    pub fn find_owner(code: &str, now: i64) -> Option<RoomOwner> =
        "SELECT epoch, owner, COALESCE((SELECT address FROM nodes WHERE id = owner AND lease > $2), '')
         FROM rooms WHERE code = $1";

    /// Makes the node the room's owner, raises the epoch, and returns the room's state. Returns
    /// `None` if the epoch has changed, or if another node with a valid lease owns the room.
    pub fn take_ownership(code: &str, epoch: i64, node_id: &str, now: i64) -> Option<String> =
        "UPDATE rooms SET owner = $3, epoch = epoch + 1, touched = $4 WHERE code = $1 AND epoch = $2
         AND (owner = $3 OR NOT EXISTS (SELECT 1 FROM nodes WHERE id = owner AND lease > $4)) RETURNING state";

    /// Changes no row if another node has taken the room since this epoch.
    pub fn save(code: &str, epoch: i64, state: &str, owner: &str, now: i64) -> RowsChanged =
        "UPDATE rooms SET state = $3, owner = $4, touched = $5 WHERE code = $1 AND epoch = $2";

    pub fn delete(code: &str, epoch: i64) -> () = "DELETE FROM rooms WHERE code = $1 AND epoch = $2";

    pub fn codes_owned_by(node_id: &str) -> Vec<String> = "SELECT code FROM rooms WHERE owner = $1";

    pub fn renew_lease(node_id: &str, address: &str, until: i64) -> () =
        "INSERT INTO nodes VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET lease = excluded.lease";

    /// Counts one more player in the queue. Its one row stays locked until the transaction ends,
    /// so that two players who ask at the same moment get the same room.
    pub fn join_quick_match() -> Option<QuickMatchRow> =
        "INSERT INTO quick_match VALUES (1, '', 0, 0)
         ON CONFLICT (id) DO UPDATE SET seats = quick_match.seats + 1 RETURNING code, seats, starts";

    pub fn replace_quick_match(code: &str, starts: i64) -> () =
        "UPDATE quick_match SET code = $1, seats = 1, starts = $2 WHERE id = 1";
}
