//! Draws the buttons that turn pages.

use crate::ui::words::Say;
use crate::ui::{El, Watched, el, icon_button, notice, page};
use chefdash_texts::Phrase;

/// Draws `title` between two buttons that move `page` from 0 to `last`. Call it inside a `live`
/// element.
pub fn pager(title: &str, page: &Watched<u32>, last: u32, labels: [Phrase; 2]) -> El {
    let page_index = page.peek().min(last);
    let turn = |glyph, label: Phrase, to: u32| {
        let page = page.clone();
        // The button is never `disabled`, because it would then lose the focus on reaching the
        // first or last page.
        let turn = icon_button(glyph, label.t()).attr("data-repeats", label.t());
        turn.set_bool("aria-disabled", to == page_index);
        turn.click(move || page.update(to))
    };
    if page::focused().is_some_and(|focused| focused.is(".pager *")) {
        notice::mention(title);
    }
    el("div.pager").children([
        turn("back", labels[0], page_index.saturating_sub(1)),
        el("b").text(title),
        turn("back", labels[1], last.min(page_index + 1)),
    ])
}
