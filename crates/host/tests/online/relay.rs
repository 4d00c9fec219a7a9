//! A relay in front of PostgreSQL, whose connections can go silent and stay open.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Default)]
struct State {
    /// The next connection to send this text goes silent, and the text is dropped.
    trap: Mutex<Option<&'static str>>,
    /// Whether each connection is silent.
    connections: Mutex<Vec<Arc<AtomicBool>>>,
    /// Both ends of each silent connection, which are never closed.
    kept_open: Mutex<Vec<TcpStream>>,
}

pub struct Relay {
    /// The same database, by way of the relay.
    pub url: String,
    state: Arc<State>,
}

impl Relay {
    pub fn to(database: &str) -> Self {
        let target = database.split(['@', '/']).nth(3).unwrap().to_owned();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = database.replace(&target, &listener.local_addr().unwrap().to_string());
        let state = Arc::new(State::default());
        let shared = state.clone();
        thread::spawn(move || {
            for node in listener.incoming().flatten() {
                let postgres = TcpStream::connect(&target).unwrap();
                let is_silent = Arc::new(AtomicBool::new(false));
                shared.connections.lock().unwrap().push(is_silent.clone());
                for (from, to) in [(&node, &postgres), (&postgres, &node)] {
                    let [from, to] = [from, to].map(|stream| stream.try_clone().unwrap());
                    let (state, is_silent) = (shared.clone(), is_silent.clone());
                    thread::spawn(move || pass_on(from, to, &state, &is_silent));
                }
            }
        });
        Self { url, state }
    }

    pub fn go_silent_at(&self, text: &'static str) {
        *self.state.trap.lock().unwrap() = Some(text);
    }

    pub fn has_gone_silent(&self) -> bool {
        self.state.trap.lock().unwrap().is_none()
    }

    /// Connections that are opened later work.
    pub fn silence_every_connection(&self) {
        for is_silent in self.state.connections.lock().unwrap().iter() {
            is_silent.store(true, SeqCst);
        }
    }
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, state: &State, is_silent: &AtomicBool) {
    to.set_nodelay(true).unwrap();
    let mut buffer = [0; 16 << 10];
    loop {
        let count = from.read(&mut buffer).unwrap_or(0);
        let text = String::from_utf8_lossy(&buffer[..count]);
        let sprung = state
            .trap
            .lock()
            .unwrap()
            .take_if(|trap| text.contains(*trap));
        if is_silent.fetch_or(sprung.is_some(), SeqCst) || sprung.is_some() {
            return state.kept_open.lock().unwrap().extend([from, to]);
        }
        if count == 0 || to.write_all(&buffer[..count]).is_err() {
            _ = to.shutdown(Shutdown::Both);
            return;
        }
    }
}
