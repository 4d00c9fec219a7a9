//! A boss who fights back: a bar in three phases, an attack on the grid that is announced a moment
//! before, and a knockout when the bar is empty. A duel borrows the attacks.

use super::{Scale, Setting, Twist};
use crate::chance::{Chance, Stream};
use crate::round::assists::Assists;
use crate::round::{Event, Input, Phase, Round, Rule, Slip, Terms, Tile, Timer};
use crate::sim::{Aim, Cook, Reach, Strain};
use crate::units::Ms;

pub const PHASES: u32 = 3;
const WARNING: Ms = Ms(1200);
/// Long enough to finish an order that is under way.
const DUEL_WARNING: Ms = Ms(2500);
/// The rest between attacks in each phase, in percent of the level's.
const RESTS: [u32; 3] = [100, 75, 50];
/// Taps do nothing for this long after the tiles or the stack have moved, so that one that was on
/// its way is no mistake.
const STUN: Ms = Ms(350);
/// A longer clock slows the boss too, but no more than this, in percent.
const SLOWEST: u32 = 300;

/// A boss dozes after this long with no input, so that a round with no clock can be left for days.
const DOZES_AFTER: Ms = Ms(120_000);

/// From seeing the way clear to the tap.
const REACTION_MS: f64 = 300.0;
/// The share of the search that is added in the dark.
const DARK_SEARCH: f64 = 1.5;
const DARK_SLIPS: f64 = 2.0;
const FIRE_SLIPS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// A row burns, and a tap in it is a mistake.
    Fire,
    /// The tiles slide, unless the grid is still.
    Stomp,
    /// Every tile shows only its outline.
    Dark,
    /// The stack loses its top.
    Bite,
    /// Some places take a tap to crack before they take another.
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

    /// How long it holds in a phase, from 0. Ice stays until it is cracked.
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
    /// Between attacks, in the first phase.
    pub rest: Ms,
    pub mistake: Ms,
}

pub(super) static TWIST: Twist = Twist {
    id: "fight",
    format: 2,
    is_on: |all| all.fight.is_some(),
    turn: |all, on| {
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
    refuses: &["boss"],
    rule: &FightRule,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Resting,
    Warning,
    Striking,
}

/// A set of places on the grid.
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

/// What the boss is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bout {
    pub attack: Attack,
    pub stance: Stance,
    pub timer: Timer,
    /// Where the attack will land, or has.
    pub aimed_at: Places,
    pub ice: Places,
    /// From 0.
    pub phase: u32,
}

impl Bout {
    /// Whether `attack` holds this place now.
    pub fn holds(&self, attack: Attack, place: usize) -> bool {
        self.attack == attack && self.stance == Stance::Striking && self.aimed_at.has(place)
    }
}

impl Round {
    pub fn bout(&self) -> Option<Bout> {
        self.twists.bout
    }

    /// What is left of the boss's bar, and the whole of it: orders, or a Food Truck's quota.
    pub fn boss_bar(&self) -> (u32, u32) {
        let (done, whole) = match self.run() {
            Some(run) => (run.takings.0, run.quota().0),
            None => (self.score().orders(), self.level().target),
        };
        (whole.saturating_sub(done), whole)
    }

    pub fn is_knockout(&self) -> bool {
        self.level().twists.fight.is_some() && self.boss_bar().0 == 0
    }

    /// Announces the other chef's attack, at its strongest. False if the round is over, or the last
    /// attack is not.
    pub(crate) fn suffer(&mut self, attack: Attack, events: &mut Vec<Event>) -> bool {
        if self.is_over()
            || self
                .bout()
                .is_some_and(|bout| bout.stance != Stance::Resting)
        {
            return false;
        }
        let mut bout = Bout {
            attack,
            stance: Stance::Warning,
            timer: self.slowed(DUEL_WARNING),
            aimed_at: Places::default(),
            ice: Places::default(),
            phase: PHASES - 1,
        };
        bout.aimed_at = self.aim(bout);
        self.twists.bout = Some(bout);
        events.push(Event::Boss(Stance::Warning));
        true
    }

    /// Narrows the grid to one chef's part, with whatever lies on it.
    pub(crate) fn keep_places(&mut self, places: std::ops::Range<usize>) {
        if let Some(bout) = &mut self.twists.bout {
            for set in [&mut bout.aimed_at, &mut bout.ice] {
                set.0 >>= places.start;
            }
        }
        self.grid = self.grid[places].to_vec();
    }

    fn slowed(&self, length: Ms) -> Timer {
        self.timer(length.percent(match self.options().assists.clock_pct {
            Assists::NO_CLOCK => SLOWEST,
            percent => percent.min(SLOWEST),
        }))
    }

    fn aim(&self, bout: Bout) -> Places {
        let mut chance = Chance::nth(self.options().seed, Stream::Attacks, self.now().0);
        let (tiles, columns) = (self.grid().len(), self.columns());
        let mut places = Vec::from_iter(0..tiles);
        match bout.attack {
            Attack::Fire => {
                let row = chance.below(tiles.div_ceil(columns));
                places.retain(|place| place / columns == row);
            }
            Attack::Freeze | Attack::Steam => {
                chance.shuffle(&mut places);
                places.truncate((tiles * (3 + bout.phase as usize)).div_ceil(8));
            }
            Attack::Stomp | Attack::Dark => {}
            Attack::Bite => places.clear(),
        }
        Places::of(places.into_iter())
    }

