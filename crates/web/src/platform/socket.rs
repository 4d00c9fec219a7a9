//! A WebSocket that carries text.

use super::{text, window};
use gloo_events::EventListener;
use std::rc::Rc;
use web_sys::{Url, WebSocket};

pub enum Heard {
    Opened,
    Text(String),
    Closed,
}

/// Dropping it closes it, and nothing more is heard.
pub struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Socket {
    /// `address` is an HTTP one, and may be relative to the page.
    pub fn open(address: &str, hear: Rc<dyn Fn(Heard)>) -> Option<Self> {
        let url = Url::new_with_base(address, &window().location().href().ok()?).ok()?;
        let socket = WebSocket::new(&url.href().replacen("http", "ws", 1)).ok()?;
        let listen = |name, read: fn(&web_sys::Event) -> Heard| {
            let hear = hear.clone();
            EventListener::new(&socket, name, move |event| hear(read(event)))
        };
        let _listeners = [
            listen("open", |_| Heard::Opened),
            listen("message", |event| Heard::Text(text(event, "data"))),
            listen("close", |_| Heard::Closed),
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
