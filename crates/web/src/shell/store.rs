//! Runs the save's commands on the browser's storage, and follows what other tabs store.

use super::menus::Download;
use crate::platform::storage::LocalStorage;
use crate::ui::notice;
use crate::ui::words::{NO_SAVING_YET, Say};
use crate::{platform, state};
use chefdash_app::store::{Command, Store};
use std::cell::RefCell;
use std::rc::Rc;

const RETRY_MS: i32 = 4000;

pub type Run = Rc<dyn Fn(Command)>;

pub fn open() -> Run {
    let store = RefCell::new(Store::new(LocalStorage));
    Rc::new(move |command| {
        let reply = store.borrow_mut().run(command, platform::today());
        state::stored(reply);
    })
}

/// The store's code comes with the menus. Until then its commands wait, in order.
enum Link {
    Waiting(Vec<Command>),
    Open(Run),
}

pub fn connect(menus: Download) {
    let link = Rc::new(RefCell::new(Link::Waiting(Vec::new())));
    state::connect(Box::new(move |command| {
        let mut own = link.borrow_mut();
        match &mut *own {
            Link::Open(run) => {
                let run = run.clone();
                drop(own);
                run(command);
            }
            Link::Waiting(commands) => {
                commands.push(command);
                if commands.len() == 1 {
                    drop(own);
                    open_when_downloaded(menus.clone(), link.clone());
                }
            }
        }
    }));
    platform::on_window("storage", |event| {
        let key = platform::get(event, "key").as_string();
        state::tell(key.map_or(Command::Load, Command::Reread));
    });
    platform::on_window("pageshow", |event| {
        if platform::get(event, "persisted").is_truthy() {
            state::tell(Command::Load);
        }
    });
}

fn open_when_downloaded(download: Download, link: Rc<RefCell<Link>>) {
    download.clone().then(move |menus| {
        let Some(menus) = menus else {
            if state::session(|_| ()).is_some() {
    notice::toast(NO_SAVING_YET.t());
}
            return platform::after(RETRY_MS, move || open_when_downloaded(download, link));
        };
        let run = (menus.open_store)();
        // Commands that come of these replies join the end of the line.
        loop {
            let commands = match &mut *link.borrow_mut() {
                Link::Waiting(commands) if !commands.is_empty() => std::mem::take(commands),
                _ => break,
            };
            commands.into_iter().for_each(&*run);
        }
        link.replace(Link::Open(run));
    });
}
