//! Clubs and their members. A player who is not in a club cannot tell that it exists.

mod week;

use crate::database::{Connection, Transaction};
use crate::http::{Body, Created, Player, Routes, Success};
use crate::node::NodeState;
use crate::players::{guesses, names, namesakes};
use crate::refusal::{Refusal, Result};
use crate::{limits, queries, secrets};
use axum::extract::Path;
use axum::http::HeaderMap;
use chefdash_formats::wire::endpoints::{
    CloseClub, CreateClub, JoinClub, ListClubs, RemoveMember, RenewClubCode, ShowClub,
};
use chefdash_formats::wire::{Club, Clubs, ErrorCode, ExpiringCode};

pub fn add_routes(routes: &mut Routes) {
    routes.add(
        list_clubs,
        "my_clubs",
        "Lists the clubs that the player is in.",
    );
    routes.add(
        create_club,
        "found_club",
        "Creates a club that the player owns.",
    );
    routes.add(show_club, "show_club", "Shows a club and its members.");
    routes.add(
        close_club,
        "close_club",
        "Closes a club. Only its owner may do this.",
    );
    routes.add(
        join_club,
        "join_club",
        "Joins the club that has this code. Joining it again changes nothing.",
    );
    routes.add(
        renew_code,
        "renew_code",
        "Replaces the club's code. Only its owner may do this.",
    );
    routes.add(
        leave_or_remove_member,
        "dismiss",
        "Leaves a club. Its owner may also remove another member.",
    );
    routes.add(week::show_week, "show_week", "Shows a club's weekly table.");
    routes.add(
        week::download_week,
        "download_week",
        "Returns a club's weekly table for a spreadsheet. Only its owner may do this.",
    );
}

/// Finds a club, as one of its members sees it.
async fn find(connection: &mut Connection, id: &str, member: &str) -> Result<Club> {
    let row = queries::clubs::find(connection, id, member).await?;
    let row = row.ok_or_else(Refusal::unknown_club)?;
    let invitation = ExpiringCode {
        code: row.code,
        expires: row.code_expires,
    };
    Ok(Club {
        id: id.into(),
        name: row.name,
        invitation: (row.owner == member).then_some(invitation),
        owner: row.owner,
        members: namesakes::club_members(connection, id).await?,
    })
}

async fn find_as_owner(connection: &mut Connection, id: &str, player: &str) -> Result<Club> {
    let club = find(connection, id, player).await?;
    if club.owner != player {
        return Err(Refusal::new(
            ErrorCode::NotOwner,
            "only the club's owner may do that",
        ));
    }
    Ok(club)
}

async fn find_and_commit(mut transaction: Transaction, club: &str, member: &str) -> Result<Club> {
    let club = find(&mut transaction, club, member).await?;
    transaction.commit().await?;
    Ok(club)
}

async fn add_member(transaction: &mut Transaction, club: &str, player: &str) -> Result<()> {
    queries::clubs::lock(transaction, club).await?;
    queries::clubs::insert_member(transaction, club, player).await?;
    // A refusal here rolls the insertion back.
    let clubs = queries::clubs::count_of_player(transaction, player).await?;
    Refusal::if_over(clubs, limits::CLUBS, "clubs")?;
    let members = queries::clubs::count_members(transaction, club).await?;
    Refusal::if_over(members, limits::MEMBERS, "members")
}

/// Takes a player out of a club, and returns whether they were in it. If they owned the club, it
/// goes to its earliest member. A club with no members left is closed.
pub async fn remove_member(
    transaction: &mut Transaction,
    club: &str,
    player: &str,
) -> Result<bool> {
    queries::clubs::lock(transaction, club).await?;
    let was_member = queries::clubs::delete_member(transaction, club, player).await? == 1;
    match queries::clubs::earliest_member(transaction, club).await? {
        Some(heir) => queries::clubs::change_owner(transaction, club, player, &heir).await?,
        None => queries::clubs::delete(transaction, club).await?,
    }
    Ok(was_member)
}

async fn list_clubs(node: NodeState, Player(player): Player) -> Result<Success<ListClubs>> {
    let mut connection = node.database.read().await?;
    let mut clubs = Vec::new();
    for id in queries::clubs::ids_of_player(&mut connection, &player.id).await? {
        clubs.push(find(&mut connection, &id, &player.id).await?);
    }
    Ok(Success::new(Clubs { clubs }))
}

async fn create_club(
    node: NodeState,
    Player(player): Player,
    headers: HeaderMap,
    Body(naming): Body<CreateClub>,
) -> Result<Created<CreateClub>> {
    let name = names::chosen(naming.name.as_deref(), &headers)?;
    let (id, code) = (secrets::id(), secrets::short_code());
    let expires = node.now() + limits::INVITATION_MS;
    let mut transaction = node.begin_for(&player).await?;
    queries::clubs::insert(&mut transaction, &id, &name, &player.id, &code, expires).await?;
    add_member(&mut transaction, &id, &player.id).await?;
    find_and_commit(transaction, &id, &player.id)
        .await
        .map(Success::new)
}

async fn show_club(
    node: NodeState,
    Player(player): Player,
    Path(club): Path<String>,
) -> Result<Success<ShowClub>> {
    let mut connection = node.database.read().await?;
    find(&mut connection, &club, &player.id)
        .await
        .map(Success::new)
}

async fn close_club(
    node: NodeState,
    Player(player): Player,
    Path(club): Path<String>,
) -> Result<Success<CloseClub>> {
    let mut transaction = node.begin_for(&player).await?;
    find_as_owner(&mut transaction, &club, &player.id).await?;
    queries::clubs::delete(&mut transaction, &club).await?;
    transaction.commit().await?;
    Ok(Success::new(()))
}

async fn join_club(
    node: NodeState,
    Player(player): Player,
    Body(typed): Body<JoinClub>,
) -> Result<Success<JoinClub>> {
    let code = secrets::normalise_code(&typed.code);
    let mut transaction = node.begin_for(&player).await?;
    guesses::count(
        &mut transaction,
        &player.id,
        limits::WRONG_CLUB_CODES,
        node.now(),
    )
    .await?;
    let Some(club) = queries::clubs::id_by_code(&mut transaction, &code, node.now()).await? else {
        return Err(guesses::reject(transaction).await);
    };
    guesses::accept(&mut transaction, &player.id).await?;
    add_member(&mut transaction, &club, &player.id).await?;
    find_and_commit(transaction, &club, &player.id)
        .await
        .map(Success::new)
}

async fn renew_code(
    node: NodeState,
    Player(player): Player,
    Path(club): Path<String>,
) -> Result<Success<RenewClubCode>> {
    let (code, expires) = (secrets::short_code(), node.now() + limits::INVITATION_MS);
    let mut transaction = node.begin_for(&player).await?;
    find_as_owner(&mut transaction, &club, &player.id).await?;
    queries::clubs::set_code(&mut transaction, &club, &code, expires).await?;
    find_and_commit(transaction, &club, &player.id)
        .await
        .map(Success::new)
}

async fn leave_or_remove_member(
    node: NodeState,
    Player(player): Player,
    Path((club, member)): Path<(String, String)>,
) -> Result<Success<RemoveMember>> {
    let mut transaction = node.begin_for(&player).await?;
    if member == player.id {
        find(&mut transaction, &club, &player.id).await?;
    } else {
        find_as_owner(&mut transaction, &club, &player.id).await?;
    }
    if !remove_member(&mut transaction, &club, &member).await? {
        return Err(Refusal::new(
            ErrorCode::UnknownMember,
            "the club has no such member",
        ));
    }
    transaction.commit().await?;
    Ok(Success::new(()))
}
