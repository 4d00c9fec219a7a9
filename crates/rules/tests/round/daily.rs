//! The Daily's calendar, and the kitchens that must never change.

use crate::script::*;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::daily::{Day, days_in_month};
use chefdash_rules::modes::tour::RESTAURANTS;
use chefdash_rules::round::{Options, Round};
use std::collections::HashSet;

fn describe(day: Day, Stage { level, .. }: Stage) -> String {
    let (year, month, date) = day.date();
    let pool: Vec<_> = level.ingredients.iter().map(|food| food.id).collect();
    let recipes = level.recipes.iter();
    let recipes: Vec<_> = recipes.map(|r| spell(&level, &r.layers)).collect();
    format!(
        "{year}-{month:02}-{date:02} #{} seed {}: {} in {} s at {} coins; {}; {}",
        level.id,
        day.seed(),
        level.target,
        level.time_s,
        level.pay.0,
        pool.join(" "),
        recipes.join(", ")
    )
}

#[test]
fn a_date_keeps_its_kitchen_and_seed_for_ever() {
    let days = [1, 2, 3, 59, 60, 359, 365, 366, 790, 3653, Day::LAST.0];
    let burgers = |day| describe(Day(day), Day(day).burger_stage());
    let mut lines = days.map(burgers).to_vec();
    lines.push(format!("2026 to 2035: {}", digest((1..=3652).map(burgers))));
    assert_pinned(&lines, include_str!("pinned/daily.txt"));
}

fn themed_days() -> impl Iterator<Item = Day> {
    (Day::FIRST_THEMED.0..=3652).map(Day)
}

#[test]
fn a_themed_date_keeps_its_kitchen_and_twists_for_ever() {
    let themed = |day: Day| {
        let twists = day.stage().level.twists;
        let settings = twists.on().map(|twist| {
            let dials = twist.dials.iter().map(|dial| (dial.get)(&twists));
            format!("{} {:?}", twist.id, Vec::from_iter(dials))
        });
        format!(
            "{}; {}",
            describe(day, day.stage()),
            String::from_iter(settings)
        )
    };
    let mut lines = Vec::from_iter(themed_days().take(7).chain([Day::LAST]).map(themed));
    lines.push(format!(
        "2027 to 2035: {}",
        digest(themed_days().map(themed))
    ));
    assert_pinned(&lines, include_str!("pinned/weekdays.txt"));
}

#[test]
fn the_days_before_the_first_themed_monday_keep_their_burgers() {
    assert_eq!(
        (Day::FIRST_THEMED.date(), Day::FIRST_THEMED.weekday()),
        ((2027, 1, 4), 0)
    );
    for day in (1..Day::FIRST_THEMED.0).map(Day) {
        assert_eq!(day.stage(), day.burger_stage());
    }
}

#[test]
fn each_weekday_visits_its_restaurant_and_sunday_has_each_boss_in_turn() {
    let mut bosses = HashSet::new();
    for day in themed_days() {
        let mut round = Round::new(day.stage(), Options::seeded(day.seed()));
        let level = round.level().clone();
        let twists = Vec::from_iter(level.twists.on().map(|twist| twist.id));
        match RESTAURANTS.get(day.weekday() as usize) {
            Some(restaurant) => assert_eq!(
                (level.dish, twists),
                (restaurant.dish, vec![restaurant.teaches])
            ),
            None => {
                assert_eq!(twists, ["fight"]);
                bosses.insert((level.dish.id(), round.fight_state().unwrap().attack.id()));
            }
        }
        round.serve(level.target);
        assert_eq!(round.outcome().stars, 3, "{day:?}");
    }
    assert_eq!(bosses.len(), 6);
}

#[test]
fn every_kitchen_of_ten_years_has_four_different_burgers_that_can_win_it() {
    for day in (1..=3652).map(Day) {
        let mut round = Round::new(day.burger_stage(), Options::seeded(day.seed()));
        let recipes = &round.level().recipes;
        assert_eq!(recipes.len(), 4);
        for (index, recipe) in recipes.iter().enumerate() {
            assert!((4..=6).contains(&recipe.layers.len()), "{day:?}");
            assert!(recipe.layers.is_sorted() && recipe.layers[..2] != [BUN, BUN]);
            assert_eq!(round.level().food(recipe.layers[0]).id, "bun");
            assert!(!recipes[..index].contains(recipe), "{day:?}");
        }
        round.serve(round.level().target);
        assert_eq!(round.outcome().stars, 3, "{day:?}");
    }
}

#[test]
fn known_dates_have_their_numbers_and_weekdays() {
    for (date, number, weekday) in [
        ((2026, 1, 1), 1, 3),
        ((2026, 12, 31), 365, 3),
        ((2028, 2, 29), 790, 1),
        ((2100, 3, 1), 27_088, 0),
        ((2400, 2, 29), 136_660, 1),
        ((9999, 12, 31), Day::LAST.0, 4),
    ] {
        let day = Day::of(date.0, date.1, date.2);
        assert_eq!(
            (day, day.weekday(), day.date()),
            (Day(number), weekday, date)
        );
    }
}

#[test]
fn each_date_is_one_more_than_the_date_before() {
    let mut number = 0;
    for (year, month) in (2026..2034).flat_map(|year| (1..=12).map(move |month| (year, month))) {
        for date in 1..=days_in_month(year, month) {
            number += 1;
            assert_eq!(Day::of(year, month, date), Day(number));
            assert_eq!(Day(number).date(), (year, month, date));
        }
    }
    assert_eq!(number, 8 * 365 + 2);
}

#[test]
fn a_century_is_a_leap_year_only_every_four_hundred_years() {
    let februaries = [2026, 2028, 2100, 2400].map(|year| days_in_month(year, 2));
    assert_eq!(februaries, [28, 29, 28, 29]);
}

#[test]
fn a_date_outside_the_calendar_gives_the_nearest_day_in_it() {
    assert_eq!(Day::of(1970, 6, 15), Day(1));
    assert_eq!(Day::of(10_000, 1, 1), Day::LAST);
    assert_eq!(Day::of(u32::MAX, u32::MAX, u32::MAX), Day::LAST);
}
