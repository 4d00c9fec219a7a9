//! Draws a Food Truck shift: the truck's hatch, the takings against the quota, and the gadgets.

use super::{KitchenElements, tally};
use crate::kitchen::extra::{Extra, Topic};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, screen_reader_text};
use crate::widgets::menu::trucks::truck::figure;
use crate::widgets::menu::trucks::{gadget, road};
use crate::widgets::names::Named;
use chefdash_app::play::Session;
use chefdash_rules::modes::truck::{BossRule, Family, Run, SHIFTS};
use chefdash_rules::round::{Event, Flash, Order, Phase, Round};
use chefdash_rules::units::Coins;
use chefdash_texts::truck_shift::*;

struct Shift {
    parts: KitchenElements,
    takings: El,
    customers: El,
    slots: Vec<El>,
    tally: El,
    /// The number of the order that the slots are lit for.
    lit_for: Option<u32>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    let run = session.round.run()?;
    let shift = Shift {
        parts: parts.clone(),
        takings: el("b").attr("data-stat", "takings"),
        customers: el("b"),
        slots: (0..run.setup.slots())
            .map(|slot| draw_slot(run, slot))
            .collect(),
        tally: el("div.tally"),
        lit_for: None,
    };
    let takings = el("span.pill.takings").children([
        icon("coin"),
        screen_reader_text(TAKINGS.t()),
        shift.takings.clone(),
    ]);
    if let Some(dials) = parts.hud.find(".dials") {
        dials.append(&takings);
    }
    let rule = run.stop.boss_rule.map(road::boss_rule);
    if let Some(rule) = rule {
        parts.hud.append(&el("p.boss-rule").text(rule));
    }
    let number = run.shift() + 1;
    let shift_name = if run.is_endless {
        ENDLESS_SHIFT.fill(&[&number])
    } else {
        SHIFT.fill(&[&number, &SHIFTS])
    };
    parts.hud.append(&el("div.gear").children([
        el("b").text(&shift_name),
        el("div").children(shift.slots.clone()),
        el("span").children([
            icon("profile"),
            screen_reader_text(CUSTOMERS_LEFT.t()),
            shift.customers.clone(),
        ]),
    ]));
    _ = parts
        .counter
        .0
        .prepend_with_node_1(&el("div.hatch").children([el("i"), el("i")]).0);
    parts.counter.append(&shift.tally);

    // The shift's title goes where the countdown would show the mode's name.
    let title = OPENING.fill(&[&number, &road::stop_name(run.stop)]);
    let quota = QUOTA.fill(&[&figure(run.quota())]);
    let opening = el("p.opening.outlined")
        .decor()
        .children([el("b").text(&title), el("span").text(&quota)]);
    parts
        .root
        .append(&opening.children(rule.map(|rule| el("span").text(rule))));
    parts.root.set("data-shift", &number.to_string());
    Some(Box::new(shift))
}

fn draw_slot(run: &Run, slot: usize) -> El {
    let Some(owned) = run.gadgets.get(slot) else {
        return el("span.slot");
    };
    el("span.slot")
        .attr("title", owned.gadget.name())
        .flag(
            "data-off",
            slot == 0 && run.stop.boss_rule == Some(BossRule::FirstGadgetOff),
        )
        .children([
            gadget::picture(owned.gadget),
            screen_reader_text(owned.gadget.name()),
        ])
        .children(gadget::level_badge(owned))
}

/// Lists the truck's gadgets for the pause menu.
pub(super) fn pause_details(session: &Session) -> Option<El> {
    let gadgets = &session
        .round
        .run()
        .filter(|run| !run.gadgets.is_empty())?
        .gadgets;
    Some(el("ul.gadgets.paused-gadgets").children(gadgets.iter().map(gadget::card)))
}

