//! Badges record small things that a player has done. They are stored and merged like trophies.

use crate::progress::Progress;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::tour::RESTAURANTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    /// The player has met the side goal of this campaign level.
    SideGoal(u32),
    /// The player has knocked out the Tour boss of this dish.
    Knockout(Dish),
    /// The player has been shown the lesson for the twist or attack with this id.
    Lesson(&'static str),
}

impl Badge {
    pub fn id(self) -> String {
        match self {
            Self::SideGoal(level) => format!("goal-{level}"),
            Self::Knockout(dish) => format!("knockout-{}", dish.id()),
            Self::Lesson(id) => format!("lesson-{id}"),
        }
    }
}

impl Progress {
    pub fn has(&self, badge: Badge) -> bool {
        self.trophies.contains(&badge.id())
    }

    pub fn award(&mut self, badge: Badge) {
        if !self.has(badge) {
            self.trophies.push(badge.id());
        }
    }

    /// Whether the player has been shown this lesson, or has a star in the restaurant that teaches
    /// it.
    pub fn knows(&self, lesson: &'static str) -> bool {
        let mut teachers = RESTAURANTS
            .iter()
            .filter(|restaurant| restaurant.teaches == lesson);
        self.has(Badge::Lesson(lesson))
            || teachers.any(|restaurant| self.stars_in(restaurant.id) > 0)
    }
}
