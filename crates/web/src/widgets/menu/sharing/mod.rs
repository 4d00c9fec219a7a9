//! Gets links, files and saves out of the game and into it.

pub mod invitation;
pub mod lan;
pub mod opener;
pub mod share;
pub mod transfer;
