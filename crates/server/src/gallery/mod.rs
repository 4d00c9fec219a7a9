//! The gallery of packs that players have published.

mod browse;
mod likes;
mod listing;
mod publish;
mod withdraw;

pub use listing::find_listing;
pub use withdraw::remove;

use crate::http::Routes;

pub fn add_routes(routes: &mut Routes) {
    routes.add(
        browse::browse_packs,
        "browse",
        "Lists a page of the gallery.",
    );
    routes.add(
        browse::show_pack,
        "show_pack",
        "Shows a pack with its file. Its boards are named `gallery-ID/LEVEL`.",
    );
    routes.add(
        browse::show_authors_ghost,
        "authors_ghost",
        "Returns the round with which the author proved a level.",
    );
    routes.add(
        publish::publish_pack,
        "publish",
        "Publishes a pack. If its author publishes it again, nothing changes.",
    );
    routes.add(
        withdraw::withdraw_pack,
        "withdraw",
        "Takes a pack and its boards out of the gallery. Only its author may do this.",
    );
    routes.add(
        likes::like_pack,
        "like",
        "Likes a pack. Liking it again changes nothing.",
    );
    routes.add(likes::unlike_pack, "unlike", "Takes a like back.");
}
