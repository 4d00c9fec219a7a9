//! Draws labelled controls. Each reads its value through `get`, so it follows changes that are made
//! elsewhere.

use super::{El, el};
use std::cell::Cell;
use std::rc::Rc;

fn caption(label: &str, note: &str) -> El {
    let note = (!note.is_empty()).then(|| el("small").text(note));
    el("span.caption").text(label).children(note)
}

/// Draws an on/off switch, with a line of explanation unless `note` is empty.
pub fn switch(
    label: &str,
    note: &str,
    get: impl Fn() -> bool + 'static,
    set: impl Fn(bool) + 'static,
) -> El {
    let input = el("input.switch")
        .attr("type", "checkbox")
        .attr("role", "switch")
        .bind(move |element| element.input().set_checked(get()))
        .on("change", move |event| set(El::of(event).input().checked()));
    el("label.field").children([caption(label, note), input])
}

/// Draws a slider over the steps from `first` to `last`. `name` turns a step into text.
pub fn slider(
    label: &str,
    [first, last]: [u32; 2],
    name: fn(u32) -> String,
    get: impl Fn() -> u32 + 'static,
    set: impl Fn(u32) + 'static,
) -> El {
    let reading = el("b.reading").decor();
    // A touch would move a slider even after its press was dropped as half of a double tap, so a
    // touch with no press is cancelled.
    let pressed = Rc::new(Cell::new(false));
    let input = el("input")
        .attr("type", "range")
        .num("min", first)
        .num("max", last)
        .bind({
            let reading = reading.clone();
            move |element| {
                let step = get();
                element.input().set_value(&step.to_string());
                element.set("aria-valuetext", &name(step));
                element.set_var(
                    "--percent",
                    &(step.clamp(first, last).saturating_sub(first) * 100 / (last - first).max(1)),
                );
                reading.set_text(&name(step));
            }
        })
        .on("pointerdown", {
            let pressed = pressed.clone();
            move |_| pressed.set(true)
        })
        .on("touchstart", move |event| {
            if !pressed.take() {
                event.prevent_default();
            }
        })
        .on("input", move |event| {
            set(El::of(event).input().value_as_number() as u32)
        });
    el("label.field.slider").children([caption(label, ""), reading, input])
}

/// Draws a group of buttons for choosing one of a few `options`. Each option is the content of its
/// button.
pub fn choice(
    label: &str,
    options: Vec<El>,
    get: impl Fn() -> usize + 'static,
    set: impl Fn(usize) + 'static,
) -> El {
    // This inner function is not generic, so it is compiled once, and not once for each caller.
    fn non_generic(
        label: &str,
        options: Vec<El>,
        get: Rc<dyn Fn() -> usize>,
        set: Rc<dyn Fn(usize)>,
    ) -> El {
        let buttons = options.into_iter().enumerate().map(|(index, content)| {
            let (get, set) = (get.clone(), set.clone());
            el("button.chip")
                .attr("type", "button")
                .child(content)
                .bind(move |element| element.set_bool("aria-pressed", get() == index))
                .click(move || set(index))
        });
        let group = el("div.field.choice").attr("role", "group").label(label);
        group.children([caption(label, ""), el("div.chips").children(buttons)])
    }
    non_generic(label, options, Rc::new(get), Rc::new(set))
}
