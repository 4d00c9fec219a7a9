//! What a player sends to a friend, so that the friend arrives at one of the game's screens.
//!
//! That is usually a sentence and a link. A portal's page passes no fragment on to the game in its
//! frame, so there it is the page's address and a code to paste.

use super::share;
use crate::platform::window;
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, button, el, hint, page, players_text};
use crate::widgets::frame::title;
use chefdash_app::route::Route;
use chefdash_texts::share::*;
use std::rc::Rc;

/// The most characters that common chats take in one message.
const LONGEST_MESSAGE: usize = 2000;

/// The address that the site was given with `--public-url`, which its preview card has too.
pub fn public_url() -> Option<String> {
    page::root().find("meta[property='og:url']")?.get("content")
}

pub fn is_on_portal() -> bool {
    page::root().is("[data-portal]")
}

/// Returns the address that gets a friend nearest to `route`. On a portal it leads only to the game.
pub fn address(route: &Route) -> String {
    match public_url() {
        Some(url) if is_on_portal() => url,
        Some(url) => url + &route.hash(),
        None => state::address(route),
    }
}

/// Returns the `address` of `route`. On a portal, it returns the sentence and the steps that lead there.
fn selectable_text(sentence: &str, route: &Route, address: &str) -> String {
    if !is_on_portal() {
        return address.into();
    }
    // The address of the portal's frame is no use, because it changes with each upload.
    let screen = title(&Route::Packs);
    let steps = match public_url() {
        Some(url) => PASTE_AT.fill(&[&url, &screen]),
        None => PASTE_IN_GAME.fill(&[&screen]),
    };
    // The texts have soft hyphens for narrow buttons, which a chat might show.
    [sentence, &steps, &route.hash()]
        .join("\n")
        .trim_start()
        .replace('\u{ad}', "")
}

/// Whether links made here open only on this machine or its network.
pub fn are_local() -> bool {
    let host = window().location().hostname().unwrap_or_default();
    public_url().is_none() && !is_on_portal() && is_local(&host)
}

pub fn local_warning() -> Option<El> {
    are_local().then(|| hint("warning", LOCAL.t()))
}

/// Draws the message for `route`, with buttons to copy and share it. The `sentence` may be empty.
pub fn message(label: &str, sentence: &str, route: &Route) -> El {
    message_with_address(label, sentence, route, &address(route))
}

/// Works like [`message`], for a caller that knows a better address of the route.
pub fn message_with_address(label: &str, sentence: &str, route: &Route, address: &str) -> El {
    let text = selectable_text(sentence, route, address);
    if is_on_portal() || sentence.is_empty() {
        return share::text_to_copy(label, &text);
    }
    el("div.stack").children([
        el("p").child(players_text(sentence)),
        share::introduced_text(label, sentence, &text),
    ])
}

/// Draws the message for a `route` that holds a whole round or pack, and follows changes to it. If
/// the message is too long for a chat, it also offers a button that calls `save_file`.
pub fn message_or_file(
    label: &str,
    sentence: String,
    route: Rc<dyn Fn() -> Route>,
    save_file: Rc<dyn Fn()>,
) -> El {
    let length = sentence.chars().count() + address(&route()).len().max(route().hash().len());
    let instead = (length > LONGEST_MESSAGE).then(|| {
        let file = button("download", FILE.t()).class("primary");
        [
            hint("warning", &LONG.fill(&[&length, &LONGEST_MESSAGE])),
            file.flag("autofocus", true).click(move || save_file()),
        ]
    });
    let message = message(label, &sentence, &route());
    if let Some(area) = message.find("textarea") {
        area.bind(move |area| {
            let route = route();
            area.set_text(&selectable_text(&sentence, &route, &address(&route)));
        });
    }
    el("div.stack")
        .children(instead.into_iter().flatten())
        .child(message)
        .children(local_warning())
}

/// Whether only this machine or its local network can reach `host`.
fn is_local(host: &str) -> bool {
    let numbers: Vec<u8> = host
        .split('.')
        .map_while(|part| part.parse().ok())
        .collect();
    match numbers[..] {
        [0 | 10 | 127, _, _, _] | [192, 168, _, _] | [169, 254, _, _] => true,
        [172, 16..=31, _, _] | [100, 64..=127, _, _] => true,
        _ if host.starts_with('[') => ["[::1]", "[fc", "[fd", "[fe8"]
            .iter()
            .any(|prefix| host.starts_with(prefix)),
        _ => match host.rsplit_once('.') {
            Some((_, ending)) => {
                ["local", "localhost", "lan", "internal", "arpa"].contains(&ending)
            }
            None => true,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::is_local;

    #[test]
    fn loopback_and_private_addresses_are_local() {
        for host in [
            "localhost",
            "127.0.0.1",
            "192.168.1.4",
            "172.20.0.1",
            "[::1]",
            "mac.local",
        ] {
            assert!(is_local(host), "{host}");
        }
        for host in [
            "example.org",
            "172.32.0.1",
            "10.example.org",
            "[2001:db8::1]",
        ] {
            assert!(!is_local(host), "{host}");
        }
    }
}
