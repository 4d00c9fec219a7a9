//! What every screen may know of online play, whose code is a download of its own.

use crate::ui::{El, Watched};
use chefdash_app::route::Route;
use chefdash_rules::modes::Stage;
use std::rc::Rc;

/// A piece of a screen that online play draws.
pub enum Part {
    Screen(Route),
    Board(Stage),
    /// What came of sending the last round, and its board.
    Results,
    /// Above the tab bar: the offer of a save that the browser has cleared.
    Notice,
    /// The way from an added pack to the gallery.
    Pack(String),
}

pub type Parts = Rc<dyn Fn(&Part) -> Option<El>>;

pub type Screens = fn(&Route) -> El;

#[derive(Default)]
pub struct Network {
    /// Its address, once this copy of the game is known to have one.
    pub server: Watched<Option<String>>,
    /// Once their code has come.
    pub parts: Watched<Option<Parts>>,
    /// Draws the screens for playing together, once their code has come.
    pub together: Watched<Option<Screens>>,
    /// The site's address for other devices, where this page's own may be a loopback one.
    pub invite: Watched<Option<String>>,
}
