//! What holds for any play, and for any text in storage or in an import.

use crate::chef::*;
use crate::transfer::{EXPORT, STORED};
use chefdash_app::store::{MemoryStorage, Save, Storage};
use chefdash_career::progress::{Class, Progress};
use chefdash_career::trophies::TROPHIES;
use chefdash_career::wardrobe::ITEMS;
use chefdash_formats::v1::save::{Control, transfer};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::Options;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::units::Coins;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// What to put in, where, and whether it takes the place of the number that is next from there.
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
fn use_up(mut save: Save) {
    save.resume_round(1);
    for stage in [campaign::stage(1), TODAY.stage(), rush::stage()] {
        save.serves(stage, with(&Upgrade::ALL), 2);
    }
    save.change(|progress: &mut Progress| {
        progress.buy(Upgrade::Oven);
        for item in &ITEMS {
            progress.buy_item(item);
        }
    });
    let bundle = save.bundle(TODAY);
    let progress = &bundle.progress;
    assert!(progress.totals.accuracy_pct() <= Some(100));
    assert!(progress.calendar.streak(TODAY) <= progress.calendar.longest_streak());
    assert!(progress.rush_table(Class::Plain).count() > 0);
    assert!(
        TROPHIES
            .iter()
            .all(|trophy| trophy.done(progress) <= trophy.goal)
    );
    assert!(Control::all().all(|own| bundle.settings.control(bundle.settings.key(own)).is_some()));
    for replay in bundle.history.bests.iter().filter_map(|kept| kept.replay()) {
        assert!(replay.play().is_over());
    }
    assert_eq!(
        transfer::read(transfer::write(&bundle).as_bytes()),
        Ok(bundle)
    );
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
        let mut chef = Progress::default();
        chef.wallet = Coins(coins);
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
            prop_assert!(TROPHIES.iter().all(|own| own.done(&chef) >= own.done(&before)));
        }
    }

    #[test]
    fn a_stored_save_with_any_damage_can_be_played_on(
        damage in prop::array::uniform5(mutations()),
    ) {
        let storage = MemoryStorage::default();
        for ((key, text), mutations) in STORED.iter().zip(&damage) {
            storage.set(key, &mutate(text, mutations)).unwrap();
        }
        use_up(tab(&storage));
    }

    #[test]
    fn an_import_with_any_damage_is_refused_or_can_be_played_on(damage in mutations()) {
        let whole = transfer::read(EXPORT.as_bytes()).unwrap();
        if let Ok(bundle) = transfer::read(mutate(EXPORT, &damage).as_bytes()) {
            prop_assert_eq!(&bundle, &whole);
        }
        let resealed = transfer::seal(mutate(&whole.text(), &damage).as_bytes());
        if let Ok(bundle) = transfer::read(resealed.as_bytes()) {
            let save = tab(&MemoryStorage::default());
            prop_assert_eq!(save.replace(&bundle, TODAY), Ok(()));
            use_up(save);
        }
    }
}
