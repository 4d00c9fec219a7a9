//! Properties of merging, for any careers that three devices can reach through resets, undos and
//! old copies.

use super::releases::EXPORT_1;
use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::Command;
use chefdash_career::progress::{Career, Class, Progress};
use chefdash_career::trophies::TROPHIES;
use chefdash_career::wardrobe::ITEMS;
use chefdash_formats::export;
use chefdash_formats::save::{Bundle, Record};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::upgrades::Upgrade::{self, Knife, Oven};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Browsers with storage of their own, and one clock.
fn devices<const N: usize>() -> [Tab; N] {
    let clock = Browser::default().clock;
    [(); N].map(|()| {
        Browser {
            clock: clock.clone(),
            ..Browser::default()
        }
        .tab()
    })
}

fn merged(one: &Career, other: &Career) -> Career {
    let mut both = one.clone();
    both.merge(other);
    both
}

fn merge_into(tab: &mut Tab, other: &Tab) {
    tab.run(Command::Merge(other.bundle().into()));
}

/// Carries out the steps. Returns every copy of a save that existed along the way, and all the
/// coins that were earned.
fn live_through(steps: &[(usize, u32, u32)]) -> (Vec<Bundle>, u32) {
    let mut tabs = devices::<3>();
    let mut copies = vec![export::read(EXPORT_1.as_bytes()).unwrap()];
    let mut earned = copies[0].career.progress().totals.coins.0;
    for &(device, step, chance) in steps {
        let tab = &mut tabs[device];
        let (upgrade, copy) = (
            Upgrade::ALL[chance as usize % 3],
            &copies[chance as usize % copies.len()],
        );
        let command = match step {
            0 | 1 => Command::Buy(upgrade),
            2 => Command::Wear(&ITEMS[chance as usize % 2]),
            3 => Command::Rename(format!("Chef {}", chance % 3)),
            4 => Command::Reset,
            5 => Command::Replace(copy.clone().into()),
            6 => tab
                .earlier()
                .pop()
                .map_or(Command::Reread, |undo| Command::Replace(undo.into())),
            7 | 8 => Command::Merge(copy.clone().into()),
            _ => {
                let stage = [
                    campaign::stage(1),
                    rush::stage(),
                    Day(TODAY.0 - chance % 2).stage(),
                ];
                let before = tab.saved.progress.totals.coins;
                tab.serves(
                    stage[step as usize % 3].clone(),
                    with(&[upgrade]),
                    chance / 3 % 8,
                );
                earned += (tab.saved.progress.totals.coins - before).0;
                Command::Reread
            }
        };
        tab.run(command);
        copies.push(tab.bundle());
    }
    (copies, earned)
}

fn keeps_all_of(both: &Progress, one: &Progress) -> bool {
    one.records
        .iter()
        .all(|record| both.stars(&record.pack, record.level) >= record.stars)
        && TROPHIES
            .iter()
            .all(|trophy| trophy.is_won(both) || !trophy.is_won(one))
        && one.owned.iter().all(|id| both.owned.contains(id))
        && both.totals.orders >= one.totals.orders
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn merging_has_one_result_that_loses_no_star_and_mints_no_coin(
        steps in prop::collection::vec((0..3_usize, 0..16_u32, any::<u32>()), 8..40),
    ) {
        let (copies, earned) = live_through(&steps);
        let careers = Vec::from_iter(copies.iter().map(|copy| &copy.career));
        let mut all = Career::default();
        for (index, a) in careers.iter().enumerate() {
            let [b, c] = [7, 11].map(|step| careers[(index * step + 3) % careers.len()]);
            prop_assert_eq!(merged(a, b), merged(b, a));
            prop_assert_eq!(merged(&merged(a, b), c), merged(a, &merged(b, c)));
            prop_assert_eq!(&merged(a, a), *a);
            prop_assert_eq!(&Career::from_pieces(a.generation, a.pieces().into_values()), *a);
            prop_assert_eq!(merged(a, &b.changes_from(a)), merged(a, b));
            prop_assert!(keeps_all_of(&merged(a, b).progress(), &a.progress()));
            all.merge(a);
            for progress in [a.progress(), merged(a, b).progress(), all.progress()] {
                prop_assert!(progress.totals.coins.0 <= earned && progress.wallet.0 <= 150 + earned);
            }
        }
        prop_assert_eq!(all.progress().totals.coins.0, earned);
    }
}

