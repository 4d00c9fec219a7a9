//! ChefDash in the browser: turns input into commands, and events into pictures and sound.
//!
//! This crate is internal to the game and has no stable API.

#[macro_use]
pub mod words;

pub mod art;
pub mod browser;
pub mod catalog;
pub mod editor;
pub mod hatch;
pub mod input;
pub mod kitchen;
pub mod route;
pub mod screens;
pub mod shell;
pub mod state;
pub mod ui;

/// What the game and the editor both do first.
pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        browser::broadcast("chefdash:crash");
    }));
    // It fails only if an executor is already set.
    let _ = any_spawner::Executor::init_wasm_bindgen();
    state::refresh();
}
