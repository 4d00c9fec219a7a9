//! A replay as the bits of a code. A tap takes about 16 bits.

use super::{MAX_INPUTS, MAX_NAME, MAX_PACK_ID, Replay, input_codes, stage};
use crate::encoding::code::{CHALLENGE, CodeWriter, MATCH, REPLAY, Reader};
use crate::encoding::walk::Faults;
use crate::encoding::{Cause, Fault};
use crate::pack;
use chefdash_rules::modes::daily::{self, Day};
use chefdash_rules::modes::{Mode, PackId, Stage, campaign, rush, truck};
use chefdash_rules::round::Options;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::units::Ms;

/// The starting width of the time between two inputs, most of which are under a second apart. A
/// larger number still fits, as [`CodeWriter::number`] explains.
const GAP_BITS: u32 = 10;
// These are the starting widths of the other numbers.
const LEVEL_ID_BITS: u32 = 5;
const EDITION_BITS: u32 = 2;
const ASSIST_BITS: u32 = 8;
const TIME_BITS: u32 = 15;
/// The pack name for a Daily that was played on its format 1 kitchen. In format 1 every Daily has a
/// plain burger kitchen, but format 2 gives later dates other kitchens, so the date alone is not
/// enough.
const DAILY_OF_FORMAT_1: &str = "daily-1";
/// The pack name for a week's Food Truck run in a later edition than the first. The edition's number
/// comes between this name and the week's number.
const WEEK_WITH_EDITION: &str = "truck-week-in";
/// The packs whose levels the rules compute, in the order that format 1 numbers them.
const BUILT_IN_OF_FORMAT_1: [&str; 3] = [campaign::ID, daily::ID, rush::ID];

/// The name that a code gives a stage's pack, or `None` if the code has to carry the level.
fn built_in_name(stage: &Stage) -> Option<&str> {
    let is_themed_day = stage.mode() == Mode::Daily && Day(stage.level.id) >= Day::FIRST_THEMED;
    if is_themed_day && *stage == Day(stage.level.id).burger_stage() {
        return Some(DAILY_OF_FORMAT_1);
    }
    if stage::named_edition(stage).is_some() {
        return Some(WEEK_WITH_EDITION);
    }
    stage::carried(stage).is_none().then_some(&*stage.pack)
}

/// Removes the control characters from a challenger's name, and cuts it at the limit.
pub fn printable(name: &str) -> String {
    let letters = name.chars().filter(|letter| !letter.is_control());
    letters.take(MAX_NAME).collect()
}

/// Reads exactly one code of a replay or a challenge. The name is empty for a replay.
pub fn read_with_name(code: &str) -> Result<(String, Replay), Fault> {
    let mut code = Reader::open(code)?;
    let name = match code.kind {
        CHALLENGE => printable(&code.text("name", MAX_NAME)?),
        REPLAY => String::new(),
        MATCH => return Err(Cause::IsAMatch.into()),
        _ => return Err(Cause::IsAPack.into()),
    };
    let replay = read(&mut code)?;
    code.finish()?;
    Ok((name, replay))
}

pub fn write(out: &mut CodeWriter, replay: &Replay) {
    let Replay { stage, options, .. } = replay;
    let built_in = built_in_name(stage);
    // An empty name means that the pack's id and the whole level follow.
    out.text(built_in.unwrap_or_default());
    if let Some(edition) = stage::named_edition(stage) {
        out.number(edition, EDITION_BITS);
    }
    if built_in.is_some() {
        out.number(stage.level.id, LEVEL_ID_BITS);
    } else {
        out.text(&stage.pack);
        pack::code::write_level(out, &stage.level);
    }

    out.bits(options.seed, 32);
    out.optional(options.grid_seed, 32);
    for upgrade in Upgrade::ALL {
        out.flag(options.upgrades.has(upgrade));
    }
    let assists = options.assists;
    if out.flag(assists.any()) {
        out.number(assists.clock_pct, ASSIST_BITS);
        out.flag(assists.still_grid);
        out.flag(assists.keep_stack);
        out.number(assists.repeat_ms.0, ASSIST_BITS);
        out.flag(assists.on_release);
    }

    out.optional(replay.left.map(|at| at.0), TIME_BITS);
    out.count(replay.inputs.len());
    let mut before = Ms(0);
    for &(at, input) in &replay.inputs {
        out.number((at - before).0, GAP_BITS);
        before = at;
        input_codes::write(out, input, &stage.level);
    }
}

