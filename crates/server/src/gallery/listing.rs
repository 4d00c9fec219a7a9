//! What the gallery shows about one pack.

use crate::boards::level::normalise_pack_id;
use crate::database::Connection;
use crate::queries;
use crate::queries::gallery::ListingRow;
use crate::refusal::{Refusal, Result};
use crate::typed_text::reorders_text;
use chefdash_formats::wire::{ErrorCode, Listing, Member};

pub fn unknown_pack() -> Refusal {
    Refusal::new(ErrorCode::UnknownPack, "the gallery has no such pack")
}

pub fn from_row(row: ListingRow) -> Result<Listing> {
    Ok(Listing {
        id: row.id,
        // An earlier release took packs whose names change the direction of the text.
        name: serde_json::from_str(&row.name.replace(reorders_text, ""))?,
        author: Member {
            id: row.author_id,
            name: row.author_name,
        },
        levels: row.levels,
        dish: row.dish,
        difficulty: row.difficulty,
        likes: row.likes,
        liked: row.is_liked,
        published: row.published,
        remix_of: row.remix_of,
        pack: None,
    })
}

/// Finds a visible pack by its whole id or its short one, however it was typed.
pub async fn find_listing(connection: &mut Connection, id: &str, viewer: &str) -> Result<Listing> {
    let row = queries::gallery::find_listing(connection, viewer, &normalise_pack_id(id)).await?;
    from_row(row.ok_or_else(unknown_pack)?)
}
