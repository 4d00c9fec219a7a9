//! The settings screen, for language, sound, looks, keys and the save.

mod earlier;
mod keys;
mod save;

use crate::platform;
use crate::state::{self, change_settings as change};
use crate::ui::fields::{choice, slider, switch};
use crate::ui::words::Say;
use crate::ui::{El, el, panel};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::assists;
use crate::widgets::{art, comfort};
use chefdash_app::route::Route;
use chefdash_formats::save::Settings;
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::settings::*;
use chefdash_texts::{LANGUAGES, Phrase};

const VOLUME_STEP: u32 = 10;

fn toggle(label: Phrase, get: fn() -> bool, set: fn(&mut Settings, bool)) -> El {
    switch(label.t(), "", get, move |on| {
        change(move |settings| set(settings, on))
    })
}

fn volume(label: Phrase, get: fn() -> u8, set: fn(&mut Settings, u8)) -> El {
    slider(
        label.t(),
        [0, 100 / VOLUME_STEP],
        |step| format!("{}%", step * VOLUME_STEP),
        move || u32::from(get()) / VOLUME_STEP,
        move |step| change(move |settings| set(settings, (step * VOLUME_STEP).min(100) as u8)),
    )
}

pub fn view() -> El {
    let columns = el("div.columns").children([
        el("div.stack").children([display(), sounds()]),
        el("div.stack").children([save::view(), keys::view()]),
    ]);
    screen("settings", title(&Route::Settings), None)
        .class("settings")
        .children([columns, about()])
}

#[rustfmt::skip]
fn display() -> El {
    let names = LANGUAGES.iter().map(|(code, name)| el("span").attr("lang", code).text(name));
    let names = [el("span").text(BROWSERS.t())].into_iter().chain(names).collect();
    // Option 0 is the browser's language, so each language's option is its index plus 1.
    let chosen = || {
        let is_chosen = |language: &(&str, _)| state::settings().language.as_deref() == Some(language.0);
        LANGUAGES.iter().position(is_chosen).map_or(0, |index| index + 1)
    };
    let code = |index: usize| LANGUAGES.get(index.wrapping_sub(1)).map(|&(tag,_)| tag.into());
    panel("eye", DISPLAY.t()).children([
        choice(LANGUAGE.t(), names, chosen, move |index| change(move |settings| settings.language = code(index))),
        toggle(CALM, comfort::is_reduced_motion, |settings, on| settings.reduced_motion = Some(on)),
        toggle(CONTRAST, comfort::is_high_contrast, |settings, on| settings.high_contrast = Some(on)),
        toggle(LABELS, || state::settings().labels, |settings, on| settings.labels = on),
        assists::dialog_button(assists::PLAYER),
    ])
}

#[rustfmt::skip]
fn sounds() -> El {
    let effects = volume(EFFECTS, || state::settings().effects_pct, |settings, to| settings.effects_pct = to);
    if let Some(handle) = effects.find("input") {
        handle.on("change", |_| sound::play(Cue::Coin));
    }
    let vibration = || toggle(VIBRATION, || state::settings().vibration, |settings, on| settings.vibration = on);
    panel("sound", SOUND.t())
        .children([
            effects,
            volume(MUSIC, || state::settings().music_pct, |settings, to| settings.music_pct = to),
            toggle(MUTE, || state::settings().muted, |settings, on| settings.muted = on),
        ])
        .children(platform::can_vibrate().then(vibration))
        .child(el("p.muted").text(SILENT_SWITCH.t()))
}

fn about() -> El {
    el("div.about.muted").children([
        art::picture("img", "logo"),
        el("p").text(&VERSION.fill(&[&env!("CARGO_PKG_VERSION")])),
        el("p").text(CREDIT.t()),
        el("p").text(FONT.t()),
    ])
}
