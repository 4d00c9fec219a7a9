//! The round engine, played by script: plain rounds, assists, twists and modes.

mod assists;
mod daily;
mod fight;
mod journey;
mod line;
mod mastery;
mod play;
mod properties;
mod rush;
mod script;
mod together;
mod tour;
mod truck;
mod twists;
mod words;
