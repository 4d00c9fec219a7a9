//! The download for playing online and together. It is fetched once a server has been found, or
//! when one of its screens is opened.

use super::{online, together};
use crate::platform;
use crate::state::{self, Navigate, OnlinePart, OnlineScreens};
use crate::ui::{El, live, untracked, watch};
use crate::widgets::frame;
use chefdash_app::online::ServerSearch;
use chefdash_app::play::PlayMessage;
use chefdash_app::route::Route;
use chefdash_app::{Effect, Loaded, Message};
use std::rc::Rc;

struct Downloaded(online::Screens);

impl OnlineScreens for Downloaded {
    fn draw(&self, part: &OnlinePart) -> Option<El> {
        match part {
            OnlinePart::Screen(route @ (Route::Together | Route::Match(_) | Route::Room(_))) => {
                Some(together::view(route))
            }
            OnlinePart::HostRoom(pack) => Some(together::host_button(pack)),
            part => self.0.draw(part),
        }
    }
}

pub fn start() -> &'static dyn OnlineScreens {
    together::start();
    Box::leak(Box::new(Downloaded(online::Screens::start())))
}

/// Has the app find out whether there is a server, and downloads the online code if there is.
pub fn search_for_server() {
    let network = state::network();
    watch(move || {
        let is_needed = network.server.get().is_some() && network.download.arrived().is_none();
        if is_needed && Route::current() != Route::Kitchen {
            network.download.begin();
        }
    });
    state::listen(Rc::new(|effect| {
        if matches!(effect, Effect::NeedOnlineCode) {
            network.download.then(|code| {
                if code.is_none() {
                    state::send(PlayMessage::PlayUnranked);
                }
            });
        }
    }));
    let search = ServerSearch::new(platform::resolve_address);
    state::send(Message::SearchForServer(Loaded::new(search)));
}

pub fn view(route: &Route) -> El {
    let (route, download) = (route.clone(), &state::network().download);
    live("div", move || {
        let Some(parts) = download.arrived() else {
            return vec![frame::waiting_for(&route, download.clone())];
        };
        let screen = untracked(&|| parts.draw(&OnlinePart::Screen(route.clone())));
        Vec::from_iter(screen.map(frame::arriving))
    })
}
