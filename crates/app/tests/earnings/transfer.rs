//! Export, import, reset and undo, and the files that every release must go on reading.

use crate::chef::*;
use chefdash_app::store::{EARLIER_SAVES, MemoryStorage, Save, Storage, Trouble};
use chefdash_career::progress::Progress;
use chefdash_formats::PackFile;
use chefdash_formats::encoding::Cause;
use chefdash_formats::v1::link::Pasted;
use chefdash_formats::v1::save::transfer::{self, MAX_BYTES, Refusal};
use chefdash_formats::v1::save::{Bundle, InHand, Library, Part};
use chefdash_texts::Words;
use chefdash_rules::content::level::Pack;

pub const EXPORT: &str = include_str!("../../../formats/tests/fixtures/save/export-1.txt");
pub const STORED: [(&str, &str); 5] = [
    (
        "chefdash.progress",
        include_str!("../../../formats/tests/fixtures/save/progress-1.json"),
    ),
    (
        "chefdash.settings",
        include_str!("../../../formats/tests/fixtures/save/settings-1.json"),
    ),
    (
        "chefdash.round",
        include_str!("../../../formats/tests/fixtures/save/round-1.json"),
    ),
    (
        "chefdash.history",
        include_str!("../../../formats/tests/fixtures/save/history-1.json"),
    ),
    (
        "chefdash.packs",
        include_str!("../../../formats/tests/fixtures/save/packs-1.json"),
    ),
];

fn sample() -> Bundle {
    veteran(&MemoryStorage::default()).bundle(TODAY)
}

fn read(text: &str) -> Result<Bundle, Refusal> {
    transfer::read(text.as_bytes())
}

#[test]
fn a_stored_save_and_an_export_of_format_1_open_whole() {
    let storage = MemoryStorage::default();
    for (key, text) in STORED {
        storage.set(key, text).unwrap();
    }
    let save = tab(&storage);
    let bundle = save.bundle(TODAY);
    assert_eq!(save.trouble(), None);
    assert_eq!(save.load::<InHand>().round().unwrap().outcome().mistakes, 1);
    assert_eq!(bundle.progress.name(), Some(NAME));
    assert_eq!(
        (bundle.progress.all_stars(), bundle.progress.crowns()),
        (6, 1)
    );
    assert_eq!(
        (bundle.settings.music_pct, bundle.library.packs.len()),
        (20, 1)
    );
    let replays = bundle
        .history
        .latest
        .iter()
        .map(|kept| kept.replay().unwrap());
    let orders = Vec::from_iter(replays.map(|replay| replay.play().outcome().orders));
    assert_eq!(orders, [16, 2, 3, 6, 1, 1]);
    assert_eq!(read(EXPORT), Ok(bundle));
}

#[test]
fn an_export_reads_back_however_mail_or_an_editor_delivers_it() {
    let (bundle, text) = (sample(), transfer::write(&sample()));
    let every = |step: usize, gap: &str| {
        let pieces = text
            .as_bytes()
            .chunks(step)
            .map(|piece| str::from_utf8(piece).unwrap());
        Vec::from_iter(pieces).join(gap)
    };
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter((mark.to_owned() + &text).encode_utf16().flat_map(bytes))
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
    let wide = [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("", u16::to_be_bytes),
    ];
    for (case, bytes) in texts
        .map(String::into_bytes)
        .iter()
        .chain(&wide)
        .enumerate()
    {
        assert_eq!(transfer::read(bytes).as_ref(), Ok(&bundle), "case {case}");
    }
}

#[test]
fn an_export_cut_anywhere_is_refused_as_cut_short() {
    let text = transfer::write(&Bundle::default());
    let text = text.trim_end();
    for end in 1..text.len() {
        assert_eq!(read(&text[..end]), Err(Refusal::CutShort), "{end}");
    }
    assert_eq!(read(&text[40..]), Err(Refusal::CutShort));
}

#[test]
fn any_changed_or_lost_letter_is_refused_as_altered() {
    let text = transfer::write(&Bundle::default());
    let armour = text.find('\n').unwrap()..text.rfind('[').unwrap();
    for at in armour.filter(|&at| &text[at..=at] != "\n") {
        for letter in [if &text[at..=at] == "A" { "B" } else { "A" }, ""] {
            let altered = [&text[..at], letter, &text[at + 1..]].concat();
            assert_eq!(read(&altered), Err(Refusal::Altered), "{at}");
        }
    }
}

