//! Trophies. Each one is a goal for a figure of [`Progress`], and a trophy that is won is never
//! taken back.

use crate::badges::Badge;
use crate::progress::{Class, Progress};
use crate::{loyalty, wardrobe};
use chefdash_rules::modes::campaign;
use chefdash_rules::modes::tour::{self, RESTAURANTS, Restaurant};

/// What a trophy counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    Orders,
    Combo,
    Flawless,
    BuzzerBeaters,
    FullyEquipped,
    CampaignLevels,
    CampaignStars,
    Crowns,
    Dailies,
    Streak,
    RushCoins,
    Bosses,
    Knockouts,
    SideGoals,
    TruckRank,
    TourStars,
    Cards,
    Wardrobe,
}

impl Feat {
    pub fn count(self, progress: &Progress) -> u32 {
        let tally = |count: usize| count as u32;
        let passed = |pack, level| u32::from(progress.stars(pack, level) > 0);
        let totals = &progress.totals;
        match self {
            Self::Orders => totals.orders,
            Self::Combo => totals.best_combo,
            Self::Flawless => totals.flawless,
            Self::BuzzerBeaters => totals.buzzer_beaters,
            Self::FullyEquipped => totals.fully_equipped,
            Self::CampaignLevels => (1..=campaign::LEVELS)
                .map(|level| passed(campaign::ID, level))
                .sum(),
            Self::CampaignStars => progress.stars_in(campaign::ID),
            Self::Crowns => progress.crowns(),
            Self::Dailies => {
                let tries = progress.calendar.tries().iter();
                tally(tries.filter(|first_try| first_try.orders > 0).count())
            }
            Self::Streak => progress.calendar.longest_streak(),
            // The table is ranked by coins, so the run with the most coins is sure to stay in it.
            // That is not true of any other figure of a run.
            Self::RushCoins => Class::ALL
                .into_iter()
                .filter_map(|class| progress.rush_table(class).next())
                .fold(0, |best, run| best.max(run.mark.coins.0)),
            Self::Bosses => RESTAURANTS
                .iter()
                .map(|restaurant| passed(restaurant.id, tour::LEVELS))
                .sum(),
            Self::Knockouts => {
                let won = |restaurant: &&Restaurant| progress.has(Badge::Knockout(restaurant.dish));
                tally(RESTAURANTS.iter().filter(won).count())
            }
            Self::SideGoals => {
                let met = |&level: &u32| progress.has(Badge::SideGoal(level));
                tally((1..=campaign::LEVELS).filter(met).count())
            }
            Self::TruckRank => progress
                .truck_wins()
                .map(|setup| setup.rank)
                .max()
                .unwrap_or(0),
            Self::TourStars => progress.all_stars() - progress.stars_in(campaign::ID),
            Self::Cards => loyalty::full_cards(progress),
            Self::Wardrobe => {
                let items = wardrobe::ITEMS.iter();
                tally(items.filter(|item| progress.owns(item)).count())
            }
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Trophy {
    /// The trophy's name in a save.
    pub id: &'static str,
    pub feat: Feat,
    pub goal: u32,
}

#[rustfmt::skip]
pub static TROPHIES: [Trophy; 25] = {
    use Feat::*;
    const fn trophy(id: &'static str, feat: Feat, goal: u32) -> Trophy {
        Trophy { id, feat, goal }
    }
    [
        trophy("order-up", Orders, 25),
        trophy("head-chef", Orders, 2000),
        trophy("on-fire", Combo, 5),
        trophy("spotless", Flawless, 10),
        trophy("just-in-time", BuzzerBeaters, 5),
        trophy("the-works", FullyEquipped, 1),
        trophy("graduate", CampaignLevels, 20),
        trophy("star-chef", CampaignStars, 60),
        trophy("crowned", Crowns, 1),
        trophy("dynasty", Crowns, 20),
        trophy("the-usual", Dailies, 3),
        trophy("open-all-week", Streak, 7),
        trophy("lunch-rush", RushCoins, 2500),
        trophy("gold-rush", RushCoins, 10_000),
        trophy("tough-customer", Bosses, 1),
        trophy("globetrotter", Bosses, 5),
        trophy("undisputed", Knockouts, 6),
        trophy("side-order", SideGoals, 20),
        trophy("open-road", TruckRank, 1),
        trophy("road-legend", TruckRank, 5),
        trophy("world-famous", TourStars, 120),
        trophy("first-names", Cards, 1),
        trophy("like-family", Cards, 12),
        trophy("new-look", Wardrobe, 3),
        trophy("collector", Wardrobe, 13),
    ]
};

impl Trophy {
    /// How much of the trophy's goal the player has reached.
    pub fn done(&self, progress: &Progress) -> u32 {
        if progress.trophies.iter().any(|id| id == self.id) {
            self.goal
        } else {
            self.feat.count(progress).min(self.goal)
        }
    }

    pub fn is_won(&self, progress: &Progress) -> bool {
        self.done(progress) == self.goal
    }
}

pub fn won(progress: &Progress) -> u32 {
    let won = TROPHIES.iter().filter(|trophy| trophy.is_won(progress));
    won.count() as u32
}
