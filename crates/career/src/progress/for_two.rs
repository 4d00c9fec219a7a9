//! The stars that two chefs win in co-op. They are stored under a separate pack id, so they count
//! towards nothing else.

use super::Progress;
use chefdash_rules::round::Round;

fn pack_for_two(pack: &str) -> String {
    format!("coop-{pack}")
}

impl Progress {
    pub fn stars_for_two(&self, pack: &str, level: u32) -> u8 {
        self.stars(&pack_for_two(pack), level)
    }

    /// Whether two chefs can start a level. A star opens the next level for them, whether it was
    /// won together or alone.
    pub fn is_open_for_two(&self, pack: &str, level: u32) -> bool {
        self.is_open(pack, level) || self.stars_for_two(pack, level.saturating_sub(1)) > 0
    }

    pub fn raise_stars_for_two(&mut self, round: &Round) {
        let (stage, stars) = (round.stage(), round.outcome().stars);
        if stars > self.stars_for_two(&stage.pack, stage.level.id) {
            self.record_for(&pack_for_two(&stage.pack), stage.level.id)
                .stars = stars;
        }
    }
}
