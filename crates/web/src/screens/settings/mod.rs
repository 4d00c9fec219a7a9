//! The settings: language, sound, looks, keys and the save.

mod earlier;
mod keys;
mod transfer;

pub use transfer::{export, offer_import};

use super::assists;
use crate::route::Route;
use crate::ui::fields::{choice, slider, switch};
use crate::ui::{El, el, panel, screen};
use crate::words::Say;
use crate::{art, browser, shell, state};
use chefdash_rules::save::Settings;
use chefdash_rules::text::{Language, Phrase};
use chefdash_sound::{self as sound, Cue};

phrases! {
    DISPLAY = "Display and comfort", "Pantalla y comodidad";
    LANGUAGE = "Language", "Idioma";
    BROWSERS = "Browser’s", "Del navegador";
    CALM = "Reduced motion", "Menos movimiento";
    CONTRAST = "High contrast", "Alto contraste";
    LABELS = "Ingredient labels", "Nombres de ingredientes";
    SOUND = "Sound", "Sonido";
    EFFECTS = "Effects", "Efectos";
    MUSIC = "Music", "Música";
    MUTE = "Mute", "Silenciar";
    VIBRATION = "Vibration", "Vibración";
    VERSION = "Version {0}", "Versión {0}";
    CREDIT = "Based on the design of ImLukzy’s ChefDash.", "Basado en el diseño del ChefDash de ImLukzy.";
    FONT = "Font: Lilita One by Juan Montoreano (SIL Open Font License).",
        "Tipografía: Lilita One, de Juan Montoreano (SIL Open Font License).";
}

const LANGUAGES: [Option<Language>; 3] = [None, Some(Language::En), Some(Language::Es)];
const VOLUME_STEP: u32 = 10;

fn change(edit: &dyn Fn(&mut Settings)) {
    state::change(|settings: &mut Settings| edit(settings));
}

fn toggle(label: Phrase, get: fn() -> bool, set: fn(&mut Settings, bool)) -> El {
    switch(label.t(), "", get, move |on| change(&|own| set(own, on)))
}

fn volume(label: Phrase, get: fn() -> u8, set: fn(&mut Settings, u8)) -> El {
    slider(
        label.t(),
        100 / VOLUME_STEP,
        |step| format!("{}%", step * VOLUME_STEP),
        move || u32::from(get()) / VOLUME_STEP,
        move |step| change(&|own| set(own, (step * VOLUME_STEP).min(100) as u8)),
    )
}

pub fn view() -> El {
    let columns = el("div.columns").children([
        el("div.stack").children([display(), sounds()]),
        el("div.stack").children([transfer::view(), keys::view()]),
    ]);
    screen("settings", super::title(&Route::Settings), None)
        .class("settings")
        .children([columns, about()])
}

#[rustfmt::skip]
fn display() -> El {
    let names = vec![
        el("span").text(BROWSERS.t()),
        el("span").attr("lang", "en").text("English"),
        el("span").attr("lang", "es").text("Español"),
    ];
    let chosen = || LANGUAGES.iter().position(|&own| own == state::settings().language).unwrap_or(0);
    panel("eye", DISPLAY.t()).children([
        choice(LANGUAGE.t(), names, chosen, |index| change(&|own| own.language = LANGUAGES[index])),
        toggle(CALM, shell::is_reduced_motion, |own, on| own.reduced_motion = Some(on)),
        toggle(CONTRAST, shell::is_high_contrast, |own, on| own.high_contrast = Some(on)),
        toggle(LABELS, || state::settings().labels, |own, on| own.labels = on),
        assists::opener(),
    ])
}

#[rustfmt::skip]
fn sounds() -> El {
    let effects = volume(EFFECTS, || state::settings().effects_pct, |own, to| own.effects_pct = to);
    if let Some(handle) = effects.find("input") {
        handle.on("change", |_| sound::play(Cue::Coin));
    }
    let vibration = || toggle(VIBRATION, || state::settings().vibration, |own, on| own.vibration = on);
    panel("sound", SOUND.t())
        .children([
            effects,
            volume(MUSIC, || state::settings().music_pct, |own, to| own.music_pct = to),
            toggle(MUTE, || state::settings().muted, |own, on| own.muted = on),
        ])
        .children(browser::can_vibrate().then(vibration))
}

fn about() -> El {
    el("div.about.muted").children([
        art::picture("img", "logo"),
        el("p").text(&VERSION.fill(&[&env!("CARGO_PKG_VERSION")])),
        el("p").text(CREDIT.t()),
        el("p").text(FONT.t()),
    ])
}
