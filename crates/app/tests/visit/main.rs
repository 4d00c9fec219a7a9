//! A player's visit, played through the app with no browser. The browser tests keep one test of the
//! wiring for each of these subjects.

#[allow(dead_code, reason = "the tests of saves use the rest")]
#[path = "../saves/browser.rs"]
mod browser;
#[allow(dead_code, reason = "the tests of saves use the rest")]
#[path = "../saves/chef.rs"]
mod chef;
#[allow(dead_code, reason = "the tests of saves use the rest")]
#[path = "../saves/page.rs"]
mod page;

mod assists;
mod campaign;
mod daily;
mod replays;
mod steps;
mod tabs;
mod tour;
mod truck;
