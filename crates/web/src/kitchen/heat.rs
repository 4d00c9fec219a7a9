//! Heats up the kitchen's background, the grid's frame and the music as the streak grows. Nothing
//! here blinks or keeps moving, so it cannot delay a tap.

use super::cues;
use crate::ui::{El, el, icon};
use chefdash_rules::round::Round;

/// The number of flames along the back of the counter.
const FLAMES: u32 = 12;

pub struct Heat {
    /// The glow and the flames, which lie over the background.
    pub glow: El,
    frame: El,
    shown_heat: u8,
}

impl Heat {
    pub fn new(grid: &El) -> Self {
        let frame = el("i.heat-frame");
        grid.append(&frame);
        Self {
            glow: el("div.heat").decor().attr("data-heat", "0"),
            frame,
            shown_heat: 0,
        }
    }

    pub fn show(&mut self, round: &Round) {
        if round.heat() == self.shown_heat {
            return;
        }
        self.shown_heat = round.heat();
        if self.glow.find(".icon").is_none() {
            self.glow.replace((0..FLAMES).map(|_| icon("flame")));
        }
        for part in [&self.glow, &self.frame] {
            part.set("data-heat", &self.shown_heat.to_string());
        }
        if cues::is_primary(round) {
            chefdash_sound::set_heat(self.shown_heat);
        }
    }
}
