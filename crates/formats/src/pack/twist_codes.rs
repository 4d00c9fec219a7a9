//! A level's twists as the bits of a code. Format 2 names each twist by its id, so that new twists
//! fit. Format 1, which is only read, has a fixed place for each of the first six.

use crate::encoding::code::{CodeWriter, Reader};
use crate::encoding::{Cause, Fault};
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::twists::{Boss, Memory, Requests, Scale, TWISTS, Timing, Twists, Vip};
use chefdash_rules::units::Ms;

const MAX_ID_CHARACTERS: usize = 32;

/// The widths, in bits, of a time and of the other numbers in format 1.
const TIME_BITS: u32 = 11;
const PERCENT_BITS: u32 = 6;
const SMALL_BITS: u32 = 4;

fn width(scale: Scale) -> u32 {
    if scale == Scale::Milliseconds {
        TIME_BITS
    } else {
        3
    }
}

/// Writes each twist as a 1 bit, its id and its settings. A 0 bit ends the list.
pub fn write(out: &mut CodeWriter, twists: Twists) {
    for twist in twists.on() {
        out.flag(true);
        out.text(twist.id);
        for dial in twist.dials {
            out.number((dial.get)(&twists), width(dial.scale));
        }
    }
    out.flag(false);
}

pub fn read(code: &mut Reader) -> Result<Twists, Fault> {
    let mut twists = Twists::default();
    while code.flag()? {
        let id = code.text("twists", MAX_ID_CHARACTERS)?;
        let twist = TWISTS
            .iter()
            .find(|twist| twist.id == id)
            .ok_or(Cause::NewerCode)?;
        (twist.set_enabled)(&mut twists, true);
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

pub fn read_format_1(code: &mut Reader) -> Result<Twists, Fault> {
    let mut twists = Twists {
        requests: code
            .optional(PERCENT_BITS)?
            .map(|percent| Requests { percent }),
        spoiled: code.flag()?,
        ..Twists::default()
    };
    if let Some(every) = code.optional(SMALL_BITS)? {
        twists.vip = Some(Vip {
            every,
            ms_per_layer: Ms(code.number(TIME_BITS)?),
        });
    }
    if let Some(cook) = code.optional(TIME_BITS)? {
        twists.timing = Some(Timing {
            cook: Ms(cook),
            window: Ms(code.number(TIME_BITS)?),
            ingredient: Ingredient(code.bits(SMALL_BITS)? as u8),
        });
    }
    twists.memory = code
        .optional(SMALL_BITS)?
        .map(|after_layers| Memory { after_layers });
    twists.boss = code.optional(TIME_BITS)?.map(|ms| Boss { mistake: Ms(ms) });
    Ok(twists)
}
