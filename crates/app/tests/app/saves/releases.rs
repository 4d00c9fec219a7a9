//! Tests that what each release stored opens whole, wherever its migration is cut off.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{
    Answer, Command, Database, DatabaseFailure, MemoryDatabase, Save, Storage, Store, StoredRow,
    Trouble,
};
use chefdash_career::progress::Progress;
use chefdash_formats::export;
use chefdash_formats::save::migration::{
    self, HISTORY_KEY, PACKS_KEY, PROGRESS_KEY, ROUND_KEY, SETTINGS_KEY,
};
use chefdash_formats::save::{Notes, StoredPack, format_of};
use chefdash_formats::wire::Cursor;
use serde_json::{Value, json};

macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!("../../../../formats/tests/fixtures/save/", $name))
    };
}

/// What the second release left under a key of format 1 that it had moved.
const MOVED_MARK: &str = r#"{"format":2}"#;

pub const EXPORT_1: &str = fixture!("export-1.txt");
pub const EXPORT_2: &str = fixture!("export-2.txt");
pub const STORED_1: [(&str, &str); 5] = [
    (PROGRESS_KEY, fixture!("progress-1.json")),
    (SETTINGS_KEY, fixture!("settings-1.json")),
    (HISTORY_KEY, fixture!("history-1.json")),
    (PACKS_KEY, fixture!("packs-1.json")),
    (ROUND_KEY, fixture!("round-1.json")),
];

pub fn rows_2() -> Vec<(String, String)> {
    serde_json::from_str(fixture!("records-2.json")).unwrap()
}

fn rows_3() -> Vec<(String, String)> {
    serde_json::from_str(fixture!("records-3.json")).unwrap()
}

fn old_progress() -> Progress {
    migration::read_progress(STORED_1[0].1).unwrap()
}

/// A browser as the first release left it, with a reset to undo.
fn left_by_release_1() -> Browser {
    let browser = Browser::default();
    for (key, text) in STORED_1 {
        browser.storage.set(key, text);
        browser.storage.set(&format!("{key}.backup"), text);
    }
    let undo = Vec::from_iter(STORED_1[..4].iter().map(|(_, text)| text.trim()));
    browser.storage.set("chefdash.undo", &undo.join("\n"));
    browser
}

/// A copy of the progress without what format 1 cannot hold, sorted so that two can be compared.
fn as_format_1(progress: &Progress) -> Progress {
    let mut progress = progress.clone();
    progress.trophies.clear();
    progress
        .records
        .sort_by_key(|record| (record.pack.clone(), record.level));
    progress
}

/// A stored text as JSON, without its `format`.
fn fields_of(text: &str) -> Value {
    let mut json: Value = serde_json::from_str(text).unwrap();
    json.as_object_mut().unwrap().remove("format");
    json
}

fn assert_whole(browser: &Browser) {
    let tab = browser.tab();
    let saved = &tab.saved;
    assert_eq!(saved.trouble, None);
    assert_eq!(as_format_1(&saved.progress), as_format_1(&old_progress()));
    // Today's records have the same fields as these parts of format 1, so each is compared as JSON.
    let [_, settings, history, packs, round] = STORED_1.map(|(_, text)| fields_of(text));
    assert_eq!(json!(*saved.settings), settings);
    assert_eq!(json!(*saved.history), history);
    assert_eq!(json!(*tab.store.save().current_round), round);
    let list = |packs: &[StoredPack]| {
        Vec::from_iter(
            packs
                .iter()
                .map(|pack| json!({"id": pack.id, "json": pack.json})),
        )
    };
    assert_eq!(
        json!({"packs": list(&saved.library.packs), "drafts": list(&saved.library.drafts)}),
        packs
    );
    assert!(
        matches!(&tab.earlier()[..], [undo] if undo.career.progress().wallet == saved.progress.wallet)
    );
    for (key, text) in STORED_1 {
        assert!(
            browser
                .storage
                .get(key)
                .is_none_or(|left| left == MOVED_MARK)
        );
        assert_eq!(browser.text(&format!("format-1/{key}.1")).unwrap(), text);
    }
}

