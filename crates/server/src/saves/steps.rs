//! A large request is merged in many short transactions, so that other players' writes get their
//! turns in between. Merging a part of a save is harmless, and sending it again completes it.

use super::pieces::Pieces;
use chefdash_formats::save::Work;
use std::collections::BTreeMap;

/// About how much one step writes, in bytes. It holds at least one row, however large that is.
const STEP_BYTES: usize = 64 << 10;
/// The least that a row counts for, since even a short one has to be looked up and indexed.
const LEAST_PIECE_BYTES: usize = 256;
const LEAST_WORK_BYTES: usize = 2048;

/// The pieces and works that one transaction merges.
#[derive(Default)]
pub struct MergeStep {
    pub pieces: Pieces,
    pub works: BTreeMap<String, Work>,
    bytes: usize,
}

/// Splits a request into steps. It returns at least one step, even for an empty request.
pub fn split(pieces: Pieces, works: BTreeMap<String, Work>) -> Vec<MergeStep> {
    let mut steps = vec![MergeStep::default()];
    for (name, text) in pieces {
        let step = reserve_in_step(&mut steps, text.len().max(LEAST_PIECE_BYTES));
        step.pieces.insert(name, text);
    }
    for (key, work) in works {
        let bytes = work.json.as_ref().map_or(0, |json| json.len());
        let step = reserve_in_step(&mut steps, bytes.max(LEAST_WORK_BYTES));
        step.works.insert(key, work);
    }
    steps
}

/// Counts `bytes` against the last step, or against a new step if they do not fit, and returns that
/// step.
fn reserve_in_step(steps: &mut Vec<MergeStep>, bytes: usize) -> &mut MergeStep {
    let is_full = |step: &MergeStep| step.bytes > 0 && step.bytes + bytes > STEP_BYTES;
    if steps.last().is_none_or(is_full) {
        steps.push(MergeStep::default());
    }
    let last = steps.len() - 1;
    steps[last].bytes += bytes;
    &mut steps[last]
}
