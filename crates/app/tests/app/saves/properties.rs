//! Properties that hold for any play, and for any text in storage or in an import.

use super::releases::{EXPORT_2, STORED_1, rows_2};
use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{Command, Storage};
use chefdash_career::progress::{Class, Progress};
use chefdash_career::trophies::TROPHIES;
use chefdash_career::wardrobe::ITEMS;
use chefdash_formats::export;
use chefdash_formats::save::Control;
use chefdash_formats::save::Record;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::Options;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::units::Coins;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// A change to a text: what to insert, where, and whether it replaces the next number from there
/// on.
type Mutation = (&'static str, Index, bool);

fn mutations() -> impl Strategy<Value = Vec<Mutation>> {
    let pieces = [
        "0",
        "1",
        "3",
        "255",
        "4294967294",
        "4294967295",
        "-1",
        "",
        "\"",
        "[",
        ",",
        "é",
    ];
    let mutation = (
        select(pieces.to_vec()),
        any::<Index>(),
        prop::bool::weighted(0.9),
    );
    prop::collection::vec(mutation, 1..4)
}

fn mutate(text: &str, mutations: &[Mutation]) -> String {
    let mut text = text.to_owned();
    for (piece, place, over_number) in mutations {
        let at = text.floor_char_boundary(place.index(text.len()));
        let is_digit = |letter: char| letter.is_ascii_digit();
        let start = text[at..].find(is_digit).map_or(at, |more| at + more);
        let length = text[start..].find(|letter| !is_digit(letter)).unwrap_or(0);
        text.replace_range(
            if *over_number {
                start..start + length
            } else {
                at..at
            },
            piece,
        );
    }
    text
}

/// Does all that the page does with a save, and checks that the save is then still a good one.
fn use_up(mut tab: Tab) {
    tab.run(Command::Resume(1));
    for stage in [campaign::stage(1), TODAY.stage(), rush::stage()] {
        tab.serves(stage, with(&Upgrade::ALL), 2);
    }
    tab.run(Command::Buy(Upgrade::Oven));
    tab.run(Command::Wear(&ITEMS[1]));
    let (bundle, progress) = (tab.bundle(), &tab.saved.progress);
    assert!(progress.totals.accuracy_pct() <= Some(100));
    assert!(progress.calendar.streak(TODAY) <= progress.calendar.longest_streak());
    assert!(progress.rush_table(Class::Plain).count() > 0);
    assert!(
        TROPHIES
            .iter()
            .all(|trophy| trophy.done(progress) <= trophy.goal)
    );
    assert!(Control::all().all(|control| {
        bundle
            .settings
            .control(bundle.settings.key(control))
            .is_some()
    }));
    for replay in bundle.history.bests.iter().filter_map(|kept| kept.replay()) {
        assert!(replay.play().is_over());
    }
    assert_eq!(export::read(export::write(&bundle).as_bytes()), Ok(bundle));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn stars_and_trophies_never_fall_and_coins_and_stock_never_wrap(
        coins in select(vec![0, 150, 30_000, u32::MAX - 100]),
        steps in prop::collection::vec((0..7_u32, any::<u32>()), 0..40),
    ) {
        let mut chef = Progress { wallet: Coins(coins), ..Progress::default() };
        for (step, chance) in steps {
            let before = chef.clone();
            let (upgrade, item) = (Upgrade::ALL[chance as usize % 3], &ITEMS[chance as usize % 13]);
            let (mut change, mut stock) = (0, i64::from(chef.stock(upgrade)));
            let stage = match step {
                2 => Day(TODAY.0 - chance % 3).stage(),
                3 => rush::stage(),
                _ => campaign::stage(1 + chance / 3 % 4),
            };
            match step {
                0 if chef.buy(upgrade) => (change, stock) = (-i64::from(upgrade.price().0), stock + 1),
                1 if chef.buy_item(item) => change = -i64::from(item.price.0),
                2.. if chef.is_open(&stage.pack, stage.level.id) => {
                    stock -= i64::from(stock > 0 && step > 3);
                    let options = Options { seed: chance, ..with(&[upgrade]) };
                    chef.serves(stage, options, chance / 12 % 8);
                    change = i64::from((chef.totals.coins - before.totals.coins).0);
                }
                _ => prop_assert_eq!(&chef, &before),
            }
            let wallet = (i64::from(before.wallet.0) + change).min(u32::MAX.into());
            prop_assert_eq!((i64::from(chef.wallet.0), i64::from(chef.stock(upgrade))), (wallet, stock));
            for record in &before.records {
                prop_assert!(chef.stars(&record.pack, record.level) >= record.stars);
            }
            prop_assert!(TROPHIES.iter().all(|trophy| trophy.done(&chef) >= trophy.done(&before)));
        }
    }

    #[test]
    fn a_format_1_save_with_any_damage_can_be_played_on(damage in prop::array::uniform5(mutations())) {
        let browser = Browser::default();
        for ((key, text), mutations) in STORED_1.iter().zip(&damage) {
            browser.storage.set(key, &mutate(text, mutations));
        }
        use_up(browser.tab());
    }

    #[test]
    fn a_record_with_any_damage_can_be_played_on(damage in mutations(), which in any::<Index>()) {
        let (browser, rows) = (Browser::default(), rows_2());
        for (index, (key, text)) in rows.iter().enumerate() {
            let damage = if index == which.index(rows.len()) { &damage[..] } else { &[] };
            browser.put(key, &mutate(text, damage));
        }
        use_up(browser.tab());
    }

    #[test]
    fn an_import_with_any_damage_is_refused_or_can_be_played_on(damage in mutations(), merges in any::<bool>()) {
        let whole = export::read(EXPORT_2.as_bytes()).unwrap();
        if let Ok(bundle) = export::read(mutate(EXPORT_2, &damage).as_bytes()) {
            prop_assert_eq!(&bundle, &whole);
        }
        let resealed = export::seal(2, mutate(&whole.write(), &damage).as_bytes());
        if let Ok(bundle) = export::read(resealed.as_bytes()) {
            let mut tab = Browser::default().tab();
            tab.run(if merges { Command::Merge } else { Command::Replace }(bundle.into()));
            use_up(tab);
        }
    }
}
