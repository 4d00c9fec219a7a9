//! The replay of a match for two chefs, as a code.

use crate::encoding::code::{CodeWriter, MATCH, Reader};
use crate::encoding::{Cause, Fault};
use crate::replay::{self, MAX_BYTES, MAX_INPUTS};
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::together::{Kind, MatchReplay, ROUNDS};
use chefdash_rules::round::{Options, Replay};
use chefdash_rules::units::Ms;

const KINDS: [Kind; 2] = [Kind::Duel, Kind::Coop];
/// The starting width of the time between two inputs. See [`CodeWriter::number`].
const GAP_BITS: u32 = 9;
/// The starting width of a time in a round.
const TIME_BITS: u32 = 15;

pub fn code(played: &MatchReplay) -> String {
    let mut out = CodeWriter::default();
    out.number(played.kind as u32, 1);
    // Each chef's start is written as a replay with no inputs.
    for assists in played.assists {
        let options = Options {
            assists,
            ..Options::seeded(played.seed)
        };
        replay::code::write(&mut out, &Replay::unplayed(played.stage.clone(), options));
    }
    out.number(played.reached.0, TIME_BITS);
    out.count(played.rounds.len());
    for inputs in &played.rounds {
        out.count(inputs.len());
        let mut before = Ms(0);
        for &(at, chef, input) in inputs {
            out.number((at - std::mem::replace(&mut before, at)).0, GAP_BITS);
            out.flag(chef == 1);
            replay::input_codes::write(&mut out, input, &played.stage.level);
        }
    }
    out.finish(MATCH)
}

/// Reads the code at the start of `text`. A chat app may have added other text after it.
pub fn read(text: &str) -> Result<MatchReplay, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Cause::TooLarge { limit: MAX_BYTES }.into());
    }
    let length = crate::encoding::code::length(text.as_bytes())?;
    let mut code = Reader::open(text.get(..length).unwrap_or(text))?;
    if code.kind != MATCH {
        return Err(Cause::Unrecognised.into());
    }
    let kind = *KINDS
        .get(code.number(1)? as usize)
        .ok_or(Cause::NewerCode)?;
    let (first, second) = (
        replay::code::read(&mut code)?,
        replay::code::read(&mut code)?,
    );
    let is_for_two = matches!(first.stage.mode(), Mode::Campaign | Mode::Tour);
    if !is_for_two || first.stage.level.words.is_some() {
        return Err(Cause::NewerCode.into());
    }
    let (reached, mut rounds) = (Ms(code.number(TIME_BITS)?), Vec::new());
    for _ in 0..code.count("rounds", ROUNDS)? {
        let (mut inputs, mut at) = (Vec::new(), Ms(0));
        for _ in 0..code.count("taps", MAX_INPUTS)? {
            at += Ms(code.number(GAP_BITS)?);
            let chef = usize::from(code.flag()?);
            inputs.push((
                at,
                chef,
                replay::input_codes::read(&mut code, &first.stage.level)?,
            ));
        }
        rounds.push(inputs);
    }
    code.finish()?;
    Ok(MatchReplay {
        kind,
        seed: first.options.seed,
        assists: [first.options.assists, second.options.assists],
        stage: first.stage,
        rounds,
        reached,
    })
}
