//! Draws the counter: the customer, the dish as it grows, and the messages that flash over them.

use super::{hud, speech};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, meter, symbol};
use crate::widgets::art;
use crate::widgets::guests::{self, Mood};
use chefdash_app::play::Session;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::round::{Event, HEAT_STREAKS, Round};
use chefdash_rules::units::Ms;
use chefdash_texts::kitchen_counter::*;

pub struct Counter {
    pub root: El,
    customer: El,
    dish_area: El,
    stack: El,
    flash: El,
    /// The number of the plate that is visible.
    plate: u32,
    /// The plate's layers. Each has its height once it has been drawn.
    drawn: Vec<(El, Option<u32>)>,
}

impl Counter {
    pub fn new(session: &Session) -> Self {
        let (customer, dish_area, flash) = (el("div.seat"), el("div.pass"), el("div.flashes"));
        let root = el("div.counter")
            .decor()
            .flag("data-boss", session.round.level().twists.has_boss())
            .children([
                el("div.cook").child(art::player()),
                customer.clone(),
                dish_area.clone(),
                flash.clone(),
            ]);
        Self {
            root,
            customer,
            dish_area,
            stack: el("div"),
            flash,
            plate: 0,
            drawn: Vec::new(),
        }
    }

    pub fn show(&mut self, round: &Round) {
        if std::mem::replace(&mut self.plate, round.plates()) != round.plates() {
            self.start_plate(round);
        }
        self.mark_stack(round);
    }

    fn start_plate(&mut self, round: &Round) {
        let level = round.level();
        let rise = |(height, &layer): (usize, &Ingredient)| {
            art::rise(&format!("layer-{}", level.food_at(height, layer).id))
        };
        let recipes = level
            .recipes
            .iter()
            .map(|recipe| &recipe.layers)
            .chain([&round.order().layers]);
        // The styles scale the dish by `--tall`. It is the height of the tallest recipe, so that
        // the scale does not change as the dish grows.
        let tallest = recipes
            .map(|layers| layers.iter().enumerate().map(rise).sum())
            .max()
            .unwrap_or(0u32);
        let tall =
            (tallest + art::rise(&format!("top-{}", round.order().dish(level).id()))).max(130);
        self.stack = el("div").flag("data-stack", true);
        self.drawn.clear();
        let plate = symbol(
            "svg.plate",
            &format!("plate-{}", art::worn("plate", "classic")),
        );
        self.dish_area.replace([el("div.dish")
            .var("--tall", &tall)
            .children([plate, self.stack.clone()])]);
        self.flash.clear();
        let keeps_same_guest = level.twists.has_boss() || guests::judged_chef(round).is_some();
        if !keeps_same_guest || self.customer.find(".guest").is_none() {
            self.customer.replace([el("div.guest")]);
        }
        self.show_guest(round, Mood::Wait);
    }

    fn show_guest(&self, round: &Round, mood: Mood) {
        let (guest, level) = (guests::at_counter(round), round.level());
        let appetite = level.twists.boss.map(|_| {
            meter(
                level.target.saturating_sub(round.score().orders()),
                level.target,
            )
        });
        let bubble = el("p.bubble")
            .child(el("b").text(guest.name()))
            .child(el("span.words").text(guest.line(mood)))
            .children(appetite);
        if let Some(portraits) = self.customer.find(".guest") {
            portraits.set_flag("data-new", portraits.get("data-mood").is_none());
            portraits.set_flag("data-vip", round.order().vip);
            portraits.set("data-mood", mood.id());
            let portrait = |mood: Mood| art::guest(guest.id, mood.id()).class(mood.id());
            // A duel's judge has all three faces on the page from the start, because drawing a new
            // face would delay the other chef's tap.
            match (guests::judged_chef(round), portraits.find(".bubble")) {
                (Some(_), Some(last)) => last.remove(),
                (Some(_), None) => {
                    portraits.replace([Mood::Wait, Mood::Cheer, Mood::Wince].map(portrait))
                }
                (None, _) => portraits.replace([portrait(mood)]),
            }
            portraits.append(&bubble);
        }
    }

