//! The second download, which holds every screen except the kitchen, and the code that reads and
//! writes the save. A new player has no save to read, and plays level 1 while it arrives.

use super::{confirm_end, dock, drop, frame_to_tab, input, requests};
use crate::screens::{self, results};
use crate::state::{self, DownloadEntry, RequestRunner};
use crate::ui::{El, untracked, words};
use crate::widgets::menu::next_up;
use chefdash_app::play::PlayEffect;
use chefdash_app::route::Route;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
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
        results::present();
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

#[wasm_split(menus, fallible)]
fn menus_code() -> Result<fn() -> &'static dyn Menus, SplitLoaderError> {
    Ok(|| {
        screens::online_download::search_for_server();
        frame_to_tab::listen();
        drop::listen();
        input::pad::listen();
        &Downloaded
    })
}

impl DownloadEntry for &'static dyn Menus {
    const NAME: &'static str = "menus";

    async fn load() -> Option<fn() -> Self> {
        let start = menus_code().await.ok()?;
        words::complete().await?;
        Some(start)
    }
}
