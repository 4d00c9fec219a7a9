//! Tests of the app and its store, with no browser. The first four modules stand in for the browser
//! and the player, and the three folders hold the tests.

mod browser;
mod chef;
mod page;
mod steps;

mod online;
mod play;
mod saves;
