use crate::browser::Browser;
use crate::chef::TODAY;
use crate::page::Page;
use chefdash_app::App;
use chefdash_app::store::Command;
use chefdash_rules::modes::daily::Day;

#[test]
fn two_players_get_the_same_orders_from_different_grids() {
    let [first, second] = [1, 2].map(|app_seed| {
        let mut page = Page::open(&Browser::default());
        page.app = App::new(app_seed);
        page.command(Command::Load);
        page.start(TODAY.stage());
        let (mut orders, mut grids) = (Vec::new(), Vec::new());
        for _ in 0..4 {
            orders.push(page.round().order().clone());
            grids.push(page.round().grid().to_vec());
            page.serve(1);
        }
        (orders, grids)
    });
    assert_eq!(first.0, second.0);
    assert_ne!(first.1, second.1);
}

#[test]
fn a_past_day_earns_its_stars_but_does_not_extend_the_streak() {
    let (mut page, yesterday) = (Page::open(&Browser::default()), Day(TODAY.0 - 1));
    page.play(TODAY.stage(), 1);
    page.play(yesterday.stage(), 1);
    let calendar = &page.progress().calendar;
    assert_eq!(calendar.first_try(yesterday).unwrap().stars, 1);
    assert_eq!(calendar.streak(TODAY), 1);
}

#[test]
fn a_round_that_runs_past_midnight_counts_for_the_day_it_began_on() {
    let (mut page, tomorrow) = (Page::open(&Browser::default()), Day(TODAY.0 + 1));
    page.start(TODAY.stage());
    page.wait(5000);
    page.tab.today = tomorrow;
    page.serve(1);
    page.finish();
    assert_eq!(page.results().level().id, TODAY.0);
    let calendar = &page.progress().calendar;
    assert_eq!(calendar.streak(tomorrow), 1);
    assert!(calendar.first_try(tomorrow).is_none());
}

#[test]
fn a_streak_runs_across_the_change_from_burgers_to_the_restaurants() {
    let mut page = Page::open(&Browser::default());
    for (date, dish) in [(3, "burger"), (4, "tacos"), (5, "sushi")] {
        page.tab.today = Day::of(2027, 1, date);
        page.start(page.tab.today.stage());
        assert_eq!(page.round().level().dish.id(), dish);
        page.cook_until(|round| round.score().orders() == 1);
        page.finish();
    }
    assert_eq!(page.progress().calendar.streak(page.tab.today), 3);
}

#[test]
fn a_first_try_keeps_the_time_of_its_knockout() {
    use crate::chef::{Play, plain};
    use chefdash_career::progress::{FirstTry, Progress};
    use chefdash_rules::sim::{SimulatedCook, SimulatedPlayer};

    let (mut chef, sunday) = (Progress::default(), chefdash_rules::modes::daily::Day(375));
    let time = std::cell::Cell::new(0);
    chef.round(sunday.stage(), plain(), sunday, &|round| {
        SimulatedCook::new(SimulatedPlayer::Expert, 1).finish(round);
        time.set(round.now().0);
    });
    let first_try = chef.calendar.first_try(sunday).unwrap();
    assert!(first_try.knockout.unwrap().0.abs_diff(time.get()) <= 50);
    assert_eq!(FirstTry::from(<[u32; 6]>::from(first_try)), first_try);
}
