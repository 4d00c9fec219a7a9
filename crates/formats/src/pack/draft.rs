//! Drafts: packs in the making, which may break the rules until they are shared or played.

use super::PackFile;
use crate::encoding::json::Json;
use crate::encoding::source::Source;
use crate::encoding::walk::Faults;
use crate::encoding::{Cause, Fault};
use crate::pack::{self, MAX_BYTES};
use chefdash_rules::content::level::{Ingredient, Level, Pack};
use chefdash_rules::content::text::Text;
use chefdash_rules::round::FLASH;
use chefdash_rules::twists::{Requests, Twists};
use chefdash_texts::{Phrase, idle_twist};

/// The last field of a pack that the game has printed.
const LEVELS: &str = "\"levels\":";

/// Reads what [`Pack::to_json`] wrote, faults and all.
pub fn read(json: &str) -> Option<Pack> {
    let tree = Json::parse(json).ok()?;
    pack::read::pack(&Faults::default().root(&tree))
}

/// Whether a stored pack has the name of `pack`. To be quick, it never parses the levels, and
/// parses the name only if its text has every word of `pack`'s name.
pub fn is_namesake(json: &str, pack: &Pack) -> bool {
    let Some((head, _)) = json.split_once(LEVELS) else {
        return false;
    };
    let has_words = |name: &str| {
        let mut words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
        words.all(|word| head.contains(word))
    };
    pack.name.0.iter().any(|(_, name)| has_words(name))
        && read(&format!("{head}{LEVELS}[]}}")).is_some_and(|stored| stored.is_named_like(pack))
}

/// Prints a draft as it is edited, with no layout. Only the levels that have changed are printed anew.
#[derive(Default)]
pub struct Printer {
    /// Each level as it was last printed, with its JSON.
    levels: Vec<(Level, String)>,
}

impl Printer {
    pub fn print(&mut self, draft: &Pack) -> String {
        self.levels.truncate(draft.levels.len());
        for (index, level) in draft.levels.iter().enumerate() {
            let printed = || (level.clone(), pack::write::level(level).compact());
            match self.levels.get_mut(index) {
                Some((known, _)) if *known == *level => {}
                Some(known) => *known = printed(),
                None => self.levels.push(printed()),
            }
        }
        // The head is printed from a pack with no levels, which is of format 1. So the first digit
        // is replaced with the draft's real format.
        let format = pack::format_of_all(&draft.levels).to_string();
        let head = pack::write::pack(&without_levels(draft))
            .compact()
            .replacen('1', &format, 1);
        let levels = Vec::from_iter(self.levels.iter().map(|(_, json)| json.as_str()));
        [head.trim_end_matches("]}"), &levels.join(","), "]}"].concat()
    }
}

fn without_levels(draft: &Pack) -> Pack {
    Pack {
        name: draft.name.clone(),
        levels: Vec::new(),
    }
}

/// The faults of a draft's name, found without going through its levels.
pub fn name_faults(draft: &Pack) -> Vec<Fault> {
    let mut faults = faults(&without_levels(draft));
    faults.retain(|fault| fault.path.starts_with("name"));
    faults
}

/// Reads a file as a draft. The file may have faults, as long as the draft can hold them without
/// dropping anything.
pub fn open(bytes: &[u8]) -> Result<Pack, Vec<Fault>> {
    let listed = match Pack::read(bytes) {
        Ok(pack) => return Ok(pack),
        Err(faults) => faults,
    };
    let Ok(Source::Json(tree)) = Source::read(bytes, MAX_BYTES) else {
        return Err(listed);
    };
    let Some(mut draft) = pack::read::pack(&Faults::default().root(&tree)) else {
        return Err(listed);
    };
    // If the reader dropped a value, the draft lacks the fault that the value had. A list of faults
    // that was cut off at its limit cannot show this.
    let held = faults(&draft);
    let count = |all: &[Fault], cause| all.iter().filter(|fault| fault.cause == cause).count();
    let still_there = |fault: &Fault| {
        fault.cause != Cause::More
            && count(&held, fault.cause.clone()) >= count(&listed, fault.cause.clone())
    };
    if !listed.iter().all(still_there) && draft.to_json() != tree.layout(MAX_BYTES) {
        return Err(listed);
    }
    // The editor has no field for a level's id, so faulty ids are mended here.
    if listed.iter().any(|fault| fault.path.ends_with(".id")) {
        draft.renumber();
    }
    Ok(draft)
}

pub fn faults(draft: &Pack) -> Vec<Fault> {
    Pack::read(draft.to_json().as_bytes())
        .err()
        .unwrap_or_default()
}

/// A pack of just this level, so that it can be checked or played whatever state the others are in.
pub fn alone(level: &Level) -> Pack {
    Pack {
        name: Text::english("-"),
        levels: vec![level.clone()],
    }
}

/// A level's faults, with paths that start inside the level, such as `recipes[1]`.
pub fn level_faults(level: &Level) -> Vec<Fault> {
    let mut faults = faults(&alone(level));
    for fault in &mut faults {
        fault.path = fault.path.trim_start_matches("levels[0].").into();
    }
    faults
}

/// A warning for each twist that is switched on and can never happen. The level still plays.
#[rustfmt::skip]
pub fn unused_twist_warnings(level: &Level) -> Vec<Phrase> {
    let Twists { requests, vip, timing, memory, .. } = level.twists;
    let recipes = || level.recipes.iter().map(|recipe| &recipe.layers);
    let can_ask = |layers: &[Ingredient]| requests.is_some() && !Requests::places(layers).is_empty();
    let tallest = recipes().map(|layers| layers.len() + usize::from(can_ask(layers))).max();
    // Every serve is followed by a flash, so no more customers than this can fit in the clock.
    let most_customers = level.base_time().0.div_ceil(FLASH.0);
    let warnings = [
        (
            requests.is_some() && !recipes().any(|layers| can_ask(layers)),
            idle_twist::REQUESTS,
        ),
        (
            vip.is_some_and(|vip| vip.every > most_customers),
            idle_twist::VIP,
        ),
        (
            timing.is_some_and(|timing| !recipes().any(|layers| layers.contains(&timing.ingredient))),
            idle_twist::NOTHING_COOKS,
        ),
        (
            timing.is_some_and(|timing| timing.cook >= level.base_time()),
            idle_twist::NEVER_READY,
        ),
        (
            memory.is_some_and(|memory| memory.after_layers as usize >= tallest.unwrap_or(0)),
            idle_twist::MEMORY,
        ),
    ];
    warnings.into_iter().filter(|&(applies,_)| applies).map(|(_,warning)| warning).collect()
}
