//! Draws icons, buttons and figures.

use super::{El, el, svg};
use crate::ui::words::{self, Say};
use chefdash_app::route::Route;
use chefdash_rules::units::Coins;

/// Draws a symbol of a sprite sheet, hidden from screen readers. `spec` is the element's tag and
/// classes, such as `svg.icon`.
pub fn symbol(spec: &str, id: &str) -> El {
    svg(spec)
        .decor()
        .child(svg("use").attr("href", &format!("#{id}")))
}

pub fn icon(name: &str) -> El {
    symbol("svg.icon", &format!("icon-{name}"))
}

/// Draws a button with an icon (none if `glyph` is empty) and a label. Add `primary`, `danger`,
/// `small` or `big` with [`El::class`].
pub fn button(glyph: &str, label: &str) -> El {
    labelled(el("button.btn").attr("type", "button"), glyph, label)
}

pub fn icon_button(glyph: &str, label: &str) -> El {
    let button = el("button.btn.round").attr("type", "button");
    button.label(label).attr("title", label).child(icon(glyph))
}

/// Draws a link that looks like a [`button`].
pub fn link(route: &Route, glyph: &str, label: &str) -> El {
    labelled(empty_link("a.btn", route), glyph, label)
}

/// Draws a link to `route` from a `tag.class` spec, with no content.
pub fn empty_link(spec: &str, route: &Route) -> El {
    el(spec)
        .attr("href", &route.hash())
        .attr("data-go", route.screen())
}

fn labelled(control: El, glyph: &str, label: &str) -> El {
    control
        .children((!glyph.is_empty()).then(|| icon(glyph)))
        .child(el("span").text(label))
}

/// Draws text that only screen readers present.
pub fn screen_reader_text(text: &str) -> El {
    el("span.unseen").text(text)
}

/// Draws text that a player wrote. It is isolated from the writing direction around it, and the
/// browser does not translate it.
pub fn players_text(text: &str) -> El {
    el("bdi").attr("translate", "no").text(text)
}

/// Draws three stars, of which `earned` are lit.
pub fn stars(earned: u8) -> El {
    let star = |index| icon(if index < earned { "star" } else { "star-empty" });
    el("span.stars")
        .attr("role", "img")
        .label(&words::stars(earned.into()))
        .children([0, 1, 2].map(star))
}

pub fn coins(amount: Coins) -> El {
    el("span.coins")
        .child(icon("coin"))
        .text(&words::number(amount.0))
        .child(screen_reader_coins_word())
}

/// Draws the word "coins" for screen readers, which cannot see the coin beside a number.
pub fn screen_reader_coins_word() -> El {
    screen_reader_text(&format!(" {}", words::COINS.t()))
}

/// Draws a number that tests can read through the `data-stat` hook.
pub fn stat(name: &str, value: u32) -> El {
    let number = el("b").attr("data-stat", name);
    set_stat(&number, value);
    number
}

pub fn set_stat(number: &El, value: u32) {
    number.set("data-value", &value.to_string());
    number.set_text(&words::number(value));
}

/// Draws a value over its name, for use inside a `div.figures`.
pub fn figure(value: El, name: &str) -> El {
    el("div.figure").children([value, el("span").text(name)])
}

/// Draws a bar that is filled to `done` out of `goal`. It is hidden from screen readers, so put the
/// numbers beside it.
pub fn meter(done: u32, goal: u32) -> El {
    let percent = u64::from(done.min(goal)) * 100 / u64::from(goal.max(1));
    el("span.meter").decor().var("--percent", &(percent as u32))
}

/// Draws a card with a heading.
pub fn panel(glyph: &str, title: &str) -> El {
    el("section.panel").child(labelled(el("h2"), glyph, title))
}

/// Draws a line of advice with an icon.
pub fn hint(glyph: &str, text: &str) -> El {
    labelled(el("p.hint"), glyph, text)
}

/// Draws an error message that screen readers speak as it appears.
pub fn error_message(text: &str) -> El {
    hint("warning", text).class("fault").attr("role", "alert")
}
