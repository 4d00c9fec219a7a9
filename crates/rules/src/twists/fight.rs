//! In this twist, a boss fights back. The boss has a health bar with three phases, attacks the grid
//! after a short warning, and is knocked out when the bar is empty. Duels use the same attacks.

use super::{Scale, Setting, Twist};
use crate::chance::{Chance, Stream};
use crate::round::assists::Assists;
use crate::round::{Event, Input, Phase, Round, Rule, Slip, Terms, Tile, Timer};
use crate::sim::{Aim, PlannedTap, SimulatedCook, Strain};
use crate::units::Ms;

pub const PHASES: u32 = 3;
const WARNING: Ms = Ms(1200);
/// In a duel, the warning is long enough to finish an order that is under way.
const DUEL_WARNING: Ms = Ms(2500);
/// The rest between attacks in each phase, as a percentage of the level's `rest`.
const REST_PCTS: [u32; 3] = [100, 75, 50];
/// Taps are ignored for this long after an attack has moved the tiles or the stack, so that a tap
/// that was already on its way is not a mistake.
const STUN: Ms = Ms(350);
/// An assist that lengthens the clock slows the boss too, up to this percentage.
const SLOWEST_PCT: u32 = 300;

/// A boss stops attacking after this long without input, so that a round with no clock can be left
/// for days.
const IDLE_AFTER: Ms = Ms(120_000);

/// The time that a simulated player takes to tap once an attack has cleared.
const REACTION_MS: f64 = 300.0;
/// The share of search time that darkness adds for a simulated player.
const DARK_SEARCH: f64 = 1.5;
// These multiply a simulated player's usual chance of a wrong tap.
const DARK_MISTAKE_FACTOR: f64 = 2.0;
const FIRE_MISTAKE_FACTOR: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// A row burns, and a tap in it is a mistake.
    Fire,
    /// The tiles slide, unless the grid is still.
    Stomp,
    /// Every tile shows only its outline.
    Dark,
    /// The boss eats the top of the stack.
    Bite,
    /// Some places freeze. The first tap on one only cracks its ice.
    Freeze,
    /// Some places cannot be seen.
    Steam,
}

impl Attack {
    pub const ALL: [Self; 6] = [
        Self::Fire,
        Self::Stomp,
        Self::Dark,
        Self::Bite,
        Self::Freeze,
        Self::Steam,
    ];
    const IDS: [&str; 6] = ["fire", "stomp", "dark", "bite", "freeze", "steam"];

    pub fn id(self) -> &'static str {
        Self::IDS[self as usize]
    }

    /// How long the attack lasts in a phase, which counts from 0. Ice stays longer, until it is
    /// cracked.
    fn length(self, phase: u32) -> Ms {
        match self {
            Self::Fire | Self::Steam => Ms(1200 + 300 * phase),
            Self::Dark => Ms(2000 + 500 * phase),
            Self::Stomp | Self::Bite | Self::Freeze => STUN,
        }
    }
}

impl Setting for Attack {
    fn number(self) -> u32 {
        self as u32
    }

    fn from_number(number: u32) -> Self {
        Self::ALL[number as usize % Self::ALL.len()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fight {
    pub attack: Attack,
    /// The time between attacks in the first phase.
    pub rest: Ms,
    pub mistake: Ms,
}

pub(super) static TWIST: Twist = Twist {
    id: "fight",
    first_pack_format: 2,
    is_on: |all| all.fight.is_some(),
    set_enabled: |all, on| {
        all.fight = on.then_some(Fight {
            attack: Attack::Fire,
            rest: Ms(5000),
            mistake: Ms(4000),
        })
    },
    dials: &[
        dial!("attack", Scale::Choice(&Attack::IDS), 0..=5, fight.attack),
        dial!("rest_ms", Scale::Milliseconds, 2000..=30_000, fight.rest),
        dial!("mistake_ms", Scale::Milliseconds, 0..=30_000, fight.mistake),
    ],
    incompatible_with: &["boss"],
    rule: &FightRule,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Resting,
    Warning,
    Striking,
}

/// A set of places on the grid. Bit n is set if place n is in the set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places(u16);

impl Places {
    fn of(places: impl Iterator<Item = usize>) -> Self {
        Self(places.fold(0, |bits, place| bits | 1 << place))
    }

    pub fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }
}

/// The current state of a fight, or of an attack in a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FightState {
    pub attack: Attack,
    pub stance: Stance,
    /// The timer until the next stance. It ends at [`Ms::MAX`] while no attack is planned.
    pub timer: Timer,
    /// The places that the attack will hit, or has hit.
    pub aimed_at: Places,
    pub ice: Places,
    /// The fight's phase, counting from 0.
    pub phase: u32,
}

impl FightState {
    /// Whether `attack` is hitting this place now.
    pub fn holds(&self, attack: Attack, place: usize) -> bool {
        self.attack == attack && self.stance == Stance::Striking && self.aimed_at.has(place)
    }
}

impl Round {
    pub fn fight_state(&self) -> Option<FightState> {
        self.twists.fight_state
    }

