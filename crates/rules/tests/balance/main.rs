//! Balance, measured with the simulated players. `--nocapture` prints the figures that
//! `docs/developers/balance.md` quotes.

mod campaign;
mod crowns;
mod line;
mod model;
mod pay;
mod rush;
mod together;
mod tour;
mod truck;
