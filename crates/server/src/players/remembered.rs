//! Cookies that offer a player their save back after the browser has cleared the game's storage.
//!
//! Safari clears a site's storage after a week away, but spares a cookie that the server has set and
//! that scripts cannot read. Each cookie belongs to one device, and is worthless once that is gone.

use super::{devices, secrets};
use crate::database::{Connection, Write};
use crate::http::{Address, Body, Player, Routes};
use crate::{Refusal, Result, State, limits};
use axum::Json;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::AppendHeaders;
use chefdash_formats::wire::{Comeback, Joined, Member, Remembered};
use cookie::{Cookie, SameSite};
use utoipa_axum::routes;

/// A cookie's name is this and the player's id. Browsers take such a name only over HTTPS.
const PREFIX: &str = "__Secure-chefdash-";
/// The longest that browsers keep a cookie. Each visit renews it.
const LIFE: cookie::time::Duration = cookie::time::Duration::days(400);

type SetCookies = AppendHeaders<Vec<(HeaderName, String)>>;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list, remember, come_back))
}

/// It names no path, so a browser sends it only to `…/api/v1/remembered/`, under whichever path a
/// proxy has put the server.
fn cookie(player: &str, secret: &str) -> Cookie<'static> {
    Cookie::build((format!("{PREFIX}{player}"), secret.to_owned()))
        .http_only(true)
        .secure(true)
        .same_site(SameSite::Strict)
        .max_age(LIFE)
        .build()
}

fn set_cookies(cookies: impl IntoIterator<Item = Cookie<'static>>) -> SetCookies {
    let header = |cookie: Cookie| (header::SET_COOKIE, cookie.to_string());
    AppendHeaders(cookies.into_iter().map(header).collect())
}

/// The player's id and the secret of each of our cookies in a request.
fn sent_cookies(headers: &HeaderMap) -> Vec<(String, String)> {
    let lines = headers.get_all(header::COOKIE).iter();
    let cookies =
        lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())));
    let ours = cookies.flatten().filter_map(|cookie| {
        let player = cookie.name().strip_prefix(PREFIX)?;
        let is_id = player.chars().all(|letter| letter.is_ascii_hexdigit());
        is_id.then(|| (player.to_owned(), cookie.value().to_owned()))
    });
    ours.take(limits::COOKIES).collect()
}

/// The player's name, if one of their devices has this secret.
async fn name_of(
    connection: &mut Connection,
    player: &str,
    secret: &str,
) -> Result<Option<String>> {
    let found = row!(
        connection,
        (String,),
        "SELECT p.name FROM devices d JOIN players p ON p.id = d.player WHERE d.player = $1 AND d.cookie = $2",
        player,
        secrets::hash(secret),
    )?;
    Ok(found.map(|(name,)| name))
}

async fn give_to_device(write: &mut Write, device: &str, secret: &str) -> Result<()> {
    run!(
        *write,
        "UPDATE devices SET cookie = $2 WHERE id = $1",
        device,
        secrets::hash(secret)
    )?;
    Ok(())
}

/// The players whose cookies came with the request. It signs nobody in, and clears dead cookies.
#[utoipa::path(get, path = "/remembered/players", security(()), responses((status = 200, description = "The remembered players.", body = Remembered)))]
async fn list(
    server: State,
    _: Address,
    headers: HeaderMap,
) -> Result<(SetCookies, Json<Remembered>)> {
    let (mut players, mut dead) = (Vec::new(), Vec::new());
    for (id, secret) in sent_cookies(&headers) {
        match name_of(&mut *server.database.read().await?, &id, &secret).await? {
            Some(name) => players.push(Member { id, name }),
            None => {
                let mut removal = cookie(&id, "");
                removal.make_removal();
                dead.push(removal);
            }
        }
    }
    Ok((set_cookies(dead), Json(Remembered { players })))
}

/// Gives this device's browser a cookie for the player, or renews the one that it has.
#[utoipa::path(put, path = "/remembered/players", responses((status = 204, description = "The cookie is set.")))]
async fn remember(
    server: State,
    Player(player): Player,
    headers: HeaderMap,
) -> Result<(StatusCode, SetCookies)> {
    let mut write = player.write(&server).await?;
    let current = row!(
        write,
        (String,),
        "SELECT cookie FROM devices WHERE id = $1",
        &player.device
    )?;
    let is_current = |secret: &String| current == Some((secrets::hash(secret),));
    let sent = sent_cookies(&headers)
        .into_iter()
        .map(|(_, secret)| secret)
        .find(is_current);
    let secret = sent.unwrap_or_else(secrets::token);
    if !is_current(&secret) {
        give_to_device(&mut write, &player.device, &secret).await?;
    }
    write.commit().await?;
    Ok((
        StatusCode::NO_CONTENT,
        set_cookies([cookie(&player.id, &secret)]),
    ))
}

/// Signs in as a player whose cookie came with the request. The new device takes the place, and the
/// cookie, of the one whose storage was cleared.
#[utoipa::path(post, path = "/remembered/players", security(()), request_body = Comeback, responses((status = 201, description = "The new device's token.", body = Joined)))]
async fn come_back(
    server: State,
    _: Address,
    headers: HeaderMap,
    Body(asked): Body<Comeback>,
) -> Result<(StatusCode, Json<Joined>)> {
    let unknown = || {
        Refusal::unknown(
            "not_remembered",
            "this browser has no cookie for that player",
        )
    };
    let sent = sent_cookies(&headers)
        .into_iter()
        .find(|(id, _)| *id == asked.player);
    let (id, secret) = sent.ok_or_else(unknown)?;
    let mut write = server.database.write().await?;
    super::lock(&mut write, &id).await?;
    let name = name_of(&mut write, &id, &secret)
        .await?
        .ok_or_else(unknown)?;
    run!(
        write,
        "DELETE FROM devices WHERE player = $1 AND cookie = $2",
        &id,
        secrets::hash(&secret)
    )?;
    let device = devices::add(&server, &mut write, &id).await?;
    give_to_device(&mut write, &device.id, &secret).await?;
    write.commit().await?;
    let joined = Joined {
        id,
        name,
        token: device.token,
        recovery_code: None,
    };
    Ok((StatusCode::CREATED, Json(joined)))
}
