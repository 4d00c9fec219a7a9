//! Trophies. None is stored: each is a goal for a figure of [`Progress`] that never falls.

use crate::progress::{Class, Progress};
use crate::text::Phrase;
use crate::tour::{self, RESTAURANTS};
use crate::{campaign, loyalty, wardrobe};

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
                tally(tries.filter(|own| own.orders > 0).count())
            }
            Self::Streak => progress.calendar.longest_streak(),
            // Runs are ranked by coins, so no other figure of a run is sure to stay in the table.
            Self::RushCoins => Class::ALL
                .into_iter()
                .filter_map(|class| progress.rush_table(class).next())
                .fold(0, |best, run| best.max(run.mark.coins.0)),
            Self::Bosses => RESTAURANTS
                .iter()
                .map(|restaurant| passed(restaurant.id, tour::LEVELS))
                .sum(),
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
    /// Its name in a save.
    pub id: &'static str,
    pub name: Phrase,
    /// What to do for it. `{0}` stands for the goal.
    pub task: Phrase,
    pub feat: Feat,
    pub goal: u32,
}

#[rustfmt::skip]
pub static TROPHIES: [Trophy; 21] = {
    use Feat::*;
    const fn trophy(id: &'static str, feat: Feat, goal: u32, name: Phrase, task: Phrase) -> Trophy {
        Trophy { id, name, task, feat, goal }
    }
    const SERVE: Phrase = Phrase("Serve {0} orders", "Sirve {0} pedidos");
    const RUSH: Phrase = Phrase("Earn {0} coins in one Rush", "Gana {0} monedas en una Hora Punta");
    [
        trophy("order-up", Orders, 25, Phrase("Order Up!", "¡Marchando!"), SERVE),
        trophy("head-chef", Orders, 2000, Phrase("Head Chef", "Jefe de cocina"), SERVE),
        trophy("on-fire", Combo, 5, Phrase("On Fire", "En llamas"), Phrase("Serve at combo ×{0}", "Sirve con combo ×{0}")),
        trophy("spotless", Flawless, 10, Phrase("Spotless", "Impecable"), Phrase("Win three stars with no mistake {0} times", "Gana tres estrellas sin errores {0} veces")),
        trophy("just-in-time", BuzzerBeaters, 5, Phrase("Just in Time", "Por los pelos"), Phrase("Serve in the last second of {0} rounds", "Sirve en el último segundo de {0} rondas")),
        trophy("the-works", FullyEquipped, 1, Phrase("The Works", "Con todo"), Phrase("Play with all three upgrades", "Juega con las tres mejoras")),
        trophy("graduate", CampaignLevels, 20, Phrase("Graduate", "Con diploma"), Phrase("Pass all {0} campaign levels", "Pasa los {0} niveles de la campaña")),
        trophy("star-chef", CampaignStars, 60, Phrase("Star Chef", "Chef estrella"), Phrase("Win all {0} campaign stars", "Gana las {0} estrellas de la campaña")),
        trophy("crowned", Crowns, 1, Phrase("Crowned", "Coronación"), Phrase("Win a crown", "Gana una corona")),
        trophy("dynasty", Crowns, 20, Phrase("Dynasty", "Dinastía"), Phrase("Win {0} crowns", "Gana {0} coronas")),
        trophy("the-usual", Dailies, 3, Phrase("The Usual", "Lo de siempre"), Phrase("Cook {0} Daily Specials", "Cocina {0} Especiales del Día")),
        trophy("open-all-week", Streak, 7, Phrase("Open All Week", "Semana completa"), Phrase("Reach a {0}-day streak", "Logra una racha de {0} días")),
        trophy("lunch-rush", RushCoins, 2500, Phrase("Lunch Rush", "A toda prisa"), RUSH),
        trophy("gold-rush", RushCoins, 10_000, Phrase("Gold Rush", "Fiebre del oro"), RUSH),
        trophy("tough-customer", Bosses, 1, Phrase("Tough Customer", "Cliente difícil"), Phrase("Beat a World Tour boss", "Vence a un jefe de la Gira Mundial")),
        trophy("globetrotter", Bosses, 5, Phrase("Globetrotter", "Trotamundos"), Phrase("Beat all {0} bosses", "Vence a los {0} jefes")),
        trophy("world-famous", TourStars, 120, Phrase("World Famous", "Fama mundial"), Phrase("Win all {0} World Tour stars", "Gana las {0} estrellas de la Gira Mundial")),
        trophy("first-names", Cards, 1, Phrase("First Names", "De confianza"), Phrase("Fill a loyalty card", "Completa una tarjeta de cliente")),
        trophy("like-family", Cards, 12, Phrase("Like Family", "Como en casa"), Phrase("Fill all {0} loyalty cards", "Completa las {0} tarjetas de cliente")),
        trophy("new-look", Wardrobe, 3, Phrase("New Look", "De estreno"), Phrase("Buy {0} wardrobe items", "Compra {0} artículos del vestuario")),
        trophy("collector", Wardrobe, 13, Phrase("Collector", "Coleccionista"), Phrase("Buy all {0} wardrobe items", "Compra los {0} artículos del vestuario")),
    ]
};

impl Trophy {
    /// How much of its goal is done.
    pub fn done(&self, progress: &Progress) -> u32 {
        self.feat.count(progress).min(self.goal)
    }

    pub fn is_won(&self, progress: &Progress) -> bool {
        self.done(progress) == self.goal
    }
}

pub fn won(progress: &Progress) -> u32 {
    let won = TROPHIES.iter().filter(|trophy| trophy.is_won(progress));
    won.count() as u32
}
