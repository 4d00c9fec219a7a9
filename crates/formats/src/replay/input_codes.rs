//! A round's inputs as the bits of a code. Format 2 gives a tag to each input that is not a tap, so
//! that new inputs fit. Format 1, which is only read, spends four bits on every input.

use crate::encoding::code::{CodeWriter, Reader};
use crate::encoding::{Cause, Fault};
use chefdash_rules::content::level::{Ingredient, Level};
use chefdash_rules::modes::rush::{PERKS, PerkId};
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::Input;

/// The tags of the inputs that are not taps. Each tag is followed by one number.
const SPOILED: u32 = 0;
const PEEK: u32 = 1;
const PAUSE: u32 = 2;
const PERK: u32 = 3;
/// Each kind of deal has its own tag, counting from this one.
const FIRST_DEAL: u32 = 4;

/// A tap takes as few bits as the level's ingredients need.
fn tap_width(level: &Level) -> u32 {
    level.tile_kinds().next_power_of_two().trailing_zeros()
}

/// Writes a 0 bit and the ingredient for a tap. For any other input, it writes a 1 bit, a tag and a
/// number.
pub fn write(out: &mut CodeWriter, input: Input, level: &Level) {
    let (tag, number) = match input {
        Input::Tap(layer) => {
            out.flag(false);
            return out.bits(layer.0.into(), tap_width(level));
        }
        Input::TapSpoiled => (SPOILED, 0),
        Input::Peek => (PEEK, 0),
        Input::Pause => (PAUSE, 0),
        Input::Pick(perk) => (PERK, perk.0.into()),
        Input::Deal(deal) => {
            let (kind, place) = deal.parts();
            (FIRST_DEAL + kind as u32, place.unwrap_or(0).into())
        }
    };
    out.flag(true);
    out.number(tag, 2);
    out.number(number, 1);
}

pub fn read(code: &mut Reader, level: &Level) -> Result<Input, Fault> {
    if !code.flag()? {
        return tap(code.bits(tap_width(level))?, level);
    }
    match (code.number(2)?, code.number(1)?) {
        (SPOILED, 0) => Ok(Input::TapSpoiled),
        (PEEK, 0) => Ok(Input::Peek),
        (PAUSE, 0) => Ok(Input::Pause),
        (PERK, perk) => pick(perk),
        (tag @ FIRST_DEAL.., place) if place < Deal::LONGEST_LIST.into() => {
            let kind = Deal::KINDS.get((tag - FIRST_DEAL) as usize);
            let (_, deal_at) = kind.ok_or(Cause::NewerCode)?;
            Ok(Input::Deal(deal_at(place as u8)))
        }
        _ => Err(Cause::NewerCode.into()),
    }
}

/// In format 1, the values up to 11 are ingredients, and the four above them are the other inputs.
pub fn read_format_1(code: &mut Reader, level: &Level) -> Result<Input, Fault> {
    match code.bits(4)? {
        12 => Ok(Input::TapSpoiled),
        13 => Ok(Input::Peek),
        14 => Ok(Input::Pause),
        15 => pick(code.number(4)?),
        ingredient => tap(ingredient, level),
    }
}

fn tap(ingredient: u32, level: &Level) -> Result<Input, Fault> {
    if ingredient as usize >= level.tile_kinds() {
        return Err(Cause::Altered.into());
    }
    Ok(Input::Tap(Ingredient(ingredient as u8)))
}

fn pick(perk: u32) -> Result<Input, Fault> {
    if perk as usize >= PERKS.len() {
        return Err(Cause::NewerCode.into());
    }
    Ok(Input::Pick(PerkId(perk as u8)))
}
