//! The 30 days of speed and accuracy, and the rank that rests on them.

use crate::chef::*;
use chefdash_career::chef_rank::ChefRank;
use chefdash_career::progress::{Career, FORM_DAYS, Progress};
use chefdash_formats::save::Record;
use chefdash_rules::modes::campaign;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::sim::SimulatedPlayer;

fn play(career: &mut Career, writer: &str, day: u32, player: SimulatedPlayer) {
    career.change(writer, 1, |progress| {
        progress.simulated(campaign::stage(1), Day(day), player, day)
    });
}

#[test]
fn each_simulated_player_gets_a_rank_of_their_own_once_they_have_played_enough() {
    for (player, id) in
        SimulatedPlayer::ALL
            .into_iter()
            .zip(["prep-cook", "line-cook", "head-chef"])
    {
        let mut chef = Progress::default();
        let rank = |chef: &Progress| ChefRank::of(&chef.form.up_to(TODAY)).map(|rank| rank.id);
        for level in 1..=20 {
            chef.simulated(campaign::stage(level), TODAY, player, level);
            assert!(level > 1 || rank(&chef).is_none());
        }
        assert_eq!(rank(&chef), Some(id), "{:?}", chef.form);
        assert_eq!(
            ChefRank::of(&chef.form.up_to(Day(TODAY.0 + FORM_DAYS))),
            None
        );
    }
}

#[test]
fn the_history_keeps_thirty_days_however_long_the_player_plays() {
    let mut career = Career::default();
    for day in 1..=200 {
        play(&mut career, "phone", day, SimulatedPlayer::Typical);
    }
    let mut days = Vec::from_iter(career.progress().form.days().iter().map(|day| day.day));
    days.sort_unstable();
    assert_eq!(days, Vec::from_iter(171..=200));
    assert_eq!(
        career
            .pieces()
            .keys()
            .filter(|name| name.starts_with("form/"))
            .count(),
        30
    );
    assert_eq!(Career::read(&career.write()), Ok(career));
}

#[test]
fn two_devices_histories_merge_in_any_order_and_count_nothing_twice() {
    let [mut phone, mut laptop] = [Career::default(), Career::default()];
    for day in [1, 40, 41] {
        play(&mut phone, "phone", day, SimulatedPlayer::Novice);
    }
    for day in [31, 41, 42] {
        play(&mut laptop, "laptop", day, SimulatedPlayer::Expert);
    }
    let (mut one_way, mut other_way) = (phone.clone(), laptop.clone());
    one_way.merge(&laptop);
    one_way.merge(&laptop);
    other_way.merge(&Career::from_pieces(
        phone.generation,
        phone.pieces().into_values(),
    ));
    let form = one_way.progress().form;
    assert_eq!(form, other_way.progress().form);
    assert_eq!(
        Vec::from_iter(form.days().iter().map(|day| day.day)),
        [31, 40, 41, 42]
    );
    assert_eq!(
        form.on(Day(41)),
        laptop.progress().form.on(Day(41)),
        "the laptop had more taps"
    );

    play(&mut one_way, "phone", 42, SimulatedPlayer::Novice);
    let taps = |career: &Career| career.progress().form.on(Day(42)).unwrap().taps;
    other_way.merge(&one_way);
    assert!(taps(&other_way) > taps(&laptop));
}
