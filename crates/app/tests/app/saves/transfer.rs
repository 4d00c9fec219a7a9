//! Export, import, reset and undo.

use super::releases::EXPORT_1 as EXPORT;
use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{Answer, Command, DatabaseFailure, EARLIER_SAVES, Trouble};
use chefdash_formats::PackFile;
use chefdash_formats::encoding::Cause;
use chefdash_formats::export::{self, ImportRefusal, MAX_BYTES};
use chefdash_formats::link::Pasted;
use chefdash_formats::save::{Bundle, Record};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::campaign;
use chefdash_texts::Words;

fn sample() -> Bundle {
    veteran(&Browser::default()).bundle()
}

fn read(text: &str) -> Result<Bundle, ImportRefusal> {
    export::read(text.as_bytes())
}

#[test]
fn an_export_reads_back_however_mail_or_an_editor_delivers_it() {
    let (bundle, text) = (sample(), export::write(&sample()));
    let every = |step: usize, gap: &str| {
        let pieces = text
            .as_bytes()
            .chunks(step)
            .map(|piece| str::from_utf8(piece).unwrap());
        Vec::from_iter(pieces).join(gap)
    };
    let texts = [
        text.clone(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', ""),
        every(1, " "),
        every(7, "\r\n> \u{a0}"),
        every(76, "=\r\n"),
        format!("¡Hola! My [ChefDash] save:\n```\n{text}```\n-- \nSent from my phone"),
        text.replace("ChefDash save", "CHEFDASH SAVE"),
    ];
    for (case, text) in texts.iter().enumerate() {
        let bytes = text.as_bytes();
        assert_eq!(export::read(bytes).as_ref(), Ok(&bundle), "case {case}");
    }
}

#[test]
fn an_export_cut_anywhere_is_refused_as_cut_short() {
    let text = export::write(&Bundle::default());
    let text = text.trim_end();
    for end in 1..text.len() {
        assert_eq!(read(&text[..end]), Err(ImportRefusal::CutShort), "{end}");
    }
    assert_eq!(read(&text[40..]), Err(ImportRefusal::CutShort));
}

#[test]
fn any_changed_or_lost_letter_is_refused_as_altered() {
    let text = export::write(&Bundle::default());
    let armour = text.find('\n').unwrap()..text.rfind('[').unwrap();
    for at in armour.filter(|&at| &text[at..=at] != "\n") {
        for letter in [if &text[at..=at] == "A" { "B" } else { "A" }, ""] {
            let altered = [&text[..at], letter, &text[at + 1..]].concat();
            assert_eq!(read(&altered), Err(ImportRefusal::Altered), "{at}");
        }
    }
}

#[test]
fn whatever_is_not_one_good_save_is_refused_with_its_cause() {
    let sealed = |from, to| export::seal(3, sample().write().replace(from, to).as_bytes());
    let too_large = ImportRefusal::Unreadable(Cause::TooLarge { limit: MAX_BYTES }.into());
    let cases = [
        (" \r\n".into(), ImportRefusal::Empty),
        ("hello".into(), ImportRefusal::NotASave),
        (EXPORT.repeat(2), ImportRefusal::Doubled),
        (EXPORT[..500].to_owned() + EXPORT, ImportRefusal::Doubled),
        (EXPORT.replace("save 1]", "save 4]"), ImportRefusal::Newer),
        (
            sealed("{\"format\":3", "{\"format\":4"),
            ImportRefusal::Newer,
        ),
        (sealed("\"stars\":3", "\"stars\":4"), ImportRefusal::Altered),
        (PACK.into(), ImportRefusal::IsAPack),
        (
            include_str!("../../../../formats/tests/fixtures/formats/pack-1.link").into(),
            ImportRefusal::IsAPack,
        ),
        (
            include_str!("../../../../formats/tests/fixtures/formats/replay-1.json").into(),
            ImportRefusal::IsAReplay,
        ),
        (
            include_str!("../../../../formats/tests/fixtures/formats/challenge-1.link").into(),
            ImportRefusal::IsAReplay,
        ),
        (EXPORT.to_owned() + &" ".repeat(MAX_BYTES), too_large),
    ];
    for (text, refusal) in cases {
        assert_ne!(
            refusal.describe(&Words::built_in("en")),
            refusal.describe(&Words::built_in("es"))
        );
        assert_eq!(read(&text), Err(refusal));
    }
}

#[test]
fn the_readers_of_replays_and_packs_say_that_a_save_is_a_save() {
    let mail = format!("My save:\r\n> {}", EXPORT.replace('\n', "\r\n> "));
    let told = Err(vec![Cause::IsASave.into()]);
    assert_eq!(Pasted::read(mail.as_bytes()), told);
    assert_eq!(Pack::read(mail.as_bytes()).map(Pasted::Pack), told);
}

#[test]
fn an_export_holds_what_could_not_be_stored() {
    let browser = Browser::default();
    browser.fail(Some(DatabaseFailure::Blocked));
    assert!(veteran(&browser).bundle().looks_like(&sample()));
}

#[test]
fn an_import_voids_the_current_round_and_its_undo_survives_a_reload() {
    let browser = Browser::default();
    let mut tab = browser.tab();
    tab.level(1, 3);
    let (claim, mut round) = tab.begin(campaign::stage(2), plain());
    serve(&mut round, 1);
    tab.bank(claim, &round);
    assert_eq!(tab.earlier(), []);
    tab.run(Command::Replace(sample().into()));
    assert!(!tab.bank(claim, &round));

    let mut tab = browser.tab();
    assert!(tab.bundle().looks_like(&sample()));
    tab.run(Command::Replace(tab.earlier().remove(0).into()));
    assert_eq!((tab.wallet(), tab.saved.library.packs.len()), (325, 0));
    assert!(
        matches!(&tab.earlier()[..], [only] if only.looks_like(&sample())),
        "an undo can be undone"
    );
}

#[test]
fn a_reset_keeps_settings_and_packs_and_no_later_reset_pushes_out_what_it_took() {
    let mut tab = veteran(&Browser::default());
    for _ in 0..=EARLIER_SAVES {
        tab.run(Command::Reset);
    }
    let after = tab.bundle();
    assert_eq!((after.career.progress(), after.history), Default::default());
    assert_eq!(
        (after.settings, after.works),
        (sample().settings, sample().works)
    );
    let mut ended = veteran(&Browser::default());
    ended.run(Command::EndCurrent);
    assert_eq!(tab.earlier(), [ended.bundle()]);
}

#[test]
fn past_the_limit_the_earlier_save_with_the_least_in_it_goes() {
    let mut tab = veteran(&Browser::default());
    tab.run(Command::Reset);
    for orders in [4, 1, 5, 6, 7, 2] {
        tab.level(1, orders);
        tab.run(Command::Reset);
    }
    let (kept, orders) = (tab.earlier(), |bundle: &Bundle| bundle.worth().1);
    assert_eq!(
        Vec::from_iter(kept.iter().map(orders)),
        [2, 7, 6, 5, orders(&sample())]
    );
    tab.run(Command::DeleteEarlierSave(kept[0].clone().into()));
    assert_eq!(tab.earlier(), kept[1..]);
}

#[test]
fn an_import_that_cannot_be_written_changes_nothing() {
    for command in [Command::Replace, Command::Merge] {
        let browser = Browser::default();
        let mut tab = browser.tab();
        tab.level(1, 3);
        let before = (browser.rows(), tab.bundle());
        browser.fail(Some(DatabaseFailure::Full));
        assert!(matches!(
            tab.run(command(sample().into())),
            Answer::NotReplaced(ImportRefusal::StorageFull)
        ));
        assert_eq!((browser.rows(), tab.bundle()), before);
    }
}

#[test]
fn with_storage_blocked_an_import_and_its_undo_last_as_long_as_the_page() {
    let browser = Browser::default();
    browser.fail(Some(DatabaseFailure::Blocked));
    let mut tab = browser.tab();
    tab.level(1, 3);
    tab.run(Command::Replace(sample().into()));
    assert!(tab.bundle().looks_like(&sample()));
    assert_eq!(tab.saved.trouble, Some(Trouble::NotSaving));
    assert_eq!(tab.earlier()[0].career.progress().wallet.0, 300);
}

#[test]
fn a_merge_keeps_the_settings_and_brings_back_a_deleted_pack_and_draft() {
    let mut tab = veteran(&Browser::default());
    let copy = tab.bundle();
    tab.run(Command::RemovePack(tab.saved.library.packs[0].id.clone()));
    tab.run(Command::DeleteDraft(tab.saved.library.drafts[0].id.clone()));
    let after_deleting = tab.bundle();
    tab.run(Command::Settings(Box::new(|settings| {
        settings.music_pct = 70
    })));
    tab.run(Command::Merge(copy.clone().into()));
    assert_eq!(
        (&*tab.saved.library, tab.saved.settings.music_pct),
        (&copy.works.library(), 70)
    );
    tab.run(Command::Merge(after_deleting.into()));
    assert_eq!(
        *tab.saved.library,
        copy.works.library(),
        "a merge deletes nothing"
    );

    let mut other = Browser::default().tab();
    other.run(Command::Merge(copy.clone().into()));
    assert_eq!(
        (&*other.saved.library, &*other.saved.history),
        (&copy.works.library(), &copy.history)
    );
}

#[test]
fn a_merge_brings_back_a_removed_packs_stars_with_it() {
    let mut tab = veteran(&Browser::default());
    let copy = tab.bundle();
    tab.run(Command::RemovePack("lunch".into()));
    assert_eq!(tab.saved.progress.stars_in("lunch"), 0);
    tab.run(Command::Merge(copy.into()));
    assert_eq!(tab.saved.progress.stars_in("lunch"), 2);
}

#[test]
fn undoing_an_import_returns_the_draft_that_it_displaced_and_keeps_later_work() {
    let write = |tab: &mut Tab, id: &str, text: &str| {
        tab.run(Command::KeepDraft(id.into(), text.to_owned().into()))
    };
    let (mut tab, mut other) = (Browser::default().tab(), Browser::default().tab());
    write(&mut tab, "shared", "mine");
    write(&mut other, "shared", "imported");
    write(&mut other, "extra", "only imported");
    tab.run(Command::Replace(other.bundle().into()));
    write(&mut tab, "shared", "imported and reworked");
    write(&mut tab, "new", "made since");
    tab.run(Command::Replace(tab.earlier().remove(0).into()));
    let mut texts = Vec::from_iter(
        tab.saved
            .library
            .drafts
            .iter()
            .map(|draft| draft.json.as_str()),
    );
    texts.sort();
    assert_eq!(texts, ["imported and reworked", "made since", "mine"]);
}
