//! The gallery: browsing, fetching, liking and withdrawing packs.

mod publish;

use crate::boards::{ladder, venue};
use crate::database::{Connection, Write};
use crate::http::{Player, Routes, Visitor};
use crate::{Refusal, Result, State, limits};
use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use chefdash_career::progress::Class;
use chefdash_formats::PackFile;
use chefdash_formats::wire::{GALLERY, Ghost, Listing, Member, Shelf};
use chefdash_rules::content::level::Pack;
use serde::Deserialize;
use std::collections::BTreeMap;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(browse, publish::publish))
        .routes(routes!(show_pack, withdraw))
        .routes(routes!(like, unlike))
        .routes(routes!(authors_ghost))
}

type Row = (
    String,
    String,
    String,
    String,
    i64,
    i64,
    i64,
    i64,
    i64,
    String,
    String,
);

/// Selects the [`Row`]s of the packs on show, as the player `$1` sees them.
macro_rules! listings {
    ($($rest:literal),*) => {
        concat!(
            "SELECT k.id, k.name, p.id, p.name, k.levels, k.difficulty, k.likes,
                 (SELECT COUNT(*) FROM likes WHERE player = $1 AND pack = k.id), k.published,
                 COALESCE((SELECT o.id FROM packs o WHERE o.id = k.remix_of AND o.hidden = 0), ''), k.dish
             FROM packs k JOIN players p ON p.id = k.author WHERE k.hidden = 0 AND p.banned = 0 ",
            $($rest),*
        )
    };
}

fn read_row(
    (id, name, author, author_name, levels, difficulty, likes, liked, published, remix_of, dish): Row,
) -> Result<Listing> {
    Ok(Listing {
        id,
        name: serde_json::from_str(&name)?,
        author: Member {
            id: author,
            name: author_name,
        },
        levels,
        dish,
        difficulty,
        likes,
        liked: liked == 1,
        published,
        remix_of: Some(remix_of).filter(|own| !own.is_empty()),
        pack: None,
    })
}

fn unknown() -> Refusal {
    Refusal::unknown("unknown_pack", "the gallery has no such pack")
}

/// An id as it is stored, however it was typed.
fn tidy(id: &str) -> String {
    id.trim().to_ascii_lowercase().replace('\0', " ")
}

pub async fn listing(read: &mut Connection, id: &str, asker: &str) -> Result<Listing> {
    read_row(
        row!(
            read,
            Row,
            listings!("AND (k.id = $2 OR k.short = $2)"),
            asker,
            tidy(id)
        )?
        .ok_or_else(unknown)?,
    )
}

fn read_file(file: &str) -> Result<Pack> {
    Pack::read(file.as_bytes()).map_err(|faults| Refusal::internal(&faults[0]))
}

/// A pack on show, with its whole id.
pub async fn file(read: &mut Connection, id: &str) -> Result<Option<(String, Pack)>> {
    let found = row!(
        read,
        (String, String),
        "SELECT k.id, k.file FROM packs k JOIN players p ON p.id = k.author
         WHERE (k.id = $1 OR k.short = $1) AND k.hidden = 0 AND p.banned = 0",
        tidy(id),
    )?;
    found
        .map(|(id, file)| Ok((id, read_file(&file)?)))
        .transpose()
}

