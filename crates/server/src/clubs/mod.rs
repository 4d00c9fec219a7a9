//! Clubs and their members. To anyone else, a club does not exist.

mod week;

use crate::database::{Connection, Write};
use crate::http::{Body, Player, Routes};
use crate::players::{names, secrets};
use crate::{Refusal, Result, State, limits};
use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use chefdash_formats::wire::{Club, Clubs, Code, ExpiringCode, Member, Naming};
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(my_clubs, found_club))
        .routes(routes!(show_club, close_club))
        .routes(routes!(join_club))
        .routes(routes!(renew_code))
        .routes(routes!(dismiss))
        .routes(routes!(week::show_week))
        .routes(routes!(week::download_week))
}

/// A club as one of its members sees it.
pub async fn find(read: &mut Connection, id: &str, asker: &str) -> Result<Club> {
    let found = row!(
        read,
        (String, String, String, i64),
        "SELECT c.name, c.owner, c.code, c.code_expires FROM clubs c JOIN members m ON m.club = c.id WHERE c.id = $1 AND m.player = $2",
        id,
        asker,
    )?;
    let (name, owner, code, expires) =
        found.ok_or_else(|| Refusal::unknown("unknown_club", "you are in no such club"))?;
    let members = rows!(
        read,
        (String, String),
        "SELECT p.id, p.name FROM members m JOIN players p ON p.id = m.player WHERE m.club = $1 ORDER BY m.id",
        id
    )?;
    Ok(Club {
        id: id.into(),
        name,
        invitation: (owner == asker).then_some(ExpiringCode { code, expires }),
        owner,
        members: members
            .into_iter()
            .map(|(id, name)| Member { id, name })
            .collect(),
    })
}

async fn find_own(read: &mut Connection, id: &str, asker: &str) -> Result<Club> {
    let club = find(read, id, asker).await?;
    (club.owner == asker)
        .then_some(club)
        .ok_or_else(|| Refusal::forbidden("not_owner", "only the club's owner may do that"))
}

async fn lock(write: &mut Write, club: &str) -> Result<()> {
    run!(*write, "UPDATE clubs SET name = name WHERE id = $1", club)?;
    Ok(())
}

async fn add_member(write: &mut Write, club: &str, player: &str) -> Result<()> {
    lock(write, club).await?;
    let clubs = number!(
        *write,
        "SELECT COUNT(*) FROM members WHERE player = $1 AND club <> $2",
        player,
        club
    )?;
    Refusal::if_full(clubs, limits::CLUBS, "clubs")?;
    let members = number!(
        *write,
        "SELECT COUNT(*) FROM members WHERE player <> $1 AND club = $2",
        player,
        club
    )?;
    Refusal::if_full(members, limits::MEMBERS, "members")?;
    run!(
        *write,
        "INSERT INTO members (club, player) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        club,
        player
    )?;
    Ok(())
}

/// If they own it, it goes to the oldest member, or with none it closes. False if they were not in it.
pub async fn remove_member(write: &mut Write, club: &str, player: &str) -> Result<bool> {
    lock(write, club).await?;
    let removed = run!(
        *write,
        "DELETE FROM members WHERE club = $1 AND player = $2",
        club,
        player
    )?;
    match row!(
        *write,
        (String,),
        "SELECT player FROM members WHERE club = $1 ORDER BY id LIMIT 1",
        club
    )? {
        Some((heir,)) => run!(
            *write,
            "UPDATE clubs SET owner = $3 WHERE id = $1 AND owner = $2",
            club,
            player,
            heir
        )?,
        None => run!(*write, "DELETE FROM clubs WHERE id = $1", club)?,
    };
    Ok(removed == 1)
}

async fn finish(mut write: Write, club: &str, asker: &str) -> Result<Json<Club>> {
    let club = find(&mut write, club, asker).await?;
    write.commit().await?;
    Ok(Json(club))
}

