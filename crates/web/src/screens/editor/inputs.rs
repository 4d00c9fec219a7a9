//! The editor's text and number fields. Each is drawn once, and is overwritten only when the draft
//! differs from it, so typing never loses the focus or the caret.

use crate::platform;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, derived, el, error_message, icon_button, live};
use chefdash_formats::encoding::{Cause, Fault, echo};
use chefdash_rules::content::text::Text;
use chefdash_texts::editor_inputs::*;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The most characters that a field takes. This is far above every limit, so that a long text shows
/// as a fault to fix, and only a huge one is cut.
pub const MAX_TYPED: u32 = 2000;

/// Draws a field for each language of a text. The player's language and those that the text already
/// has are shown, and the rest are folded away. `set` gets a number that identifies the field.
pub fn text(
    label: &str,
    get: impl Fn() -> Text + 'static,
    set: impl Fn(Option<u32>, Text) + 'static,
) -> El {
    let (get, set) = (Rc::new(get), Rc::new(set));
    let initial = crate::ui::untracked(&*get);
    let others = chefdash_texts::LANGUAGES
        .iter()
        // A pack's languages have no regions.
        .filter(|(tag, _)| !tag.contains('-'))
        .map(|&(tag, _)| tag)
        .filter(|&tag| tag != words::language());
    let fields = [words::language()]
        .into_iter()
        .chain(others)
        .map(|language| {
            let name = platform::intl::language_name(words::language(), language);
            let (get, set, field) = (get.clone(), set.clone(), platform::random());
            let input = el("input")
                .attr("type", "text")
                .attr("dir", "auto")
                .attr("lang", language)
                .attr("autocomplete", "off")
                .num("maxlength", MAX_TYPED)
                .bind({
                    let get = get.clone();
                    move |element| {
                        let text = get();
                        if element.input().value() != text.written_in(language) {
                            element.input().set_value(text.written_in(language));
                        }
                    }
                })
                .on("input", move |event| {
                    let mut text = get();
                    text.write(language, &El::of(event).input().value());
                    set(Some(field), text);
                });
            let is_shown =
                language == words::language() || !initial.written_in(language).is_empty();
            (
                is_shown,
                el("label")
                    .children([el("small").text(&IN_LANGUAGE.fill(&[&label, &name])), input]),
            )
        });
    let (shown, folded): (Vec<_>, Vec<_>) = fields.partition(|&(is_shown, _)| is_shown);
    let group = |fields: Vec<(bool, El)>| {
        el("div.tongues").children(fields.into_iter().map(|(_, field)| field))
    };
    let more = (!folded.is_empty())
        .then(|| el("details").children([el("summary").text(MORE_LANGUAGES.t()), group(folded)]));
    el("div").child(group(shown)).children(more)
}

/// Turns an empty text into `None`.
pub fn optional(text: Text) -> Option<Text> {
    Some(text).filter(|text| !text.0.is_empty())
}

/// Draws a field for a whole number, with buttons that step it. If the typed text is not a number
/// in `range`, a fault is shown under the field.
pub fn number(
    label: &str,
    range: RangeInclusive<u32>,
    stride: i32,
    get: impl Fn() -> u32 + 'static,
    set: impl Fn(Option<u32>, u32) + 'static,
) -> El {
    let (get, set, field) = (Rc::new(get), Rc::new(set), Some(platform::random()));
    let (min, max) = range.into_inner();
    let [less, more] =
        [("minus", LESS, -stride), ("plus", MORE, stride)].map(|(glyph, name, by)| {
            let (get, set) = (get.clone(), set.clone());
            icon_button(glyph, &name.fill(&[&label]))
                .click(move || set(field, get().saturating_add_signed(by).clamp(min, max)))
        });
    let typed = |input: &El| input.input().value().trim().parse().unwrap_or(0);
    let typed_text = Watched::new(String::new());
    let name = label.to_owned();
    let range_error = derived({
        let typed_text = typed_text.clone();
        move || {
            let found = match typed_text.get().trim() {
                "" => NOTHING.t().into(),
                text if text
                    .parse()
                    .is_ok_and(|number| (min..=max).contains(&number)) =>
                {
                    return None;
                }
                text => echo(text),
            };
            let why = Fault::from(Cause::OutOfRange { found, min, max }).why(words::current());
            Some(words::LABELLED.fill(&[&name, &why]))
        }
    });
    let input = el("input")
        .attr("type", "text")
        .attr("inputmode", "numeric")
        .attr("maxlength", "4")
        .label(label)
        .bind({
            let typed_text = typed_text.clone();
            move |element| {
                let number = get();
                element.set_bool("aria-invalid", !(min..=max).contains(&number));
                if typed(element) != number || !element.is("[data-drawn]") {
                    element.input().set_value(&number.to_string());
                }
                element.set_flag("data-drawn", true);
                typed_text.update(element.input().value());
            }
        })
        .on("input", move |event| {
            typed_text.update(El::of(event).input().value());
            set(field, typed(&El::of(event)));
        });
    let caption = el("span.caption").decor().text(label);
    el("div").children([
        el("div.field.stepper").children([caption, less, input, more]),
        live("div.flaws", move || {
            Vec::from_iter(range_error.get().map(|cause| error_message(&cause)))
        }),
    ])
}
