//! A knockout, in which short heats each drop the slowest cooks until one is left.

use super::{FinishedRound, FormatRules, NextRound, RoundPlan, results};
use chefdash_formats::room::Placing;
use chefdash_rules::modes::together::party;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

#[derive(Serialize, Deserialize)]
pub struct Knockout;

impl FormatRules for Knockout {
    fn plan_round(&mut self, next: NextRound) -> RoundPlan {
        RoundPlan::on(party::heat(&next.stage, next.number))
    }

    fn drops_those_who_leave(&self) -> bool {
        true
    }

    /// Cooks who share a place are never separated. If the cut falls among them, they all go on,
    /// unless nobody would then drop. In that case they all drop, or share the win if nobody is
    /// ahead of them.
    fn survivors(&self, places: &[u32], present: usize) -> usize {
        // Those who have left fill the dropping places first, so fewer of the others drop.
        let cut = party::survivors(places.len()).min(present);
        let Some(&last_safe_place) = places[..cut].last() else {
            return 0;
        };
        let ahead = places.partition_point(|&place| place < last_safe_place);
        let with_ties = places.partition_point(|&place| place <= last_safe_place);
        if with_ties == places.len() && ahead > 0 {
            ahead
        } else {
            with_ties
        }
    }

    /// Whoever lasted more heats is ranked higher.
    fn add_round(&self, earlier: Vec<Placing>, mut round: Vec<Placing>) -> Vec<Placing> {
        round.extend(results::absent_from(&round, earlier));
        results::rank_by(&mut round, |placing| {
            (Reverse(placing.round_in_match), placing.place)
        });
        round
    }

    /// A heat that drops nobody was a tie between everyone, and they share the win.
    fn has_another_round(&self, after: FinishedRound) -> bool {
        after.people_left > 1 && after.people_left < after.cooks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cut_never_separates_cooks_who_share_a_place() {
        for (places, survivors) in [
            (&[1, 2, 3, 4, 5, 6][..], 4),
            (&[1, 2, 3, 4, 4, 6], 5),
            (&[1, 2, 3, 3, 3, 3], 2),
            (&[1, 1, 1], 3),
            (&[1, 1], 2),
            (&[1, 2], 1),
        ] {
            assert_eq!(
                Knockout.survivors(places, places.len()),
                survivors,
                "{places:?}"
            );
        }
    }

    #[test]
    fn nobody_who_has_left_survives() {
        assert_eq!(Knockout.survivors(&[1, 2, 3], 1), 1);
        assert_eq!(Knockout.survivors(&[1, 2, 3], 0), 0);
    }
}
