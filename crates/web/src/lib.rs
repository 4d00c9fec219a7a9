//! ChefDash in the browser. This crate turns input into the app's messages, and the app's effects
//! into pictures and sound. Each module below imports only those before it, which
//! `crates/architecture/tests/layers.rs` checks.
//!
//! This crate is internal to the game and has no stable API.

mod platform;

mod ui;

mod state;

mod widgets;

mod kitchen;

mod screens;

mod shell;

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        platform::broadcast("chefdash:crash");
    }));
    // This call fails only if an executor is already set.
    let _ = any_spawner::Executor::init_wasm_bindgen();
    wasm_bindgen_futures::spawn_local(shell::start());
}