/// The slots whose gadgets `order` will fire. Gadgets that depend on the shuffle are left out,
/// because nobody can know.
pub(super) fn slots_fired_by(round: &Round, order: &Order) -> Vec<usize> {
    let (Some(run), Some(tally)) = (round.run(), round.foresee(order)) else {
        return Vec::new();
    };
    let slots = tally.fired.iter().map(|fired| fired.slot);
    slots
        .filter(|&slot| run.gadgets[slot].gadget.family() != Family::Place)
        .collect()
}

impl Shift {
    /// Animates a serve's score: the gadgets that fired jump one by one, and then the total
    /// appears.
    fn count_out(&self, run: &Run, combo: u32) {
        for (turn, fired) in run.tally.fired.iter().enumerate() {
            self.slots[fired.slot].append(
                &el("b.fired")
                    .decor()
                    .var("--i", &turn)
                    .attr("data-effect", gadget::kind(fired.effect))
                    .text(&gadget::amount(fired.effect)),
            );
        }
        self.tally.replace([tally::view(&run.tally, combo)]);
    }

    fn clear_count(&self) {
        self.tally.clear();
        for label in self.parts.hud.find_all(".fired") {
            label.remove();
        }
    }

    /// Shows the totals. While a serve's flash lasts, they leave that serve out, because it is still
    /// being counted.
    fn show_totals(&self, run: &Run, phase: Phase) {
        let is_counting = matches!(
            phase,
            Phase::Flash {
                kind: Flash::Perfect,
                ..
            }
        );
        let uncounted = if is_counting {
            run.tally.total
        } else {
            Coins(0)
        };
        let (takings, quota) = (run.takings - uncounted, run.quota());
        self.takings.set_text(&figure(takings));
        self.customers.set_text(&words::number(
            run.customers(run.stop).saturating_sub(run.served),
        ));
        self.parts.run_to(takings.min(quota).0, quota.0);
        self.parts.track.set_flag("data-met", takings >= quota);
        let goal = if takings < quota { QUOTA } else { QUOTA_MET };
        self.parts.goal.set_text(&goal.fill(&[&figure(quota)]));
    }

    /// Lights the gadgets that the order in hand will fire.
    fn light_slots(&mut self, round: &Round) {
        self.lit_for = Some(round.order().number);
        let lit = slots_fired_by(round, round.order());
        for (slot, element) in self.slots.iter().enumerate() {
            element.set_flag("data-lit", lit.contains(&slot));
        }
    }
}

impl Extra for Shift {
    fn mark(&mut self, session: &Session) {
        if let Some(run) = session.round.run() {
            self.takings.set("data-value", &run.takings.0.to_string());
        }
    }

    fn play(&mut self, session: &Session, events: &[Event]) {
        let round = &session.round;
        let Some(run) = round.run() else { return };
        let is_only_a_layer = matches!(events, [Event::Stacked(_)]);
        // In a Line, a layer can turn the player to another customer.
        if round.phase() == Phase::Cooking
            && (!is_only_a_layer || self.lit_for != Some(round.order().number))
        {
            self.light_slots(round);
        }
        for event in events {
            match *event {
                Event::Mistake { .. } | Event::Walkout => self.clear_count(),
                Event::Served { combo, .. } => {
                    self.clear_count();
                    self.count_out(run, combo);
                }
                _ => {}
            }
        }
        if !is_only_a_layer {
            self.show_totals(run, round.phase());
        }
    }

    fn say(&self, round: &Round, topic: Topic) -> Option<String> {
        let run = round.run()?;
        let just_met = run.takings >= run.quota() && run.takings - run.tally.total < run.quota();
        match topic {
            Topic::Standing => {
                let customers_left = run.customers(run.stop).saturating_sub(run.served);
                Some(STANDING.fill(&[&run.takings.0, &run.quota().0, &customers_left]))
            }
            Topic::Event(Event::Served { .. }) if just_met => Some(QUOTA_MET.t().into()),
            _ => None,
        }
    }
}
