//! Three devices play, buy, edit, pair, merge, replace, reset, undo, go offline and lose answers.
//!
//! One rule holds throughout: nothing that a player earned or made is gone unless they asked for
//! that, and Undo returns all of it. `CHEFDASH_SEED=5` runs one seed, and `CHEFDASH_SEED=0..500` many.

use super::device::{Device, Network, settle};
use super::holdings::{self, Holdings, Thing};
use crate::site::Site;
use chefdash_app::store::{Answer, ChefId, Command, EARLIER_SAVES};
use chefdash_formats::save::Bundle;
use chefdash_rules::round::upgrades::Upgrade;
use std::ops::Range;
use std::rc::Rc;

const SEEDS: Range<u64> = 0..24;
const STEPS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Play,
    PlayPack,
    StartRun,
    Buy,
    EditDraft,
    DeleteDraft,
    RemovePack,
    Pair,
    Export,
    Merge,
    MergeStranger,
    Replace,
    Reset,
    Undo,
    ReplaceAndUndo,
    ChangeNetwork,
    Reload,
    Sync,
    Settle,
}

/// Each step, and how often it comes.
const WEIGHTS: [(Step, usize); 19] = [
    (Step::Play, 6),
    (Step::PlayPack, 4),
    (Step::StartRun, 2),
    (Step::Buy, 2),
    (Step::EditDraft, 6),
    (Step::DeleteDraft, 1),
    (Step::RemovePack, 1),
    (Step::Pair, 4),
    (Step::Export, 3),
    (Step::Merge, 2),
    (Step::MergeStranger, 1),
    (Step::Replace, 1),
    (Step::Reset, 1),
    (Step::Undo, 1),
    (Step::ReplaceAndUndo, 1),
    (Step::ChangeNetwork, 5),
    (Step::Reload, 2),
    (Step::Sync, 16),
    (Step::Settle, 2),
];

struct Simulation {
    seed: u64,
    random: fastrand::Rng,
    devices: [Device; 3],
    /// A browser that never joins, and whose exports the devices merge.
    stranger: Device,
    exports: Vec<Rc<Bundle>>,
    /// All that was earned or made, and that the player has not thrown away.
    owed: Holdings,
    /// What the player has deleted or written over. It may go from any device.
    discarded: Holdings,
    orders: u32,
    upgrades: u32,
    /// The player has reset or replaced the save, and some device may not have heard yet.
    is_replacement_under_way: bool,
    log: Vec<(usize, Step)>,
}

impl Simulation {
    async fn new(site: &Site, seed: u64) -> Self {
        Self::on(Device::several(site), seed).await
    }

    async fn on(devices: [Device; 3], seed: u64) -> Self {
        let stranger = devices[0].stranger();
        devices[0].client.join(None).await.unwrap();
        Self {
            seed,
            random: fastrand::Rng::with_seed(seed),
            devices,
            stranger,
            exports: Vec::new(),
            owed: Holdings::new(),
            discarded: Holdings::new(),
            orders: 0,
            upgrades: 0,
            is_replacement_under_way: false,
            log: Vec::new(),
        }
    }

    async fn run(&mut self) {
        while self.take_random_step().await {}
        self.take(0, Step::Settle).await;
    }

    /// Takes a step on one of the devices. Returns false, and does nothing, once the run is over.
    async fn take_random_step(&mut self) -> bool {
        // Past its limit a device drops an earlier save, as the game tells the player.
        if self.log.len() >= STEPS || self.most_earlier_saves() >= EARLIER_SAVES - 1 {
            return false;
        }
        let steps = Vec::from_iter(WEIGHTS.iter().flat_map(|&(step, times)| vec![step; times]));
        let step = *self.random.choice(&steps).unwrap();
        let index = self.random.usize(..self.devices.len());
        self.take(index, step).await;
        true
    }

    fn most_earlier_saves(&self) -> usize {
        let counts = self
            .devices
            .iter()
            .map(|device| device.save().earlier().len());
        counts.max().unwrap()
    }

    fn live(&self) -> [Holdings; 3] {
        self.devices
            .each_ref()
            .map(|device| holdings::in_save(&device.save()))
    }

    /// Takes one step, and checks the rule after it.
    async fn take(&mut self, index: usize, step: Step) {
        self.log.push((index, step));
        let before = self.live();
        let may_replace = match step {
            Step::Replace | Step::Reset | Step::Undo => true,
            Step::Sync | Step::Settle | Step::ReplaceAndUndo => self.is_replacement_under_way,
            _ => false,
        };
        self.act(index, step).await;
        if !may_replace {
            self.assert_still_live(before, step);
        }
        let within_reach = holdings::within_reach(&self.devices);
        self.assert_none_missing(&self.owed, &within_reach, "is gone for good");
        let too_many = [
            Thing::Orders(self.orders + 1),
            Thing::Upgrades(self.upgrades + 1),
        ];
        for thing in too_many {
            assert!(
                !within_reach.contains(&thing),
                "{thing:?} counts something twice {}",
                self.story()
            );
        }
    }

