//! Reads the parts of a format 1 save into today's types. Nothing else can see `v1`.

mod v1;

use super::{Bundle, Claim, History, Kept, Record, Settings, StoredRound, Unreadable, Work, Works};
use chefdash_career::progress::{Career, Progress, Totals};
use chefdash_rules::units::{Coins, Ms};
use serde::de::DeserializeOwned;

/// The keys of `localStorage` under which format 1 stored its parts.
pub const PROGRESS_KEY: &str = "chefdash.progress";
pub const SETTINGS_KEY: &str = "chefdash.settings";
pub const ROUND_KEY: &str = "chefdash.round";
pub const HISTORY_KEY: &str = "chefdash.history";
pub const PACKS_KEY: &str = "chefdash.packs";
/// This key holds a whole save: the one that a reset or an import took away.
pub const UNDO_KEY: &str = "chefdash.undo";

/// A longer part counts as damaged, because no browser stores that much under one key.
pub const MAX_PART_BYTES: usize = 8 << 20;

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Unreadable> {
    super::record::parse(text, 1..=1, MAX_PART_BYTES)
}

pub fn read_progress(text: &str) -> Result<Progress, Unreadable> {
    let old: v1::Progress = parse(text)?;
    let mut progress = Progress {
        name: old.name,
        avatar: old.avatar,
        wallet: Coins(old.wallet),
        stock: old.stock,
        records: old.records,
        calendar: old.calendar,
        rush: old.rush,
        totals: Totals {
            rounds: old.totals.rounds,
            orders: old.totals.orders,
            coins: Coins(old.totals.coins),
            taps: old.totals.taps,
            mistakes: old.totals.mistakes,
            seconds: old.totals.seconds,
            best_combo: old.totals.best_combo,
            flawless: old.totals.flawless,
            fully_equipped: old.totals.fully_equipped,
            buzzer_beaters: old.totals.buzzer_beaters,
        },
        owned: old.owned,
        wearing: old.wearing,
        open_rounds: old.tabs,
        ..Progress::default()
    };
    progress.loyalty[..old.loyalty.len()].copy_from_slice(&old.loyalty);
    Some(progress)
        .filter(Progress::is_sound)
        .ok_or(Unreadable::Damaged)
}

pub fn read_settings(text: &str) -> Result<Settings, Unreadable> {
    let old: v1::Settings = parse(text)?;
    let settings = Settings {
        language: old.language,
        effects_pct: old.effects_pct,
        music_pct: old.music_pct,
        muted: old.muted,
        vibration: old.vibration,
        reduced_motion: old.reduced_motion,
        high_contrast: old.high_contrast,
        labels: old.labels,
        keys: old.keys,
        assists: old.assists,
        keep_stocked: false,
    };
    Some(settings)
        .filter(Settings::is_valid)
        .ok_or(Unreadable::Damaged)
}

pub fn read_history(text: &str) -> Result<History, Unreadable> {
    let old: v1::History = parse(text)?;
    let convert = |kept: v1::Kept| Kept {
        pack: kept.pack,
        level: kept.level,
        mark: kept.mark,
        day: kept.day,
        code: kept.code,
    };
    Ok(History {
        bests: old.bests.into_iter().map(convert).collect(),
        latest: old.latest.into_iter().map(convert).collect(),
    })
}

pub fn read_round(text: &str) -> Result<StoredRound, Unreadable> {
    let Some(held) = parse::<v1::StoredRound>(text)?.round else {
        return Ok(StoredRound::default());
    };
    let v1::Claim { id, holder } = held.claim;
    Ok(StoredRound::from_code(
        Claim { id, holder },
        held.code,
        Ms(held.at_ms),
    ))
}

/// Format 1 has no dates, so each pack and draft counts as older than any later change.
pub fn read_packs(text: &str) -> Result<Works, Unreadable> {
    let old: v1::Library = parse(text)?;
    let mut works = Works::default();
    for (kind, list) in [(Works::PACK, old.packs), (Works::DRAFT, old.drafts)] {
        for (added, v1::StoredPack { id, json }) in (0..).zip(list) {
            let work = Work {
                changed: 0,
                json: Some(json.into()),
                added,
                origin: None,
            };
            works.0.insert([kind, &id].concat(), work);
        }
    }
    Ok(works)
}

/// Reads a whole save, which has each part on a line of its own. It is the body of a format 1
/// export, and the text under [`UNDO_KEY`].
pub fn read_bundle(text: &str) -> Result<Bundle, Unreadable> {
    let mut lines = text.split('\n');
    let mut next_line = || lines.next().unwrap_or_default();
    let bundle = Bundle {
        career: Career::opening(&read_progress(next_line())?),
        settings: read_settings(next_line())?,
        history: read_history(next_line())?,
        works: read_packs(next_line())?,
        run: None,
    };
    match lines.next() {
        None => Ok(bundle),
        Some(_) => Err(Unreadable::Damaged),
    }
}
