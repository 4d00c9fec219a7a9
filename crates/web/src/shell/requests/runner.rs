//! Does what each of the app's requests asks, with the browser's own storage, network and timers.

use super::store::StoreQueue;
use crate::platform::socket::Socket;
use crate::platform::{self, http};
use crate::state::{self, RequestRunner};
use chefdash_app::request::{Reply, Request, RequestId};
use chefdash_app::{Effect, Message};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use web_sys::BroadcastChannel;

/// Work that is done in spare time stops after this long, which is well under a frame.
const SPARE_TIME_SLICE_MS: f64 = 6.0;

struct Runner {
    store: Rc<StoreQueue>,
    sockets: RefCell<Vec<(RequestId, Socket)>>,
    /// The time at which the current slice of spare time ends.
    slice_ends_at: Rc<Cell<f64>>,
}

pub fn open(other_tabs: Option<BroadcastChannel>) -> RequestRunner {
    let runner = Runner {
        store: StoreQueue::open(other_tabs),
        sockets: RefCell::default(),
        slice_ends_at: Rc::default(),
    };
    Box::new(move |effect| runner.carry_out(effect))
}

fn reply(id: RequestId, reply: Reply) {
    state::send(Message::Reply(id, reply));
}

impl Runner {
    fn carry_out(&self, effect: Effect) {
        match effect {
            Effect::Request(id, request) => self.run(id, request),
            Effect::SendOnSocket(id, text) => {
                if let Some((_, socket)) =
                    self.sockets.borrow().iter().find(|(open, _)| *open == id)
                {
                    socket.send(&text);
                }
            }
            Effect::CloseSocket(id) => self.sockets.borrow_mut().retain(|(open, _)| *open != id),
            _ => unreachable!("the page's state handles every other effect"),
        }
    }

    fn run(&self, id: RequestId, request: Request) {
        match request {
            Request::Store(command) => self.store.push(id, command),
            Request::Http(request) => wasm_bindgen_futures::spawn_local(async move {
                reply(id, Reply::Http(http::send(request).await.ok()));
            }),
            Request::Timer(ms) => {
                platform::after(ms.ceil() as i32, move || reply(id, Reply::TimeUp))
            }
            Request::SpareTime if platform::now() < self.slice_ends_at.get() => {
                reply(id, Reply::TimeUp)
            }
            Request::SpareTime => {
                let slice_ends_at = self.slice_ends_at.clone();
                platform::after(0, move || {
                    slice_ends_at.set(platform::now() + SPARE_TIME_SLICE_MS);
                    reply(id, Reply::TimeUp);
                });
            }
            // A socket that cannot be opened never replies, and so the app's own timeout deals with it.
            Request::Socket(address) => {
                if let Some(socket) = Socket::open(&address, Rc::new(move |event| reply(id, event)))
                {
                    self.sockets.borrow_mut().push((id, socket));
                }
            }
        }
    }
}
