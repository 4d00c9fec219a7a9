//! The round engine, played by script: plain rounds, assists, twists, the Daily and Rush.

mod assists;
mod daily;
mod play;
mod properties;
mod rush;
mod script;
mod twists;