pub fn read(code: &mut Reader) -> Result<Replay, Fault> {
    let stage = read_stage(code)?;
    let mut options = Options::seeded(code.bits(32)?);
    options.grid_seed = code.optional(32)?;
    for upgrade in Upgrade::ALL {
        options.upgrades = options.upgrades.with(upgrade, code.flag()?);
    }
    if code.flag()? {
        options.assists = Assists {
            clock_pct: code.number(ASSIST_BITS)?,
            still_grid: code.flag()?,
            keep_stack: code.flag()?,
            repeat_ms: Ms(code.number(ASSIST_BITS)?),
            on_release: code.flag()?,
        };
    }
    stage::allows(&stage, &options)?;

    let left = code.optional(TIME_BITS)?.map(Ms);
    let (mut inputs, mut at) = (Vec::new(), 0u32);
    for _ in 0..code.count("taps", MAX_INPUTS)? {
        at = at
            .checked_add(code.number(GAP_BITS)?)
            .ok_or(Cause::Altered)?;
        let input = match code.format {
            1 => input_codes::read_format_1(code, &stage.level)?,
            _ => input_codes::read(code, &stage.level)?,
        };
        inputs.push((Ms(at), input));
    }
    Ok(Replay {
        stage,
        options,
        inputs,
        left,
    })
}

fn read_stage(code: &mut Reader) -> Result<Stage, Fault> {
    if let Some((format, pack)) = read_built_in(code)? {
        if pack == WEEK_WITH_EDITION {
            let edition = code.number(EDITION_BITS)?;
            let week = stage::find(format, truck::WEEKLY_ID, code.number(LEVEL_ID_BITS)?, None)?;
            return stage::in_edition(week, Some(edition)).map_err(|_| Cause::NewerCode.into());
        }
        return stage::find(format, &pack, code.number(LEVEL_ID_BITS)?, None);
    }
    let pack = code.text("pack", MAX_PACK_ID)?;
    if pack.chars().any(char::is_control) {
        return Err(Fault::at("pack", Cause::ControlCharacter));
    }
    // The level goes through the JSON reader, so that a code is checked just as a file is.
    let draft = pack::write::level(&pack::code::read_level(code)?);
    let faults = Faults::default();
    let level = pack::read::level(&faults.root(&draft).child("kitchen", &draft));
    let level = faults.or(level).map_err(|mut all| all.swap_remove(0))?;
    stage::find(code.format, &pack, level.id, Some(level))
}

/// Reads which of the game's packs a code names, with the format whose levels it means. Returns
/// `None` if the code carries its level.
fn read_built_in(code: &mut Reader) -> Result<Option<(u32, String)>, Fault> {
    if code.format == 1 {
        let pack = BUILT_IN_OF_FORMAT_1.get(code.bits(2)? as usize);
        return Ok(pack.map(|&id| (1, id.into())));
    }
    match code.text("pack", MAX_PACK_ID)? {
        pack if pack.is_empty() => Ok(None),
        pack if pack == DAILY_OF_FORMAT_1 => Ok(Some((1, daily::ID.into()))),
        pack if pack == WEEK_WITH_EDITION || PackId::ours(&pack).is_some() => {
            Ok(Some((code.format, pack)))
        }
        _ => Err(Cause::NewerCode.into()),
    }
}
