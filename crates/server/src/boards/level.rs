//! The level that a board's name stands for. The server never trusts a replay's copy of a level.

use super::open_days;
use crate::database::Database;
use crate::refusal::{Refusal, Result};
use crate::typed_text::fold;
use crate::{queries, secrets};
use chefdash_career::progress::Class;
use chefdash_formats::wire::{ErrorCode, GALLERY, SHOWCASE, class_id};
use chefdash_formats::{PackFile, encoding};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Mode, PackId, Stage, campaign, rush, truck};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{LazyLock, Mutex, PoisonError};

/// Raise this when a change to the rules could alter how a round ends, so that older permits are
/// refused.
const RULES_VERSION: u32 = 2;

static TOUR: LazyLock<Vec<Stage>> = LazyLock::new(|| {
    let packs = chefdash_formats::tour();
    packs
        .flat_map(|(kitchen, pack)| {
            pack.levels
                .into_iter()
                .map(|level| Stage::new(kitchen.id, level))
        })
        .collect()
});

/// The built-in boards that were asked for recently, because making and hashing a level is slow.
static CACHE: Mutex<BTreeMap<String, BoardLevel>> = Mutex::new(BTreeMap::new());
/// There is a Daily for every date, so the cache is emptied when it reaches this size.
const CACHE_SIZE: usize = 500;

#[derive(Clone)]
pub struct BoardLevel {
    /// The board's name, such as `campaign/1`.
    pub board: String,
    pub stage: Stage,
    pub level_hash: String,
}

/// Names the list that holds the rounds of one class on one board.
pub fn list_name(board: &str, class: Class) -> String {
    format!("{board} {}", class_id(class))
}

impl BoardLevel {
    pub async fn find(database: &Database, board: &str) -> Result<Self> {
        let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(level) = cache().get(board) {
            return Ok(level.clone());
        }
        let level = Self::make(database, board).await?;
        // A gallery board is not cached, because its pack can be withdrawn at any time.
        if !level.board.starts_with(GALLERY) {
            let mut cache = cache();
            if cache.len() >= CACHE_SIZE {
                cache.clear();
            }
            cache.insert(level.board.clone(), level.clone());
        }
        Ok(level)
    }

    async fn make(database: &Database, board: &str) -> Result<Self> {
        let unknown = || {
            let message = format!("there is no board \"{}\"", encoding::echo(board));
            Refusal::new(ErrorCode::UnknownBoard, message)
        };
        let lower = board.trim().to_ascii_lowercase();
        let (pack, id) = lower.split_once('/').ok_or_else(unknown)?;
        let id = id.parse().map_err(|_| unknown())?;
        let (pack, stage) = if let Some(typed_id) = pack.strip_prefix(GALLERY) {
            let mut connection = database.read().await?;
            let found =
                queries::gallery::find_file(&mut connection, &normalise_pack_id(typed_id)).await?;
            let found = found.ok_or_else(unknown)?;
            let stage = stage_in(&read_stored_pack(&found.file)?, GALLERY, id);
            (format!("{GALLERY}{}", found.id), stage)
        } else {
            (pack.into(), built_in_stage(pack, id))
        };
        let stage = stage
            .filter(|stage| stage.level.id == id)
            .ok_or_else(unknown)?;
        Ok(Self {
            board: format!("{pack}/{id}"),
            level_hash: level_hash(&stage),
            stage,
        })
    }

    pub fn is_daily(&self) -> bool {
        self.stage.mode() == Mode::Daily
    }

    /// The seed of the orders, on a board where every player gets the same ones.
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

/// Returns the id of a gallery pack in the form in which it is stored, however it was typed.
pub fn normalise_pack_id(typed: &str) -> String {
    fold(typed)
}

/// Reads a pack that was checked when it was published, so that any fault is the server's.
pub fn read_stored_pack(file: &str) -> Result<Pack> {
    Pack::read(file.as_bytes()).map_err(|faults| Refusal::internal(&faults[0]))
}

fn stage_in(pack: &Pack, pack_id: &'static str, level: u32) -> Option<Stage> {
    Some(Stage::new(pack_id, pack.level(level)?.clone()))
}

fn built_in_stage(pack: &str, id: u32) -> Option<Stage> {
    if let Some(name) = pack.strip_prefix(SHOWCASE) {
        return stage_in(&chefdash_formats::showcase(name)?, SHOWCASE, id);
    }
    match PackId::ours(pack)? {
        PackId::Campaign => Some(campaign::stage(id)),
        PackId::Rush => Some(rush::stage()),
        PackId::Daily => (1..=Day::LAST.0).contains(&id).then(|| Day(id).stage()),
        PackId::WeeklyTruck => (1..=Day::LAST.week())
            .contains(&id)
            .then(|| truck::weekly_stage(id)),
        tour @ PackId::Tour(_) => TOUR
            .iter()
            .find(|stage| stage.pack == tour && stage.level.id == id)
            .cloned(),
        PackId::Truck | PackId::GuestStops | PackId::Custom(_) => None,
    }
}

fn level_hash(stage: &Stage) -> String {
    let level = stage.level.as_ref().clone();
    let file = Pack {
        name: level.name.clone(),
        levels: vec![level],
    }
    .to_json();
    secrets::hash(format!("{RULES_VERSION} {file}"))[..16].into()
}
