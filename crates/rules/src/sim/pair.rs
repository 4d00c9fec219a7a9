//! Two simulated players in one match.

use super::{Picker, SimulatedCook, SimulatedPlayer};
use crate::modes::together::{Kind, Match};
use crate::round::Input;
use crate::units::Ms;
use std::collections::VecDeque;

/// The inputs that a chef is about to make, in order. `None` means waiting until that time.
type Plan = VecDeque<(Ms, Option<Input>)>;

/// Plays `game` from where it stands to its end.
pub fn finish_match(game: &mut Match, players: [SimulatedPlayer; 2]) {
    let (kind, seed) = (game.replay().kind, game.replay().seed);
    let mut cooks = [0, 1].map(|chef| {
        let cook = SimulatedCook::new(players[chef], seed.wrapping_mul(2) + chef as u32);
        // In co-op the chefs must agree on a customer of the Line, and `Random` always serves the
        // oldest.
        cook.picking(if kind == Kind::Coop {
            Picker::Random
        } else {
            Picker::Planner
        })
    });
    let mut plans = [Plan::new(), Plan::new()];
    while !game.is_over() {
        if game.next_round() {
            plans = Default::default();
        }
        for chef in 0..2 {
            let mut kitchen = game.kitchen(chef);
            let has_turn = kitchen
                .next_layer()
                .is_none_or(|layer| kitchen.has_tile(layer));
            let is_free = match kind {
                Kind::Duel => plans[chef].is_empty(),
                Kind::Coop => plans.iter().all(Plan::is_empty),
            };
            if is_free && has_turn && !kitchen.is_over() {
                let known = kitchen.replay().inputs.len();
                cooks[chef].step(&mut kitchen);
                let inputs = &kitchen.replay().inputs[known..];
                plans[chef].extend(inputs.iter().map(|&(at, input)| (at, Some(input))));
                plans[chef].push_back((kitchen.now(), None));
            }
        }
        // Carry out the earliest planned step of either chef.
        let chef = (0..2).min_by_key(|&cook| plans[cook].front().map_or(Ms::MAX, |next| next.0));
        let chef = chef.unwrap_or(0);
        match plans[chef].pop_front() {
            Some((at, Some(input))) => game.input(at, chef, input),
            wait => game.advance(wait.map_or(Ms::MAX, |(at, _)| at)),
        };
    }
}
