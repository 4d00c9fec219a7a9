//! The second download, which holds the menus and the code that reads and writes the save. A new
//! player has no save to read, and plays level 1 while it arrives.

use super::{confirm_end, dock, drop, frame_to_tab, input, requests};
use crate::screens::{self, rounds_download};
use crate::state::{self, RequestRunner};
use crate::ui::{El, untracked};
use crate::widgets::menu::next_up;
use chefdash_app::play::PlayEffect;
use chefdash_app::route::Route;
use web_sys::BroadcastChannel;

pub type MenusDownload = state::Download<&'static dyn Menus>;

/// Everything that the first download calls in the second.
pub trait Menus {
    fn view(&self, route: &Route) -> El;
    /// Starts what the Play button leads to.
    fn play(&self);
    fn show_results(&self);
    fn ask_to_end(&self, question: &PlayEffect);
    /// Draws the tab bar and the notices.
    fn dock(&self) -> El;
    fn request_runner(&self, other_tabs: Option<BroadcastChannel>) -> RequestRunner;
}

struct Downloaded;

impl Menus for Downloaded {
    fn view(&self, route: &Route) -> El {
        screens::view(route)
    }

    fn play(&self) {
        next_up::start(next_up::current());
    }

    fn show_results(&self) {
        rounds_download::show_results();
    }

    fn ask_to_end(&self, question: &PlayEffect) {
        confirm_end::ask(question);
    }

    fn dock(&self) -> El {
        untracked(&dock::view)
    }

    fn request_runner(&self, other_tabs: Option<BroadcastChannel>) -> RequestRunner {
        requests::runner::open(other_tabs)
    }
}

/// Runs once, when the menus have arrived.
pub fn start() -> &'static dyn Menus {
    state::rounds_download().begin();
    screens::online_download::search_for_server();
    frame_to_tab::listen();
    drop::listen();
    input::pad::listen();
    &Downloaded
}
