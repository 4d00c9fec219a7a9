//! Decides where Play and Next lead, which is the best thing that the player has not earned yet.

use crate::store::Saved;
use chefdash_career::progress::Progress;
use chefdash_formats::save::Kept;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::guest_stops::{self, GUEST_STOPS};
use chefdash_rules::modes::tour::{self, RESTAURANTS};
use chefdash_rules::modes::truck::{self, Setup};
use chefdash_rules::modes::{FIGHT_BESTS, Mode, PackId, campaign};
use chefdash_rules::round::assists::Assists;

/// The most rounds in a row that Play leads to in one pack, and the length of the Tour's turn.
const LONGEST_TURN: usize = 4;
/// The campaign has fewer levels than the Tour, so its turns are shorter.
const LONGEST_CAMPAIGN_TURN: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NextUp {
    /// A level of the campaign or the Tour, or a guest stop, that has no star yet.
    Level(PackId, u32),
    Daily(Day),
    Truck(Setup),
    /// A level whose crown is missing.
    Crown(PackId, u32),
    /// Rush has no end, so it is what remains when everything is won.
    Rush,
}

impl NextUp {
    pub fn of(saved: &Saved, today: Day) -> Self {
        let (progress, latest) = (&*saved.progress, &saved.history.latest[..]);
        let is_daily_open = progress.calendar.first_try(today).is_none()
            || saved.daily_under_way().is_some_and(|(day, _)| day == today);
        let has_truck_star = progress.stars_in(truck::ID) + progress.stars_in(truck::WEEKLY_ID) > 0;
        let has_clock = saved.settings.assists.clock_pct != Assists::NO_CLOCK;
        let mut candidates = guest_stop(progress, latest)
            .into_iter()
            .chain(levels_in_turn(progress, latest))
            .chain(is_daily_open.then_some(Self::Daily(today)))
            .chain((!has_truck_star).then_some(Self::Truck(Setup::NEWEST)))
            .chain(missing_crowns(progress, latest).filter(|_| has_clock))
            .chain(unwon_setups(progress).map(Self::Truck));
        // A player who has yet to serve anything has nowhere better to go than level 1.
        let keeps_variety = |candidate: &Self| {
            progress.is_new() || candidate.rounds_in_a_row(progress, latest) < LONGEST_TURN
        };
        candidates.find(keeps_variety).unwrap_or(Self::Rush)
    }

    /// How many of the player's latest rounds in a row were in this one's pack. On the way to a new
    /// level, a passed level counts once, however often the player chose to retry it.
    fn rounds_in_a_row(&self, progress: &Progress, latest: &[Kept]) -> usize {
        let pack = self.pack();
        let in_pack = latest.iter().rev().take_while(|kept| kept.pack == *pack);
        let mut levels = Vec::from_iter(in_pack.map(level_of));
        if let Self::Level(..) = self {
            levels.dedup_by(|one, other| one == other && progress.stars(&pack, *one) > 0);
        }
        levels.len()
    }

    pub fn pack(&self) -> PackId {
        match self {
            Self::Level(pack, _) | Self::Crown(pack, _) => pack.clone(),
            Self::Daily(_) => PackId::Daily,
            Self::Truck(_) => PackId::Truck,
            Self::Rush => PackId::Rush,
        }
    }
}

/// The id of a kept round's level. A fight's rounds are kept under that id plus [`FIGHT_BESTS`].
fn level_of(kept: &Kept) -> u32 {
    kept.level % FIGHT_BESTS
}

fn was_played(rounds: &[Kept], pack: &str, level: u32) -> bool {
    let is_it = |kept: &Kept| kept.pack == pack && level_of(kept) == level;
    rounds.iter().any(is_it)
}

/// The guest stop that the player has just reached. It gates nothing, so it is left behind once it
/// has been tried, or once the player has gone on with the campaign.
fn guest_stop(progress: &Progress, latest: &[Kept]) -> Option<NextUp> {
    let is_tour_open = progress.is_open(RESTAURANTS[0].id, 1);
    let stop = GUEST_STOPS.iter().find(|stop| {
        progress.is_open(guest_stops::ID, stop.level)
            && progress.stars(guest_stops::ID, stop.level) == 0
            && progress.stars(campaign::ID, stop.after + 1) == 0
            && !was_played(latest, guest_stops::ID, stop.level)
            && !(stop.stands_in_for_tour && is_tour_open)
    })?;
    Some(NextUp::Level(PackId::GuestStops, stop.level))
}