    /// What is left of the boss's health bar, and its full length. It counts orders, or in the Food
    /// Truck the takings towards the quota, or in a word level the words.
    pub fn boss_bar(&self) -> (u32, u32) {
        if let Some(left) = self.words_left() {
            return (left, self.level().recipes.len() as u32);
        }
        let (done, whole) = match self.run() {
            Some(run) => (run.takings.0, run.quota().0),
            None => (self.score().orders(), self.level().target),
        };
        (whole.saturating_sub(done), whole)
    }

    pub fn is_knockout(&self) -> bool {
        self.level().twists.fight.is_some() && self.boss_bar().0 == 0
    }

    /// Starts the warning for an attack from the other chef of a duel, at full strength. Returns
    /// false if the round is over or the last attack is still on.
    pub(crate) fn receive_attack(&mut self, attack: Attack, events: &mut Vec<Event>) -> bool {
        if self.is_over()
            || self
                .fight_state()
                .is_some_and(|state| state.stance != Stance::Resting)
        {
            return false;
        }
        let mut state = FightState {
            attack,
            stance: Stance::Warning,
            timer: self.slowed(DUEL_WARNING),
            aimed_at: Places::default(),
            ice: Places::default(),
            phase: PHASES - 1,
        };
        state.aimed_at = self.aim(state);
        self.twists.fight_state = Some(state);
        events.push(Event::Boss(Stance::Warning));
        true
    }

    /// Narrows the grid to one chef's part, keeping any attack on those places.
    pub(crate) fn keep_places(&mut self, places: std::ops::Range<usize>) {
        if let Some(state) = &mut self.twists.fight_state {
            for set in [&mut state.aimed_at, &mut state.ice] {
                set.0 >>= places.start;
            }
        }
        self.grid = self.grid[places].to_vec();
    }

    /// Starts a timer that the clock assist lengthens, by at most [`SLOWEST_PCT`].
    fn slowed(&self, length: Ms) -> Timer {
        self.timer(length.percent(match self.options().assists.clock_pct {
            Assists::NO_CLOCK => SLOWEST_PCT,
            percent => percent.min(SLOWEST_PCT),
        }))
    }

    /// Picks the places that the attack will hit.
    fn aim(&self, state: FightState) -> Places {
        let mut chance = Chance::nth(self.options().seed, Stream::Attacks, self.now().0);
        let (tiles, columns) = (self.grid().len(), self.columns());
        let mut places = Vec::from_iter(0..tiles);
        match state.attack {
            Attack::Fire => {
                let row = chance.below(tiles.div_ceil(columns));
                places.retain(|place| place / columns == row);
            }
            Attack::Freeze | Attack::Steam => {
                chance.shuffle(&mut places);
                // The attack covers 3/8 of the grid in the first phase, and 1/8 more in each later
                // phase.
                places.truncate((tiles * (3 + state.phase as usize)).div_ceil(8));
            }
            Attack::Stomp | Attack::Dark => {}
            Attack::Bite => places.clear(),
        }
        Places::of(places.into_iter())
    }

    fn strike(&mut self, state: &mut FightState) {
        match state.attack {
            Attack::Stomp if !self.terms().still_grid => {
                let steps = (1 + state.phase as usize).min(self.grid.len() - 1);
                self.grid.rotate_right(steps);
            }
            Attack::Bite if self.phase() == Phase::Cooking && !self.stack.is_empty() => {
                let bitten = if state.phase == PHASES - 1 { 2 } else { 1 };
                self.stack.truncate(self.stack.len().saturating_sub(bitten));
                self.retry();
            }
            Attack::Freeze => state.ice = Places(state.ice.0 | state.aimed_at.0),
            _ => {}
        }
    }
}

struct FightRule;

impl Rule for FightRule {
    fn set_terms(&self, round: &Round, terms: &mut Terms) {
        let twists = round.level().twists;
        if let Some(fight) = twists.fight {
            (terms.penalty, terms.in_turn) = (fight.mistake, twists.line.is_none());
        }
    }

    fn order_shown(&self, round: &mut Round) {
        if let (Some(fight), None) = (round.level().twists.fight, round.fight_state()) {
            round.twists.fight_state = Some(FightState {
                attack: fight.attack,
                stance: Stance::Resting,
                timer: round.slowed(fight.rest),
                aimed_at: Places::default(),
                ice: Places::default(),
                phase: 0,
            });
        }
    }

    fn phase_changed(&self, round: &mut Round) {
        // A boss who stopped attacking for lack of input starts again when play goes on.
        let is_idle = |state: &FightState| state.timer.until == Ms::MAX;
        if let (Some(state), Some(fight)) = (
            round.fight_state().filter(is_idle),
            round.level().twists.fight,
        ) {
            round.twists.fight_state = Some(FightState {
                timer: round.slowed(fight.rest),
                ..state
            });
        }
    }

