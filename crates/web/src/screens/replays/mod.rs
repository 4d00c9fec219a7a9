//! The replays screen.

mod opener;

pub use opener::{opener, refusal};

use crate::route::Route;
use crate::ui::{El, screen};
use chefdash_rules::link;

pub fn view() -> El {
    screen("replays", super::title(&Route::Replays), None)
        .child(opener(|pack| Route::Import(link::pack_code(&pack)).visit()))
}
