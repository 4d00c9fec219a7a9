//! Opens and closes modal dialogs. The browser traps the focus in them and closes them on Escape.

use super::{El, Scope, button, el, icon_button};
use crate::ui::words::{self, Say};
use crate::ui::{notice, page};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

thread_local! {
    static OPEN: RefCell<Vec<(El, Scope)>> = const { RefCell::new(Vec::new()) };
}

/// Opens a dialog over any other. A control with `autofocus` gets the focus.
pub fn open(title: &str, body: impl Fn() -> El) {
    open_with_dismiss_handler(title, &body, || {});
}

/// Works like [`open`]. `on_dismiss` runs if the player closes the dialog, but not after a call to
/// [`close`].
pub fn open_with_dismiss_handler(title: &str, body: &dyn Fn() -> El, on_dismiss: fn()) {
    let dismiss = move || {
        close();
        on_dismiss();
    };
    let (scope, dialog) = Scope::draw(&|| {
        let heading = el("h2").child(el("bdi").text(title));
        let bar = el("div.bar").children([
            heading,
            icon_button("close", words::CLOSE.t()).click(dismiss),
        ]);
        let (sheet, body) = (
            el("dialog.sheet"),
            el("div.sheet-body").children([bar, body()]),
        );
        page::on_resize(
            &[&sheet, &body],
            Box::new({
                let sheet = sheet.clone();
                move || update_scroll_hint(&sheet)
            }),
        );
        sheet
            .label(title)
            .child(body)
            .children(notice::dialog_regions())
            .on("scroll", |event| update_scroll_hint(&El::of(event)))
            .on("close", move |_| dismiss())
            // A click targets the dialog element only on the backdrop, because the dialog's body
            // covers the rest.
            .on("click", move |event| {
                if event.target() == event.current_target() {
                    dismiss();
                }
            })
    });
    page::body().append(&dialog);
    notice::clear_announcements();
    if top().is_some() {
        notice::mention_screen_name();
    }
    OPEN.with_borrow_mut(|open| open.push((dialog.clone(), scope)));
    let _ = dialog.0.unchecked_ref::<HtmlDialogElement>().show_modal();
    // Focusing a control at the dialog's foot may have scrolled its title out of view.
    dialog.0.set_scroll_top(0);
}

/// Sets `data-more` if the dialog can be scrolled further, so that the styles can show that.
fn update_scroll_hint(sheet: &El) {
    let below = sheet.0.scroll_height() - sheet.0.client_height() - sheet.0.scroll_top();
    sheet.set_flag("data-more", below > 1);
}

pub fn top() -> Option<El> {
    OPEN.with_borrow(|open| open.last().map(|(element, ..)| element.clone()))
}

/// Closes the topmost dialog. Returns false if none was open.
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

/// Asks for confirmation before an action that cannot be undone. The Cancel button has the focus.
pub fn confirm(title: &str, question: &str, confirm_label: &str, act: impl Fn() + 'static) {
    confirm_with_body(
        title,
        &|| el("p").text(question),
        confirm_label,
        Rc::new(act),
    );
}

/// Works like [`confirm`], for a question that needs more than one line of text.
pub fn confirm_with_body(
    title: &str,
    question: &dyn Fn() -> El,
    confirm_label: &str,
    act: Rc<dyn Fn()>,
) {
    open(title, || {
        let act = act.clone();
        let cancel = button("", words::CANCEL.t())
            .flag("autofocus", true)
            .click(|| {
                close();
            });
        let go_ahead = button("", confirm_label).class("danger").click(move || {
            close();
            act();
        });
        el("div.stack").children([question(), el("div.row").children([cancel, go_ahead])])
    });
}
