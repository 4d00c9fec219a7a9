//! The ChefDash client without a browser. A [`Message`] goes into the [`App`] with the time, and
//! [`Effect`]s come out for the page to carry out.
//!
//! This crate is internal to the game and has no stable API.

pub mod editor;
mod message;
pub mod online;
pub mod play;
pub mod route;
pub mod store;
pub mod together;
mod update;

pub use message::{Effect, Message};
pub use update::App;
