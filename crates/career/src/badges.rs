//! Small things that a player has done once and for all. They are stored and merged as trophies are.

use crate::progress::Progress;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::tour::RESTAURANTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    /// Of this campaign level.
    SideGoal(u32),
    /// Of this dish's boss, on the Tour.
    Knockout(Dish),
    /// The twist or attack with this id has been shown.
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

    /// Whether the player has been shown a twist, or has a star where it is taught.
    pub fn knows(&self, lesson: &'static str) -> bool {
        let mut teachers = RESTAURANTS
            .iter()
            .filter(|restaurant| restaurant.teaches == lesson);
        self.has(Badge::Lesson(lesson))
            || teachers.any(|restaurant| self.stars_in(restaurant.id) > 0)
    }
}