#[test]
fn whatever_is_not_one_good_save_is_refused_with_its_cause() {
    let sealed = |from, to| transfer::seal(sample().text().replace(from, to).as_bytes());
    let too_large = Refusal::Unreadable(Cause::TooLarge { limit: MAX_BYTES }.into());
    let cases = [
        (" \r\n".into(), Refusal::Empty),
        ("hello".into(), Refusal::NotASave),
        (EXPORT.repeat(2), Refusal::Doubled),
        (EXPORT[..500].to_owned() + EXPORT, Refusal::Doubled),
        (EXPORT.replace("save 1]", "save 2]"), Refusal::Newer),
        (
            sealed("{\"format\":1,\"packs", "{\"format\":2,\"packs"),
            Refusal::Newer,
        ),
        (sealed("\"avatar\":5", "\"avatar\":-5"), Refusal::Altered),
        (PACK.into(), Refusal::IsAPack),
        (
            include_str!("../../../formats/tests/fixtures/formats/pack-1.link").into(),
            Refusal::IsAPack,
        ),
        (
            include_str!("../../../formats/tests/fixtures/formats/replay-1.json").into(),
            Refusal::IsAReplay,
        ),
        (
            include_str!("../../../formats/tests/fixtures/formats/challenge-1.link").into(),
            Refusal::IsAReplay,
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
fn an_export_holds_what_could_not_be_stored() {
    let storage = MemoryStorage::default();
    storage.limit(Some(0));
    assert_eq!(veteran(&storage).bundle(TODAY), sample());
}

#[test]
fn an_import_voids_the_round_in_hand_and_its_undo_survives_a_reload() {
    let storage = MemoryStorage::default();
    let mut save = tab(&storage);
    save.level(1, 3);
    let begun = save.begin_round(1, chefdash_rules::modes::campaign::stage(2), plain(), TODAY);
    let (claim, mut round) = begun.unwrap();
    serve(&mut round, 1);
    save.keep_round(claim, &round);
    assert_eq!(save.earlier(), []);
    save.replace(&sample(), TODAY).unwrap();
    assert!(!save.bank_round(claim, &round));

    let save = tab(&storage);
    assert_eq!(save.bundle(TODAY), sample());
    save.replace(&save.earlier()[0], TODAY).unwrap();
    assert_eq!((wallet(&save), save.load()), (325, Library::default()));
    assert_eq!(save.earlier(), [sample()], "an undo can be undone");
}

#[test]
fn a_reset_keeps_settings_and_packs_and_can_be_undone() {
    let save = veteran(&MemoryStorage::default());
    save.replace(&save.bundle(TODAY).reset(), TODAY).unwrap();
    let after = save.bundle(TODAY);
    assert_eq!((after.progress, after.history), Default::default());
    assert_eq!(
        (after.settings, after.library),
        (sample().settings, sample().library)
    );
    assert_eq!(save.earlier(), [sample()]);
}

fn reset(save: &Save) {
    save.replace(&save.bundle(TODAY).reset(), TODAY).unwrap();
}

#[test]
fn an_empty_save_is_never_kept_in_place_of_a_real_one() {
    let save = veteran(&MemoryStorage::default());
    for _ in 0..=EARLIER_SAVES {
        reset(&save);
    }
    assert_eq!(save.earlier(), [sample()]);
}

#[test]
fn past_the_limit_the_earlier_save_with_the_least_in_it_goes() {
    let mut save = veteran(&MemoryStorage::default());
    reset(&save);
    for orders in [4, 1, 5, 6, 7, 2] {
        save.level(1, orders);
        reset(&save);
    }
    let kept = save.earlier();
    let orders = Vec::from_iter(kept.iter().map(|own| own.progress.totals.orders));
    assert_eq!(orders, [2, 7, 6, 5, sample().progress.totals.orders]);
    save.forget(&kept[0]);
    assert_eq!(save.earlier(), kept[1..]);
}

#[test]
fn the_readers_of_replays_and_packs_say_that_a_save_is_a_save() {
    let mail = format!("My save:\r\n> {}", EXPORT.replace('\n', "\r\n> "));
    let told = Err(vec![Cause::IsASave.into()]);
    assert_eq!(Pasted::read(mail.as_bytes()), told);
    assert_eq!(Pack::read(mail.as_bytes()).map(Pasted::Pack), told);
}

#[test]
fn however_little_room_there_is_an_import_is_all_or_nothing() {
    let (new, mut outcomes) = (sample(), Vec::new());
    for room in (0..20_000).step_by(250) {
        let storage = MemoryStorage::default();
        let mut save = tab(&storage);
        save.level(1, 3);
        let (stored, old) = (contents(&storage), save.bundle(TODAY));
        storage.limit(Some(storage.size() + room));
        let outcome = save.replace(&new, TODAY);
        if outcome.is_ok() {
            assert_eq!(tab(&storage).bundle(TODAY), new);
            assert_eq!(tab(&storage).earlier(), [old]);
        } else {
            assert_eq!((contents(&storage), save.bundle(TODAY)), (stored, old));
        }
        outcomes.push(outcome);
    }
    outcomes.dedup();
    assert_eq!(outcomes, [Err(Refusal::NoRoom), Ok(())]);
}

#[test]
fn with_storage_blocked_an_import_and_its_undo_last_as_long_as_the_page() {
    let storage = MemoryStorage::default();
    storage.limit(Some(0));
    let mut save = tab(&storage);
    save.level(1, 3);
    save.replace(&sample(), TODAY).unwrap();
    assert_eq!(
        (save.bundle(TODAY), save.trouble()),
        (sample(), Some(Trouble::NotSaving))
    );
    assert_eq!(save.earlier()[0].progress.wallet.0, 300);
}

#[test]
fn an_import_does_not_replace_a_newer_save() {
    let storage = MemoryStorage::default();
    storage.set(Progress::KEY, r#"{"format":2}"#).unwrap();
    let before = contents(&storage);
    assert_eq!(
        tab(&storage).replace(&sample(), TODAY),
        Err(Refusal::OverNewer)
    );
    assert_eq!(contents(&storage), before);
}
