//! Going from one route to another.

use super::state;
use crate::platform::history;
use chefdash_app::Message;
use chefdash_app::route::Route;

pub trait Navigate: Sized {
    /// The route on show. Reading it inside a live region subscribes to it.
    fn current() -> Self;

    fn in_address() -> Self;

    /// Goes there; Back returns.
    fn visit(self);

    /// Goes there in place of the current screen.
    fn redirect(self);

    /// Shows it, leaving the address as it is.
    fn show(self);

    /// Tells, after a wait, whether the player has stayed where they are now.
    fn stay() -> impl Fn() -> bool {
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

/// Keeps with this history entry where its round was started from, for after a reload.
pub fn note_way_back(back: &Route) {
    history::note("back", &back.hash());
}

pub fn noted_way_back() -> Route {
    match history::noted("back").as_str() {
        "" => Route::map(chefdash_rules::modes::campaign::ID),
        back => Route::parse(back),
    }
}

/// The full address of `route` in this copy of the game.
pub fn address(route: &Route) -> String {
    let here = crate::platform::window().location();
    here.origin().unwrap_or_default() + &here.pathname().unwrap_or_default() + &route.hash()
}
