//! Finding a player, a club or a pack by its name or by the start of its id.
//!
//! Names are folded here as they are read, because no column holds them folded. So a search reads
//! the whole table, which is acceptable for something that only the operator can ask for.

use super::cases::{pack_name, pack_names};
use super::{Operator, not_found};
use crate::queries;
use crate::queries::operator::NamedRow;
use crate::refusal::{Refusal, Result};
use crate::typed_text::fold;
use chefdash_formats::wire::ErrorCode;
use serde::Serialize;

/// The most things of one kind that a search returns.
const LISTED: usize = 50;
const ROWS_PER_READ: i64 = 2000;
/// Anything shorter could be the start of an id by chance, when a name was meant.
const SHORTEST_ID_START: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NamedKind {
    Player,
    Club,
    Pack,
}

impl NamedKind {
    pub fn word(self) -> &'static str {
        ["player", "club", "pack"][self as usize]
    }
}

#[derive(Debug, Serialize)]
pub struct Found {
    pub kind: NamedKind,
    pub id: String,
    pub name: String,
    /// The names that the operator has taken from a player.
    pub hidden_names: Vec<String>,
    /// The name of a club's owner or a pack's author.
    pub owner: String,
    /// When a player joined or a pack was published. It is 0 for a club.
    pub since: i64,
    /// Whether a player is banned, or a pack is hidden.
    pub is_blocked: bool,
}

/// The things that fit a search, apart by how well they fit.
#[derive(Default)]
struct Matches {
    /// The search is their whole name, or the start of their id.
    whole: Vec<Found>,
    /// The search is a part of their name.
    partial: Vec<Found>,
}

impl Matches {
    fn consider(&mut self, kind: NamedKind, row: NamedRow, folded_search: &str) {
        let hidden_names = Vec::from_iter(row.hidden_names.lines().map(String::from));
        let (name, mut names) = match kind {
            NamedKind::Pack => (
                pack_name(&row.name),
                pack_names(&row.name).into_values().collect(),
            ),
            _ => (row.name.clone(), vec![row.name]),
        };
        names.extend_from_slice(&hidden_names);
        let names = Vec::from_iter(names.iter().map(|name| fold(name)));
        let starts_id =
            folded_search.len() >= SHORTEST_ID_START && row.id.starts_with(folded_search);
        let list = if starts_id || names.iter().any(|name| name == folded_search) {
            &mut self.whole
        } else if names.iter().any(|name| name.contains(folded_search)) {
            &mut self.partial
        } else {
            return;
        };
        if list.len() < LISTED {
            let NamedRow {
                id,
                owner,
                since,
                is_blocked,
                ..
            } = row;
            list.push(Found {
                kind,
                id,
                name,
                hidden_names,
                owner,
                since,
                is_blocked,
            });
        }
    }
}

impl Operator<'_> {
    /// Finds players, clubs and packs. In each kind, those that fit the search wholly come first.
    pub async fn find(&self, search: &str) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        for kind in [NamedKind::Player, NamedKind::Club, NamedKind::Pack] {
            let Matches { whole, partial } = self.matches(kind, search).await?;
            found.extend(whole.into_iter().chain(partial).take(LISTED));
        }
        Ok(found)
    }

    /// Returns the id of the one thing that has this whole name, or whose id starts with this text.
    pub async fn resolve(&self, kind: NamedKind, typed: &str) -> Result<String> {
        let mut candidates = self.matches(kind, typed).await?.whole;
        // A player could take another's id as their name, but that must not shield the other.
        if let Some(index) = candidates.iter().position(|found| found.id == fold(typed)) {
            return Ok(candidates.swap_remove(index).id);
        }
        match &candidates[..] {
            [only] => Ok(only.id.clone()),
            [] => {
                let error = [
                    ErrorCode::UnknownPlayer,
                    ErrorCode::UnknownClub,
                    ErrorCode::UnknownPack,
                ][kind as usize];
                Err(not_found(error, kind.word(), typed))
            }
            several => {
                let lines = several
                    .iter()
                    .map(|found| format!("\n  {} {}", found.id, found.name));
                let message = format!(
                    "more than one {} fits, so give the start of an id:{}",
                    kind.word(),
                    String::from_iter(lines)
                );
                Err(Refusal::new(ErrorCode::Ambiguous, message))
            }
        }
    }

    async fn matches(&self, kind: NamedKind, search: &str) -> Result<Matches> {
        let (search, mut matches, mut last_id) = (fold(search), Matches::default(), String::new());
        if search.is_empty() {
            return Ok(matches);
        }
        loop {
            let connection = &mut *self.database.read().await?;
            let rows = match kind {
                NamedKind::Player => {
                    queries::operator::players_after(connection, &last_id, ROWS_PER_READ).await?
                }
                NamedKind::Club => {
                    queries::operator::clubs_after(connection, &last_id, ROWS_PER_READ).await?
                }
                NamedKind::Pack => {
                    queries::operator::packs_after(connection, &last_id, ROWS_PER_READ).await?
                }
            };
            let Some(last) = rows.last() else {
                return Ok(matches);
            };
            last_id.clone_from(&last.id);
            for row in rows {
                matches.consider(kind, row, &search);
            }
        }
    }
}
