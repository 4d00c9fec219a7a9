//! A replay as the bits of a code: about 16 for a tap.

use super::{MAX_INPUTS, MAX_PACK_ID, Replay, stage};
use crate::encoding::code::{Reader, Writer};
use crate::encoding::walk::Faults;
use crate::encoding::{Cause, Fault};
use crate::{pack, v1, v2};
use chefdash_rules::modes::Stage;
use chefdash_rules::round::Options;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::units::Ms;

/// The width of the time between two inputs, most of which are under a second apart.
const GAP: u32 = 10;

pub fn write(out: &mut Writer, replay: &Replay) {
    let Replay { stage, options, .. } = replay;
    let built_in = stage::carried(stage).is_none().then_some(&*stage.pack);
    match out.format {
        1 => v1::code::write_built_in(out, built_in),
        _ => v2::code::write_built_in(out, built_in),
    }
    if built_in.is_some() {
        out.number(stage.level.id, 5);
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
        out.number(assists.clock_pct, 8);
        out.flag(assists.still_grid);
        out.flag(assists.keep_stack);
        out.number(assists.repeat_ms.0, 8);
        out.flag(assists.on_release);
    }

    out.optional(replay.left.map(|at| at.0), 15);
    out.count(replay.inputs.len());
    let mut before = Ms(0);
    for &(at, input) in &replay.inputs {
        out.number((at - before).0, GAP);
        before = at;
        match out.format {
            1 => v1::code::write_input(out, input),
            _ => v2::code::write_input(out, input, &stage.level),
        }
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
            clock_pct: code.number(8)?,
            still_grid: code.flag()?,
            keep_stack: code.flag()?,
            repeat_ms: Ms(code.number(8)?),
            on_release: code.flag()?,
        };
    }
    stage::allows(&stage, &options)?;

    let left = code.optional(15)?.map(Ms);
    let (mut inputs, mut at) = (Vec::new(), 0u32);
    for _ in 0..code.count("taps", MAX_INPUTS)? {
        at = at.checked_add(code.number(GAP)?).ok_or(Cause::Altered)?;
        let input = match code.format {
            1 => v1::code::read_input(code, &stage.level)?,
            _ => v2::code::read_input(code, &stage.level)?,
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
    let built_in = match code.format {
        1 => v1::code::read_built_in(code)?,
        _ => v2::code::read_built_in(code)?,
    };
    if let Some(pack) = built_in {
        return stage::find(code.format, &pack, code.number(5)?, None);
    }
    let pack = code.text("pack", MAX_PACK_ID)?;
    if pack.chars().any(char::is_control) {
        return Err(Fault::at("pack", Cause::ControlCharacter));
    }
    let draft = pack::write::level(&pack::code::read_level(code)?);
    let faults = Faults::default();
    let level = pack::read::level(&faults.root(&draft).child("kitchen", &draft));
    let level = faults.or(level).map_err(|mut all| all.swap_remove(0))?;
    stage::find(code.format, &pack, level.id, Some(level))
}
