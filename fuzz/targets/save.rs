#![no_main]

use chefdash_app::store::{MemoryStorage, Save, Storage, Trouble};
use chefdash_career::progress::Progress;
use chefdash_formats::PackFile;
use chefdash_formats::v1::save::{
    Claim, Control, History, InHand, Library, Part, Settings, StoredPack, transfer,
};
use chefdash_fuzz::check_replay;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Input, Options, Round};
use chefdash_rules::units::Ms;
use std::path::Path;
use std::sync::LazyLock;

const TODAY: Day = Day(359);
const KEYS: [&str; 5] = [
    Progress::KEY,
    Settings::KEY,
    InHand::KEY,
    History::KEY,
    Library::KEY,
];

/// The parts of a save that has something in each, in the order of [`KEYS`].
static PLAYED: LazyLock<[String; 5]> = LazyLock::new(|| {
    let storage = MemoryStorage::default();
    let save = Save::new(storage.clone());
    save.put(&Settings::default());
    let json = include_str!("../../crates/formats/tests/fixtures/formats/pack-1.json").into();
    let packs = vec![StoredPack {
        id: "mine".into(),
        json,
    }];
    save.put(&Library {
        packs,
        ..Library::default()
    });
    play_each_mode(&save);
    begin(&save, campaign::stage(2));
    KEYS.map(|key| storage.get(key).unwrap())
});

fn serve_one(round: &mut Round) {
    for layer in round.order().layers.clone() {
        round.input(round.now() + Ms(900), Input::Tap(layer));
    }
}

fn begin(save: &Save, stage: Stage) -> Option<(Claim, Round)> {
    let options = Options {
        upgrades: Upgrade::ALL.into_iter().collect(),
        assists: save.load::<Settings>().assists,
        ..Options::seeded(7)
    };
    let (claim, mut round) = save.begin_round(2, stage, options, TODAY)?;
    serve_one(&mut round);
    save.bank_round(claim, &round);
    Some((claim, round))
}

fn play_each_mode(save: &Save) {
    save.change(|progress: &mut Progress| progress.buy(Upgrade::Oven));
    for stage in [campaign::stage(1), TODAY.stage(), rush::stage()] {
        let (claim, mut round) = begin(save, stage).expect("these are always open");
        round.leave(round.now());
        assert!(save.settle_round(claim, &round, TODAY).is_some());
    }
}

/// All that the game does with a save that loads.
fn use_all(save: &Save) {
    let settings: Settings = save.load();
    assert!(Control::all().all(|control| settings.control(settings.key(control)).is_some()));
    let history: History = save.load();
    for kept in history.bests.iter().chain(&history.latest) {
        kept.replay().inspect(check_replay);
    }
    let library: Library = save.load();
    for stored in library.packs.iter().chain(&library.drafts) {
        let _a_draft_may_have_faults = Pack::read(stored.json.as_bytes());
    }
    if let Some((claim, mut round)) = save.resume_round(1) {
        serve_one(&mut round);
        assert!(save.bank_round(claim, &round));
    }
    play_each_mode(save);
    let progress: Progress = save.load();
    assert!(progress.stars_in(campaign::ID) > 0);
    assert!(progress.calendar.streak(TODAY) <= progress.calendar.longest_streak());
    assert_eq!(save.trouble(), None, "what the game wrote must load");
}

fn load_as(key: &str, text: &str) {
    let storage = MemoryStorage::default();
    for (own, part) in KEYS.into_iter().zip(&*PLAYED) {
        storage
            .set(own, if own == key { text } else { part })
            .unwrap();
    }
    let save = Save::new(storage.clone());
    let _: (Progress, Settings, InHand, History, Library) = (
        save.load(),
        save.load(),
        save.load(),
        save.load(),
        save.load(),
    );
    match save.trouble() {
        None => use_all(&save),
        Some(Trouble::Newer) => {
            save.reset();
            assert_eq!(storage.get(key).as_deref(), Some(text));
        }
        Some(_) => assert_eq!(
            storage.get(&format!("{key}.damaged.1")).as_deref(),
            Some(text)
        ),
    }
}

fn import(text: &[u8]) {
    if let Ok(bundle) = transfer::read(text) {
        let save = Save::new(MemoryStorage::default());
        assert_eq!(save.replace(&bundle, TODAY), Ok(()));
        assert_eq!(save.bundle(TODAY), bundle);
        use_all(&save);
    }
}

/// Seeds made here follow the save's format as it changes.
fn write_seeds() {
    let Some(corpus) = std::env::var_os("CHEFDASH_CORPUS") else {
        return;
    };
    let seed = |name, text: &str| std::fs::write(Path::new(&corpus).join(name), text).unwrap();
    for (key, part) in KEYS.into_iter().zip(&*PLAYED) {
        seed(key, part);
    }
    let [progress, settings, _, history, library] = &*PLAYED;
    let body = format!("{progress}\n{settings}\n{history}\n{library}");
    let export = transfer::seal(body.as_bytes());
    assert!(transfer::read(export.as_bytes()).is_ok());
    seed("body", &body);
    seed("export", &export);
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| {
    for key in KEYS {
        load_as(key, &String::from_utf8_lossy(bytes));
    }
    import(bytes);
    import(transfer::seal(bytes).as_bytes());
});
