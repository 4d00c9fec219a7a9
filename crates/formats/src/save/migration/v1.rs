//! The parts of a format 1 save, as the first release stored them. These types never change, so
//! the live types of the same names are free to.
//!
//! The small values that they borrow from `career`, such as a level's `LevelRecord`, are stored in the
//! same shape by today's format, and the fixtures of both formats hold them to it.

use chefdash_career::progress::{Calendar, LevelRecord, Mark, OpenRound, RoundId, RushRun};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Progress {
    pub name: String,
    pub avatar: u8,
    pub wallet: u32,
    pub stock: [u32; 3],
    pub records: Vec<LevelRecord>,
    pub calendar: Calendar,
    pub rush: Vec<RushRun>,
    pub totals: Totals,
    pub loyalty: [u32; 12],
    pub owned: Vec<String>,
    pub wearing: Vec<String>,
    pub tabs: Vec<OpenRound>,
}

#[derive(Deserialize)]
pub struct Totals {
    pub rounds: u32,
    pub orders: u32,
    pub coins: u32,
    pub taps: u32,
    pub mistakes: u32,
    pub seconds: u32,
    pub best_combo: u32,
    pub flawless: u32,
    pub fully_equipped: u32,
    pub buzzer_beaters: u32,
}

#[derive(Deserialize)]
pub struct Settings {
    pub language: Option<String>,
    pub effects_pct: u8,
    pub music_pct: u8,
    pub muted: bool,
    pub vibration: bool,
    pub reduced_motion: Option<bool>,
    pub high_contrast: Option<bool>,
    pub labels: bool,
    pub keys: Vec<String>,
    pub assists: chefdash_rules::round::assists::Assists,
}

#[derive(Deserialize)]
pub struct History {
    pub bests: Vec<Kept>,
    pub latest: Vec<Kept>,
}

#[derive(Deserialize)]
pub struct Kept {
    pub pack: String,
    pub level: u32,
    pub mark: Mark,
    pub day: u32,
    pub code: String,
}

#[derive(Deserialize)]
pub struct StoredRound {
    pub round: Option<HeldRound>,
}

#[derive(Deserialize)]
pub struct HeldRound {
    pub claim: Claim,
    pub code: String,
    pub at_ms: u32,
}

#[derive(Deserialize)]
pub struct Claim {
    pub id: RoundId,
    pub holder: u32,
}

#[derive(Deserialize)]
pub struct Library {
    pub packs: Vec<StoredPack>,
    pub drafts: Vec<StoredPack>,
}

#[derive(Deserialize)]
pub struct StoredPack {
    pub id: String,
    pub json: String,
}
