//! Runs the save's commands one after another, and follows what other tabs store.

use super::menus::Download;
use crate::platform::database::IndexedDb;
use crate::platform::storage::LocalStorage;
use crate::ui::untracked;
use crate::ui::words::{NO_SAVING_YET, Say};
use crate::ui::{notice, page};
use crate::{platform, state};
use chefdash_app::store::{Command, Moment, Store, Trouble, is_old_key};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use web_sys::BroadcastChannel;

const RETRY_MS: i32 = 4000;

/// The commands that wait for their turn, or for the store's code, which comes with the menus.
pub struct Queue {
    commands: RefCell<VecDeque<Command>>,
    busy: Cell<bool>,
    /// Taken out while it works.
    store: Cell<Option<Box<dyn std::any::Any>>>,
    other_tabs: Option<BroadcastChannel>,
}

pub fn connect(menus: Download) {
    // A hidden tab can be frozen in mid-transaction, which would hold up the one that is playing.
    let catch_up = |_: &_| {
        if !platform::document().hidden() {
            state::tell(Command::Reread);
        }
    };
    platform::listen(
        &platform::document(),
        "visibilitychange",
        Box::new(catch_up),
    );
    let other_tabs = BroadcastChannel::new("chefdash").ok();
    if let Some(channel) = &other_tabs {
        platform::listen(channel, "message", Box::new(catch_up));
    }
    let queue = Rc::new(Queue {
        commands: RefCell::default(),
        busy: Cell::new(false),
        store: Cell::new(None),
        other_tabs,
    });
    state::connect(Box::new(move |command| {
        untracked(&|| {
            if let Some(menus) = menus
                .arrived()
                .filter(|_| state::trouble() != Some(Trouble::Newer))
            {
                (menus.copy_round)(&command);
            }
        });
        queue.commands.borrow_mut().push_back(command);
        if !queue.busy.replace(true) {
            page::root().set_flag("data-saving", true);
            work_when_downloaded(queue.clone(), menus.clone());
        }
    }));
    platform::on_window("storage", |event| {
        if is_old_key(&platform::text(event, "key")) {
            state::tell(Command::Load);
        }
    });
    platform::on_window("pageshow", |event| {
        if platform::get(event, "persisted").is_truthy() {
            state::tell(Command::Load);
        }
    });
}

fn work_when_downloaded(queue: Rc<Queue>, download: Download) {
    download.clone().then(move |menus| match menus {
        Some(menus) => (menus.work_through)(queue),
        None => {
            if state::session(|_| ()).is_some() {
                notice::toast(NO_SAVING_YET.t());
            }
            platform::after(RETRY_MS, move || work_when_downloaded(queue, download));
        }
    });
}

pub fn work_through(queue: Rc<Queue>) {
    spawn_local(async move {
        let opened = queue.store.take().and_then(|own| own.downcast().ok());
        let mut store = opened.unwrap_or_else(|| Box::new(open(queue.other_tabs.clone())));
        let next = || queue.commands.borrow_mut().pop_front();
        while let Some(command) = next() {
            let at = Moment {
                today: platform::today(),
                unix_ms: js_sys::Date::now() as u64,
                luck: platform::luck(),
            };
            state::stored(store.run(command, at).await);
        }
        queue.store.set(Some(store));
        queue.busy.set(false);
        page::root().set_flag("data-saving", false);
    });
}

fn open(other_tabs: Option<BroadcastChannel>) -> Store<IndexedDb> {
    let announce = move || {
        drop(
            other_tabs
                .as_ref()
                .map(|own| own.post_message(&true.into())),
        )
    };
    Store::new(IndexedDb::new(Box::new(announce)), LocalStorage)
}
