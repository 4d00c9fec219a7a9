//! The server stores a career in pieces, such as one level's record or one writer's counters. Each
//! piece is a row, so a sync touches only the pieces that it sends.

use super::pages;
use crate::database::Connection;
use crate::queries::saves::SaveTable;
use crate::refusal::{Refusal, Result};
use crate::{limits, queries, secrets};
use chefdash_career::progress::{Career, Generation, Piece};
use chefdash_formats::save::Record;
use chefdash_formats::save::Unreadable;
use chefdash_formats::wire::ErrorCode;
use std::collections::BTreeMap;

/// A piece's row is named by this many characters of the hash of the piece's name. Stored rows
/// depend on this number.
const ROW_NAME_LENGTH: usize = 24;

/// The JSON of each piece, by the name of its row.
pub type Pieces = BTreeMap<String, String>;

pub fn split(career: &Career) -> Result<Pieces> {
    let mut pieces = Pieces::new();
    for (name, piece) in career.pieces() {
        // The name is hashed, because it can hold a player's text of any length and in any letters.
        let row_name = secrets::hash(name)[..ROW_NAME_LENGTH].into();
        pieces.insert(row_name, serde_json::to_string(&piece)?);
    }
    Ok(pieces)
}

pub fn join<'a>(
    generation: Option<Generation>,
    texts: impl IntoIterator<Item = &'a String>,
) -> Result<Career> {
    let pieces = texts.into_iter().map(|text| serde_json::from_str(text));
    let pieces: Vec<Piece> = pieces.collect::<serde_json::Result<_>>()?;
    Ok(Career::from_pieces(generation.unwrap_or_default(), pieces))
}

pub fn total_bytes<'a>(texts: impl IntoIterator<Item = &'a String>) -> i64 {
    texts.into_iter().map(|text| text.len() as i64).sum()
}

pub fn read_career(text: &str) -> Result<Career> {
    Career::read(text).map_err(|cause| match cause {
        Unreadable::Newer => Refusal::new(
            ErrorCode::NewerSave,
            "the save is from a newer ChefDash than this server",
        ),
        Unreadable::Damaged => Refusal::new(ErrorCode::BadSave, "the career cannot be read"),
    })
}

pub fn check_count(pieces: i64) -> Result<()> {
    Refusal::if_over(pieces, limits::CAREER_PIECES, "pieces of progress")
}

pub fn check_total_bytes(bytes: i64) -> Result<()> {
    Refusal::if_over(bytes, limits::CAREER_BYTES, "bytes of progress")
}

pub fn check_piece(text: &str) -> Result<()> {
    Refusal::if_over(
        text.len() as i64,
        limits::PIECE_BYTES,
        "bytes in one piece of progress",
    )
}

/// Refuses pieces that would not fit in the career, before any of them has been stored.
pub async fn check_space(
    connection: &mut Connection,
    player: &str,
    sent_sizes: BTreeMap<String, i64>,
    replaces_career: bool,
) -> Result<()> {
    let sent_bytes: i64 = sent_sizes.values().sum();
    let stored_bytes = queries::saves::career_bytes(connection, player).await?;
    // A replacement discards the stored pieces, so only the sent ones count. Otherwise, the exact
    // total is needed only if the stored and the sent bytes together exceed the limit.
    if replaces_career || stored_bytes + sent_bytes <= limits::CAREER_BYTES {
        return check_total_bytes(sent_bytes);
    }
    let table = SaveTable::CareerPieces;
    check_total_bytes(pages::table_bytes_with(connection, table, player, sent_sizes).await?)
}
