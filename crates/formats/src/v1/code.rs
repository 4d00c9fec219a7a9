//! The parts of a code that format 1 names by place: twists, stages and inputs. Every place is taken.

use crate::encoding::code::{Reader, Writer};
use crate::encoding::{Cause, Fault};
use chefdash_rules::content::level::{Ingredient, Level, MAX_TILES};
use chefdash_rules::modes::rush::{PERKS, PerkId};
use chefdash_rules::modes::{campaign, daily, rush};
use chefdash_rules::round::Input;
use chefdash_rules::twists::{Boss, Memory, Requests, Timing, Twists, Vip};
use chefdash_rules::units::Ms;

/// How many of the pantry's dishes it knows, with their foods.
pub const DISHES: usize = 6;
/// The packs whose levels the rules compute.
const BUILT_IN: [&str; 3] = [campaign::ID, daily::ID, rush::ID];

/// The widths of an ingredient, of a small number and of a time.
const TILE: u32 = 4;
const SMALL: u32 = 4;
const TIME: u32 = 11;

/// An input is four bits: an ingredient, or one of these.
const SPOILED: u32 = 12;
const PEEK: u32 = 13;
const PAUSE: u32 = 14;
const PERK: u32 = 15;
const _: () = assert!(MAX_TILES <= SPOILED as usize);

pub fn write_twists(out: &mut Writer, twists: Twists) {
    out.optional(twists.requests.map(|own| own.percent), 6);
    out.flag(twists.spoiled);
    out.optional(twists.vip.map(|own| own.every), SMALL);
    if let Some(vip) = twists.vip {
        out.number(vip.ms_per_layer.0, TIME);
    }
    out.optional(twists.timing.map(|own| own.cook.0), TIME);
    if let Some(timing) = twists.timing {
        out.number(timing.window.0, TIME);
        out.bits(timing.ingredient.0.into(), TILE);
    }
    out.optional(twists.memory.map(|own| own.after_layers), SMALL);
    out.optional(twists.boss.map(|own| own.mistake.0), TIME);
}

pub fn read_twists(code: &mut Reader) -> Result<Twists, Fault> {
    let mut twists = Twists {
        requests: code.optional(6)?.map(|percent| Requests { percent }),
        spoiled: code.flag()?,
        ..Twists::default()
    };
    if let Some(every) = code.optional(SMALL)? {
        twists.vip = Some(Vip {
            every,
            ms_per_layer: Ms(code.number(TIME)?),
        });
    }
    if let Some(cook) = code.optional(TIME)? {
        twists.timing = Some(Timing {
            cook: Ms(cook),
            window: Ms(code.number(TIME)?),
            ingredient: Ingredient(code.bits(TILE)? as u8),
        });
    }
    twists.memory = code
        .optional(SMALL)?
        .map(|after_layers| Memory { after_layers });
    twists.boss = code.optional(TIME)?.map(|ms| Boss { mistake: Ms(ms) });
    Ok(twists)
}

/// `None` for a stage that carries its level.
pub fn write_built_in(out: &mut Writer, pack: Option<&str>) {
    let place = BUILT_IN.iter().position(|&id| Some(id) == pack);
    out.bits(place.unwrap_or(BUILT_IN.len()) as u32, 2);
}

pub fn read_built_in(code: &mut Reader) -> Result<Option<String>, Fault> {
    Ok(BUILT_IN.get(code.bits(2)? as usize).map(|&id| id.into()))
}

pub fn write_input(out: &mut Writer, input: Input) {
    let kind = match input {
        Input::Tap(layer) => layer.0.into(),
        Input::TapSpoiled => SPOILED,
        Input::Peek => PEEK,
        // A replay with a deal is never written in this format.
        Input::Pause | Input::Deal(_) => PAUSE,
        Input::Pick(_) => PERK,
    };
    out.bits(kind, 4);
    if let Input::Pick(perk) = input {
        out.number(perk.0.into(), 4);
    }
}

pub fn read_input(code: &mut Reader, level: &Level) -> Result<Input, Fault> {
    Ok(match code.bits(4)? {
        SPOILED => Input::TapSpoiled,
        PEEK => Input::Peek,
        PAUSE => Input::Pause,
        PERK => match code.number(4)? {
            perk if (perk as usize) < PERKS.len() => Input::Pick(PerkId(perk as u8)),
            _ => return Err(Cause::NewerCode.into()),
        },
        layer if (layer as usize) < level.ingredients.len() => Input::Tap(Ingredient(layer as u8)),
        _ => return Err(Cause::Altered.into()),
    })
}
