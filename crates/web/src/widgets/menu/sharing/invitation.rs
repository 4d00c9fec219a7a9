//! Handing a code and its link to someone, and reading the code out of that link.

use super::share;
use crate::platform::window;
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, hint, svg};
use chefdash_app::route::Route;
use chefdash_texts::online::{LINK, LOCAL_SERVER, QR};
use std::fmt::Write;

/// As [`state::address`], but never a loopback one if the server knows better.
pub fn address(route: &Route) -> String {
    let host = window().location().hostname().unwrap_or_default();
    let is_loopback = ["localhost", "[::1]"].contains(&&*host) || host.starts_with("127.");
    let site = state::network().invite.peek().filter(|_| is_loopback);
    site.map_or_else(|| state::address(route), |site| site + &route.hash())
}

/// A code to read out, and the link that enters it: to scan, and to copy.
pub fn invitation(code: Option<&str>, route: &Route) -> El {
    let address = address(route);
    el("div.stack.handout")
        .children(qr(&address))
        .children(code.map(|code| {
            el("b.code")
                .attr("data-code", code)
                .attr("translate", "no")
                .text(code)
        }))
        .child(share::text_to_copy(LINK.t(), &address))
        .children(share::links_are_local().then(|| hint("warning", LOCAL_SERVER.t())))
}

pub fn qr(text: &str) -> Option<El> {
    let code = qrcode::QrCode::new(text).ok()?;
    let (width, mut path) = (code.width(), String::new());
    for (index, _) in code
        .to_colors()
        .iter()
        .enumerate()
        .filter(|(_, color)| **color == qrcode::Color::Dark)
    {
        let _ = write!(path, "M{} {}h1v1h-1z", index % width, index / width);
    }
    let picture = svg("svg.qr").attr("role", "img").label(QR.t());
    Some(
        picture
            .attr("viewBox", &format!("-4 -4 {0} {0}", width + 8))
            .child(svg("path").attr("d", &path)),
    )
}

/// A word of an address, without what a chat may have added to it.
pub fn word(text: &str) -> String {
    text.chars()
        .take_while(|letter| letter.is_ascii_alphanumeric() || *letter == '-')
        .take(100)
        .collect()
}
