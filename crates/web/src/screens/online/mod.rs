//! Boards, clubs, the account and the gallery. All but this file is a download of its own, which
//! comes once a server is known of, or the gallery is opened.

mod account;
mod board;
mod clubs;
mod courier;
mod gallery;
mod joining;
mod net;
mod pack;
mod pieces;
mod publish;
mod recovery;
mod results;
mod returning;
mod tickets;

use crate::platform::{self, http, window};
use crate::state::{self, Navigate, Part, Parts};
use crate::ui::{El, Watched, derived, live, untracked, watch};
use crate::widgets::frame;
use chefdash_app::route::Route;
use chefdash_app::{Effect, Message};
use chefdash_formats::wire::Signpost;
use net::Net;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

#[wasm_split(online, fallible)]
fn code() -> Result<fn() -> Parts, SplitLoaderError> {
    Ok(start)
}

/// `None` if it did not come. The next call tries again.
async fn download() -> Option<()> {
    platform::ask(&window(), "chefdashLoad", &"online".into()).await?;
    let (start, parts) = (code().await.ok()?, &state::network().parts);
    if parts.peek().is_none() {
        parts.set(Some(start()));
    }
    Some(())
}

/// `server` may be relative to the page. Two servers under one origin differ only in their paths.
fn whole_address(server: &str) -> Option<String> {
    let page = window().location().href().ok()?;
    Some(web_sys::Url::new_with_base(server, &page).ok()?.href())
}

/// The page's own server if the player has joined that, and else the last one that they joined.
fn joined_server() -> Option<String> {
    let online = state::online();
    let beside_page = whole_address("./").and_then(|server| online.account(&server));
    whole_address(&beside_page.or(online.accounts.joined.last())?.server)
}

/// Asks the site whether it has a server, outside a round. Until it says, the one that the player
/// has joined stands in.
pub fn look_for_server() {
    let (told, network) = (Watched::new(None), state::network());
    let known = told.clone();
    watch(move || {
        network
            .server
            .update(known.get().unwrap_or_else(joined_server));
    });
    watch(move || {
        if told.peek().is_none() && Route::current() != Route::Kitchen {
            let told = told.clone();
            spawn_local(async move {
                let answer = http::request("GET", "online.json", None, None).await;
                let signpost =
                    answer.and_then(|(_, text)| serde_json::from_str::<Signpost>(&text).ok());
                network
                    .invite
                    .update(signpost.as_ref().and_then(|own| own.invite.clone()));
                let server = signpost
                    .map(|signpost| signpost.server.and_then(|server| whole_address(&server)));
                told.update(server.or(told.peek()));
            });
        }
    });
    watch(move || {
        if network.server.get().is_some()
            && network.parts.peek().is_none()
            && Route::current() != Route::Kitchen
        {
            spawn_local(async { _ = download().await });
        }
    });
    state::listen(Rc::new(|effect| {
        if let Effect::WantTicket(countdown) = effect {
            hold_for_download(*countdown);
        }
    }));
}

/// A player who has joined can start a round before this screen's code has come, which is also the
/// code that asks for tickets. The countdown then waits for it.
fn hold_for_download(countdown: u32) {
    let (network, online) = (state::network(), untracked::<Rc<_>>(&state::online));
    let server = network.server.peek().or_else(|| untracked(&joined_server));
    if network.parts.peek().is_none()
        && server.is_some_and(|server| online.account(&server).is_some())
    {
        state::send(Message::TicketRequested(countdown));
        spawn_local(async {
            if download().await.is_none() {
                state::send(Message::PlayUnranked);
            }
        });
    }
}

pub fn view(route: &Route) -> El {
    let route = route.clone();
    live("div", move || {
        let Some(parts) = state::network().parts.get() else {
            return vec![frame::waiting(&route, |failed| {
                spawn_local(async { download().await.unwrap_or_else(failed) })
            })];
        };
        let screen = untracked(&|| parts(&Part::Screen(route.clone())));
        // The shell's turn at this has passed, if the screen had to be downloaded.
        screen
            .clone()
            .into_iter()
            .for_each(|own| spawn_local(async move { frame::arrive(&own) }));
        Vec::from_iter(screen)
    })
}

fn start() -> Parts {
    let net = Net::new();
    courier::follow(net);
    tickets::follow(net);
    returning::follow(net);
    let standing = derived(move || (state::network().server.get().is_some(), net.player()));
    Rc::new(move |part| match part {
        Part::Screen(Route::Gallery(rest)) if rest.is_empty() => Some(gallery::view(net)),
        Part::Screen(Route::Gallery(rest)) => Some(pack::view(net, rest)),
        Part::Screen(Route::Online(rest)) => Some(account::view(net, rest, standing.clone())),
        Part::Screen(_) => None,
        Part::Board(stage) => Some(board::beside(net, stage)),
        Part::Notice => Some(returning::notice(net)),
        Part::Results => results::view(net),
        Part::Pack(id) => Some(publish::opener(net, id)),
    })
}
