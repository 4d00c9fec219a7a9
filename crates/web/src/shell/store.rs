//! Runs the save's commands one after another, and follows what other tabs store.

use super::menus::Download;
use crate::platform::database::IndexedDb;
use crate::platform::storage::LocalStorage;
use crate::ui::words::{NO_SAVING_YET, Say};
use crate::ui::{notice, page};
use crate::{platform, state};
use chefdash_app::store::{Command, Moment, Pending, Store, copy_first_round, is_old_key};
use std::cell::{Cell, OnceCell, RefCell};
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
    /// Once the store is open, it is shown each command as that is queued.
    note: OnceCell<Note>,
    other_tabs: Option<BroadcastChannel>,
}

type Note = Box<dyn Fn(&Command)>;

struct Opened {
    store: Store<IndexedDb>,
    pending: Rc<RefCell<Pending>>,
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
        note: OnceCell::new(),
        other_tabs,
    });
    let first_round = RefCell::new(None);
    state::connect(Box::new(move |command| {
        match queue.note.get() {
            Some(note) => note(&command),
            None => copy_first_round(&LocalStorage, &mut first_round.borrow_mut(), &command),
        }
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
        let mut opened = opened.unwrap_or_else(|| Box::new(open(&queue)));
        let next = || queue.commands.borrow_mut().pop_front();
        while let Some(command) = next() {
            let at = Moment {
                today: platform::today(),
                unix_ms: js_sys::Date::now() as u64,
                luck: platform::luck(),
            };
            let reply = opened.store.run(command, at).await;
            if let Some(saved) = &reply.saved {
                opened.pending.borrow_mut().follow(saved);
            }
            state::stored(reply);
        }
        opened.pending.borrow_mut().finish(&LocalStorage);
        queue.store.set(Some(opened));
        queue.busy.set(false);
        page::root().set_flag("data-saving", false);
    });
}

fn open(queue: &Queue) -> Opened {
    let other_tabs = queue.other_tabs.clone();
    let announce = move || {
        drop(
            other_tabs
                .as_ref()
                .map(|own| own.post_message(&true.into())),
        )
    };
    let database = IndexedDb::new(Box::new(announce), || state::tell(Command::Load));
    Opened {
        store: Store::new(database, LocalStorage),
        pending: watch_pending(queue),
    }
}

/// Has whatever is queued left in `localStorage` when the page goes away.
fn watch_pending(queue: &Queue) -> Rc<RefCell<Pending>> {
    let pending = Rc::new(RefCell::new(Pending::new(platform::random())));
    let own = pending.clone();
    let leave = move |_: &_| own.borrow_mut().leave_edits(&LocalStorage);
    platform::on_window("pagehide", leave.clone());
    platform::listen(&platform::document(), "visibilitychange", Box::new(leave));
    let own = pending.clone();
    let note = move |command: &Command| {
        own.borrow_mut().note(&LocalStorage, command);
        if platform::document().hidden() {
            own.borrow_mut().leave_edits(&LocalStorage);
        }
    };
    queue.commands.borrow().iter().for_each(&note);
    queue.note.get_or_init(|| Box::new(note));
    pending
}
