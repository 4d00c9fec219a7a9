//! Moves the page from one route to another.

use super::state;
use crate::platform::history;
use chefdash_app::Message;
use chefdash_app::route::Route;

pub trait Navigate: Sized {
    /// Returns the route that is visible. Calling this inside a `live` element subscribes to it.
    fn current() -> Self;

    fn in_address() -> Self;

    /// Goes to this route and adds a history entry, so that Back returns to the current screen.
    fn visit(self);

    /// Goes to this route, replacing the current screen's history entry.
    fn redirect(self);

    /// Shows this route without changing the address.
    fn show(self);

    /// Returns a function that tells, after a wait, whether the player has stayed on the current
    /// screen.
    fn stay_check() -> impl Fn() -> bool {
        let moves = state().moves.get();
        move || state().moves.get() == moves
    }
}

impl Navigate for Route {
    fn current() -> Self {
        state().route.get()
    }

    fn in_address() -> Self {
        Self::parse(&history::hash())
    }

    fn visit(self) {
        history::push(&self.hash());
        self.show();
    }

    fn redirect(self) {
        if history::replace(&self.hash()) {
            self.show();
        }
    }

    fn show(self) {
        state().moves.update(|moves| moves.wrapping_add(1));
        state().route.set(self.clone());
        super::send(Message::Visited(self));
    }
}

/// Notes in this history entry which screen its round was started from, so that the way back
/// survives a reload.
pub fn note_way_back(back: &Route) {
    history::note("back", &back.hash());
}

pub fn noted_way_back() -> Route {
    match history::noted("back").as_str() {
        "" => Route::map(chefdash_rules::modes::campaign::ID),
        back => Route::parse(back),
    }
}

/// Returns the full address of `route` in this copy of the game.
pub fn address(route: &Route) -> String {
    let here = crate::platform::window().location();
    here.origin().unwrap_or_default() + &here.pathname().unwrap_or_default() + &route.hash()
}
