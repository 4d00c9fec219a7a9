//! Plays many Food Truck runs, and gathers the figures that say whether a run stays in doubt.

use crate::modes::truck::{Deal, Family, Run, SHIFTS, Setup};
use crate::round::{Input, Phase, Round};
use crate::sim::{Picker, SimulatedCook, SimulatedPlayer, Trial};
use std::collections::BTreeMap;

/// A loss counts as late from this shift on, counting from 1.
const FIRST_LATE_SHIFT: usize = 6;

#[derive(Debug, Default)]
pub struct TruckFigures {
    runs: u32,
    wins: u32,
    late_losses: u32,
    /// The runs in which a gadget or a level was bought in one of the last two shops.
    late_buyers: u32,
    /// For each shift, the takings over the quota in every run that played it.
    ratios: [Vec<f64>; SHIFTS],
    /// For each run, the shop at which its slots were first full.
    full_at_shops: Vec<usize>,
    /// A run's build is the family of gadgets that brought in most of its takings.
    pub wins_by_build: BTreeMap<Family, u32>,
    /// How many wins ended with each number of recipes on the menu.
    pub wins_by_menu_size: BTreeMap<usize, u32>,
    /// How many wins ended with each gadget in the truck.
    wins_by_gadget: BTreeMap<&'static str, u32>,
    /// How many shops were left with each gadget in the truck.
    pub times_held: BTreeMap<&'static str, u32>,
}

fn percent(part: u32, whole: u32) -> u32 {
    let whole = u64::from(whole.max(1));
    ((u64::from(part) * 100 + whole / 2) / whole) as u32
}

impl TruckFigures {
    pub fn measure(
        setup: Setup,
        player: SimulatedPlayer,
        picker: Picker,
        runs: u32,
        seed: u32,
    ) -> Self {
        let stage = setup.stage();
        let mut figures = Self {
            runs,
            ..Self::default()
        };
        for (round, cook) in (Trial {
            picker,
            seed,
            ..Trial::new(&stage, player, runs)
        })
        .starts()
        {
            figures.play(round, cook);
        }
        figures.full_at_shops.sort_unstable();
        for ratios in &mut figures.ratios {
            ratios.sort_by(f64::total_cmp);
        }
        figures
    }

    fn play(&mut self, mut round: Round, mut cook: SimulatedCook) {
        let (mut full_at_shop, mut has_bought_late) = (SHIFTS, false);
        while !round.is_over() {
            let (was_shopping, known_inputs) = (
                round.phase() == Phase::Shopping,
                round.replay().inputs.len(),
            );
            cook.step(&mut round);
            let Some(run) = round.run().filter(|_| was_shopping) else {
                continue;
            };
            // The truck has driven on, so the shift's index is the number of the shop that it left.
            let shop = run.shift();
            if run.gadgets.len() == run.setup.slots() {
                full_at_shop = full_at_shop.min(shop);
            }
            let mut deals = round.replay().inputs[known_inputs..].iter();
            has_bought_late |= shop >= SHIFTS - 2
                && deals.any(|(_, input)| matches!(input, Input::Deal(Deal::Buy(_))));
            for owned in &run.gadgets {
                *self.times_held.entry(owned.gadget.id).or_default() += 1;
            }
        }
        self.full_at_shops.push(full_at_shop);
        self.late_buyers += u32::from(has_bought_late);
        if let Some(run) = round.run() {
            self.count_ending(run);
        }
    }

    fn count_ending(&mut self, run: &Run) {
        for (ratios, shift) in self.ratios.iter_mut().zip(&run.ended) {
            ratios.push(f64::from(shift.takings.0) / f64::from(shift.stop.quota.0));
        }
        if !run.is_won() {
            self.late_losses += u32::from(run.shift() + 1 >= FIRST_LATE_SHIFT);
            return;
        }
        self.wins += 1;
        *self.wins_by_menu_size.entry(run.menu.len()).or_default() += 1;
        for owned in &run.gadgets {
            *self.wins_by_gadget.entry(owned.gadget.id).or_default() += 1;
        }
        let mut earnings = BTreeMap::<Family, u64>::new();
        for (gadget, earned) in &run.earnings {
            *earnings.entry(gadget.family()).or_default() += u64::from(earned.0);
        }
        if let Some((build, _)) = earnings.into_iter().max_by_key(|&(_, earned)| earned) {
            *self.wins_by_build.entry(build).or_default() += 1;
        }
    }

    pub fn wins_pct(&self) -> u32 {
        percent(self.wins, self.runs)
    }

    /// The share of the losses that came in the last three shifts.
    pub fn late_losses_pct(&self) -> u32 {
        percent(self.late_losses, self.runs - self.wins)
    }

    /// The share of all runs that bought a gadget or a level in one of the last two shops.
    pub fn late_buyers_pct(&self) -> u32 {
        percent(self.late_buyers, self.runs)
    }

    /// The share of the wins that ended with the gadget that most wins ended with.
    pub fn commonest_gadget_pct(&self) -> u32 {
        percent(
            self.wins_by_gadget.values().copied().max().unwrap_or(0),
            self.wins,
        )
    }

    /// The median shop at which the slots were first full, counting from 1. A run whose slots never
    /// filled counts as one past the last shop.
    pub fn slots_full_at_shop(&self) -> usize {
        let median = self.full_at_shops.get(self.full_at_shops.len() / 2);
        median.copied().unwrap_or(SHIFTS)
    }

    /// A percentile of each shift's takings over its quota, to two decimal places. It is `None` for
    /// a shift that no run reached.
    pub fn takings_over_quota(&self, percentile: usize) -> [Option<f64>; SHIFTS] {
        self.ratios.each_ref().map(|ratios| {
            let ratio = ratios.get(ratios.len() * percentile / 100)?;
            Some((ratio * 100.0).round() / 100.0)
        })
    }
}
