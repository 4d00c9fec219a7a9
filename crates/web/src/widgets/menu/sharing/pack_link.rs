//! Offers a pack as a link, a QR code or a file.

use super::{invitation, links, share};
use crate::ui::words::Say;
use crate::ui::{dialog, el, live};
use crate::widgets::names;
use chefdash_app::route::Route;
use chefdash_formats::{PackFile, link};
use chefdash_rules::content::level::Pack;
use chefdash_texts::editor_pack::LINK;
use chefdash_texts::share::PLAY_PACK;
use std::rc::Rc;

/// A longer address makes a QR code that is too fine for a phone to read from across a room.
const LONGEST_QR_ADDRESS: usize = 1000;

pub fn open(pack: &Pack) {
    dialog::open(LINK.t(), || {
        let (route, pack) = (Route::Import(link::pack_code(pack)), pack.clone());
        let qr = live("div.handout", {
            let route = route.clone();
            move || {
                let is_scannable = |address: &String| {
                    address.len() <= LONGEST_QR_ADDRESS && !links::is_on_portal()
                };
                let address = invitation::address(&route).filter(is_scannable);
                Vec::from_iter(address.and_then(|address| invitation::qr(&address)))
            }
        });
        let message = links::message_or_file(
            LINK.t(),
            PLAY_PACK.fill(&[&names::text(&pack.name)]),
            Rc::new(move || route.clone()),
            Rc::new(move || download(&pack)),
        );
        el("div.stack").children([qr, message])
    });
}

pub fn download(pack: &Pack) {
    share::download(
        &file_name(pack.name.get(crate::ui::words::language())),
        &pack.to_json(),
    );
}

fn file_name(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = ["chefdash"]
        .into_iter()
        .chain(words.filter(|word| !word.is_empty()))
        .collect();
    words.join("-") + ".json"
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_is_named_after_its_pack_with_no_path_in_it() {
        assert_eq!(super::file_name("../Café: ¡2!"), "chefdash-Café-2.json");
        assert_eq!(super::file_name(""), "chefdash.json");
    }
}
