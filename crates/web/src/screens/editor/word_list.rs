//! The panels for a word level: its words, and how it is played.

use super::open_draft::OpenLevel;
use super::{faults, inputs};
use crate::platform;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, derived, el, fields, icon_button, live, notice, panel, untracked};
use crate::widgets::names::Named;
use chefdash_formats::pack::TIME_S;
use chefdash_rules::content::pantry::{Dish, Food, PANTRY};
use chefdash_rules::content::words::{Clue, MAX_WORDS, Word, WordList};
use chefdash_texts::Phrase;
use chefdash_texts::editor_level::SECONDS;
use chefdash_texts::editor_pantry::DISH;
use chefdash_texts::editor_words::*;
use chefdash_texts::word_list::{ANSWER, CLUE};

/// A clock starts with this many seconds for each word.
const SECONDS_PER_WORD: u32 = 10;
/// The languages that are offered for the voice. A pack's file may name any other.
const VOICES: &str = "ar de el en es fr he hi it ja ko nl pl pt ru sv tr uk zh";

fn list_of(open_level: &OpenLevel) -> WordList {
    open_level.level().word_list().cloned().unwrap_or_default()
}

fn edit(open_level: &OpenLevel, field: Option<u32>, change: &dyn Fn(&mut WordList)) {
    open_level.edit_field(field, &|level| level.edit_words(change));
}

pub fn view(open_level: &OpenLevel) -> El {
    // The rows are drawn again only when their number changes, so that typing keeps the focus.
    let count = derived({
        let open_level = open_level.clone();
        move || list_of(&open_level).words.len()
    });
    let rows = live("ol.word-fields", {
        let open_level = open_level.clone();
        move || {
            (0..count.get())
                .map(|index| untracked(&|| row(&open_level, index)))
                .collect()
        }
    });
    let add = button("plus", ADD_WORD.t()).click({
        let open_level = open_level.clone();
        move || match list_of(&open_level).words.len() {
            MAX_WORDS.. => notice::toast(&FULL.fill(&[&MAX_WORDS])),
            _ => edit(&open_level, None, &|list| list.words.push(Word::default())),
        }
    });
    panel("pencil", TITLE.t()).children([
        el("p.muted").text(HOW.t()),
        rows,
        faults::list_for_field(&open_level.faults, "words", TITLE.t()),
        faults::list_for_field(&open_level.faults, "target", TITLE.t()),
        add,
    ])
}

/// Makes `control` show the text that `read` finds in the list, and `write` what the author enters.
fn bound(
    control: El,
    open_level: &OpenLevel,
    read: impl Fn(&WordList) -> String + 'static,
    write: impl Fn(&mut WordList, String) + 'static,
) -> El {
    let (shown, edited, field) = (
        open_level.clone(),
        open_level.clone(),
        Some(platform::random()),
    );
    // A text field and a select both have a `value`, but they are different kinds of element.
    control
        .bind(move |control| {
            let text = read(&list_of(&shown));
            if platform::text(&control.0, "value") != text {
                _ = js_sys::Reflect::set(&control.0, &"value".into(), &text.into());
            }
        })
        .on("input", move |event| {
            let text = platform::text(&El::of(event).0, "value");
            edit(&edited, field, &|list| write(list, text.clone()));
        })
}

fn option(value: &str, name: &str) -> El {
    el("option").attr("value", value).text(name)
}

fn row(open_level: &OpenLevel, index: usize) -> El {
    let numbered = |name: Phrase| format!("{} {}", name.t(), words::number(index + 1));
    let of_word = |control: El, read: fn(&Word) -> &str, write: fn(&mut Word, String)| {
        bound(
            control,
            open_level,
            move |list| list.words.get(index).map_or("", read).into(),
            move |list, text| {
                if let Some(word) = list.words.get_mut(index) {
                    write(word, text);
                }
            },
        )
    };
    let text_field = |name: Phrase| {
        let input = el("input")
            .attr("type", "text")
            .attr("dir", "auto")
            .attr("autocapitalize", "off");
        input
            .num("maxlength", inputs::MAX_TYPED)
            .attr("placeholder", name.t())
            .label(&numbered(name))
    };
    let clue = of_word(
        text_field(CLUE),
        |word| match &word.clue {
            Some(Clue::Text(text)) => text,
            _ => "",
        },
        |word, text| word.clue = (!text.is_empty()).then_some(Clue::Text(text)),
    );
    let answer = of_word(
        text_field(ANSWER),
        |word| &word.answer,
        |word, text| word.answer = text,
    );
    let foods = PANTRY.iter().map(|food| option(food.id, food.name()));
    let picture = of_word(
        el("select")
            .label(&numbered(PICTURE))
            .child(option("", NO_PICTURE.t()))
            .children(foods),
        |word| match word.clue {
            Some(Clue::Picture(food)) => food.id,
            _ => "",
        },
        |word, id| word.clue = Food::find(&id).map(Clue::Picture),
    );
    let remove =
        icon_button("trash", &numbered(REMOVE)).click(open_level.edit_handler(move |level| {
            level.edit_words(|list| {
                _ = (index < list.words.len()).then(|| list.words.remove(index))
            });
        }));
    el("li").children([clue, answer, picture, remove])
}

pub fn settings(open_level: &OpenLevel) -> El {
    let (shown, edited) = (open_level.clone(), open_level.clone());
    let dish = fields::choice(
        DISH.t(),
        Dish::ALL.map(|dish| el("span").text(dish.name())).into(),
        move || shown.level().dish as usize,
        move |index| edited.edit(&|level| level.set_dish(Dish::ALL[index])),
    );
    let (shown, edited) = (open_level.clone(), open_level.clone());
    let shuffle = fields::switch(
        SHUFFLE.t(),
        "",
        move || list_of(&shown).shuffles,
        move |on| edit(&edited, None, &|list| list.shuffles = on),
    );
    panel("flag", PLAY.t())
        .child(dish)
        .children(clock(open_level))
        .children([shuffle, voice(open_level)])
}

fn clock(open_level: &OpenLevel) -> [El; 2] {
    let (shown, edited) = (open_level.clone(), open_level.clone());
    let switch = fields::switch(
        CLOCK.t(),
        CLOCK_NOTE.t(),
        move || shown.level().has_clock(),
        move |on| {
            edited.edit(&|level| {
                level.time_s = (level.recipes.len() as u32 * SECONDS_PER_WORD)
                    .clamp(*TIME_S.start(), *TIME_S.end());
                level.edit_words(|list| list.has_clock = on);
            })
        },
    );
    let (shown, edited, clocked) = (open_level.clone(), open_level.clone(), open_level.clone());
    let seconds = inputs::number(
        SECONDS.t(),
        TIME_S,
        5,
        move || shown.level().time_s,
        move |field, seconds| edited.edit_field(field, &|level| level.time_s = seconds),
    );
    [
        switch,
        seconds.bind(move |field| field.set_flag("hidden", !clocked.level().has_clock())),
    ]
}

fn voice(open_level: &OpenLevel) -> El {
    let languages = VOICES.split(' ').map(|code| {
        option(
            code,
            &platform::intl::language_name(words::language(), code),
        )
    });
    let select = bound(
        el("select")
            .child(option("", PLAYERS_LANGUAGE.t()))
            .children(languages),
        open_level,
        |list| list.voice.clone().unwrap_or_default(),
        |list, code| list.voice = Some(code).filter(|code| !code.is_empty()),
    );
    el("label.stack")
        .child(el("b").text(VOICE.t()))
        .child(select)
}
