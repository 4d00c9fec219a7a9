//! The second download: every screen but Home and the kitchen, and the code that reads and writes
//! the save. A new player has nothing to read, and plays level 1 while it arrives.

use super::store;
use crate::kitchen;
use crate::platform::{self, window};
use crate::screens::{self, results};
use crate::ui::{El, Watched, words};
use crate::widgets::menu::{opener, transfer};
use chefdash_app::Effect;
use chefdash_app::route::Route;
use chefdash_app::store::Trouble;
use chefdash_texts::Phrase;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

/// The ways in. Whatever is reached only through these stays out of the first load.
#[derive(Clone, Copy)]
pub struct Menus {
    pub view: fn(&Route) -> El,
    pub fittings: kitchen::Fittings,
    pub show_results: fn(),
    pub ask_to_end: fn(&Effect),
    pub export: fn(),
    pub describe_trouble: fn(Trouble) -> Phrase,
    pub open_file_dialog: fn(),
    pub work_through: fn(std::rc::Rc<store::Queue>),
    /// Runs once, when they have arrived.
    start: fn(),
}

#[wasm_split(menus, fallible)]
fn code() -> Result<Menus, SplitLoaderError> {
    Ok(Menus {
        view: screens::view,
        fittings: kitchen::extras::FITTINGS,
        show_results: results::present,
        ask_to_end: super::giving_up::ask,
        export: transfer::export,
        describe_trouble: transfer::describe_trouble,
        open_file_dialog: opener::open_dialog,
        work_through: store::work_through,
        start: || {
            screens::online::look_for_server();
            super::own_tab::listen();
        },
    })
}

#[derive(Clone, Default)]
pub struct Download(Watched<Option<Menus>>);

impl Download {
    /// Reading it inside a live region subscribes to it.
    pub fn arrived(&self) -> Option<Menus> {
        self.0.get()
    }

    /// `None` if they could not be downloaded. The next call tries again.
    pub async fn get(&self) -> Option<Menus> {
        if self.0.peek().is_none() {
            platform::ask(&window(), "chefdashLoad", &"menus".into()).await?;
            let menus = code().await.ok()?;
            words::complete().await?;
            if self.0.peek().is_none() {
                self.0.set(Some(menus));
                (menus.start)();
            }
        }
        self.0.peek()
    }

    /// Runs `act` now if they are here, and else once they are.
    pub fn then(&self, act: impl FnOnce(Option<Menus>) + 'static) {
        fn boxed(download: Download, act: Box<dyn FnOnce(Option<Menus>)>) {
            match download.0.peek() {
                Some(menus) => act(Some(menus)),
                None => wasm_bindgen_futures::spawn_local(async move { act(download.get().await) }),
            }
        }
        boxed(self.clone(), Box::new(act));
    }
}
