//! The device that is writing to a save.

use chefdash_formats::wire::Cursor;

/// The device that sent a request, during one of the request's transactions.
pub struct SyncingDevice<'a> {
    pub player: &'a str,
    pub device: &'a str,
    /// The device's id, followed by the number of its copy of the save if it has several copies.
    pub author: &'a str,
    /// The revision that this transaction's changes get.
    pub revision: i64,
    /// The device has seen every change up to this cursor.
    pub seen: &'a Cursor,
    /// Whether this transaction has changed something, and so has used up `revision`.
    pub has_changed_save: bool,
}
