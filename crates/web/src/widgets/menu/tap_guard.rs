//! A screen that appears by itself must not take a tap that was meant for the grid.

use crate::platform::{self, frames::Alarm};
use crate::ui::{El, keep_until_redraw};
use chefdash_app::play::TAP_GUARD_MS;
use std::cell::Cell;
use std::rc::Rc;

const GUARDED: &str = "data-guard";

/// Removes the guard if its region is removed before the time is up.
struct Guard {
    screen: El,
    _lift: Alarm,
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.screen.set_flag(GUARDED, false);
    }
}

/// Guards `screen`, and should be called as it appears. For a moment the page ignores every click,
/// whether it comes from a pointer, a key or a pad. A press that begins in that moment is ignored
/// however late it ends.
pub fn raise(screen: &El) {
    screen.set_flag(GUARDED, true);
    let lift = Alarm::new(Box::new({
        let screen = screen.clone();
        move || screen.set_flag(GUARDED, false)
    }));
    lift.set(TAP_GUARD_MS);
    keep_until_redraw(Box::new(Guard {
        screen: screen.clone(),
        _lift: lift,
    }));

    let press_began_early = Rc::new(Cell::new(false));
    let note_press = {
        let (press_began_early, screen) = (press_began_early.clone(), screen.clone());
        move |_: &web_sys::Event| press_began_early.set(screen.get(GUARDED).is_some())
    };
    platform::intercept(&platform::window(), "pointerdown", Box::new(note_press));

    let drop_click = {
        let screen = screen.clone();
        move |event: &web_sys::Event| {
            // A click from a key or a pad does not belong to any pointer's press.
            let has_pointer = platform::get(event, "detail") != 0.0;
            let began_early = press_began_early.take() && has_pointer;
            if began_early || screen.get(GUARDED).is_some() {
                platform::swallow(event);
            }
        }
    };
    platform::intercept(&platform::window(), "click", Box::new(drop_click));
}
