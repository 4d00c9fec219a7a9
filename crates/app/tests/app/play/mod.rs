//! Tests of each way to play, and of what it earns.

mod assists;
mod campaign;
mod daily;
mod editing;
mod endless;
mod form;
mod next_up;
mod prices;
mod progress;
mod replays;
mod rewards;
mod rivals;
mod runs;
mod sessions;
mod stocking;
mod stray_taps;
mod together;
mod tour;
mod truck;