#[test]
fn a_stored_save_and_an_export_of_each_format_open_whole() {
    let (first, second) = (left_by_release_1(), Browser::default());
    assert_whole(&first);
    for (key, text) in &rows_2() {
        second.put(key, text);
    }
    for (browser, export, wallet) in [(first, EXPORT_1, 2210), (second, EXPORT_2, 2410)] {
        let mut tab = browser.tab();
        // These releases exported the current round as ended.
        tab.run(Command::EndCurrent);
        let (bundle, progress) = (tab.bundle(), &tab.saved.progress);
        assert_eq!(
            (progress.name(), progress.all_stars(), progress.crowns()),
            (Some(NAME), 6, 1)
        );
        assert_eq!((progress.wallet.0, progress.stock), (wallet, [0, 1, 1]));
        assert_eq!(
            (
                bundle.settings.music_pct,
                bundle.worth().2,
                tab.saved.trouble
            ),
            (20, 2, None)
        );
        let replays = bundle
            .history
            .latest
            .iter()
            .map(|kept| kept.replay().unwrap());
        assert_eq!(
            Vec::from_iter(replays.map(|replay| replay.play().outcome().orders)),
            [16, 2, 3, 6, 1, 1]
        );
        // Ending that round has also noted the player's form, which these releases did not keep.
        let mut exported = export::read(export.as_bytes()).unwrap();
        let mut exported_progress = exported.career.progress();
        exported_progress.form = progress.form.clone();
        assert_eq!(exported_progress, bundle.career.progress());
        exported.career = bundle.career.clone();
        assert!(exported.looks_like(&bundle));
    }
}

#[test]
fn a_stored_save_and_an_export_of_format_3_open_whole() {
    let browser = Browser::default();
    for (key, text) in rows_3() {
        browser.put(&key, &text);
    }
    let tab = browser.tab();
    assert_eq!((tab.wallet(), tab.saved.trouble), (2610, None));
    assert_eq!(tab.saved.parked.as_ref().unwrap().orders, 2);
    assert_eq!(tab.earlier()[0].career.progress().wallet.0, 175);
    assert_eq!(
        tab.saved
            .online
            .account("https://chefdash.example/")
            .unwrap()
            .token,
        "abc"
    );
    assert_eq!(
        export::read(fixture!("export-3.txt").as_bytes()),
        Ok(tab.bundle())
    );
    // A tab had bought an oven, and could not write that.
    browser
        .storage
        .set("chefdash.unsaved", fixture!("unsaved-3.json"));
    assert_eq!(browser.tab().wallet(), 2610 - 50);
}

/// If this fails, a record has gained or lost a field, and `FORMAT` has to rise.
#[test]
fn a_record_is_written_as_it_was_released_or_under_a_higher_format() {
    let mut save = Save::default();
    let rows = [rows_2(), rows_3()].concat();
    for (key, text) in rows.iter().filter(|(key, _)| !key.ends_with(".backup")) {
        save.read_record(key, Some(text)).unwrap();
        let written = save.write_record(key).unwrap();
        assert!(
            written == *text || format_of(&written) > format_of(text),
            "{key}"
        );
    }
}

