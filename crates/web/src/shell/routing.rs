//! Keeps the screen in step with the address.

use super::menus::MenusDownload;
use super::{rounds, title};
use crate::state::{self, Navigate};
use crate::ui::{El, Watched, dialog, notice, page, untracked, watch};
use crate::widgets::frame;
use crate::{kitchen, platform};
use chefdash_app::route::Route;

pub fn follow(screen_host: El, menus: MenusDownload) {
    platform::on_window("hashchange", |_| {
        if !rounds::intercept_address_change() {
            Route::in_address().show();
        }
    });
    // This names the current screen on `<html>`. The styles read it to hide the dock and to choose
    // the backdrop, among other things, and `input/focus.rs` reads it too.
    watch(|| page::root().set("data-current-screen", Route::current().screen()));
    // A level's card and the editor's pages change the route, but not the screen under them.
    let screen = Watched::new(None);
    watch({
        let screen = screen.clone();
        move || match Route::current() {
            Route::Map { pack, .. } => screen.update(Some(Route::map(&pack))),
            Route::Editor(_) => screen.update(Some(Route::Editor(String::new()))),
            other => screen.set(Some(other)),
        }
    });
    let mut last = None;
    watch(move || {
        // Reading the language makes the screen redraw whenever the language changes.
        state::language();
        let Some(route) = screen.get() else { return };
        if let Some(title) = title::element() {
            // The title stands in for Home until the menus have arrived.
            if route == Route::Home && menus.arrived().is_none() {
                return;
            }
            title.remove();
        }
        let focus_index = page::focused().and_then(|old| {
            screen_host
                .controls()
                .iter()
                .position(|control| *control == old)
        });
        let was_drawn = screen_host.find("[data-screen=loading]").is_none();
        let is_same_screen = last.replace(route.clone()).as_ref() == Some(&route)
            && route != Route::Kitchen
            && was_drawn;
        let was_in_dialog = dialog::top().is_some();
        dialog::close_all();
        screen_host.replace([view(&route, &menus)]);
        match focus_index
            .filter(|_| is_same_screen)
            .and_then(|focus_index| screen_host.controls().into_iter().nth(focus_index))
        {
            Some(control) => control.focus(),
            None => frame::arrive(&screen_host),
        }
        if was_in_dialog && route != Route::Kitchen {
            notice::mention_screen_name();
        }
    });
}

fn view(route: &Route, menus: &MenusDownload) -> El {
    // The kitchen is not redrawn when the menus arrive, so it does not watch for that.
    if *route == Route::Kitchen && untracked(&|| menus.arrived()).is_none() {
        return untracked(&|| kitchen::view(None));
    }
    match menus.arrived() {
        Some(menus) => untracked(&|| menus.view(route)),
        None => frame::waiting_for(route, menus.clone()),
    }
}
