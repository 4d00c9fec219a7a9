//! A copy of a new player's first round, which is played while the store's code is still
//! downloading.
//!
//! The code that writes the copy is in the first download, so it is kept small. The copy is a list
//! of numbers: the round's id, seed and time, and then each input's time and ingredient. The round
//! is always level 1, with no upgrade or assist.

use crate::store::save::{Command, Moment, Save};
use crate::store::tabs::Storage;
use chefdash_career::progress::RoundId;
use chefdash_formats::save::Claim;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Input, Options, Replay};
use chefdash_rules::units::Ms;
use std::fmt::Write;

pub(crate) const KEY: &str = "chefdash.first-round";
/// This number stands for a pause, in place of an ingredient. Level 1 has no other kind of input.
const PAUSE: u8 = u8::MAX;

/// Copies a new player's first round to `localStorage`, from a command that is waiting for the
/// store. `first` remembers the id of the first round that began, so that later rounds are not
/// copied.
pub fn copy_first_round(storage: &impl Storage, first: &mut Option<RoundId>, command: &Command) {
    if let Command::Keep { claim, round, .. } | Command::Settle(claim, round) = command
        && *first.get_or_insert(claim.id) == claim.id
    {
        let mut text = String::new();
        let mut add = |number: u32| _ = write!(text, "{number} ");
        add(claim.id.0);
        add(round.options().seed);
        add(round.now().0);
        for &(at, input) in &round.replay().inputs {
            add(at.0);
            add(match input {
                Input::Tap(layer) => layer.0.into(),
                _ => PAUSE.into(),
            });
        }
        storage.set(KEY, &text);
    }
}

fn read(text: &str) -> Option<(Claim, Replay, Ms)> {
    let numbers = text.split_whitespace().map(|word| word.parse().ok());
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    let (&[id, seed, now], inputs) = numbers.split_first_chunk()?;
    let stage = campaign::stage(1);
    let input = |&[at, kind]: &[u32; 2]| match u8::try_from(kind).ok()? {
        PAUSE => Some((Ms(at), Input::Pause)),
        layer => (usize::from(layer) < stage.level.ingredients.len())
            .then_some((Ms(at), Input::Tap(Ingredient(layer)))),
    };
    let inputs: Vec<_> = inputs
        .as_chunks()
        .0
        .iter()
        .map(input)
        .collect::<Option<_>>()?;
    let replay = Replay {
        stage,
        options: Options::seeded(seed),
        inputs,
        left: None,
    };
    Some((Claim::first(id), replay, Ms(now)))
}

/// Makes the copied round the current round. It does so only in a save that has had no other round,
/// so the copy is never taken in twice.
pub(crate) fn take_in(save: &mut Save, storage: &dyn Storage, at: Moment) {
    let is_new = save.device.writer.is_none() && *save.career == Default::default();
    if let Some((claim, replay, now)) = storage
        .get(KEY)
        .filter(|_| is_new)
        .and_then(|text| read(&text))
    {
        save.begin_round(claim, replay.stage.clone(), replay.options, at);
        save.bank_round(claim, &replay.play_until(now), at);
    }
}
