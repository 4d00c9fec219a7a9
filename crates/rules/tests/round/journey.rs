//! The campaign's chapters and side goals.

use crate::script::*;
use chefdash_rules::modes::journey::{Chapter, GoalProgress, SideGoal};
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Options, Round};
use chefdash_rules::sim::{SimulatedPlayer, Trial};

fn level(id: u32) -> Round {
    Round::new(campaign::stage(id), Options::seeded(7))
}

fn standing(round: &Round) -> GoalProgress {
    SideGoal::of(round.stage()).unwrap().standing(round)
}

#[test]
fn four_chapters_of_five_levels_end_in_the_arena() {
    let room = |id| Chapter::of(&campaign::stage(id)).unwrap().room;
    assert_eq!(
        [1, 5, 6, 15, 16, 20].map(room),
        ["diner", "diner", "market", "rooftop", "arena", "arena"]
    );
    assert_eq!(
        (Chapter::of(&rush::stage()), SideGoal::of(&rush::stage())),
        (None, None)
    );
}

#[test]
fn a_slip_misses_the_goal_of_no_slips_only_before_it_is_met() {
    let mut round = level(1);
    round.serve(2);
    assert_eq!(standing(&round), GoalProgress::Open { done: 2, goal: 3 });
    let mut careless = round.clone();
    careless.slip();
    round.serve(1);
    round.slip();
    assert_eq!(
        [&round, &careless].map(standing),
        [GoalProgress::Met, GoalProgress::Missed]
    );
}

#[test]
fn a_slip_starts_the_count_at_the_top_combo_again() {
    let mut round = level(2);
    round.serve(5);
    assert_eq!(standing(&round), GoalProgress::Open { done: 1, goal: 2 });
    round.slip();
    round.settle();
    assert_eq!(standing(&round), GoalProgress::Open { done: 0, goal: 2 });
    round.serve(6);
    assert_eq!(standing(&round), GoalProgress::Met);
}

#[test]
fn a_regulars_ghost_wins_by_serving_its_orders_first() {
    let mut round = level(3);
    round.serve(4);
    round.wait(22_000 - 1 - round.now().0);
    let mut late = round.clone();
    round.build();
    late.wait(1);
    late.build();
    assert_eq!(
        [&round, &late].map(standing),
        [GoalProgress::Met, GoalProgress::Missed]
    );
}

#[test]
fn every_goal_can_be_met_with_no_clock() {
    for id in 1..=campaign::LEVELS {
        let mut round = Round::new(campaign::stage(id), assisted(clock(Assists::NO_CLOCK)));
        round.serve(30);
        assert_eq!(standing(&round), GoalProgress::Met, "level {id}");
    }
}

#[test]
fn a_simulated_expert_meets_every_goal_one_time_in_three() {
    for id in 1..=campaign::LEVELS {
        let stage = campaign::stage(id);
        let rounds = Trial::new(&stage, SimulatedPlayer::Expert, 150).played();
        let met = rounds
            .filter(|round| standing(round) == GoalProgress::Met)
            .count();
        assert!(met >= 50, "level {id}: {met} of 150");
    }
}
