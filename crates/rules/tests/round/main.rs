//! The round engine, played by script: plain rounds, assists, twists, Daily, Rush and Tour.

mod assists;
mod daily;
mod play;
mod properties;
mod rush;
mod script;
mod tour;
mod twists;
