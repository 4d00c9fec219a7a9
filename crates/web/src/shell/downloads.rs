//! Says where the program is cut into downloads. The build moves a function out of the first download
//! if only the `#[wasm_split]` functions here refer to it.

use super::menus::{self, Menus};
use crate::screens::editor::{self, EditorPages};
use crate::screens::{online_download, rounds_download};
use crate::state::{self, DownloadEntry, OnlineScreens, RoundScreens};
use crate::ui::words;
use crate::widgets::menu::lists::{self, ListDialogs};
use wasm_split_helpers::{SplitLoaderError, wasm_split};

/// What a `#[wasm_split]` function returns: the function that starts its download's code.
type Start<T> = Result<fn() -> T, SplitLoaderError>;

/// Tells the build that a download needs all of the menus' code, which has always arrived before it.
///
/// The build makes one file for each set of downloads that share some code. Without this, it would
/// cut the menus into a dozen files, which compress a good deal worse than one.
fn needing_menus<T>(start: fn() -> T) -> Start<T> {
    // The build follows references, and `black_box` stops the compiler from removing this one.
    std::hint::black_box(menus::start as fn() -> _);
    Ok(start)
}

#[wasm_split(menus, fallible)]
fn menus_code() -> Start<&'static dyn Menus> {
    Ok(menus::start)
}

impl DownloadEntry for &'static dyn Menus {
    const NAME: &'static str = "menus";

    async fn load() -> Option<fn() -> Self> {
        let start = menus_code().await.ok()?;
        words::complete().await?;
        Some(start)
    }
}

#[wasm_split(rounds, fallible)]
fn rounds_code() -> Start<&'static dyn RoundScreens> {
    needing_menus(rounds_download::start)
}

impl DownloadEntry for &'static dyn RoundScreens {
    const NAME: &'static str = "rounds";

    async fn load() -> Option<fn() -> Self> {
        rounds_code().await.ok()
    }
}

#[wasm_split(editor, fallible)]
fn editor_code() -> Start<EditorPages> {
    needing_menus(editor::start)
}

impl DownloadEntry for EditorPages {
    const NAME: &'static str = "editor";

    async fn load() -> Option<fn() -> Self> {
        editor::need_art().await?;
        editor_code().await.ok()
    }
}

#[wasm_split(online, fallible)]
fn online_code() -> Start<&'static dyn OnlineScreens> {
    needing_menus(online_download::start)
}

impl DownloadEntry for &'static dyn OnlineScreens {
    const NAME: &'static str = "online";

    async fn load() -> Option<fn() -> Self> {
        // A room starts its replays without `launch`, so the kitchen's extras must be here first.
        state::rounds_download().get().await?;
        online_code().await.ok()
    }
}

#[wasm_split(lists, fallible)]
fn lists_code() -> Start<ListDialogs> {
    needing_menus(lists::start)
}

impl DownloadEntry for ListDialogs {
    const NAME: &'static str = "lists";

    async fn load() -> Option<fn() -> Self> {
        lists_code().await.ok()
    }
}
