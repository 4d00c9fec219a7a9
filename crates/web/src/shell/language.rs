//! Downloads the language that the settings ask for, or else the browser.

use crate::platform::window;
use crate::state;
use crate::ui::words::{Language, NO_DOWNLOAD, Say};
use crate::ui::{notice, watch};
use chefdash_texts::language_for;

/// A language that this release lacks stays in the settings, and the browser's is spoken.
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

/// False if it could not be downloaded. With `whole`, the menus' texts come too.
pub async fn load(whole: bool) -> bool {
    let code = wanted();
    let language = Language::fetch(code, whole).await;
    language
        .filter(|_| code == wanted())
        .inspect(|language| state::speak(language));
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
