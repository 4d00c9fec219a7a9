//! The field for the player's name, which can be typed or picked at random.

use crate::ui::words::Say;
use crate::ui::{El, Watched, button, el, error_message, hint};
use crate::widgets::names;
use crate::{platform, state};
use chefdash_app::store::{Answer, Command};
use chefdash_career::progress::{BadName, Progress};
use chefdash_texts::Phrase;
use chefdash_texts::common::NAME;
use chefdash_texts::name_field::*;

/// The `keyCode` of a key that an input method has taken. Safari reports composing in no other way.
const COMPOSING: f64 = 229.0;

fn saved_name() -> String {
    names::player()
}

fn random_word_of(list: Phrase) -> &'static str {
    let mut words = list.t().split(' ');
    let place = platform::random() as usize % words.clone().count();
    words.nth(place).unwrap_or_default()
}

fn save(input: &El, status: &El) {
    let typed = input.input().value();
    if typed == saved_name() {
        return report(input, status, &Answer::Done);
    }
    let (input, status) = (input.clone(), status.clone());
    state::change_save_then(Command::Rename(typed), move |answer| {
        report(&input, &status, &answer)
    });
}

fn report(input: &El, status: &El, answer: &Answer) {
    let refused = match answer {
        Answer::BadName(BadName::TooLong) => Some(TOO_LONG),
        Answer::BadName(BadName::Invisible) => Some(INVISIBLE),
        _ => None,
    };
    input.set_bool("aria-invalid", refused.is_some());
    status.replace([refused.map_or_else(
        || hint("check", SAVED.t()),
        |cause| error_message(cause.t()),
    )]);
    if refused.is_none() {
        input.input().set_value(&saved_name());
    }
}

/// Returns the name that the player will have once `typed` is saved.
pub fn name_after(typed: &str) -> String {
    let mut progress = Progress::default();
    match progress.rename(typed) {
        Ok(()) => names::chef(&progress),
        Err(_) => saved_name(),
    }
}

/// Draws the field. `text` follows its content at once. The save follows only after the field is
/// left, which is too late for a button that is pressed straight after typing.
pub fn field(text: &Watched<String>) -> El {
    // The input has no `maxlength`, because that could cut a pasted name in the middle of a
    // character.
    let input = el("input")
        .attr("type", "text")
        .attr("dir", "auto")
        .attr("autocomplete", "nickname")
        .attr("enterkeyhint", "done")
        .attr("spellcheck", "false")
        .bind(|element| {
            // The field is overwritten only when the saved name changes. Otherwise coins that
            // another tab saves would wipe what is being typed.
            if element.get("data-saved") != Some(saved_name()) {
                element.set("data-saved", &saved_name());
                element.input().set_value(&saved_name());
            }
        });
    let status = el("div.name-status").attr("role", "status");
    let commit = {
        let (input, status) = (input.clone(), status.clone());
        move || save(&input, &status)
    };
    let (on_enter, on_leaving, on_surprise) = (commit.clone(), commit.clone(), commit.clone());
    let surprise = button("retry", SURPRISE.t()).click({
        let input = input.clone();
        let text = text.clone();
        move || {
            let name = [random_word_of(TITLES), " ", random_word_of(FLAVOURS)].concat();
            input.input().set_value(&name);
            text.set(name);
            on_surprise();
        }
    });
    let input = input
        .on("input", {
            let text = text.clone();
            move |event| text.set(El::of(event).input().value())
        })
        .on("keydown", move |event| {
            let composing = platform::get(event, "isComposing").is_truthy()
                || platform::get(event, "keyCode") == COMPOSING;
            if platform::get(event, "key") == "Enter" && !composing {
                on_enter();
            }
        })
        .on("blur", move |event| {
            if El::of(event).input().value() != saved_name() {
                on_leaving();
            }
        });
    let keep = button("check", SAVE.t()).class("primary").click(commit);
    el("div.stack").children([
        el("label.name-field").text(NAME.t()).child(input),
        el("div.row").children([keep.class("small"), surprise.class("small")]),
        status,
    ])
}
