//! What a board's name stands for. The level always comes from here, never from a replay.

use super::open_days;
use crate::database::Database;
use crate::players::secrets;
use crate::{Refusal, Result, gallery};
use chefdash_career::progress::Class;
use chefdash_formats::wire::{GALLERY, SHOWCASE, class_id};
use chefdash_formats::{PackFile, encoding};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Mode, PackId, Stage, campaign, rush, truck};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{LazyLock, Mutex, PoisonError};

/// Raise it when a round could end otherwise than before, so that no ticket outlives its rules.
const RULES: u32 = 2;

static TOUR: LazyLock<Vec<Stage>> = LazyLock::new(|| {
    let packs = chefdash_formats::tour();
    packs
        .flat_map(|(own, pack)| {
            pack.levels
                .into_iter()
                .map(|level| Stage::new(own.id, level))
        })
        .collect()
});

/// The game's own boards that were asked for lately, as making and hashing a level is slow.
static KNOWN: Mutex<BTreeMap<String, Venue>> = Mutex::new(BTreeMap::new());
/// There is a Daily for every date, so past this they are all forgotten.
const MOST_KNOWN: usize = 500;

#[derive(Clone)]
pub struct Venue {
    /// Such as `campaign/1`.
    pub board: String,
    pub stage: Stage,
    pub level_hash: String,
}

/// The rounds of one class on one board.
pub fn list(board: &str, class: Class) -> String {
    format!("{board} {}", class_id(class))
}

impl Venue {
    pub async fn find(database: &Database, board: &str) -> Result<Self> {
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(venue) = known().get(board) {
            return Ok(venue.clone());
        }
        let venue = Self::make(database, board).await?;
        // A pack can leave the gallery at any time.
        if !venue.board.starts_with(GALLERY) {
            let mut known = known();
            if known.len() >= MOST_KNOWN {
                known.clear();
            }
            known.insert(venue.board.clone(), venue.clone());
        }
        Ok(venue)
    }

    async fn make(database: &Database, board: &str) -> Result<Self> {
        let unknown = || {
            Refusal::unknown(
                "unknown_board",
                format!("there is no board \"{}\"", encoding::echo(board)),
            )
        };
        let lower = board.trim().to_ascii_lowercase();
        let (pack, id) = lower
            .split_once('/')
            .and_then(|(pack, id)| Some((pack, id.parse().ok()?)))
            .ok_or_else(unknown)?;
        let (pack, stage) = match (pack.strip_prefix(GALLERY), PackId::ours(pack)) {
            (Some(short), _) => {
                let (full, file) = gallery::file(&mut *database.read().await?, short)
                    .await?
                    .ok_or_else(unknown)?;
                let level = file.levels.into_iter().find(|own| own.id == id);
                let pack = format!("{GALLERY}{full}");
                (pack, level.map(|own| Stage::new(GALLERY, own)))
            }
            _ if pack.starts_with(SHOWCASE) => {
                let file =
                    chefdash_formats::showcase(&pack[SHOWCASE.len()..]).ok_or_else(unknown)?;
                (
                    pack.into(),
                    file.level(id).map(|own| Stage::new(SHOWCASE, own.clone())),
                )
            }
            (_, ours) => (
                pack.into(),
                match ours.ok_or_else(unknown)? {
                    PackId::Campaign => Some(campaign::stage(id)),
                    PackId::Rush => Some(rush::stage()),
                    PackId::Daily => (1..=Day::LAST.0).contains(&id).then(|| Day(id).stage()),
                    PackId::WeeklyTruck => (1..=Day::LAST.week())
                        .contains(&id)
                        .then(|| truck::weekly_stage(id)),
                    tour @ PackId::Tour(_) => TOUR
                        .iter()
                        .find(|own| own.pack == tour && own.level.id == id)
                        .cloned(),
                    PackId::Truck | PackId::Custom(_) => None,
                },
            ),
        };
        let stage = stage.filter(|own| own.level.id == id).ok_or_else(unknown)?;
        Ok(Self {
            board: format!("{pack}/{id}"),
            level_hash: level_hash(&stage),
            stage,
        })
    }

    pub fn is_daily(&self) -> bool {
        self.stage.mode() == Mode::Daily
    }

    /// The seed of the orders, where everyone has the same.
    pub fn shared_seed(&self) -> Option<u32> {
        match self.stage.pack {
            PackId::Daily => Some(Day(self.stage.level.id).seed()),
            PackId::WeeklyTruck => Some(truck::weekly_seed(self.stage.level.id)),
            _ => None,
        }
    }

    /// The level ids that are open now. A date is open while it exists anywhere on Earth.
    pub fn open_ids(&self, now: i64) -> RangeInclusive<u32> {
        let (first, last) = open_days::at(now).into_inner();
        match self.stage.pack {
            PackId::Daily => first.0..=last.0,
            PackId::WeeklyTruck => first.week()..=last.week(),
            _ => 0..=u32::MAX,
        }
    }
}

fn level_hash(stage: &Stage) -> String {
    let level = stage.level.as_ref().clone();
    let file = Pack {
        name: level.name.clone(),
        levels: vec![level],
    }
    .to_json();
    secrets::hash(format!("{RULES} {file}"))[..16].into()
}
