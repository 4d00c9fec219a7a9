//! The parts of a code that format 2 names by tag. A tag that is not known needs a newer ChefDash.

use crate::encoding::code::{Reader, Writer};
use crate::encoding::{Cause, Fault};
use crate::replay::MAX_PACK_ID;
use chefdash_rules::content::level::{Ingredient, Level};
use chefdash_rules::modes::PackId;
use chefdash_rules::modes::rush::{PERKS, PerkId};
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::Input;
use chefdash_rules::twists::{Scale, TWISTS, Twists};

/// In characters.
const MAX_TAG: usize = 32;

/// The tags of the inputs that are not taps. Each has one number after it.
const SPOILED: u32 = 0;
const PEEK: u32 = 1;
const PAUSE: u32 = 2;
const PERK: u32 = 3;
const DEAL: u32 = 4;

fn width(scale: Scale) -> u32 {
    if scale == Scale::Milliseconds { 11 } else { 3 }
}

pub fn write_twists(out: &mut Writer, twists: Twists) {
    for twist in twists.on() {
        out.flag(true);
        out.text(twist.id);
        for dial in twist.dials {
            out.number((dial.get)(&twists), width(dial.scale));
        }
    }
    out.flag(false);
}

pub fn read_twists(code: &mut Reader) -> Result<Twists, Fault> {
    let mut twists = Twists::default();
    while code.flag()? {
        let id = code.text("twists", MAX_TAG)?;
        let twist = TWISTS
            .iter()
            .find(|own| own.id == id)
            .ok_or(Cause::NewerCode)?;
        (twist.turn)(&mut twists, true);
        for dial in twist.dials {
            match (code.number(width(dial.scale))?, dial.scale) {
                (number, Scale::Choice(ids)) if number as usize >= ids.len() => {
                    return Err(Cause::NewerCode.into());
                }
                (number, _) => (dial.set)(&mut twists, number),
            }
        }
    }
    Ok(twists)
}

/// `None` for a stage that carries its level.
pub fn write_built_in(out: &mut Writer, pack: Option<&str>) {
    out.text(pack.unwrap_or_default());
}

pub fn read_built_in(code: &mut Reader) -> Result<Option<String>, Fault> {
    match code.text("pack", MAX_PACK_ID)? {
        pack if pack.is_empty() => Ok(None),
        pack if PackId::ours(&pack).is_some() => Ok(Some(pack)),
        _ => Err(Cause::NewerCode.into()),
    }
}

/// A tap takes as few bits as the level's ingredients need.
fn tap_width(level: &Level) -> u32 {
    level.ingredients.len().next_power_of_two().trailing_zeros()
}

pub fn write_input(out: &mut Writer, input: Input, level: &Level) {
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
            (DEAL + kind as u32, place.unwrap_or(0).into())
        }
    };
    out.flag(true);
    out.number(tag, 2);
    out.number(number, 1);
}

pub fn read_input(code: &mut Reader, level: &Level) -> Result<Input, Fault> {
    if !code.flag()? {
        let layer = Some(code.bits(tap_width(level))?)
            .filter(|&own| (own as usize) < level.ingredients.len());
        return Ok(Input::Tap(Ingredient(layer.ok_or(Cause::Altered)? as u8)));
    }
    let input = match (code.number(2)?, code.number(1)?) {
        (SPOILED, 0) => Some(Input::TapSpoiled),
        (PEEK, 0) => Some(Input::Peek),
        (PAUSE, 0) => Some(Input::Pause),
        (PERK, perk) if (perk as usize) < PERKS.len() => Some(Input::Pick(PerkId(perk as u8))),
        (tag @ DEAL.., place) if place < Deal::PLACES.into() => Deal::KINDS
            .get((tag - DEAL) as usize)
            .map(|own| Input::Deal(own.1(place as u8))),
        _ => None,
    };
    Ok(input.ok_or(Cause::NewerCode)?)
}
