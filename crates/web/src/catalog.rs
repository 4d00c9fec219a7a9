//! Finds a pack by its id: built in, downloaded, or in the player's library.

use crate::words::Say;
use crate::{browser, state};
use chefdash_rules::campaign;
use chefdash_rules::level::Pack;
use chefdash_rules::save::Library;
use chefdash_rules::tour::Restaurant;
use std::rc::Rc;

phrases! {
    pub NO_DOWNLOAD = "This part of the game could not be downloaded. Check your connection and try again.",
        "No se pudo descargar esta parte del juego. Revisa tu conexión e inténtalo de nuevo.";
    NO_PACK = "That pack is not on this device.", "Ese paquete no está en este dispositivo.";
}

/// The pack, or what to tell the player.
pub async fn pack(id: &str) -> Result<Rc<Pack>, &'static str> {
    if id == campaign::ID {
        return Ok(Rc::new(campaign::pack()));
    }
    let (json, trouble) = match Restaurant::find(id) {
        Some(own) => (
            browser::fetch(&format!("tour/{}.json", own.dish.id())).await,
            NO_DOWNLOAD,
        ),
        None => {
            let packs = state::save().load::<Library>().packs;
            (
                packs
                    .into_iter()
                    .find(|pack| pack.id == id)
                    .map(|pack| pack.json),
                NO_PACK,
            )
        }
    };
    json.and_then(|json| Pack::read(json.as_bytes()).ok())
        .map(Rc::new)
        .ok_or(trouble.t())
}
