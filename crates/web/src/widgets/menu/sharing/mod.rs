//! Gets links, files and saves out of the game and into it.

pub mod broken_link;
pub mod invitation;
pub mod join_code;
pub mod lan;
pub mod links;
pub mod opener;
pub mod pack_link;
pub mod share;
pub mod transfer;
