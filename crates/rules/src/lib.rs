//! The rules of ChefDash: commands go in, events come out.
//!
//! This crate is internal to the game and has no stable API. It knows nothing of clocks, I/O,
//! storage or translations, and nothing that a replay depends on uses a float.
//!
//! ```
//! use chefdash_rules::{modes::campaign, round::{Input, Options, Round}, units::Ms};
//!
//! let mut round = Round::new(campaign::stage(1), Options::seeded(7));
//! for layer in round.order().layers.clone() {
//!     round.input(Ms(500), Input::Tap(layer));
//! }
//! assert_eq!(round.outcome().orders, 1);
//! ```

pub mod chance;
pub mod content;
pub mod modes;
pub mod round;
pub mod sim;
pub mod twists;
pub mod units;

/// This checks at compile time that a server can move a round between threads.
const _: () = {
    const fn is_send<T: Send>() {}
    is_send::<round::Round>();
};
