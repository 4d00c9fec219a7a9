//! The player's name: typed, or drawn from a hat.

use crate::ui::{El, button, el, fault, hint};
use crate::words::{self, Say};
use crate::{browser, state};
use chefdash_rules::progress::{BadName, Progress};
use chefdash_rules::text::Phrase;

phrases! {
    pub NAME = "Name", "Nombre";
    SAVE = "Save", "Guardar";
    SAVED = "Name saved.", "Nombre guardado.";
    TOO_LONG = "That name is too long.", "Ese nombre es muy largo.";
    INVISIBLE = "A name needs a character that can be seen.", "El nombre necesita algún carácter visible.";
    SURPRISE = "Surprise me", "Sorpréndeme";
    TITLES = "Chef Captain Doctor Super Turbo Baron", "Chef Capi Doc Súper Turbo Mega";
    FLAVOURS = "Pickle Sizzle Nacho Waffle Pepper Crumb Mustard Toast Noodle Sesame",
        "Pepinillo Chispa Nacho Churro Pimienta Miga Mostaza Tostada Fideo Sésamo";
}

/// The `keyCode` of a key that an input method has taken. Safari tells it no other way.
const COMPOSING: f64 = 229.0;

fn current() -> String {
    state::progress().name(words::language()).into()
}

fn any_of(list: Phrase) -> &'static str {
    let mut words = list.t().split(' ');
    let place = browser::random() as usize % words.clone().count();
    words.nth(place).unwrap_or_default()
}

fn save(input: &El, status: &El) {
    let typed = input.input().value();
    let renamed = match typed == current() {
        true => Ok(()),
        false => state::change(|own: &mut Progress| own.rename(&typed)),
    };
    input.set_bool("aria-invalid", renamed.is_err());
    status.replace([match renamed {
        Ok(()) => hint("check", SAVED.t()),
        Err(BadName::TooLong) => fault(TOO_LONG.t()),
        Err(BadName::Invisible) => fault(INVISIBLE.t()),
    }]);
    if renamed.is_ok() {
        input.input().set_value(&current());
    }
}

pub fn field() -> El {
    // No `maxlength`: it would cut a pasted name inside a character.
    let input = el("input")
        .attr("type", "text")
        .attr("dir", "auto")
        .attr("autocomplete", "nickname")
        .attr("enterkeyhint", "done")
        .attr("spellcheck", "false")
        .bind(|own| {
            // Coins that another tab banks must not wipe what is being typed.
            if own.get("data-saved") != Some(current()) {
                own.set("data-saved", &current());
                own.input().set_value(&current());
            }
        });
    let status = el("div.name-status").attr("role", "status");
    let both = (input.clone(), status.clone());
    let commit = move || save(&both.0, &both.1);
    let (on_enter, on_leaving, on_surprise) = (commit.clone(), commit.clone(), commit.clone());
    let typed = input.clone();
    let surprise = button("retry", SURPRISE.t()).click(move || {
        let name = [any_of(TITLES), " ", any_of(FLAVOURS)].concat();
        typed.input().set_value(&name);
        on_surprise();
    });
    let input = input
        .on("keydown", move |event| {
            let composing = browser::get(event, "isComposing").is_truthy()
                || browser::get(event, "keyCode") == COMPOSING;
            if browser::get(event, "key") == "Enter" && !composing {
                on_enter();
            }
        })
        .on("blur", move |event| {
            if El::of(event).input().value() != current() {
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