#[test]
fn settings_of_format_3_open_whole() {
    let (text, mut save) = (fixture!("settings-3.json").trim(), Save::default());
    save.read_record("settings", Some(text)).unwrap();
    assert!(text.contains(r#""keep_stocked":true"#));
    assert_eq!(save.write_record("settings").unwrap(), text);
}

#[test]
fn a_stored_account_opens_whole_with_its_outbox() {
    let (text, mut save) = (fixture!("online-2.json").trim(), Save::default());
    save.read_record("online", Some(text)).unwrap();
    let online = save.online();
    let account = online.account("./").unwrap();
    assert_eq!(
        (
            &*account.token,
            &*account.outbox[0].board,
            account.permits[0].seed
        ),
        ("abc", "campaign/1", 5)
    );
    assert_eq!(
        (account.sync.revision, &account.sync.works_cursor),
        (3, &Cursor::past(3))
    );
    assert_eq!(account.sync.works["draft/d4039620361"], 1_799_150_400_000);
}

#[test]
fn any_record_of_a_later_format_stops_every_write() {
    for (key, _) in rows_2().iter().filter(|(key, _)| !key.ends_with(".backup")) {
        let browser = Browser::default();
        for (key, text) in &rows_2() {
            browser.put(key, text);
        }
        let mut open = browser.tab();
        let later = r#"{"format":4,"class":"relay"}"#;
        browser.put(key, later);
        let before = browser.rows();
        for tab in [&mut open, &mut browser.tab()] {
            tab.level(1, 1);
            assert_eq!(tab.saved.trouble, Some(Trouble::SaveFromNewerVersion));
        }
        assert_eq!(browser.rows(), before);
    }
}

#[test]
fn loading_takes_one_transaction() {
    let browser = Browser::default();
    veteran(&browser);
    let database = Interrupted(
        browser.database.clone(),
        Some(|| {
            browser.fail(Some(DatabaseFailure::Blocked));
            false
        })
        .into(),
    );
    let mut store = Store::new(database, browser.storage.clone());
    let reply = poll(store.run(Command::Load, browser.moment(TODAY))).unwrap();
    assert_eq!(reply.saved.unwrap().trouble, None);
}

/// A database that calls a function when its first transaction commits. If the function returns
/// true, the commit never returns.
struct Interrupted<F>(MemoryDatabase, std::cell::Cell<Option<F>>);

impl<F: FnOnce() -> bool> Database for Interrupted<F> {
    async fn transact(
        &self,
        since: u64,
        strict: bool,
        work: &mut dyn FnMut(Vec<StoredRow>) -> Vec<StoredRow>,
    ) -> Result<(), DatabaseFailure> {
        self.0.transact(since, strict, work).await?;
        if self.1.take().is_some_and(|then| then()) {
            std::future::pending::<()>().await;
        }
        Ok(())
    }
}

fn migrate(browser: &Browser, closes_at_commit: impl FnOnce() -> bool) {
    let database = Interrupted(browser.database.clone(), Some(closes_at_commit).into());
    poll(Store::new(database, browser.storage.clone()).run(Command::Load, browser.moment(TODAY)));
}

#[test]
fn a_migration_that_is_cut_off_anywhere_loses_nothing() {
    for failure in [DatabaseFailure::Blocked, DatabaseFailure::Full] {
        let browser = left_by_release_1();
        browser.fail(Some(failure));
        assert_eq!(browser.tab().wallet(), old_progress().wallet.0);
        assert_eq!(browser.storage.get(PROGRESS_KEY).unwrap(), STORED_1[0].1);
        browser.fail(None);
        assert_whole(&browser);
    }
    for marked in 0..=STORED_1.len() {
        let browser = left_by_release_1();
        migrate(&browser, || true);
        for (key, _) in &STORED_1[..marked] {
            browser.storage.set(key, MOVED_MARK);
        }
        assert_whole(&browser);
    }
}

#[test]
fn a_later_text_under_an_old_key_is_set_aside_and_not_taken_in() {
    let browser = left_by_release_1();
    let wallet = browser.tab().wallet();
    let later = STORED_1[0].1.replace(&format!(":{wallet},"), ":9999,");
    browser.storage.set(PROGRESS_KEY, &later);
    assert_eq!(browser.tab().wallet(), wallet);
    assert_eq!(browser.text("format-1/chefdash.progress.2"), Some(later));
    assert_eq!(browser.storage.get(PROGRESS_KEY), None);
}

#[test]
fn an_old_text_that_comes_back_does_not_undo_a_reset() {
    let browser = left_by_release_1();
    browser.tab().run(Command::Reset);
    browser.storage.set(PROGRESS_KEY, STORED_1[0].1);
    assert_eq!(browser.tab().wallet(), 150);
}

#[test]
fn merging_a_format_1_export_into_the_save_that_it_came_from_adds_nothing() {
    let mut tab = left_by_release_1().tab();
    tab.level(1, 2);
    let before = tab.bundle().career.progress();
    let export = export::read(EXPORT_1.as_bytes()).unwrap();
    assert!(matches!(
        tab.run(Command::Merge(export.into())),
        Answer::Done
    ));
    let after = tab.bundle().career.progress();
    assert_eq!(
        (after.wallet, after.stock, after.totals.orders),
        (before.wallet, before.stock, before.totals.orders)
    );
}

#[test]
fn a_round_that_an_earlier_release_coded_differently_is_still_one_round() {
    let mut tab = left_by_release_1().tab();
    tab.run(Command::EndCurrent);
    let latest = tab.saved.history.latest.len();
    tab.run(Command::Merge(
        export::read(EXPORT_1.as_bytes()).unwrap().into(),
    ));
    assert_eq!(tab.saved.history.latest.len(), latest);

    let code = tab.saved.history.latest[0].code.clone();
    let replay = tab.saved.history.latest[0].replay().unwrap();
    let notes = Notes {
        sent: vec![code],
        ..Notes::default()
    };
    let mut save = Save {
        notes: notes.into(),
        ..Save::default()
    };
    save.note_sent(&replay);
    assert_eq!(save.notes.sent.len(), 1);
}

#[test]
fn a_damaged_format_1_part_gives_way_to_its_copy_and_a_newer_one_is_left_alone() {
    let browser = left_by_release_1();
    browser.storage.set(PROGRESS_KEY, "{oops");
    let tab = browser.tab();
    assert_eq!(
        (tab.wallet(), tab.saved.trouble),
        (old_progress().wallet.0, Some(Trouble::Restored))
    );
    assert_eq!(
        browser.text("format-1/chefdash.progress.1").unwrap(),
        "{oops"
    );

    let browser = left_by_release_1();
    browser.storage.set(PROGRESS_KEY, r#"{"format":3}"#);
    assert_eq!(
        browser.tab().saved.trouble,
        Some(Trouble::SaveFromNewerVersion)
    );
    assert_eq!(
        (browser.rows(), browser.storage.get(SETTINGS_KEY).unwrap()),
        (vec![], STORED_1[1].1.into())
    );
}
