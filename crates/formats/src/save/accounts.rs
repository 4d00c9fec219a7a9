//! This device's accounts on servers. They are never exported.

use super::record::read_record;
use super::{Record, Unreadable, format_of};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What screens need to know for playing online.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Online {
    pub accounts: Rc<Accounts>,
    /// The origin of each added pack, by the pack's id. An origin names the pack's boards.
    pub sources: BTreeMap<String, String>,
    /// The origin of each draft that began as a remix, by the draft's id.
    pub remixes: BTreeMap<String, String>,
}

impl Online {
    /// The player's name on `server`, or else on the server that they joined last.
    pub fn name(&self, server: Option<&str>) -> Option<&str> {
        let account = server.and_then(|server| self.account(server));
        Some(&account.or(self.accounts.joined.last())?.name)
    }

    /// Returns `None` if the player has not joined that server.
    pub fn account(&self, server: &str) -> Option<&Account> {
        let mut joined = self.accounts.joined.iter();
        joined.find(|account| account.server == server)
    }
}

/// The `online` record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Accounts {
    /// One account for each server, in the order that they were joined. Copies of the game under
    /// one origin share a save, and each copy may have a server of its own.
    pub joined: Vec<Account>,
    /// The rounds that a server is sent when the player joins it, oldest first.
    pub recent: Vec<Unsent>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// The server's whole address, and the only one that the token is sent to. Format 2 stored `./`
    /// for the page's own server. Such an account is not used until a server shows that it knows
    /// the player.
    pub server: String,
    pub id: String,
    pub name: String,
    pub token: String,
    /// A number that tells this store from another that has been handed the same token. It is 0 in
    /// the first store.
    pub copy: u32,
    /// The code that came with joining, until the player says that they have kept it.
    pub recovery_code: Option<String>,
    pub sync: SyncState,
    /// The permits of rounds that have not ended, oldest first.
    #[serde(rename = "tickets")]
    pub permits: Vec<HeldPermit>,
    /// The rounds that have yet to be sent, oldest first.
    pub outbox: Vec<Unsent>,
}

/// How far this device and a server agree on the save.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SyncState {
    /// The latest revision that the server has named.
    pub revision: i64,
    /// Whether the player has reset or replaced the save, and the server has yet to hear of it.
    pub replaces: bool,
    /// Where the server's next page of the career starts.
    pub career_cursor: Cursor,
    /// The fingerprints of the career's pieces that the server has, in ascending order.
    pub pieces: Vec<u64>,
    /// Where the server's next page of packs and drafts starts.
    pub works_cursor: Cursor,
    /// When each pack and draft had last changed, as the server has it.
    pub works: BTreeMap<String, u64>,
}

/// A place in the list of a save's changes, which is sorted by revision and then by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Cursor {
    /// The first revision that the device has not wholly seen, or 0 before its first sync.
    pub revision: i64,
    /// The last name that the device has seen of that revision. It is empty if it has seen none.
    pub after: String,
}

impl Cursor {
    /// The place of a device that has seen all of this revision.
    pub fn past(revision: i64) -> Self {
        Self {
            revision: if revision > 0 {
                revision.saturating_add(1)
            } else {
                0
            },
            after: String::new(),
        }
    }
}

/// The server's permission to play one ranked round with these seeds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeldPermit {
    pub id: String,
    pub board: String,
    pub seed: u32,
    pub grid_seed: Option<u32>,
}

/// A round that the server has yet to answer for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsent {
    pub board: String,
    /// The id of the permit that the round was played under.
    #[serde(rename = "ticket")]
    pub permit: Option<String>,
    /// The round's code.
    pub replay: String,
}

impl Record for Accounts {
    const FORMAT: u64 = 3;

    fn read(text: &str) -> Result<Self, Unreadable> {
        if format_of(text) == Some(2) {
            return OneAccount::read(text).map(Self::from);
        }
        read_record(text)
    }
}

/// The `online` record of format 2.
#[derive(Serialize, Deserialize)]
struct OneAccount {
    account: Option<AccountOfFormat2>,
}

impl Record for OneAccount {}

#[derive(Serialize, Deserialize)]
struct AccountOfFormat2 {
    server: String,
    id: String,
    name: String,
    token: String,
    revision: i64,
    synced: BTreeMap<String, u64>,
    tickets: Vec<HeldPermit>,
    outbox: Vec<Unsent>,
}

impl From<OneAccount> for Accounts {
    fn from(record: OneAccount) -> Self {
        let account = record.account.map(|old| Account {
            server: old.server,
            id: old.id,
            name: old.name,
            token: old.token,
            copy: 0,
            recovery_code: None,
            sync: SyncState {
                revision: old.revision,
                replaces: false,
                career_cursor: Cursor::past(old.revision),
                pieces: Vec::new(),
                works_cursor: Cursor::past(old.revision),
                works: old.synced,
            },
            permits: old.tickets,
            outbox: old.outbox,
        });
        Self {
            joined: Vec::from_iter(account),
            recent: Vec::new(),
        }
    }
}