fn campaign_levels() -> impl Iterator<Item = (PackId, u32)> {
    (1..=campaign::LEVELS).map(|level| (PackId::Campaign, level))
}

fn tour_levels() -> impl Iterator<Item = (PackId, u32)> {
    let levels_of =
        |restaurant| (1..=tour::LEVELS).map(move |level| (PackId::Tour(restaurant), level));
    RESTAURANTS.iter().flat_map(levels_of)
}

/// The next level of the campaign and the next of the Tour, starting with the one whose turn it is.
fn levels_in_turn(progress: &Progress, latest: &[Kept]) -> impl Iterator<Item = NextUp> + use<> {
    let has_no_star = |(pack, level): &(PackId, u32)| progress.stars(pack, *level) == 0;
    let campaign_left = Vec::from_iter(campaign_levels().filter(has_no_star));
    let tour_left = Vec::from_iter(tour_levels().filter(has_no_star));
    // Enough campaign levels are saved up that one can follow each of the Tour's remaining turns.
    let has_spare_levels = campaign_left.len() > tour_left.len().div_ceil(LONGEST_TURN);
    let is_campaigns_turn = match last_turn(latest) {
        Some((PackId::Campaign, rounds)) => rounds < LONGEST_CAMPAIGN_TURN && has_spare_levels,
        Some((PackId::Tour(_), rounds)) => rounds >= LONGEST_TURN,
        Some(_) | None => true,
    };
    let mut both = [campaign_left, tour_left].map(|levels| {
        let mut levels = levels.into_iter();
        levels.find(|(pack, level)| progress.is_open(pack, *level))
    });
    if !is_campaigns_turn {
        both.reverse();
    }
    both.into_iter()
        .flatten()
        .map(|(pack, level)| NextUp::Level(pack, level))
}

/// The pack of the last level that the player played, and how many rounds in a row they have played
/// in its mode. Rounds of the Daily, Rush, the Food Truck and players' packs are skipped.
fn last_turn(latest: &[Kept]) -> Option<(PackId, usize)> {
    let packs = latest.iter().rev().map(|kept| PackId::from(&*kept.pack));
    let mut packs = packs.filter(|pack| matches!(pack.mode(), Mode::Campaign | Mode::Tour));
    let last = packs.next()?;
    let is_same_turn = |pack: &PackId| pack.mode() == last.mode() && *pack != PackId::GuestStops;
    let rounds = 1 + packs.take_while(is_same_turn).count();
    Some((last, rounds))
}

/// The passed levels that have no crown. Those that were not played lately come first, so that one
/// hard crown holds nobody up, and then those with the most stars.
fn missing_crowns(progress: &Progress, latest: &[Kept]) -> impl Iterator<Item = NextUp> + use<> {
    let mut levels = Vec::from_iter(campaign_levels().chain(tour_levels()));
    levels.retain(|(pack, level)| {
        let record = progress.record(pack, *level);
        record.is_some_and(|record| record.stars > 0 && !record.crown)
    });
    levels.sort_by_cached_key(|(pack, level)| {
        (
            was_played(latest, pack, *level),
            3 - progress.stars(pack, *level),
        )
    });
    levels
        .into_iter()
        .map(|(pack, level)| NextUp::Crown(pack, level))
}

/// The Food Truck's setups that are open, and whose menu and rank have not been won in any edition.
fn unwon_setups(progress: &Progress) -> impl Iterator<Item = Setup> {
    Setup::all().filter(|&setup| {
        let is_like = |won: Setup| (won.menu, won.rank) == (setup.menu, setup.rank);
        setup.edition == Setup::NEWEST.edition
            && progress.can_drive(setup)
            && !progress.truck_wins().any(is_like)
    })
}