/// The clubs that the player is in.
#[utoipa::path(get, path = "/clubs", responses((status = 200, body = Clubs)))]
async fn my_clubs(server: State, Player(player): Player) -> Result<Json<Clubs>> {
    let (mut read, mut clubs) = (server.database.read().await?, Vec::new());
    for (club,) in rows!(
        read,
        (String,),
        "SELECT club FROM members WHERE player = $1 ORDER BY id",
        &player.id
    )? {
        clubs.push(find(&mut read, &club, &player.id).await?);
    }
    Ok(Json(Clubs { clubs }))
}

/// Makes a club that the player owns.
#[utoipa::path(post, path = "/clubs", request_body = Naming, responses((status = 201, body = Club)))]
async fn found_club(
    server: State,
    Player(player): Player,
    headers: axum::http::HeaderMap,
    Body(asked): Body<Naming>,
) -> Result<(StatusCode, Json<Club>)> {
    let (id, name) = (
        secrets::id(),
        names::chosen(asked.name.as_deref(), &headers)?,
    );
    let mut write = player.write(&server).await?;
    run!(
        write,
        "INSERT INTO clubs VALUES ($1, $2, $3, $4, $5)",
        &id,
        name,
        &player.id,
        secrets::code::<8>(),
        server.now() + limits::INVITATION_MS
    )?;
    add_member(&mut write, &id, &player.id).await?;
    Ok((StatusCode::CREATED, finish(write, &id, &player.id).await?))
}

/// A club and its members.
#[utoipa::path(get, path = "/clubs/{club}", responses((status = 200, body = Club)))]
async fn show_club(
    server: State,
    Player(player): Player,
    Path(club): Path<String>,
) -> Result<Json<Club>> {
    find(&mut *server.database.read().await?, &club, &player.id)
        .await
        .map(Json)
}

/// Closes a club. For its owner.
#[utoipa::path(delete, path = "/clubs/{club}", responses((status = 204)))]
async fn close_club(
    server: State,
    Player(player): Player,
    Path(club): Path<String>,
) -> Result<StatusCode> {
    let mut write = player.write(&server).await?;
    find_own(&mut write, &club, &player.id).await?;
    run!(write, "DELETE FROM clubs WHERE id = $1", club)?;
    write.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Joins the club of a code. Joining it again changes nothing.
#[utoipa::path(post, path = "/memberships", request_body = Code, responses((status = 200, body = Club)))]
async fn join_club(
    server: State,
    Player(player): Player,
    Body(typed): Body<Code>,
) -> Result<Json<Club>> {
    let mut write = player.write(&server).await?;
    secrets::guess(&server, &mut write, &player.id).await?;
    let found = row!(
        write,
        (String,),
        "SELECT id FROM clubs WHERE code = $1 AND code_expires > $2",
        secrets::tidy(&typed.code),
        server.now()
    )?;
    let Some((club,)) = found else {
        return Err(secrets::was_wrong(write).await);
    };
    secrets::was_right(&mut write, &player.id).await?;
    add_member(&mut write, &club, &player.id).await?;
    finish(write, &club, &player.id).await
}

/// Makes a new code, and the old one stops working. For the owner.
#[utoipa::path(post, path = "/clubs/{club}/code", responses((status = 200, body = Club)))]
async fn renew_code(
    server: State,
    Player(player): Player,
    Path(club): Path<String>,
) -> Result<Json<Club>> {
    let mut write = player.write(&server).await?;
    find_own(&mut write, &club, &player.id).await?;
    run!(
        write,
        "UPDATE clubs SET code = $2, code_expires = $3 WHERE id = $1",
        &club,
        secrets::code::<8>(),
        server.now() + limits::INVITATION_MS
    )?;
    finish(write, &club, &player.id).await
}

/// Leaves a club or, for its owner, removes a member.
#[utoipa::path(delete, path = "/clubs/{club}/members/{member}", responses((status = 204)))]
async fn dismiss(
    server: State,
    Player(player): Player,
    Path((club, member)): Path<(String, String)>,
) -> Result<StatusCode> {
    let mut write = player.write(&server).await?;
    match member == player.id {
        true => find(&mut write, &club, &player.id).await?,
        false => find_own(&mut write, &club, &player.id).await?,
    };
    if !remove_member(&mut write, &club, &member).await? {
        return Err(Refusal::unknown(
            "unknown_member",
            "the club has no such member",
        ));
    }
    write.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}