    fn due(&self, round: &Round) -> Option<Ms> {
        Some(round.fight_state()?.timer.until).filter(|&at| at < Ms::MAX && !round.is_knockout())
    }

    fn on_due(&self, round: &mut Round, events: &mut Vec<Event>) {
        let (Some(mut state), fight) = (round.fight_state(), round.level().twists.fight) else {
            return;
        };
        let last_input = round.replay().inputs.last().map_or(Ms(0), |&(at, _)| at);
        (state.stance, state.timer) = match state.stance {
            Stance::Resting => {
                state.aimed_at = round.aim(state);
                (Stance::Warning, round.slowed(WARNING))
            }
            Stance::Warning => {
                round.strike(&mut state);
                (
                    Stance::Striking,
                    round.timer(state.attack.length(state.phase)),
                )
            }
            // After a strike the boss rests. In a duel there is no boss, so the rest lasts until
            // the other chef attacks again.
            Stance::Striking => match fight.filter(|_| round.now() - last_input <= IDLE_AFTER) {
                Some(fight) => {
                    let rest = fight.rest.percent(REST_PCTS[state.phase as usize]);
                    (Stance::Resting, round.slowed(rest))
                }
                None => (Stance::Resting, round.timer(Ms::MAX)),
            },
        };
        round.twists.fight_state = Some(state);
        events.push(Event::Boss(state.stance));
    }

    fn refuses(&self, round: &Round, input: Input) -> bool {
        let stuns = |state: FightState| {
            state.stance == Stance::Striking && matches!(state.attack, Attack::Stomp | Attack::Bite)
        };
        matches!(input, Input::Tap(_) | Input::TapSpoiled) && round.fight_state().is_some_and(stuns)
    }

    fn before_tap(&self, round: &mut Round, tile: Tile, events: &mut Vec<Event>) -> bool {
        let place = round.place_of(tile);
        let Some(state) = round
            .twists
            .fight_state
            .as_mut()
            .filter(|state| state.ice.has(place))
        else {
            return true;
        };
        state.ice.0 &= !(1 << place);
        events.push(Event::Cracked);
        false
    }

    fn find_slip(&self, round: &Round, tile: Tile) -> Option<Slip> {
        round
            .fight_state()?
            .holds(Attack::Fire, round.place_of(tile))
            .then_some(Slip::Burning)
    }

    fn after_serve(&self, round: &mut Round, events: &mut Vec<Event>) {
        let is_duel = round.level().twists.fight.is_none();
        let ((left, whole), Some(state)) = (round.boss_bar(), &mut round.twists.fight_state) else {
            return;
        };
        // In a duel, a serve during the warning blocks the attack.
        if is_duel {
            if state.stance == Stance::Warning {
                (state.stance, state.timer.until) = (Stance::Resting, Ms::MAX);
                events.push(Event::Blocked);
            }
            return;
        }
        // Each phase is an equal share of the boss's bar.
        let phase = (u64::from(whole - left) * u64::from(PHASES) / u64::from(whole.max(1))) as u32;
        if left == 0 {
            (state.stance, state.ice) = (Stance::Resting, Places::default());
            events.push(Event::Knockout);
            if round.run().is_none() {
                round.end(events);
            }
        } else if phase > state.phase {
            state.phase = phase;
            events.push(Event::Enraged);
        }
    }

    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round
            .fight_state()
            .filter(|state| state.stance == Stance::Warning)
            .map(|state| state.attack.id())
    }

    fn strain(&self, round: &Round, aim: Aim, strain: &mut Strain) {
        let Some(state) = round.fight_state() else {
            return;
        };
        let place = round.place_of(Tile::Fresh(aim.layer));
        if state.holds(Attack::Dark, place) {
            strain.search += DARK_SEARCH;
            strain.slips *= DARK_MISTAKE_FACTOR;
        }
        if state.stance == Stance::Warning && matches!(state.attack, Attack::Stomp | Attack::Bite) {
            strain.stop_at(state.timer.until);
        }
    }

    /// A simulated player waits until fire or steam has cleared from their tile.
    fn time_tap(&self, round: &Round, aim: Aim, cook: &mut SimulatedCook, tap: &mut PlannedTap) {
        let Some(state) = round.fight_state() else {
            return;
        };
        let place = round.place_of(Tile::Fresh(aim.layer));
        let clears = match state.stance {
            Stance::Warning if tap.at >= state.timer.until => {
                state.timer.until + state.attack.length(state.phase)
            }
            Stance::Striking => state.timer.until,
            Stance::Warning | Stance::Resting => return,
        };
        let blocks = match state.attack {
            Attack::Fire => state.aimed_at.has(place) && !cook.slips(FIRE_MISTAKE_FACTOR),
            Attack::Steam => state.holds(Attack::Steam, place),
            _ => false,
        };
        if blocks {
            tap.at = tap.at.max(clears + cook.random_time_around(REACTION_MS));
        }
    }
}
