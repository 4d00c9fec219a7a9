//! Speaks a clue. Only a voice that is on the device is used, because any other would send the text
//! to its maker's server.

use crate::platform::{self, window};
use crate::ui::words::{self, Say};
use crate::ui::{El, icon_button};
use crate::widgets::menu::word_rows::clue_in_words;
use chefdash_rules::content::level::Level;
use chefdash_rules::content::words::{Clue, Word};
use chefdash_texts::kitchen_words::SPEAK;
use js_sys::{Array, Function, Reflect};
use wasm_bindgen::{JsCast, JsValue};

const VOICES_ARRIVE_MS: i32 = 500;

fn synthesis() -> JsValue {
    platform::get(&window(), "speechSynthesis")
}

fn local_voice(language: &str) -> Option<JsValue> {
    let voices = platform::call(&synthesis(), "getVoices", &JsValue::UNDEFINED)?;
    Array::from(&voices).iter().find(|voice| {
        let tag = platform::text(voice, "lang");
        platform::get(voice, "localService").is_truthy()
            && tag.split(['-', '_']).next() == Some(language)
    })
}

/// The language that a text's script points to. Latin letters point to none.
fn language_by_script(text: &str) -> Option<&'static str> {
    text.chars().find_map(|letter| match letter {
        '\u{370}'..='\u{3FF}' => Some("el"),
        '\u{400}'..='\u{4FF}' => Some("ru"),
        '\u{590}'..='\u{5FF}' => Some("he"),
        '\u{600}'..='\u{6FF}' => Some("ar"),
        '\u{3040}'..='\u{30FF}' => Some("ja"),
        '\u{AC00}'..='\u{D7AF}' => Some("ko"),
        _ => None,
    })
}

fn speak(text: &str, language: &str) -> Option<JsValue> {
    let constructor: Function = platform::get(&window(), "SpeechSynthesisUtterance")
        .dyn_into()
        .ok()?;
    let (utterance, voice) = (
        Reflect::construct(&constructor, &Array::of1(&text.into())).ok()?,
        local_voice(language)?,
    );
    Reflect::set(&utterance, &"lang".into(), &platform::get(&voice, "lang")).ok()?;
    Reflect::set(&utterance, &"voice".into(), &voice).ok()?;
    platform::call(&synthesis(), "cancel", &JsValue::UNDEFINED);
    platform::call(&synthesis(), "speak", &utterance)
}

/// Draws the button that speaks a word's clue, or the word if it has none. It is hidden while the
/// device has no voice for the language.
pub fn button(level: &Level, word: &Word) -> El {
    let text = clue_in_words(word).unwrap_or_else(|| word.spelling());
    let chosen = level.word_list().and_then(|list| list.voice.as_deref());
    let language = String::from(match word.clue {
        Some(Clue::Picture(_)) => words::language(),
        _ => chosen
            .or(language_by_script(&text))
            .unwrap_or(words::language()),
    });
    let button = icon_button("sound", SPEAK.t())
        .class("speaker")
        .attr("data-action", "speak");
    button.set_flag("hidden", local_voice(&language).is_none());
    // A browser lists its voices a moment after it is first asked for them.
    platform::after(VOICES_ARRIVE_MS, {
        let (button, language) = (button.clone(), language.clone());
        move || button.set_flag("hidden", local_voice(&language).is_none())
    });
    button
        .attr("data-says", &text)
        .attr("data-language", &language)
}

/// Makes each [`button`] inside `tickets` speak when it is pressed.
pub fn listen(tickets: &El) {
    tickets.clone().on("click", |event| {
        let target = event.target().map(|target| El(target.unchecked_into()));
        let pressed = target
            .and_then(|target| target.0.closest(".speaker").ok()?)
            .map(El);
        if let Some((text, language)) =
            pressed.and_then(|button| button.get("data-says").zip(button.get("data-language")))
        {
            speak(&text, &language);
        }
    });
}
