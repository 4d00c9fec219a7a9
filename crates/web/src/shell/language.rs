//! Downloads the language that the settings ask for, or else the one that the browser prefers.

use crate::platform::window;
use crate::state;
use crate::ui::words::{Language, NO_DOWNLOAD, Say};
use crate::ui::{notice, watch};
use chefdash_texts::language_for;

/// Returns the language to use. If this release lacks the language in the settings, the setting is
/// kept and the browser's language is used.
fn wanted() -> &'static str {
    let tags = window().navigator().languages();
    let tags = state::settings()
        .language
        .clone()
        .into_iter()
        .chain(tags.iter().filter_map(|tag| tag.as_string()));
    tags.filter_map(|tag| language_for(&tag))
        .next()
        .unwrap_or("en")
}

/// Loads the wanted language, and with `with_menu_texts` the menus' texts too. Returns false if the download
/// failed.
pub async fn load(with_menu_texts: bool) -> bool {
    let code = wanted();
    let language = Language::fetch(code, with_menu_texts).await;
    // The player may have chosen another language during the download.
    if let Some(language) = language
        && code == wanted()
    {
        state::set_language(language);
    }
    language.is_some()
}

pub fn follow_settings() {
    watch(|| {
        if wanted() != state::language() {
            wasm_bindgen_futures::spawn_local(async {
                if !load(true).await {
                    notice::toast(NO_DOWNLOAD.t());
                }
            });
        }
    });
}
