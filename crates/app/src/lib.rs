//! The ChefDash client without a browser. A [`Message`] goes into the [`App`] with the time, and
//! [`Effect`]s come out for the page to carry out.
//!
//! This crate is internal to the game and has no stable API.

mod app;
mod child;
pub mod editor;
mod message;
pub mod online;
pub mod play;
pub mod request;
pub mod route;
pub mod store;
pub mod together;

pub use app::App;
pub use child::Loaded;
pub use message::{Effect, Message};
