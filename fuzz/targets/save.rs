#![no_main]

use chefdash_app::store::{
    Answer, Command, MemoryDatabase, MemoryStorage, Moment, Save, Storage, Store, StoredRow,
    Trouble,
};
use chefdash_formats::save::Record;
use chefdash_formats::save::{Claim, Control};
use chefdash_formats::{PackFile, export};
use chefdash_fuzz::check_replay;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Input, Options, Round};
use chefdash_rules::units::Ms;
use std::task::{Context, Poll, Waker};

const AT: Moment = Moment {
    today: Day(359),
    unix_ms: 1,
    random: 2,
};
const OLD_KEYS: [&str; 6] = ["progress", "settings", "round", "history", "packs", "undo"];
/// The keys that a closed tab leaves in `localStorage`. The game ignores them if they cannot be
/// read.
const LEFT_KEYS: [&str; 3] = ["edits", "first-round", "unsaved"];
const RECORDS: [&str; 10] = [
    "career",
    "device",
    "settings",
    "round",
    "history",
    "notes",
    "parked-run",
    "online",
    "pack/a",
    "earlier/1",
];

fn serve_one(round: &mut Round) {
    for layer in round.order().layers.clone() {
        round.input(round.now() + Ms(900), Input::Tap(layer));
    }
}

/// Does everything that the game does with a save that has loaded.
fn use_all(mut save: Save) {
    let settings = save.settings.clone();
    assert!(Control::all().all(|control| settings.control(settings.key(control)).is_some()));
    for kept in save.history.bests.iter().chain(&save.history.latest) {
        kept.replay().inspect(check_replay);
    }
    let library = save.works.library();
    for stored in library.packs.iter().chain(&library.drafts) {
        let _a_draft_may_have_faults = Pack::read(stored.json.as_bytes());
    }
    if let Some((claim, mut round)) = save.resume_round(1) {
        serve_one(&mut round);
        assert!(save.bank_round(claim, &round, AT));
    }
    save.change_progress(AT, |progress| progress.buy(Upgrade::Oven));
    for stage in [campaign::stage(1), AT.today.stage(), rush::stage()] {
        let upgrades = Upgrade::ALL.into_iter().collect();
        // A new round never has the same id as the current one.
        let held = save.current_round.claim().map(|claim| claim.id);
        let is_taken = held == Some(Claim::first(2).id);
        let (claim, options) = (
            Claim::first(if is_taken { 3 } else { 2 }),
            Options {
                upgrades,
                assists: settings.assists,
                ..Options::seeded(7)
            },
        );
        let mut round = save
            .begin_round(claim, stage, options, AT)
            .expect("these are always open");
        serve_one(&mut round);
        round.leave(round.now());
        assert!(save.settle_round(claim, &round, AT).is_some());
    }
    for earlier in save.earlier().into_iter().chain([save.bundle()]) {
        save.merge(&earlier);
    }
    let progress = save.progress();
    assert!(progress.calendar.streak(AT.today) <= progress.calendar.longest_streak());
    for key in save.changes_from(&Save::default()) {
        let text = save.write_record(&key);
        assert_eq!(
            save.read_record(&key, text.as_deref()),
            Ok(()),
            "what the game wrote must load"
        );
    }
}

/// Opens a browser's save. Whatever `text` is, it is used, set aside or left alone.
fn open(database: MemoryDatabase, storage: MemoryStorage, text: &str) {
    let mut store = Store::new(database, storage);
    let reply =
        std::pin::pin!(store.run(Command::Load, AT)).poll(&mut Context::from_waker(Waker::noop()));
    let Poll::Ready(reply) = reply else {
        panic!("memory never waits")
    };
    assert!(matches!(reply.answer, Answer::Done));
    match reply.saved.and_then(|saved| saved.trouble) {
        None => use_all(store.save().clone()),
        Some(Trouble::SaveFromNewerVersion) => {}
        Some(_) => assert!(store.save().texts.values().any(|kept| **kept == text)),
    }
}

fn import(text: &[u8]) {
    if let Ok(bundle) = export::read(text) {
        assert_eq!(Record::read(&bundle.write()).as_ref(), Ok(&bundle));
        for bring_in in [Save::replace, |save: &mut Save, import: &_, _| {
            save.merge(import)
        }] {
            let mut save = Save::default();
            bring_in(&mut save, &bundle, AT);
            use_all(save);
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for key in OLD_KEYS.into_iter().chain(LEFT_KEYS) {
        let storage = MemoryStorage::default();
        storage.set(&format!("chefdash.{key}"), &text);
        open(MemoryDatabase::default(), storage, &text);
    }
    for key in RECORDS.map(String::from) {
        let (database, row) = (
            MemoryDatabase::default(),
            StoredRow {
                key: key.clone(),
                revision: 1,
                text: Some(text.to_string()),
            },
        );
        database.rows.borrow_mut().insert(key, row);
        open(database, MemoryStorage::default(), &text);
    }
    import(bytes);
    for format in [1, 2, 3] {
        import(export::seal(format, bytes).as_bytes());
    }
});