/// Takes a pack away, with its boards.
pub async fn remove(write: &mut Write, id: &str) -> Result<()> {
    let (file,) = row!(
        *write,
        (String,),
        "DELETE FROM packs WHERE id = $1 RETURNING file",
        id
    )?
    .ok_or_else(unknown)?;
    let lists = Vec::from_iter(read_file(&file)?.levels.iter().flat_map(|level| {
        Class::ALL.map(|class| venue::list(&format!("{GALLERY}{id}/{}", level.id), class))
    }));
    ladder::remove(write, &lists).await
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Sort {
    #[default]
    New,
    Liked,
    Easy,
    Hard,
}

#[derive(Deserialize, IntoParams)]
struct Search {
    #[param(inline)]
    sort: Option<Sort>,
    /// A part of the name of the pack or of one of its levels, or its author's whole name.
    q: Option<String>,
    /// From 1.
    page: Option<u32>,
}

/// A page of the gallery.
#[utoipa::path(get, path = "/packs", security((), ("token" = [])), params(Search), responses((status = 200, body = Shelf)))]
async fn browse(
    server: State,
    Visitor(asker): Visitor,
    Query(search): Query<Search>,
) -> Result<Json<Shelf>> {
    macro_rules! sorted {
        ($order:literal) => {
            listings!(
                "AND (k.words LIKE $2 ESCAPE '\\' OR p.name = $3) ORDER BY ",
                $order,
                ", k.id LIMIT $4 OFFSET $5"
            )
        };
    }
    let (page, words) = (
        search.page.unwrap_or(1),
        search.q.as_deref().unwrap_or_default().trim(),
    );
    if !(1..=limits::SHELVES).contains(&page)
        || words.chars().count() > chefdash_formats::pack::MAX_NAME
    {
        return Err(Refusal::invalid(
            "bad_search",
            format!(
                "a page is from 1 to {}, and a search no longer than a name",
                limits::SHELVES
            ),
        ));
    }
    let sql = match search.sort.unwrap_or_default() {
        Sort::New => sorted!("k.published DESC"),
        Sort::Liked => sorted!("k.likes DESC, k.published DESC"),
        Sort::Easy => sorted!("k.difficulty, k.published"),
        Sort::Hard => sorted!("k.difficulty DESC, k.published DESC"),
    };
    let pattern = format!(
        "%{}%",
        words
            .to_lowercase()
            .replace('\\', "\\\\")
            .replace('%', "\\%")
            .replace('_', "\\_")
    );
    let rows = rows!(
        server.database.read().await?,
        Row,
        sql,
        asker,
        pattern,
        words,
        limits::SHELF + 1,
        i64::from(page - 1) * limits::SHELF
    )?;
    Ok(Json(Shelf {
        has_more: rows.len() as i64 > limits::SHELF && page < limits::SHELVES,
        packs: rows
            .into_iter()
            .take(limits::SHELF as usize)
            .map(read_row)
            .collect::<Result<_>>()?,
    }))
}

/// A pack with its file. Its boards are `gallery-ID/LEVEL`.
#[utoipa::path(get, path = "/packs/{pack}", security((), ("token" = [])), responses((status = 200, body = Listing)))]
async fn show_pack(
    server: State,
    Visitor(asker): Visitor,
    Path(pack): Path<String>,
) -> Result<Json<Listing>> {
    let mut read = server.database.read().await?;
    let listing = listing(&mut read, &pack, &asker).await?;
    let (file,) = row!(
        read,
        (String,),
        "SELECT file FROM packs WHERE id = $1",
        &listing.id
    )?
    .ok_or_else(unknown)?;
    Ok(Json(Listing {
        pack: Some(serde_json::from_str(&file)?),
        ..listing
    }))
}

/// The round with which the author proved a level.
#[utoipa::path(get, path = "/packs/{pack}/ghosts/{level}", security((), ("token" = [])), responses((status = 200, body = Ghost)))]
async fn authors_ghost(
    server: State,
    Visitor(asker): Visitor,
    Path((pack, level)): Path<(String, u32)>,
) -> Result<Json<Ghost>> {
    let mut read = server.database.read().await?;
    let listing = listing(&mut read, &pack, &asker).await?;
    let (proofs,) = row!(
        read,
        (String,),
        "SELECT proofs FROM packs WHERE id = $1",
        &listing.id
    )?
    .ok_or_else(unknown)?;
    let replay = serde_json::from_str::<BTreeMap<u32, String>>(&proofs)?.remove(&level);
    Ok(Json(Ghost {
        name: listing.author.name,
        replay: replay
            .ok_or_else(|| Refusal::unknown("unknown_level", "the pack has no such level"))?,
    }))
}

/// Takes one's own pack out of the gallery, with its boards.
#[utoipa::path(delete, path = "/packs/{pack}", responses((status = 204)))]
async fn withdraw(
    server: State,
    Player(player): Player,
    Path(pack): Path<String>,
) -> Result<StatusCode> {
    let mut write = player.write(&server).await?;
    let listing = listing(&mut write, &pack, &player.id).await?;
    if listing.author.id != player.id {
        return Err(Refusal::forbidden(
            "not_owner",
            "only its author may withdraw a pack",
        ));
    }
    remove(&mut write, &listing.id).await?;
    write.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Likes a pack, once.
#[utoipa::path(put, path = "/packs/{pack}/like", responses((status = 200, body = Listing)))]
async fn like(server: State, player: Player, Path(pack): Path<String>) -> Result<Json<Listing>> {
    set_like(server, player, &pack, true).await
}

/// Takes a like back.
#[utoipa::path(delete, path = "/packs/{pack}/like", responses((status = 200, body = Listing)))]
async fn unlike(server: State, player: Player, Path(pack): Path<String>) -> Result<Json<Listing>> {
    set_like(server, player, &pack, false).await
}

async fn set_like(
    server: State,
    Player(player): Player,
    pack: &str,
    liked: bool,
) -> Result<Json<Listing>> {
    let mut write = player.write(&server).await?;
    let before = listing(&mut write, pack, &player.id).await?;
    let change = i64::from(liked) - i64::from(before.liked);
    if change > 0 {
        Refusal::if_full(
            number!(
                write,
                "SELECT COUNT(*) FROM likes WHERE player = $1",
                &player.id
            )?,
            limits::LIKES,
            "likes",
        )?;
        run!(
            write,
            "INSERT INTO likes VALUES ($1, $2)",
            &player.id,
            &before.id
        )?;
    } else if change < 0 {
        run!(
            write,
            "DELETE FROM likes WHERE player = $1 AND pack = $2",
            &player.id,
            &before.id
        )?;
    }
    let likes = number!(
        write,
        "UPDATE packs SET likes = likes + $2 WHERE id = $1 RETURNING likes",
        &before.id,
        change
    )?;
    write.commit().await?;
    Ok(Json(Listing {
        liked,
        likes,
        ..before
    }))
}
