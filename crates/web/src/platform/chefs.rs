//! Says which of the device's chefs cooks in this tab, and changes to another.

use super::storage::{self, LocalStorage};
use super::window;
use chefdash_app::store::{ChefId, ChefStorage, Chefs};

pub const CHEFS: Chefs<LocalStorage> = Chefs(LocalStorage);
/// The key in `sessionStorage` of this tab's chef, so that a reload stays with them.
const TABS_CHEF: &str = "chefdash.chef";

/// Decides who cooks in this tab. Call it once, before the save is opened.
pub fn choose_for_tab() -> ChefId {
    let chef = CHEFS.for_tab(kept_in_tab());
    storage::keep_in_tab(TABS_CHEF, &chef.0.to_string());
    chef
}

fn kept_in_tab() -> Option<ChefId> {
    storage::kept_in_tab(TABS_CHEF)?.parse().ok().map(ChefId)
}

pub fn current() -> ChefId {
    kept_in_tab().unwrap_or_else(|| CHEFS.for_tab(None))
}

pub fn storage_of(chef: ChefId) -> ChefStorage<LocalStorage> {
    ChefStorage {
        chef,
        shared: LocalStorage,
    }
}

/// Loads the page anew as another chef, so that nothing of the last one stays in memory.
pub fn reload_as(chef: ChefId) {
    storage::forget_all_in_tab();
    storage::keep_in_tab(TABS_CHEF, &chef.0.to_string());
    let _ = window().location().reload();
}
