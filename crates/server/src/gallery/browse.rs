//! Searching the gallery, and fetching a pack or its author's rounds.

use super::listing::{self, find_listing, unknown_pack};
use crate::http::{Success, Visitor};
use crate::limits::{GALLERY_PAGES, PACKS_PER_PAGE};
use crate::node::NodeState;
use crate::queries;
use crate::queries::gallery::Search;
use crate::refusal::{Refusal, Result};
use crate::typed_text::fold;
use axum::extract::{Path, Query};
use chefdash_formats::pack::MAX_NAME;
use chefdash_formats::wire::endpoints::{BrowsePacks, ShowAuthorsGhost, ShowPack};
use chefdash_formats::wire::{ErrorCode, Ghost, PackOrder, Shelf};
use serde::Deserialize;
use std::collections::BTreeMap;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
pub struct BrowseQuery {
    #[param(inline)]
    sort: Option<PackOrder>,
    /// Words in any order. Each is a part of the name of the pack, of a level or of the author.
    q: Option<String>,
    /// The number of the page, counted from 1.
    page: Option<u32>,
}

pub async fn browse_packs(
    node: NodeState,
    Visitor(viewer): Visitor,
    Query(query): Query<BrowseQuery>,
) -> Result<Success<BrowsePacks>> {
    let page = query.page.unwrap_or(1);
    let text = query.q.as_deref().unwrap_or_default().trim();
    if !(1..=GALLERY_PAGES).contains(&page) || text.chars().count() > MAX_NAME {
        let message =
            format!("a page is from 1 to {GALLERY_PAGES}, and a search no longer than a name");
        return Err(Refusal::new(ErrorCode::BadSearch, message));
    }
    let search = Search {
        viewer: &viewer,
        text: &fold(text),
        order: query.sort.unwrap_or_default(),
        // The extra row shows whether there is another page.
        limit: PACKS_PER_PAGE + 1,
        offset: i64::from(page - 1) * PACKS_PER_PAGE,
    };
    let mut rows = queries::gallery::search(&mut *node.database.read().await?, search).await?;
    let has_more = rows.len() as i64 > PACKS_PER_PAGE && page < GALLERY_PAGES;
    rows.truncate(PACKS_PER_PAGE as usize);
    let packs = rows
        .into_iter()
        .map(listing::from_row)
        .collect::<Result<_>>()?;
    Ok(Success::new(Shelf { packs, has_more }))
}

pub async fn show_pack(
    node: NodeState,
    Visitor(viewer): Visitor,
    Path(pack): Path<String>,
) -> Result<Success<ShowPack>> {
    let mut connection = node.database.read().await?;
    let mut listing = find_listing(&mut connection, &pack, &viewer).await?;
    let stored = queries::gallery::find_file(&mut connection, &listing.id).await?;
    listing.pack = Some(serde_json::from_str(
        &stored.ok_or_else(unknown_pack)?.file,
    )?);
    Ok(Success::new(listing))
}

pub async fn show_authors_ghost(
    node: NodeState,
    Visitor(viewer): Visitor,
    Path((pack, level)): Path<(String, u32)>,
) -> Result<Success<ShowAuthorsGhost>> {
    let mut connection = node.database.read().await?;
    let listing = find_listing(&mut connection, &pack, &viewer).await?;
    // The proofs are the author's replays, one for each level.
    let proofs = queries::gallery::proofs(&mut connection, &listing.id).await?;
    let mut proofs: BTreeMap<u32, String> =
        serde_json::from_str(&proofs.ok_or_else(unknown_pack)?)?;
    let Some(replay) = proofs.remove(&level) else {
        return Err(Refusal::new(
            ErrorCode::UnknownLevel,
            "the pack has no such level",
        ));
    };
    Ok(Success::new(Ghost {
        name: listing.author.name,
        replay,
    }))
}
