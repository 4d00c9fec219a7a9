//! Runs the save's commands on IndexedDB, one after another.

use crate::platform::chefs::{self, CHEFS};
use crate::platform::database::IndexedDb;
use crate::platform::storage::LocalStorage;
use crate::ui::page;
use crate::{platform, state};
use chefdash_app::Message;
use chefdash_app::request::{Reply, RequestId};
use chefdash_app::store::{ChefStorage, Command, Pending, Store};
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use web_sys::BroadcastChannel;

pub struct StoreQueue {
    storage: ChefStorage<LocalStorage>,
    commands: RefCell<VecDeque<(RequestId, Command)>>,
    /// The store is taken out of here while it works through the commands.
    idle_store: Cell<Option<Store<IndexedDb>>>,
    /// Keeps a copy of the queued changes in `localStorage`, in case the page closes.
    pending: RefCell<Pending>,
}

impl StoreQueue {
    pub fn open(other_tabs: Option<BroadcastChannel>) -> Rc<Self> {
        let announce_write = move || {
            if let Some(channel) = &other_tabs {
                // If this fails, the other tabs still read the save when they are next shown.
                _ = channel.post_message(&true.into());
            }
        };
        let storage = chefs::storage_of(chefs::choose_for_tab());
        let chef = storage.chef;
        // Another tab may delete this tab's chef.
        platform::on_window("storage", move |_| {
            if CHEFS.for_tab(Some(chef)) != chef {
                chefs::reload_as(CHEFS.for_tab(None));
            }
        });
        let database = IndexedDb::new(chef, Box::new(announce_write), || {
            state::change_save(Command::Load)
        });
        let queue = Rc::new(Self {
            commands: RefCell::default(),
            idle_store: Cell::new(Some(Store::new(database, storage.clone()))),
            storage,
            pending: RefCell::new(Pending::new(platform::random())),
        });
        let leave_edits = {
            let queue = queue.clone();
            move |_: &_| queue.pending.borrow_mut().leave_edits(&queue.storage)
        };
        platform::on_window("pagehide", leave_edits.clone());
        platform::listen(
            &platform::document(),
            "visibilitychange",
            Box::new(leave_edits),
        );
        queue
    }

    pub fn push(self: &Rc<Self>, id: RequestId, command: Command) {
        self.pending.borrow_mut().note(&self.storage, &command);
        if platform::document().hidden() {
            self.pending.borrow_mut().leave_edits(&self.storage);
        }
        self.commands.borrow_mut().push_back((id, command));
        if let Some(store) = self.idle_store.take() {
            page::root().set_flag("data-saving", true);
            wasm_bindgen_futures::spawn_local(self.clone().work_through(store));
        }
    }

    async fn work_through(self: Rc<Self>, mut store: Store<IndexedDb>) {
        let next = || self.commands.borrow_mut().pop_front();
        while let Some((id, command)) = next() {
            let reply = store.run(command, platform::moment()).await;
            if let Some(saved) = &reply.saved {
                self.pending.borrow_mut().follow(saved);
                CHEFS.follow(self.storage.chef, saved);
            }
            state::send(Message::Reply(id, Reply::Stored(reply.into())));
        }
        self.pending.borrow_mut().finish(&self.storage);
        self.idle_store.set(Some(store));
        page::root().set_flag("data-saving", false);
    }
}
