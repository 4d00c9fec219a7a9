//! The shop's choice of roads, with a warning of the boss who comes after them.

use super::Page;
use crate::ui::words::Say;
use crate::ui::{El, el};
use crate::widgets::menu::trucks::road;
use chefdash_rules::modes::truck::{Deal, Stop};
use chefdash_texts::truck_route::*;

impl Page<'_> {
    pub(super) fn roads(&self) -> El {
        let (run, next) = (self.run, self.run.next_stop());
        let roads = run.choices(next.shift);
        let has_choice = roads.len() > 1;
        let card = |(stop, index): (Stop, u8)| {
            if !has_choice {
                return el("div.road-card.paper").children(road::details(stop));
            }
            let card = el("button.road-card.paper").children(road::details(stop));
            card.set_bool("aria-pressed", stop == next);
            self.control(card, Deal::Road(index))
        };
        let rules_ahead = run
            .choices(next.shift + 1)
            .into_iter()
            .filter_map(|stop| stop.boss_rule);
        let note = match Vec::from_iter(rules_ahead.map(road::boss_rule))[..] {
            [one, other] => Some(BOSS_AHEAD.fill(&[&one, &other])),
            _ => next
                .most_for_a_serve()
                .map(|most| BOSS_LIMIT.fill(&[&most.0])),
        };
        let heading = if has_choice { CHOOSE } else { NEXT }.fill(&[&(next.shift + 1)]);
        el("section.panel.road-shelf")
            .children([
                el("h3").text(&heading),
                road::route_so_far(run),
                el("div.roads").children(roads.into_iter().zip(0..).map(card)),
            ])
            .children(note.map(|note| el("small").text(&note)))
    }
}
