//! The list of the chefs who share a device.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{
    ChefId, ChefStatus, Chefs, Command, DatabaseFailure, MemoryStorage, Storage,
};
use chefdash_formats::wire::Joined;

const BEN: ChefId = ChefId(7);

/// A device on which Ana, who has played, has added Ben.
fn shared_device() -> (Chefs<MemoryStorage>, Browser, Browser) {
    let first = Browser::default();
    let (chefs, second) = (Chefs(first.storage.shared.clone()), first.for_chef(BEN));
    let (mut ana, mut ben) = (first.tab(), second.tab());
    ana.level(1, 3);
    ana.run(Command::Rename("Ana".into()));
    ben.run(Command::Rename("Ben".into()));
    assert_eq!(chefs.0.keys(), ["chefdash.title"], "one chef needs no list");
    assert!(chefs.add((ChefId::FIRST, &ana.saved), (BEN, &ben.saved)));
    (chefs, first, second)
}

fn names(chefs: &Chefs<MemoryStorage>, status: ChefStatus) -> Vec<String> {
    Vec::from_iter(chefs.with_status(status).into_iter().map(|card| card.name))
}

#[test]
fn todays_save_becomes_the_first_chef_and_a_tab_keeps_its_own() {
    let (chefs, first, second) = shared_device();
    assert_eq!(names(&chefs, ChefStatus::Active), ["Ana", "Ben"]);
    assert_eq!((first.tab().wallet(), second.tab().wallet()), (300, 150));
    assert_eq!(ChefId::FIRST.database(), "chefdash");
    chefs.choose(BEN);
    assert_eq!(
        [None, Some(ChefId::FIRST), Some(ChefId(9))].map(|had| chefs.for_tab(had)),
        [BEN, ChefId::FIRST, BEN]
    );
}

#[test]
fn a_deletion_can_be_undone_and_spares_the_last_chef() {
    let (chefs, first, _) = shared_device();
    chefs.delete(ChefId::FIRST);
    chefs.delete(BEN);
    assert_eq!(names(&chefs, ChefStatus::Deleted), ["Ana"]);
    assert_eq!(chefs.for_tab(Some(ChefId::FIRST)), BEN);
    chefs.restore(ChefId::FIRST);
    assert_eq!(names(&chefs, ChefStatus::Active), ["Ana", "Ben"]);
    assert_eq!(first.tab().wallet(), 300);
}

#[test]
fn erasing_a_chef_takes_only_their_keys_and_only_after_a_deletion() {
    for erased in [0, 1] {
        let (chefs, first, second) = shared_device();
        let both = [first, second];
        for browser in &both {
            let mut tab = browser.tab();
            browser.fail(Some(DatabaseFailure::Full));
            tab.level(1, 1);
        }
        let (gone, kept) = (&both[erased].storage, &both[1 - erased].storage);
        let kept_keys = kept.keys();
        assert!(!gone.keys().is_empty() && !chefs.erase(gone.chef));
        chefs.delete(gone.chef);
        assert!(chefs.erase(gone.chef));
        assert_eq!((gone.keys(), kept.keys()), (Vec::new(), kept_keys));
        chefs.restore(gone.chef);
        assert_eq!(names(&chefs, ChefStatus::Erased), [""]);
    }
}

#[test]
fn a_card_follows_its_save_and_keeps_the_online_player_from_the_others() {
    let (chefs, first, _) = shared_device();
    let mut ana = first.tab();
    ana.run(Command::Rename("Anna".into()));
    ana.run(Command::Change(Box::new(|save, _| {
        let joined = Joined {
            id: "abc".into(),
            name: "Anna".into(),
            token: "secret".into(),
            recovery_code: None,
        };
        save.add_account("https://chefdash.example/", joined);
    })));
    chefs.follow(ChefId::FIRST, &ana.saved);
    first.fail(Some(DatabaseFailure::Blocked));
    chefs.follow(ChefId::FIRST, &first.tab().saved);
    assert_eq!(names(&chefs, ChefStatus::Active), ["Anna", "Ben"]);
    assert!(
        chefs.is_anothers_player(BEN, "abc") && !chefs.is_anothers_player(ChefId::FIRST, "abc")
    );
}

#[test]
fn a_damaged_card_still_leads_to_its_save() {
    let (chefs, _, second) = shared_device();
    chefs.0.set("chefdash.chef-card.7", "{oops");
    assert_eq!(chefs.for_tab(Some(BEN)), BEN);
    chefs.follow(BEN, &second.tab().saved);
    assert_eq!(names(&chefs, ChefStatus::Active), ["Ana", "Ben"]);
}
