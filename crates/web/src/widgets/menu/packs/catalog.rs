//! Finds a pack by its id: built in, downloaded, or in the player's library.

use crate::ui::words::{NO_DOWNLOAD, NO_PACK, Say};
use crate::{platform, state};
use chefdash_formats::PackFile;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::{Mode, PackId, campaign, guest_stops};
use std::rc::Rc;

/// Returns the pack, downloading it if need be. The error is a text to show the player.
pub async fn pack(id: &str) -> Result<Rc<Pack>, &'static str> {
    let file = match PackId::ours(id).filter(|_| if_available(id).is_none()) {
        Some(PackId::Tour(restaurant)) => restaurant.dish.id(),
        Some(PackId::GuestStops) => guest_stops::ID,
        _ => return if_available(id).ok_or(NO_PACK.t()),
    };
    let json = platform::fetch(&format!("tour/{file}.json")).await;
    json.and_then(|json| read(id, &json)).ok_or(NO_DOWNLOAD.t())
}

/// Returns the pack if it needs no download.
pub fn if_available(id: &str) -> Option<Rc<Pack>> {
    match Mode::of(id) {
        Mode::Campaign => Some(Rc::new(campaign::pack())),
        Mode::Daily | Mode::Rush | Mode::Truck => None,
        Mode::Tour => read_before(id),
        Mode::Custom => {
            let library = state::library();
            let stored = library.packs.iter().find(|pack| pack.id == id)?;
            read_before(id).or_else(|| read(id, &stored.json))
        }
    }
}

/// Returns a pack that has been read before. An id always stands for the same levels, so a pack
/// needs reading only once.
fn read_before(id: &str) -> Option<Rc<Pack>> {
    let packs = state::packs().borrow();
    packs
        .iter()
        .find(|(known, _)| known == id)
        .map(|(_, pack)| pack.clone())
}

fn read(id: &str, json: &str) -> Option<Rc<Pack>> {
    let pack = Rc::new(Pack::read(json.as_bytes()).ok()?);
    state::packs().borrow_mut().push((id.into(), pack.clone()));
    Some(pack)
}
