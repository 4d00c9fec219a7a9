//! How rounds are paid. A round is opened when it begins, its serves are banked (paid into the
//! wallet) while it is played, and it is settled once when it ends.

use super::{FirstTry, LevelRecord, Mark, Progress, RushRun};
use crate::badges::Badge;
use chefdash_rules::content::regulars;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::journey::{GoalProgress, SideGoal};
use chefdash_rules::modes::{Mode, PackId, Stage};
use chefdash_rules::round::upgrades::Upgrades;
use chefdash_rules::round::{Options, Round};
use serde::{Deserialize, Serialize};

/// If more rounds than this are open, the oldest is taken to be abandoned.
const OPEN_ROUNDS: usize = 8;
/// The number of runs that the Rush table keeps for each class.
pub const RUSH_TABLE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RoundId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenRound {
    pub id: RoundId,
    /// The number of serves that have been paid for.
    serves: u32,
    /// The number of the day on which the round began.
    started_on: u32,
    pub first_try: bool,
    /// The level's record when the round began.
    before: LevelRecord,
}

/// What settling a round changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    /// The level's record when the round began.
    pub before: LevelRecord,
    /// Whether the round was the first try at a Daily, which is the one that counts.
    pub first_try: bool,
    /// The run's place in the Rush table, counting from 1.
    pub rush_place: Option<usize>,
}

impl Progress {
    /// Starts a round: takes one of each ticked upgrade that is in stock, and opens the round
    /// under `id`. Returns `None`, and changes nothing, if the level is locked.
    pub fn begin(
        &mut self,
        id: RoundId,
        stage: Stage,
        mut options: Options,
        today: Day,
    ) -> Option<Round> {
        if !self.is_open(&stage.pack, stage.level.id) {
            return None;
        }
        let ticked = options
            .upgrades
            .useful(&options.assists)
            .iter()
            .filter(|_| stage.mode().takes_upgrades());
        options.upgrades = ticked
            .filter(|&upgrade| self.stock(upgrade) > 0)
            .collect::<Upgrades>();
        for upgrade in options.upgrades.iter() {
            self.stock[upgrade as usize] -= 1;
        }
        let day = Day(stage.level.id);
        let first_try = stage.mode() == Mode::Daily && self.calendar.first_try(day).is_none();
        let record = |level| self.record(&stage.pack, level).cloned().unwrap_or_default();
        let before = LevelRecord {
            bests: record(stage.bests_id()).bests,
            ..record(stage.level.id)
        };
        let round = Round::new(stage, options);
        if first_try {
            self.calendar.put(FirstTry::of(&round, day == today));
        }
        self.open_rounds.push(OpenRound {
            id,
            serves: 0,
            started_on: today.0,
            first_try,
            before,
        });
        self.open_rounds
            .drain(..self.open_rounds.len().saturating_sub(OPEN_ROUNDS));
        Some(round)
    }

    /// Marks the open round `id` as the endless shifts of a Food Truck run that was won. `round` is
    /// that run, whose serves so far have been paid for already.
    pub fn open_as_endless(&mut self, id: RoundId, round: &Round) {
        let record = self.record(&round.stage().pack, round.bests_id());
        let bests = record
            .map(|record| record.bests.clone())
            .unwrap_or_default();
        if let Some(open) = self.open_rounds.iter_mut().find(|open| open.id == id) {
            (open.serves, open.before.bests) = (round.score().orders(), bests);
        }
    }

    /// Whether the round is a Daily's first try, and has not been settled.
    pub fn is_first_try(&self, id: RoundId) -> bool {
        self.open_rounds
            .iter()
            .any(|open| open.id == id && open.first_try)
    }

    /// Pays the serves that are not paid yet, and raises the level's record. Banking the same
    /// round again, or a settled one, changes nothing.
    pub fn bank(&mut self, id: RoundId, round: &Round) {
        let Some(open) = self.open_rounds.iter_mut().find(|open| open.id == id) else {
            return;
        };
        let (stage, score) = (round.stage(), round.score());
        let paid = open.serves;
        if score.orders() < paid {
            return;
        }
        open.serves = score.orders();
        if open.first_try {
            self.calendar
                .put(FirstTry::of(round, open.started_on == stage.level.id));
        }
        if stage.mode().pays() {
            self.wallet += score.coins_from(paid);
            self.totals.coins += score.coins_from(paid);
            for serve in score.serves.iter().skip(paid as usize) {
                self.totals.orders = self.totals.orders.saturating_add(1);
                self.totals.best_combo = self.totals.best_combo.max(serve.combo);
                if !stage.level.twists.has_boss() {
                    let card =
                        &mut self.loyalty[regulars::guest(round.options().seed, serve.order)];
                    *card = card.saturating_add(1);
                }
            }
        }
        if score.orders() > 0 && !matches!(stage.mode(), Mode::Daily | Mode::Rush) {
            self.record_for(&stage.pack, stage.level.id)
                .raise_stars(round);
            self.record_for(&stage.pack, round.bests_id())
                .raise_best(round);
        }
        if SideGoal::of(stage).is_some_and(|goal| goal.standing(round) == GoalProgress::Met) {
            self.award(Badge::SideGoal(stage.level.id));
        }
        if let (PackId::Tour(restaurant), true) = (&stage.pack, round.is_knockout()) {
            self.award(Badge::Knockout(restaurant.dish));
        }
    }

    /// Banks a round that has ended, and closes it. Returns `None` if it was settled before.
    pub fn settle(&mut self, id: RoundId, round: &Round) -> Option<Receipt> {
        self.bank(id, round);
        let open = self
            .open_rounds
            .remove(self.open_rounds.iter().position(|open| open.id == id)?);
        let mode = round.stage().mode();
        // An endless run was counted when it was won.
        if mode.pays() && !round.is_past_the_win() {
            self.totals.count(round);
            self.form.count(round, Day(open.started_on));
        }
        let ranked = mode == Mode::Rush && round.score().orders() > 0;
        let run = RushRun {
            mark: Mark::of(round),
            lasted_ms: round.now(),
            day: open.started_on,
        };
        let rush_place = ranked.then(|| self.rank(run)).flatten();
        Some(Receipt {
            before: open.before,
            first_try: open.first_try,
            rush_place,
        })
    }

    /// Enters a run in the Rush table. Returns its place in its class, counting from 1, or `None`
    /// if the run is not good enough to stay in the table.
    fn rank(&mut self, run: RushRun) -> Option<usize> {
        let (class, mark) = (run.mark.class, run.mark);
        let stays_ahead = |other: &&RushRun| !mark.beats(&other.mark, Mode::Rush);
        let place = self.rush_table(class).take_while(stays_ahead).count() + 1;
        self.rush
            .insert(self.rush.iter().take_while(stays_ahead).count(), run);
        let mut seen = 0;
        self.rush.retain(|other| {
            seen += usize::from(other.mark.class == class);
            other.mark.class != class || seen <= RUSH_TABLE
        });
        (place <= RUSH_TABLE).then_some(place)
    }

    pub(super) fn record_for(&mut self, pack: &str, level: u32) -> &mut LevelRecord {
        let found = self
            .records
            .iter()
            .position(|record| record.level == level && record.pack == pack);
        let index = found.unwrap_or_else(|| {
            self.records.push(LevelRecord {
                pack: pack.into(),
                level,
                ..LevelRecord::default()
            });
            self.records.len() - 1
        });
        &mut self.records[index]
    }
}