    fn strike(&mut self, bout: &mut Bout) {
        match bout.attack {
            Attack::Stomp if !self.terms().still_grid => {
                let steps = (1 + bout.phase as usize).min(self.grid.len() - 1);
                self.grid.rotate_right(steps);
            }
            Attack::Bite if self.phase() == Phase::Cooking && !self.stack.is_empty() => {
                let bitten = if bout.phase == PHASES - 1 { 2 } else { 1 };
                self.stack.truncate(self.stack.len().saturating_sub(bitten));
                self.retry();
            }
            Attack::Freeze => bout.ice = Places(bout.ice.0 | bout.aimed_at.0),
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
        if let (Some(fight), None) = (round.level().twists.fight, round.bout()) {
            round.twists.bout = Some(Bout {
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
        let dozes = |bout: &Bout| bout.timer.until == Ms::MAX;
        if let (Some(bout), Some(fight)) = (round.bout().filter(dozes), round.level().twists.fight)
        {
            round.twists.bout = Some(Bout {
                timer: round.slowed(fight.rest),
                ..bout
            });
        }
    }

    fn due(&self, round: &Round) -> Option<Ms> {
        Some(round.bout()?.timer.until).filter(|&at| at < Ms::MAX && !round.is_knockout())
    }

    fn happen(&self, round: &mut Round, events: &mut Vec<Event>) {
        let (Some(mut bout), fight) = (round.bout(), round.level().twists.fight) else {
            return;
        };
        let last_input = round.replay().inputs.last().map_or(Ms(0), |&(at, _)| at);
        (bout.stance, bout.timer) = match bout.stance {
            Stance::Resting => {
                bout.aimed_at = round.aim(bout);
                (Stance::Warning, round.slowed(WARNING))
            }
            Stance::Warning => {
                round.strike(&mut bout);
                (
                    Stance::Striking,
                    round.timer(bout.attack.length(bout.phase)),
                )
            }
            // In a duel, only the other chef begins the next.
            Stance::Striking => match fight.filter(|_| round.now() - last_input <= DOZES_AFTER) {
                Some(fight) => {
                    let rest = fight.rest.percent(RESTS[bout.phase as usize]);
                    (Stance::Resting, round.slowed(rest))
                }
                None => (Stance::Resting, round.timer(Ms::MAX)),
            },
        };
        round.twists.bout = Some(bout);
        events.push(Event::Boss(bout.stance));
    }

    fn refuses(&self, round: &Round, input: Input) -> bool {
        let stuns = |bout: Bout| {
            bout.stance == Stance::Striking && matches!(bout.attack, Attack::Stomp | Attack::Bite)
        };
        matches!(input, Input::Tap(_) | Input::TapSpoiled) && round.bout().is_some_and(stuns)
    }

    fn before_tap(&self, round: &mut Round, tile: Tile, events: &mut Vec<Event>) -> bool {
        let place = round.place_of(tile);
        let Some(bout) = round
            .twists
            .bout
            .as_mut()
            .filter(|bout| bout.ice.has(place))
        else {
            return true;
        };
        bout.ice.0 &= !(1 << place);
        events.push(Event::Cracked);
        false
    }

    fn find_slip(&self, round: &Round, tile: Tile) -> Option<Slip> {
        round
            .bout()?
            .holds(Attack::Fire, round.place_of(tile))
            .then_some(Slip::Burning)
    }

    fn after_serve(&self, round: &mut Round, events: &mut Vec<Event>) {
        let is_duel = round.level().twists.fight.is_none();
        let ((left, whole), Some(bout)) = (round.boss_bar(), &mut round.twists.bout) else {
            return;
        };
        if is_duel {
            if bout.stance == Stance::Warning {
                (bout.stance, bout.timer.until) = (Stance::Resting, Ms::MAX);
                events.push(Event::Blocked);
            }
            return;
        }
        let phase = (u64::from(whole - left) * u64::from(PHASES) / u64::from(whole.max(1))) as u32;
        if left == 0 {
            (bout.stance, bout.ice) = (Stance::Resting, Places::default());
            events.push(Event::Knockout);
            if round.run().is_none() {
                round.end(events);
            }
        } else if phase > bout.phase {
            bout.phase = phase;
            events.push(Event::Enraged);
        }
    }

    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round
            .bout()
            .filter(|bout| bout.stance == Stance::Warning)
            .map(|bout| bout.attack.id())
    }

    fn strain(&self, round: &Round, aim: Aim, strain: &mut Strain) {
        let Some(bout) = round.bout() else { return };
        let place = round.place_of(Tile::Fresh(aim.layer));
        if bout.holds(Attack::Dark, place) {
            strain.search += DARK_SEARCH;
            strain.slips *= DARK_SLIPS;
        }
        if bout.stance == Stance::Warning && matches!(bout.attack, Attack::Stomp | Attack::Bite) {
            strain.stop_at(bout.timer.until);
        }
    }

    /// The player waits out fire and steam over their tile, and taps ice twice.
    fn time_tap(&self, round: &Round, aim: Aim, cook: &mut Cook, reach: &mut Reach) {
        let Some(bout) = round.bout() else { return };
        let place = round.place_of(Tile::Fresh(aim.layer));
        let clears = match bout.stance {
            Stance::Warning if reach.at >= bout.timer.until => {
                bout.timer.until + bout.attack.length(bout.phase)
            }
            Stance::Striking => bout.timer.until,
            Stance::Warning | Stance::Resting => return,
        };
        let blocks = match bout.attack {
            Attack::Fire => bout.aimed_at.has(place) && !cook.slips(FIRE_SLIPS),
            Attack::Steam => bout.holds(Attack::Steam, place),
            _ => false,
        };
        if blocks {
            reach.at = reach.at.max(clears + cook.about(REACTION_MS));
        }
    }
}
