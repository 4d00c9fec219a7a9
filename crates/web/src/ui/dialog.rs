//! Modal dialogs. The browser traps focus in them and closes them on Escape.

use super::{El, Scope, button, el, icon_button};
use crate::browser;
use crate::words::{self, Say};
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

thread_local! {
    static OPEN: RefCell<Vec<(El, Scope)>> = const { RefCell::new(Vec::new()) };
}

/// Opens a dialog over any other. A control with `autofocus` gets the focus.
pub fn open(title: &str, body: impl Fn() -> El) {
    show(title, &body, || {});
}

/// As [`open`]; `dismissed` runs if the player closes it, but not after [`close`].
pub fn show(title: &str, body: &dyn Fn() -> El, dismissed: fn()) {
    let dismiss = move || {
        close();
        dismissed();
    };
    let (scope, dialog) = Scope::draw(&|| {
        let heading = el("h2").child(el("bdi").text(title));
        let bar = el("div.bar").children([
            heading,
            icon_button("close", words::CLOSE.t()).click(dismiss),
        ]);
        el("dialog.sheet")
            .label(title)
            .child(el("div.sheet-body").children([bar, body()]))
            .on("close", move |_| dismiss())
            // Only the backdrop is the dialog itself: its body covers the rest.
            .on("click", move |event| {
                if event.target() == event.current_target() {
                    dismiss();
                }
            })
    });
    browser::body().append(&dialog);
    OPEN.with_borrow_mut(|open| open.push((dialog.clone(), scope)));
    let _ = dialog.0.unchecked_ref::<HtmlDialogElement>().show_modal();
    // Focusing a control at its foot has scrolled its title away.
    dialog.0.set_scroll_top(0);
}

/// Closes the topmost dialog. False if none was open.
pub fn close() -> bool {
    let Some((dialog, scope)) = OPEN.with_borrow_mut(Vec::pop) else {
        return false;
    };
    drop(scope);
    dialog.0.unchecked_ref::<HtmlDialogElement>().close();
    dialog.remove();
    true
}

pub fn close_all() {
    while close() {}
}

/// Asks before something that cannot be taken back. Cancel has the focus.
pub fn confirm(title: &str, question: &str, verb: &str, act: impl Fn() + Clone + 'static) {
    open(title, || {
        let act = act.clone();
        let cancel = button("", words::CANCEL.t())
            .flag("autofocus", true)
            .click(|| {
                close();
            });
        let go_ahead = button("", verb).class("danger").click(move || {
            close();
            act();
        });
        el("div.stack").children([
            el("p").text(question),
            el("div.row").children([cancel, go_ahead]),
        ])
    });
}
