//! Draws a Food Truck shift: the takings against the quota, the gadgets, and how each serve is
//! scored.

use super::KitchenElements;
use crate::kitchen::extra::{Extra, Topic};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, screen_reader_text};
use crate::widgets::menu::trucks::truck::{self, amount, figure};
use crate::widgets::names::Named;
use chefdash_app::play::Session;
use chefdash_rules::modes::truck::{CUSTOMERS, Run, SHIFTS, SLOTS};
use chefdash_rules::round::{Event, Round};
use chefdash_texts::truck_shift::*;

struct Shift {
    parts: KitchenElements,
    takings: El,
    customers: El,
    slots: Vec<El>,
    tally: El,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    let run = session.round.run()?;
    let slot = |index| match run.gadgets.get(index) {
        Some(&chefdash_rules::modes::truck::Owned { gadget, .. }) => el("span.slot")
            .attr("title", &truck::does(gadget))
            .children([truck::picture(gadget), screen_reader_text(gadget.name())]),
        None => el("span.slot"),
    };
    let shift = Shift {
        parts: parts.clone(),
        takings: el("b").attr("data-stat", "takings"),
        customers: el("b"),
        slots: (0..SLOTS).map(slot).collect(),
        tally: el("div.tally"),
    };
    let purse = el("span.pill.takings").children([
        icon("coin"),
        screen_reader_text(TAKINGS.t()),
        shift.takings.clone(),
    ]);
    if let Some(dials) = parts.hud.find(".dials") {
        dials.append(&purse);
    }
    parts.hud.append(&el("div.gear").children([
        el("b").text(&SHIFT.fill(&[&(run.shift + 1), &SHIFTS])),
        el("div").children(shift.slots.clone()),
        el("span").children([
            icon("profile"),
            screen_reader_text(CUSTOMERS_LEFT.t()),
            shift.customers.clone(),
        ]),
    ]));
    parts.counter.append(&shift.tally);
    // The shift's title goes where the countdown would show the mode's name.
    let title = OPENING.fill(&[&(run.shift + 1), &truck::stop_name(run.stop())]);
    let quota = QUOTA.fill(&[&figure(run.quota())]);
    parts.root.append(
        &el("p.opening.outlined")
            .decor()
            .children([el("b").text(&title), el("span").text(&quota)]),
    );
    if let Some(element) = parts.hud.find(".boss-bar b") {
        element.set_text(&quota);
    }
    parts.root.set("data-shift", &(run.shift + 1).to_string());
    Some(Box::new(shift))
}

impl Shift {
    /// Animates a serve's score: the gadgets that fired jump one by one, and then the total
    /// appears.
    fn count_out(&self, run: &Run) {
        let tally = &run.tally;
        for (turn, fired) in tally.fired.iter().enumerate() {
            let slot = &self.slots[fired.slot];
            slot.append(
                &el("b.fired")
                    .decor()
                    .var("--i", &turn)
                    .attr("data-effect", truck::kind(fired.effect))
                    .text(&amount(fired.effect)),
            );
        }
        let part = |effect: &str, text: &str| el("b").attr("data-effect", effect).text(text);
        let sum = el("p")
            .children([
                part("coins", &words::number(tally.coins)),
                part("mult", &format!("×{}", words::number(tally.mult))),
            ])
            .children((tally.times != 100).then(|| part("times", &truck::times(tally.times))));
        let total = el("b.outlined").text(&format!("+{}", figure(tally.total)));
        self.tally.replace([el("div")
            .var("--steps", &tally.fired.len())
            .children([sum, total])]);
    }
}

impl Extra for Shift {
    fn mark(&mut self, session: &Session) {
        if let Some(run) = session.round.run() {
            self.takings.set("data-value", &run.takings.0.to_string());
        }
    }

    fn play(&mut self, session: &Session, events: &[Event]) {
        let Some(run) = session.round.run() else {
            return;
        };
        if let [Event::Stacked(_)] = events {
            return;
        }
        self.takings.set_text(&figure(run.takings));
        self.customers
            .set_text(&words::number(CUSTOMERS - run.served));
        self.parts
            .run_to(run.takings.0.min(run.quota().0), run.quota().0);
        self.parts
            .track
            .set_flag("data-met", run.takings >= run.quota());
        self.parts.goal.set_text(
            &if run.takings < run.quota() {
                QUOTA
            } else {
                QUOTA_MET
            }
            .fill(&[&figure(run.quota())]),
        );
        if events
            .iter()
            .any(|event| matches!(event, Event::Served { .. } | Event::Mistake { .. }))
        {
            self.tally.clear();
            for label in self.parts.hud.find_all(".fired") {
                label.remove();
            }
        }
        if events
            .iter()
            .any(|event| matches!(event, Event::Served { .. }))
        {
            self.count_out(run);
        }
    }

    fn say(&self, round: &Round, topic: Topic) -> Option<String> {
        let run = round.run()?;
        let just_met = run.takings >= run.quota() && run.takings - run.tally.total < run.quota();
        match topic {
            Topic::Standing => {
                Some(STANDING.fill(&[&run.takings.0, &run.quota().0, &(CUSTOMERS - run.served)]))
            }
            Topic::Event(Event::Served { .. }) if just_met => Some(QUOTA_MET.t().into()),
            _ => None,
        }
    }
}
