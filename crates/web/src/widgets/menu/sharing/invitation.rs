//! Shows a code and its link for passing on to someone, and reads the code out of such a link.

use super::{lan, links};
use crate::platform::{intl, window};
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, hint, live, svg};
use chefdash_app::route::Route;
use chefdash_texts::online::{LINK, LOCAL_SERVER, QR};
use std::fmt::Write;

/// Returns the address at which another device opens `route`, or `None` if no other device can reach
/// the server. Calling this inside a `live` element subscribes to it.
pub fn address(route: &Route) -> Option<String> {
    let host = window().location().hostname().unwrap_or_default();
    let is_loopback = ["localhost", "[::1]", "0.0.0.0"].contains(&&*host)
        || host.starts_with("127.")
        || host.ends_with(".localhost");
    if is_loopback && links::public_url().is_none() {
        Some(state::network().invite.get()? + &route.hash())
    } else {
        Some(links::address(route))
    }
}

/// Draws a code to read out, and the link that enters it, both as a QR code and as text to copy.
/// A link that opens only on this computer gets no QR code.
pub fn invitation(sentence: &str, code: Option<&str>, route: &Route) -> El {
    let (sentence, code, route) = (sentence.to_owned(), code.map(String::from), route.clone());
    live("div.stack.handout", move || {
        let code = code.as_deref().map(|code| {
            el("b.code")
                .attr("data-code", code)
                .attr("translate", "no")
                .text(code)
        });
        let parts = match address(&route) {
            Some(address) => {
                let warning = links::are_local().then(|| hint("warning", LOCAL_SERVER.t()));
                let message = links::message_with_address(LINK.t(), &sentence, &route, &address);
                vec![qr(&address), code, Some(message), warning]
            }
            None => vec![
                code,
                Some(links::message(LINK.t(), &sentence, &route)),
                Some(lan::offer()),
            ],
        };
        parts.into_iter().flatten().collect()
    })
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
