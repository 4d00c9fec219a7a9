//! Words for playing with a save in a test.

use chefdash_app::store::{MemoryStorage, Save, Storage};
use chefdash_career::progress::{Progress, Receipt, RoundId};
use chefdash_career::wardrobe;
use chefdash_formats::v1::save::{Library, Settings, StoredPack};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Input, Options, Phase, Round, Tile};
use chefdash_rules::sim::{Cook, Player};
use chefdash_rules::units::Ms;

pub const TODAY: Day = Day(166);
pub const NAME: &str = "Zoë  👩🏽‍🍳 <b>طاهٍ</b>";
pub const PACK: &str = include_str!("../../../formats/tests/fixtures/formats/pack-1.json");

pub fn plain() -> Options {
    Options::seeded(7)
}

pub fn with(upgrades: &[Upgrade]) -> Options {
    Options {
        upgrades: upgrades.iter().copied().collect(),
        ..plain()
    }
}

pub fn assisted() -> Options {
    let assists = Assists {
        still_grid: true,
        ..Assists::default()
    };
    Options { assists, ..plain() }
}

/// Level 1 of the campaign, as a level of a player's pack.
pub fn homemade() -> Stage {
    Stage::new("lunch", campaign::level(1).unwrap())
}

fn wait_out(round: &mut Round) {
    if let Phase::Flash { until, .. } = round.phase() {
        round.advance(until);
    }
    if let Phase::Choosing(offer) = round.phase() {
        round.input(round.now(), Input::Pick(offer[0]));
    }
}

/// Serves this many orders, at `pace` ms a tap.
pub fn serve_at(round: &mut Round, orders: u32, pace: u32) {
    for _ in 0..orders {
        while let Some(layer) = round.next_layer() {
            round.input(round.now() + Ms(pace), Input::Tap(layer));
        }
        wait_out(round);
    }
}

pub fn serve(round: &mut Round, orders: u32) {
    serve_at(round, orders, 100);
}

pub fn slip(round: &mut Round) {
    let right = Tile::Fresh(round.next_layer().unwrap());
    let wrong = round.grid().iter().find(|&&tile| tile != right).unwrap();
    round.input(round.now(), wrong.tap());
    wait_out(round);
}

pub trait Play {
    /// Plays a whole round on `day`, and leaves it once `cook` is done.
    fn round(&mut self, stage: Stage, options: Options, day: Day, cook: Script) -> Receipt;

    fn serves(&mut self, stage: Stage, options: Options, orders: u32) -> Receipt {
        self.round(stage, options, TODAY, &|round| serve(round, orders))
    }

    fn level(&mut self, level: u32, orders: u32) -> Receipt {
        self.serves(campaign::stage(level), plain(), orders)
    }

    fn simulated(&mut self, stage: Stage, day: Day, player: Player, seed: u32) -> Receipt {
        let cook = |round: &mut Round| Cook::new(player, seed).finish(round);
        self.round(stage, Options::seeded(seed), day, &cook)
    }
}

pub type Script<'a> = &'a dyn Fn(&mut Round);

impl Play for Progress {
    fn round(&mut self, stage: Stage, options: Options, day: Day, cook: Script) -> Receipt {
        let mut round = self.begin(RoundId(0), stage, options, day).unwrap();
        cook(&mut round);
        round.leave(round.now());
        self.settle(RoundId(0), &round).unwrap()
    }
}

impl Play for Save {
    fn round(&mut self, stage: Stage, options: Options, day: Day, cook: Script) -> Receipt {
        let (claim, mut round) = self.begin_round(0, stage, options, day).unwrap();
        cook(&mut round);
        round.leave(round.now());
        self.settle_round(claim, &round, day).unwrap()
    }
}

/// A new tab, or the same one after a reload.
pub fn tab(storage: &MemoryStorage) -> Save {
    Save::new(storage.clone())
}

pub fn wallet(save: &Save) -> u32 {
    save.load::<Progress>().wallet.0
}

/// Every key that a save can write without damage, with its text.
pub fn contents(storage: &MemoryStorage) -> Vec<Option<String>> {
    let parts = [
        "progress", "settings", "round", "history", "packs", "undo", "undo.2", "notes",
    ];
    let keys = parts.map(|part| {
        [
            format!("chefdash.{part}"),
            format!("chefdash.{part}.backup"),
        ]
    });
    keys.iter().flatten().map(|key| storage.get(key)).collect()
}

/// A save with something in every part, and a round in hand.
pub fn veteran(storage: &MemoryStorage) -> Save {
    let mut save = tab(storage);
    save.level(1, 16);
    save.change(|progress: &mut Progress| {
        progress.rename(NAME).unwrap();
        progress.avatar = 5;
        progress.buy_item(&wardrobe::ITEMS[0]);
        for upgrade in [
            Upgrade::Oven,
            Upgrade::Sauce,
            Upgrade::Knife,
            Upgrade::Knife,
        ] {
            progress.buy(upgrade);
        }
    });
    save.serves(campaign::stage(2), with(&[Upgrade::Oven]), 2);
    save.serves(TODAY.stage(), assisted(), 3);
    save.serves(rush::stage(), plain(), 6);
    save.serves(homemade(), plain(), 1);
    save.change(|settings: &mut Settings| {
        (settings.music_pct, settings.labels) = (20, true);
        settings.bind(chefdash_formats::v1::save::Control::Pause, "Space");
    });
    save.change(|library: &mut Library| {
        let pack = |id: &str, json: &str| StoredPack {
            id: id.into(),
            json: json.into(),
        };
        library.packs.push(pack("lunch", PACK));
        library.drafts.push(pack("draft", PACK));
    });
    let begun = save.begin_round(9, campaign::stage(3), with(&[Upgrade::Knife]), TODAY);
    let (claim, mut round) = begun.unwrap();
    slip(&mut round);
    serve(&mut round, 1);
    save.bank_round(claim, &round);
    save
}
