//! A button that shows that it is waiting for the server.

use crate::ui::El;
use crate::ui::words::Say;
use chefdash_texts::room::WAITING;
use wasm_bindgen_futures::spawn_local;

/// Runs `work` at each press of `button`. Until the work is done, the button says that it is waiting
/// and ignores presses. It is not disabled, so that it keeps the focus. The button needs a label,
/// so make it with [`crate::ui::button`].
pub fn on_click<F: Future<Output = ()> + 'static>(
    button: El,
    work: impl Fn() -> F + 'static,
) -> El {
    button.on("click", move |event| {
        let button = El::of(event);
        let Some(label) = button
            .find("span")
            .filter(|_| !button.is("[aria-disabled=true]"))
        else {
            return;
        };
        let (usual_text, work) = (label.0.text_content().unwrap_or_default(), work());
        button.set_bool("aria-disabled", true);
        label.set_text(WAITING.t());
        spawn_local(async move {
            work.await;
            button.set_bool("aria-disabled", false);
            label.set_text(&usual_text);
        });
    })
}
