//! News that waits for the results, and challenges that wait for their answer.

use crate::chef::*;
use chefdash_app::store::{MemoryStorage, Save, Storage};
use chefdash_career::honours::Honour;
use chefdash_career::progress::Progress;
use chefdash_formats::v1::save::{InHand, Notes, Part};
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::Round;

fn news(save: &Save) -> Vec<String> {
    save.take_news().iter().map(Honour::id).collect()
}

fn round_of(orders: u32) -> Round {
    let mut round = Round::new(campaign::stage(2), plain());
    serve(&mut round, orders);
    round
}

#[test]
fn what_was_won_before_the_tab_closed_is_news_once_however_the_round_ends() {
    let storage = MemoryStorage::default();
    let save = tab(&storage);
    let (claim, mut round) = save.begin_round(1, rush::stage(), plain(), TODAY).unwrap();
    serve(&mut round, 5);
    save.bank_round(claim, &round);

    let mut save = tab(&storage);
    save.level(1, 0);
    assert_eq!(news(&save), ["on-fire", "rush-0-600"]);
    assert_eq!(news(&save), [""; 0]);
}

#[test]
fn what_an_imported_save_holds_is_no_news() {
    let mut save = tab(&MemoryStorage::default());
    save.level(1, 1);
    let imported = veteran(&MemoryStorage::default()).bundle(TODAY);
    assert!(!Honour::all(&imported.progress).is_empty());
    save.replace(&imported, TODAY).unwrap();
    save.level(1, 0);
    assert_eq!(news(&save), [""; 0]);
}

#[test]
fn only_a_daily_s_first_try_is_live_and_only_until_it_ends() {
    let save = tab(&MemoryStorage::default());
    let is_live = || {
        let claim = save.load::<InHand>().claim().unwrap();
save.load::<Progress>().is_first_try(claim.id)
    };
    save.begin_round(1, TODAY.stage(), plain(), TODAY);
    assert!(is_live());
    save.begin_round(2, TODAY.stage(), plain(), TODAY);
    assert!(!is_live());
}

#[test]
fn an_answer_finds_the_round_that_was_sent_and_an_own_link_finds_none() {
    let save = tab(&MemoryStorage::default());
    let own_round = |theirs: &_| save.load::<Notes>().own_round_against(&save.load(), theirs);
let (sent, answer) = (round_of(2), round_of(3));
    assert_eq!(own_round(answer.replay()), None);
    save.note_sent(sent.replay());
    assert_eq!(
        own_round(answer.replay()).as_ref(),
        Some(sent.replay())
    );
    assert_eq!(own_round(sent.replay()), None);

    let mut other_orders = answer.replay().clone();
    other_orders.options.seed += 1;
    assert_eq!(own_round(&other_orders), None);
}

#[test]
fn sent_challenges_stop_growing() {
    let storage = MemoryStorage::default();
    let (save, mut replay) = (tab(&storage), round_of(20).replay().clone());
    for seed in 0..300 {
        replay.options.seed = seed;
        save.note_sent(&replay);
    }
    assert!((20_000..32_000).contains(&storage.get(Notes::KEY).unwrap().len()));
}
