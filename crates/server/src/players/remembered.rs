//! Cookies that offer a player their save back after the browser has cleared the game's storage.
//!
//! Safari clears a site's storage after a week away, but spares a cookie that the server has set and
//! that scripts cannot read. Each cookie belongs to one device, and stops working with that device.

use super::devices;
use crate::http::{Address, Body, Created, Player, Routes, Success};
use crate::node::NodeState;
use crate::refusal::{Refusal, Result};
use crate::{limits, queries, secrets};
use axum::http::{HeaderMap, HeaderValue, header};
use chefdash_formats::wire::endpoints::{ListRememberedPlayers, RememberMe, SignInAsRemembered};
use chefdash_formats::wire::{ErrorCode, Joined, Member, Remembered};
use cookie::{Cookie, SameSite};

/// A cookie's name is this prefix and the player's id. Browsers accept such a name only over HTTPS.
const PREFIX: &str = "__Secure-chefdash-";
/// The longest time for which browsers keep a cookie. Each visit renews it.
const LIFETIME: cookie::time::Duration = cookie::time::Duration::days(400);

pub fn add_routes(routes: &mut Routes) {
    routes.add(list_players, "list", "Lists the players whose cookies came with the request, and clears the cookies that no longer work. It signs nobody in.");
    routes.add(
        remember_me,
        "remember",
        "Gives this device's browser a cookie for the player, or renews the one that it has.",
    );
    routes.add(sign_in, "come_back", "Signs in as a player whose cookie came with the request. The new device replaces the one whose storage was cleared, and takes over its cookie.");
}

struct PlayerCookie {
    player: String,
    secret: String,
}

impl PlayerCookie {
    fn all_in(headers: &HeaderMap) -> Vec<Self> {
        let values = headers.get_all(header::COOKIE).iter();
        let cookies =
            values.flat_map(|value| Cookie::split_parse(String::from_utf8_lossy(value.as_bytes())));
        let ours = cookies.flatten().filter_map(|cookie| {
            let player = cookie.name().strip_prefix(PREFIX)?;
            let is_id = player.chars().all(|letter| letter.is_ascii_hexdigit());
            is_id.then(|| Self {
                player: player.into(),
                secret: cookie.value().into(),
            })
        });
        ours.take(limits::COOKIES).collect()
    }

    fn hash(&self) -> String {
        secrets::hash(&self.secret)
    }

    /// The cookie names no path, so a browser sends it only to `…/api/v1/remembered/`, under
    /// whichever path a proxy has put the server.
    fn to_cookie(&self) -> Cookie<'static> {
        Cookie::build((format!("{PREFIX}{}", self.player), self.secret.clone()))
            .http_only(true)
            .secure(true)
            .same_site(SameSite::Strict)
            .max_age(LIFETIME)
            .build()
    }
}

fn header_value(cookie: &Cookie) -> Result<HeaderValue> {
    cookie.to_string().parse().map_err(Refusal::internal)
}

async fn list_players(
    node: NodeState,
    _: Address,
    headers: HeaderMap,
) -> Result<Success<ListRememberedPlayers>> {
    let (mut players, mut removals) = (Vec::new(), Vec::new());
    for sent in PlayerCookie::all_in(&headers) {
        let mut connection = node.database.read().await?;
        match queries::devices::name_by_cookie(&mut connection, &sent.player, &sent.hash()).await? {
            Some(name) => players.push(Member {
                id: sent.player,
                name,
            }),
            None => removals.push(sent.to_cookie()),
        }
    }
    let mut answer = Success::new(Remembered { players });
    for mut cookie in removals {
        cookie.make_removal();
        answer.append_header(header::SET_COOKIE, header_value(&cookie)?);
    }
    Ok(answer)
}

async fn remember_me(
    node: NodeState,
    Player(player): Player,
    headers: HeaderMap,
) -> Result<Success<RememberMe>> {
    let mut transaction = node.begin_for(&player).await?;
    let stored_hash = queries::devices::cookie_hash(&mut transaction, &player.device).await?;
    let sent = PlayerCookie::all_in(&headers);
    let secret = match sent
        .into_iter()
        .find(|sent| Some(sent.hash()) == stored_hash)
    {
        Some(current) => current.secret,
        None => {
            let secret = secrets::token();
            let hash = secrets::hash(&secret);
            queries::devices::set_cookie(&mut transaction, &player.device, &hash).await?;
            secret
        }
    };
    transaction.commit().await?;
    let cookie = PlayerCookie {
        player: player.id,
        secret,
    };
    let mut answer = Success::new(());
    answer.append_header(header::SET_COOKIE, header_value(&cookie.to_cookie())?);
    Ok(answer)
}

async fn sign_in(
    node: NodeState,
    _: Address,
    headers: HeaderMap,
    Body(wanted): Body<SignInAsRemembered>,
) -> Result<Created<SignInAsRemembered>> {
    let not_remembered = || {
        Refusal::new(
            ErrorCode::NotRemembered,
            "this browser has no cookie for that player",
        )
    };
    let id = wanted.player;
    let sent = PlayerCookie::all_in(&headers);
    let cookie = sent.iter().find(|cookie| cookie.player == id);
    let hash = cookie.ok_or_else(not_remembered)?.hash();

    let mut transaction = node.database.begin().await?;
    queries::players::lock(&mut transaction, &id).await?;
    let name = queries::devices::name_by_cookie(&mut transaction, &id, &hash).await?;
    let name = name.ok_or_else(not_remembered)?;
    queries::devices::delete_by_cookie(&mut transaction, &id, &hash).await?;
    let device = devices::add(&mut transaction, &id, node.now()).await?;
    queries::devices::set_cookie(&mut transaction, &device.id, &hash).await?;
    transaction.commit().await?;
    Ok(Success::new(Joined {
        id,
        name,
        token: device.token,
        recovery_code: None,
    }))
}
