//! Shows a code and its link for passing on to someone, and reads the code out of such a link.

use super::share;
use crate::platform::{intl, window};
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, hint, svg};
use chefdash_app::route::Route;
use chefdash_texts::online::{LINK, LOCAL_SERVER, QR};
use std::fmt::Write;

/// Works like [`state::address`], but replaces a loopback address with the one that the server
/// gives for other devices.
pub fn address(route: &Route) -> String {
    let host = window().location().hostname().unwrap_or_default();
    let is_loopback = ["localhost", "[::1]"].contains(&&*host) || host.starts_with("127.");
    let site = state::network().invite.peek().filter(|_| is_loopback);
    site.map_or_else(|| state::address(route), |site| site + &route.hash())
}

/// Draws a code to read out, and the link that enters it, both as a QR code and as text to copy.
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

/// Returns the first word of part of an address, without any punctuation that a chat has added
/// after it.
pub fn word(text: &str) -> String {
    intl::plain_letters(text)
        .chars()
        .take_while(|letter| letter.is_ascii_alphanumeric() || *letter == '-')
        .take(100)
        .collect()
}