    /// Keeps the stack's page hooks up to date. New layers stay empty until
    /// [`Counter::drop_layers`] draws them.
    fn mark_stack(&mut self, round: &Round) {
        for (layer, _) in self
            .drawn
            .drain(round.stack().len().min(self.drawn.len())..)
        {
            layer.remove();
        }
        for &layer in &round.stack()[self.drawn.len()..] {
            let marked = el("span.layer")
                .attr(
                    "data-layer",
                    round.level().food_at(self.drawn.len(), layer).id,
                )
                .flag("hidden", true);
            self.stack.append(&marked);
            self.drawn.push((marked, None));
        }
    }

    fn height(&self) -> u32 {
        self.drawn.iter().filter_map(|(_, rise)| *rise).sum()
    }

    /// Draws the new layers, which fall onto the dish.
    pub fn drop_layers(&mut self) {
        let mut height = 0;
        for (layer, rise) in &mut self.drawn {
            height += *rise.get_or_insert_with(|| {
                let id = format!("layer-{}", layer.get("data-layer").unwrap_or_default());
                layer.set_var("--y", &height);
                layer.append(&symbol("svg", &id));
                layer.set_flag("hidden", false);
                art::rise(&id)
            });
        }
    }

    pub fn play(&mut self, session: &Session, event: Event) {
        let round = &session.round;
        let time = |sign: &str, time: Ms| {
            (time.0 > 0).then(|| {
                el("span.pill")
                    .child(icon("clock"))
                    .text(&format!("{sign}{}", words::seconds(time)))
            })
        };
        let flash = |kind: &str, words: &str| {
            el("div.flash")
                .class(kind)
                .child(el("b.outlined").text(words))
        };
        let dish = || self.dish_area.find(".dish").unwrap_or_else(|| el("div"));
        match event {
            Event::Served { coins, bonus, .. } => {
                let top = art::layer(
                    &format!("top-{}", round.order().dish(round.level()).id()),
                    self.height(),
                );
                dish().child(top.class("top")).set("data-fate", "served");
                let pay = el("span.pill.wallet")
                    .child(icon("coin"))
                    .text(&format!("+{}", words::number(coins.0)));
                let streak = HEAT_STREAKS.contains(&round.streak()).then(|| {
                    el("span.pill")
                        .child(icon("flame"))
                        .text(&STREAK.fill(&[&round.streak()]))
                });
                let grade = speech::last_grade(round);
                self.flash.replace([flash("good", speech::grade(grade))
                    .attr("data-grade", grade.id())
                    .child(pay)
                    .children(time("+", bonus))
                    .children(streak)]);
                self.show_guest(round, Mood::Cheer);
            }
            Event::Stars(3) => {
                if let Some(words) = self.flash.find("b") {
                    words.class("target").set_text(TARGET.t());
                }
                let served = round.score().orders();
                let crown = hud::crown_to_chase(session).filter(|&needed| needed > served);
                if let (Some(needed), Some(flash)) = (crown, self.flash.find(".flash")) {
                    let chase = CROWN_AT.fill(&[&needed]);
                    flash.append(&el("span.pill").child(icon("crown")).text(&chase));
                }
                let sparks = (0..12).map(|index| icon("star").var("--i", &index));
                self.flash.append(&el("div.burst").children(sparks));
            }
            Event::Mistake { slip, lost } => {
                dish().set(
                    "data-fate",
                    if round.terms().keep_stack {
                        "trimmed"
                    } else {
                        "binned"
                    },
                );
                self.flash
                    .replace([flash("bad", speech::slip(slip)).children(time("−", lost))]);
                self.show_guest(round, Mood::Wince);
            }
            Event::Walkout => {
                dish().set("data-fate", "binned");
                self.flash.replace([flash("bad", speech::walkout(round))]);
                self.show_guest(round, Mood::Wince);
            }
            Event::Peeked { lost } => self
                .flash
                .replace([el("div.flash.bad").children(time("−", lost))]),
            Event::TryAgain => {
                dish().set("data-fate", "");
                self.flash.clear();
                self.show_guest(round, Mood::Wait);
            }
            // The next tap clears the message that showed the cost of a peek.
            Event::Stacked(_) if round.terms().fade_after_layers.is_some() => self.flash.clear(),
            _ => {}
        }
    }
}