#[test]
fn coins_spent_twice_apart_buy_both_things_and_leave_no_debt() {
    let [mut phone, mut laptop] = devices();
    for _ in 0..3 {
        phone.run(Command::Buy(Oven));
        laptop.run(Command::Buy(Knife));
    }
    merge_into(&mut phone, &laptop);
    assert_eq!((phone.wallet(), phone.saved.progress.stock), (0, [3, 3, 0]));
    phone.level(1, 1);
    merge_into(&mut laptop, &phone);
    assert_eq!([phone.wallet(), laptop.wallet()], [25, 25]);
}

#[test]
fn the_daily_try_that_began_first_counts_and_the_later_name_stands() {
    let [mut phone, mut laptop] = devices();
    for (tab, orders, name) in [(&mut phone, 1, "Zed"), (&mut laptop, 5, "Ana")] {
        tab.serves(TODAY.stage(), plain(), orders);
        tab.run(Command::Rename(name.into()));
    }
    merge_into(&mut laptop, &phone);
    let progress = &laptop.saved.progress;
    assert_eq!(
        (
            progress.calendar.first_try(TODAY).unwrap().orders,
            progress.name()
        ),
        (1, Some("Ana"))
    );
}

#[test]
fn a_career_does_not_grow_with_rounds_played() {
    let [mut tab] = devices();
    let [early, late] = [20, 200].map(|rounds| {
        (0..rounds).for_each(|_| drop(tab.level(1, 1)));
        tab.bundle().career.write().len()
    });
    assert!(late < early + 80, "{early} to {late} bytes");
}

#[test]
fn an_unfinished_try_becomes_practice_when_an_earlier_one_is_merged_in() {
    let [mut phone, mut laptop] = devices();
    phone.serves(TODAY.stage(), plain(), 1);
    let (claim, mut round) = laptop.begin(TODAY.stage(), plain());
    merge_into(&mut laptop, &phone);
    serve(&mut round, 5);
    assert!(!laptop.settle(claim, &round).unwrap().first_try);
    assert_eq!(
        laptop
            .saved
            .progress
            .calendar
            .first_try(TODAY)
            .unwrap()
            .orders,
        1
    );
}

#[test]
fn two_undated_versions_of_a_draft_are_both_kept_once() {
    let one = export::read(EXPORT_1.as_bytes()).unwrap();
    let mut other = one.clone();
    other.works.0.get_mut("draft/draft").unwrap().json = Some("{}".to_owned().into());
    let both = one.clone().merged(&other);
    assert_eq!(both.works.library().drafts.len(), 2);
    assert_eq!(
        [other.clone().merged(&one), both.clone().merged(&other)],
        [both.clone(), both]
    );
}

#[test]
fn a_rush_that_was_exported_in_mid_run_is_listed_once() {
    let [mut tab, mut other] = devices();
    let (claim, mut round) = tab.begin(rush::stage(), plain());
    serve(&mut round, 2);
    tab.bank(claim, &round);
    let export = tab.bundle();
    other.run(Command::Replace(export.clone().into()));
    assert_eq!(other.saved.progress.totals.orders, 2);
    serve(&mut round, 2);
    tab.settle(claim, &round);
    tab.run(Command::Merge(export.into()));
    let runs = tab.saved.progress.rush_table(Class::Plain);
    assert_eq!(Vec::from_iter(runs.map(|run| run.mark.orders)), [4]);
    assert_eq!(tab.saved.history.latest.len(), 1);
}

#[test]
fn of_two_food_truck_bests_the_one_with_more_takings_stays() {
    use chefdash_career::progress::{Career, Class, LevelRecord, Mark};
    use chefdash_rules::units::{Coins, Ms};
    let career = |orders, takings| {
        let best = Mark {
            class: Class::Plain,
            orders,
            last_serve_ms: Ms(1),
            coins: Coins(takings),
        };
        let record = LevelRecord {
            pack: "truck".into(),
            level: 11,
            bests: vec![best],
            ..LevelRecord::default()
        };
        let mut career = Career::default();
        career.change("phone", 1, |progress| progress.records.push(record));
        career
    };
    let mut merged = career(90, 50_000);
    merged.merge(&career(70, 200_000));
    assert_eq!(merged.progress().records[0].bests[0].coins, Coins(200_000));
}
