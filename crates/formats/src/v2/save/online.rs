//! This device's dealings with a server. They are never exported.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Online {
    /// `None` until the player joins.
    pub account: Option<Account>,
    /// The origins of added packs, which name their boards. They are stored with the packs.
    #[serde(skip)]
    pub sources: BTreeMap<String, String>,
    /// The same for drafts.
    #[serde(skip)]
    pub remixes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// The token goes to no other.
    pub server: String,
    pub id: String,
    pub name: String,
    pub token: String,
    /// Of the server's save, as it was last taken in.
    pub revision: i64,
    /// When each pack and draft had last changed, as the server has it.
    pub synced: BTreeMap<String, u64>,
    /// Those whose rounds have not ended, oldest first.
    pub tickets: Vec<HeldTicket>,
    /// Oldest first.
    pub outbox: Vec<Unsent>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeldTicket {
    pub id: String,
    pub board: String,
    pub seed: u32,
    pub grid_seed: Option<u32>,
}

/// A round that the server has yet to answer for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsent {
    pub board: String,
    pub ticket: Option<String>,
    /// Its code.
    pub replay: String,
}
