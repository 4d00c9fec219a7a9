//! Carries out the app's requests. The code for that comes with the menus, so a new player's first
//! requests wait here until it has arrived.

pub(super) mod runner;
mod store;

use super::menus::MenusDownload;
use crate::platform::storage::LocalStorage;
use crate::state::RequestRunner;
use crate::ui::words::{NO_SAVING_YET, Say};
use crate::ui::{notice, page};
use crate::{platform, state};
use chefdash_app::Effect;
use chefdash_app::request::Request;
use chefdash_app::store::{Command, copy_first_round};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use web_sys::BroadcastChannel;

/// How long to wait before trying the menus' download again.
const RETRY_DOWNLOAD_MS: i32 = 4000;

struct Requests {
    menus: MenusDownload,
    runner: OnceCell<RequestRunner>,
    /// The effects that arrived before the runner's code did.
    waiting: RefCell<Vec<Effect>>,
    /// Each tab posts on this channel when it has written to the database.
    other_tabs: Option<BroadcastChannel>,
}

pub fn connect(menus: MenusDownload) {
    let requests = Rc::new(Requests {
        menus,
        runner: OnceCell::new(),
        waiting: RefCell::default(),
        other_tabs: follow_other_tabs(),
    });
    let first_round = RefCell::new(None);
    state::connect(Box::new(move |effect| {
        if let Some(runner) = requests.runner.get() {
            return runner(effect);
        }
        if let Effect::Request(_, Request::Store(command)) = &effect {
            copy_first_round(&LocalStorage, &mut first_round.borrow_mut(), command);
            page::root().set_flag("data-saving", true);
        }
        requests.waiting.borrow_mut().push(effect);
        if requests.waiting.borrow().len() == 1 {
            run_when_downloaded(requests.clone());
        }
    }));
}

fn run_when_downloaded(requests: Rc<Requests>) {
    wasm_bindgen_futures::spawn_local(async move {
        let Some(menus) = requests.menus.get().await else {
            if state::session(|_| ()).is_some() {
                notice::toast(NO_SAVING_YET.t());
            }
            return platform::after(RETRY_DOWNLOAD_MS, move || run_when_downloaded(requests));
        };
        let runner = requests
            .runner
            .get_or_init(|| menus.request_runner(requests.other_tabs.clone()));
        for effect in requests.waiting.take() {
            runner(effect);
        }
    });
}

/// Reads the save again whenever another tab may have changed it.
fn follow_other_tabs() -> Option<BroadcastChannel> {
    // A hidden tab does not read, because the browser could freeze it in mid-transaction, which would
    // hold up the tab that is playing.
    let reread = |_: &_| {
        if !platform::document().hidden() {
            state::change_save(Command::Reread);
        }
    };
    platform::listen(&platform::document(), "visibilitychange", Box::new(reread));
    platform::on_window("pageshow", |event| {
        // `persisted` means that the browser has restored the page from its back/forward cache.
        if platform::get(event, "persisted").is_truthy() {
            state::change_save(Command::Load);
        }
    });
    let channel = BroadcastChannel::new("chefdash").ok()?;
    platform::listen(&channel, "message", Box::new(reread));
    Some(channel)
}