    fn assert_still_live(&self, before: [Holdings; 3], step: Step) {
        for (mut before, after) in before.into_iter().zip(self.live()) {
            // A merge keeps the later version of a draft. The other is in an earlier save.
            if step == Step::Merge {
                before.retain(|thing| !matches!(thing, Thing::Draft(_)));
            }
            before.retain(|thing| !self.discarded.contains(thing));
            self.assert_none_missing(&before, &after, "left a device unasked");
        }
    }

    fn assert_none_missing(&self, wanted: &Holdings, found: &Holdings, complaint: &str) {
        let missing = Vec::from_iter(wanted.difference(found));
        assert!(
            missing.is_empty(),
            "{missing:?} {complaint} {}",
            self.story()
        );
    }

    fn story(&self) -> String {
        format!("with CHEFDASH_SEED={}, after {:?}", self.seed, self.log)
    }

    fn discard(&mut self, thing: Thing) {
        self.owed.remove(&thing);
        self.discarded.insert(thing);
    }

    fn earn_orders(&mut self, orders: u32) {
        self.orders += orders;
        self.owed.insert(Thing::Orders(self.orders));
    }

    /// The drafts that are about to be written over may go from the other devices too. They stay owed,
    /// because an earlier save has to keep them.
    fn expect_drafts_to_change(&mut self, index: usize, import: &Bundle) {
        for draft in self.devices[index].save().works.library().drafts {
            if import
                .works
                .library()
                .draft(&draft.id)
                .is_some_and(|new| new.json != draft.json)
            {
                self.discarded.insert(Thing::Draft(draft.json.to_string()));
            }
        }
    }

    async fn act(&mut self, index: usize, step: Step) {
        let unique = self.log.len();
        let device = &self.devices[index];
        let library = device.save().works.library();
        match step {
            Step::Play => {
                let orders = self.random.u32(1..4);
                device.play_level_1(orders);
                self.earn_orders(orders);
            }
            Step::PlayPack => {
                let stage = device.add_pack(&format!("Pack {unique}"));
                let id = stage.pack.to_string();
                device.play(stage, 1);
                self.owed
                    .extend([Thing::Pack(id.clone()), Thing::Stars(id)]);
            }
            Step::StartRun => {
                let held = holdings::in_save(&device.save());
                device.start_run(unique as u32);
                // The game asks before a new run ends the old one.
                for old_run in held
                    .into_iter()
                    .filter(|thing| matches!(thing, Thing::Run(_)))
                {
                    self.discard(old_run);
                }
                self.owed.insert(Thing::Run(unique as u32));
                self.earn_orders(1);
            }
            Step::Buy => {
                if matches!(device.run(Command::Buy(Upgrade::Knife)), Answer::Done) {
                    self.upgrades += 1;
                    self.owed.insert(Thing::Upgrades(self.upgrades));
                }
            }
            Step::EditDraft => {
                let old = self
                    .random
                    .choice(&library.drafts)
                    .filter(|_| self.random.u8(..4) > 0);
                let id = old.map_or(format!("d{unique}"), |old| old.id.clone());
                let text = format!("Draft {unique}");
                device.write_draft(&id, &text);
                if let Some(old) = old {
                    self.discard(Thing::Draft(old.json.to_string()));
                }
                self.owed.insert(Thing::Draft(text));
            }
            Step::DeleteDraft => {
                if let Some(draft) = self.random.choice(&library.drafts) {
                    device.run(Command::DeleteDraft(draft.id.clone()));
                    self.discard(Thing::Draft(draft.json.to_string()));
                }
            }
            Step::RemovePack => {
                if let Some(pack) = self.random.choice(&library.packs) {
                    device.run(Command::RemovePack(pack.id.clone()));
                    self.discard(Thing::Pack(pack.id.clone()));
                    self.discard(Thing::Stars(pack.id.clone()));
                }
            }
            Step::Pair => {
                let pair = [&self.devices[0], device];
                let is_reachable =
                    |device: &&Device| device.transport().network.get() == Network::Working;
                if device.client.account().is_none() && pair.iter().all(is_reachable) {
                    device.pair_with(&self.devices[0]).await;
                }
            }
            Step::Export => self.exports.push(device.export()),
            Step::Merge => {
                if let Some(export) = self.random.choice(&self.exports).cloned() {
                    self.expect_drafts_to_change(index, &export);
                    self.devices[index].run(Command::Merge(export));
                }
            }
            Step::MergeStranger => {
                self.stranger.run(Command::Reset);
                self.stranger.play_level_1(1);
                device.run(Command::Merge(self.stranger.export()));
                self.earn_orders(1);
            }
            Step::Replace => {
                if let Some(export) = self.random.choice(&self.exports).cloned() {
                    self.replace(index, Command::Replace(export));
                }
            }
            Step::Reset => self.replace(index, Command::Reset),
            Step::Undo => {
                if let Some(earlier) = self.random.choice(device.save().earlier()) {
                    self.replace(index, Command::Replace(earlier.into()));
                }
            }
            Step::ReplaceAndUndo => self.replace_and_undo(index).await,
            Step::ChangeNetwork => {
                let lossy = Network::LosesAnswer(self.random.u32(..4));
                let network = self.random.choice([
                    Network::Working,
                    Network::Working,
                    Network::Offline,
                    lossy,
                ]);
                device.transport().network.set(network.unwrap());
            }
            Step::Reload => self.devices[index].reload(),
            Step::Sync => _ = device.sync().await,
            Step::Settle => self.settle().await,
        }
    }

