//! A WebSocket that carries text.

use super::{resolve_address, text};
use chefdash_app::request::Reply;
use gloo_events::EventListener;
use std::rc::Rc;
use web_sys::WebSocket;

/// An open WebSocket. Dropping this value closes it, and no more events arrive.
pub struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Socket {
    /// Opens a WebSocket. `address` is an HTTP address, and may be relative to the page.
    pub fn open(address: &str, hear: Rc<dyn Fn(Reply)>) -> Option<Self> {
        let socket = WebSocket::new(&resolve_address(address)?.replacen("http", "ws", 1)).ok()?;
        let listen = |name, read: fn(&web_sys::Event) -> Reply| {
            let hear = hear.clone();
            EventListener::new(&socket, name, move |event| hear(read(event)))
        };
        let _listeners = [
            listen("open", |_| Reply::SocketOpened),
            listen("message", |event| Reply::SocketText(text(event, "data"))),
            listen("close", |_| Reply::SocketClosed),
        ];
        Some(Self { socket, _listeners })
    }

    pub fn send(&self, text: &str) {
        let _ = self.socket.send_with_str(text);
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}
