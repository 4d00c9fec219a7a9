//! A cup, in which everyone plays each of the chosen levels, and the most points win.

use super::{FinishedRound, FormatRules, results};
use crate::limits::CUP_BREAK_MS;
use chefdash_formats::room::{Placing, Points};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

#[derive(Serialize, Deserialize)]
pub struct Cup;

/// Last place is worth one point, and each place above it one more. A cook who served nothing gets
/// none.
fn points_for(placing: &Placing, cooks: usize) -> u32 {
    if placing.orders == 0 {
        0
    } else {
        cooks as u32 + 1 - placing.place
    }
}

fn total_of(placing: &Placing) -> u32 {
    placing.points.map_or(0, |points| points.total)
}

impl FormatRules for Cup {
    fn drops_those_who_leave(&self) -> bool {
        true
    }

    fn add_round(&self, earlier: Vec<Placing>, mut round: Vec<Placing>) -> Vec<Placing> {
        let cooks = round.len();
        for placing in &mut round {
            let before = earlier
                .iter()
                .find(|old| old.chef.seat == placing.chef.seat);
            let gained = points_for(placing, cooks);
            let total = before.map_or(0, total_of) + gained;
            placing.points = Some(Points { total, gained });
        }
        round.extend(results::absent_from(&round, earlier));
        results::rank_by(&mut round, |placing| {
            (placing.out, Reverse(total_of(placing)))
        });
        round
    }

    fn has_another_round(&self, after: FinishedRound) -> bool {
        after.people_left > 1 && (after.number as usize) < after.levels
    }

    fn break_ms(&self) -> i64 {
        CUP_BREAK_MS
    }
}
