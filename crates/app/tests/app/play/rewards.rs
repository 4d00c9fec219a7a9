//! The wardrobe, trophies and loyalty cards.

use crate::chef::*;
use chefdash_career::loyalty;
use chefdash_career::progress::Progress;
use chefdash_career::trophies::{self, Feat, TROPHIES};
use chefdash_career::wardrobe::{self, ITEMS, Item, Slot};
use chefdash_rules::content::regulars;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::units::{Coins, Ms};
use chefdash_texts::{LANGUAGES, Words, trophy_task};

fn item(id: &str) -> &'static Item {
    wardrobe::find(id).unwrap()
}

fn rich() -> Progress {
    Progress {
        wallet: Coins(1_000_000),
        ..Progress::default()
    }
}

#[test]
fn every_id_starts_with_its_slot_and_prices_climb() {
    for item in &ITEMS {
        assert_eq!(item.id, format!("{}-{}", item.slot.id(), item.look()));
    }
    assert!(ITEMS.is_sorted_by(|one, next| one.price < next.price));
}

#[test]
fn a_thing_is_paid_for_once_and_put_on() {
    let (mut chef, basket) = (Progress::default(), item("plate-basket"));
    assert!(!chef.buy_item(basket) && !chef.wear(basket));
    assert_eq!(chef, Progress::default());
    chef.wallet = basket.price.times(2);
    assert!(chef.buy_item(basket) && !chef.buy_item(basket));
    assert_eq!(chef.wallet, basket.price);
    assert_eq!(chef.worn(Slot::Plate), Some(basket));
}

#[test]
fn one_thing_is_worn_in_each_slot() {
    let mut chef = rich();
    for id in ["plate-basket", "sound-chip", "plate-slate"] {
        chef.buy_item(item(id));
    }
    assert_eq!(chef.wearing, ["sound-chip", "plate-slate"]);
    chef.wear(item("plate-basket"));
    chef.take_off(Slot::Sound);
    assert_eq!(chef.wearing, ["plate-basket"]);
    assert_eq!(chef.owned.len(), 3);
}

#[test]
fn stars_from_a_players_pack_unlock_nothing() {
    let (mut chef, neon) = (rich(), item("theme-neon"));
    chef.serves(homemade(), plain(), 20);
    assert_eq!(neon.standing(&chef), (0, 20));
    assert!(TROPHIES.iter().all(|trophy| trophy.done(&chef) == 0));
    for level in 1..=7 {
        assert!(!chef.buy_item(neon));
        chef.level(level, 8);
    }
    assert!(chef.buy_item(neon));
}

#[test]
fn a_trophy_shows_its_progress_and_stops_at_its_goal() {
    let (mut chef, order_up) = (Progress::default(), &TROPHIES[0]);
    assert_eq!(trophies::won(&chef), 0);
    chef.level(1, 14);
    assert_eq!((order_up.done(&chef), order_up.is_won(&chef)), (14, false));
    chef.level(1, 14);
    assert_eq!((order_up.done(&chef), order_up.is_won(&chef)), (25, true));
}

#[test]
fn feats_of_one_round_count_only_when_they_are_done() {
    let mut chef = rich();
    let feats = [Feat::Flawless, Feat::BuzzerBeaters, Feat::FullyEquipped];
    chef.round(campaign::stage(1), with(&Upgrade::ALL), TODAY, &|round| {
        slip(round);
        serve(round, 3);
        round.advance(Ms::MAX);
    });
    assert_eq!(feats.map(|feat| feat.count(&chef)), [0, 0, 0]);
    assert!(Upgrade::ALL.into_iter().all(|upgrade| chef.buy(upgrade)));
    chef.round(campaign::stage(1), with(&Upgrade::ALL), TODAY, &|round| {
        serve(round, 3);
        round.advance(round.now() + round.time_left().unwrap() - Ms(600));
        serve(round, 1);
        round.advance(Ms::MAX);
    });
    assert_eq!(feats.map(|feat| feat.count(&chef)), [1, 1, 1]);
}

#[test]
fn a_task_names_its_goal_in_every_language() {
    for trophy in &TROPHIES {
        for (language, _) in LANGUAGES {
            let task = Words::built_in(language).get(trophy_task::BY_ID.find(trophy.id).unwrap());
            assert_eq!(task.contains("{0}"), trophy.goal > 1, "{task}");
        }
    }
}

#[test]
fn a_serve_stamps_the_card_of_whoever_is_at_the_counter() {
    let mut chef = Progress::default();
    chef.level(1, 1);
    let mut expected = [0; 12];
    expected[regulars::guest(plain().seed, 0)] = 1;
    assert_eq!(chef.loyalty, expected);
}

#[test]
fn cards_fill_one_at_a_time_and_not_before_their_last_serve() {
    let mut chef = Progress::default();
    for visits in 1..=125 {
        chef.level(1, 12);
        assert_eq!(loyalty::full_cards(&chef), (visits / 10).min(12));
        assert_eq!(loyalty::stamps(&chef, 11), (visits / 12).min(10));
    }
}
