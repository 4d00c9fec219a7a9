//! The screens for boards, clubs, the account and the gallery.

mod account;
mod board;
mod clubs;
mod controls;
mod gallery;
mod joining;
mod net;
mod pack;
mod publish;
mod recovery;
mod results;
mod returning;

use crate::state::{self, OnlinePart};
use crate::ui::{El, Watched, derived};
use chefdash_app::route::Route;
use net::Net;

pub struct Screens {
    net: &'static Net,
    /// Whether there is a server, and the player's id on it.
    server_and_player: Watched<(bool, Option<String>)>,
}

impl Screens {
    /// Puts the app online. Call it only once.
    pub fn start() -> Self {
        let net = Net::start();
        let server_and_player =
            derived(move || (state::network().server.get().is_some(), net.player()));
        Self {
            net,
            server_and_player,
        }
    }

    pub fn draw(&self, part: &OnlinePart) -> Option<El> {
        let net = self.net;
        match part {
            OnlinePart::Screen(Route::Gallery(rest)) if rest.is_empty() => Some(gallery::view(net)),
            OnlinePart::Screen(Route::Gallery(rest)) => Some(pack::view(net, rest)),
            OnlinePart::Screen(Route::Online(rest)) => {
                Some(account::view(net, rest, self.server_and_player.clone()))
            }
            OnlinePart::Screen(_) | OnlinePart::HostRoom(_) => None,
            OnlinePart::Board(stage) => Some(board::for_stage(net, stage)),
            OnlinePart::Name => Some(account::name_offer(net)),
            OnlinePart::Notice => Some(returning::notice(net)),
            OnlinePart::Results => results::view(net),
            OnlinePart::Pack(id) => Some(publish::dialog_button(net, id)),
        }
    }
}