    fn replace(&mut self, index: usize, command: Command) {
        if let Command::Replace(import) = &command {
            self.expect_drafts_to_change(index, import);
        }
        self.devices[index].run(command);
        self.is_replacement_under_way |= self.devices[index].client.account().is_some();
    }

    /// Replaces the save by accident and then undoes that, while any of the devices may sync in
    /// between. Afterwards every device must hold all that it held before.
    async fn replace_and_undo(&mut self, index: usize) {
        let device = &self.devices[index];
        // A first sync between the two would count as progress made since the replacement.
        let has_never_synced = |device: &Device| {
            device
                .client
                .account()
                .is_some_and(|account| account.sync.career_cursor.revision == 0)
        };
        if self.is_replacement_under_way
            || self.devices.iter().any(has_never_synced)
            || device.save().progress().totals.orders == 0
        {
            return;
        }
        self.stranger.run(Command::Reset);
        device.run(if self.random.bool() {
            Command::Reset
        } else {
            Command::Replace(self.stranger.export())
        });
        let earlier = device.save().earlier().remove(0);
        for _ in 0..self.random.usize(..4) {
            self.devices[self.random.usize(..3)].sync().await;
        }
        let is_that_save = |save: &Bundle| save.career.is_generation_of(&earlier.career);
        let earlier = device.save().earlier().into_iter().find(is_that_save);
        device.run(Command::Replace(earlier.unwrap().into()));
        self.settle().await;
    }

    /// Lets every joined device sync, after which they must agree.
    async fn settle(&mut self) {
        let joined = Vec::from_iter(
            self.devices
                .iter()
                .filter(|device| device.client.account().is_some()),
        );
        settle(&joined).await;
        self.is_replacement_under_way = false;
        let synced = |device: &Device| {
            (
                device.save().career.progress(),
                device.save().works.library(),
            )
        };
        for device in &joined {
            assert_eq!(
                synced(device),
                synced(joined[0]),
                "the devices disagree {}",
                self.story()
            );
        }
    }
}

fn seeds() -> Range<u64> {
    let Ok(chosen) = std::env::var("CHEFDASH_SEED") else {
        return SEEDS;
    };
    match chosen.split_once("..") {
        Some((first, end)) => first.parse().unwrap()..end.parse().unwrap(),
        None => chosen.parse().map(|seed| seed..seed + 1).unwrap(),
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_earned_or_made_is_gone_unasked_and_undo_returns_all_of_it() {
    for seed in seeds() {
        Simulation::new(&Site::on_sqlite().await, seed)
            .await
            .run()
            .await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_same_holds_on_postgres() {
    let site = Site::on_postgres().await;
    for seed in SEEDS.take(3) {
        Simulation::new(&site, seed).await.run().await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_chefs_who_share_devices_and_sync_to_their_own_players_end_as_each_would_alone() {
    let site = Site::on_sqlite().await;
    for seeds in [[0, 1], [2, 3]] {
        let first = Simulation::new(&site, seeds[0]).await;
        let second = Simulation::on(Device::for_chef(&first.devices, ChefId(7)), seeds[1]).await;
        let mut chefs = [first, second];
        for _ in 0..STEPS {
            for chef in &mut chefs {
                chef.take_random_step().await;
            }
        }
        for mut chef in chefs {
            chef.take(0, Step::Settle).await;
            let mut alone = Simulation::new(&Site::on_sqlite().await, chef.seed).await;
            alone.run().await;
            assert!(!alone.owed.is_empty(), "the chef earned nothing");
            assert_eq!(chef.live(), alone.live(), "{}", chef.story());
        }
    }
}
