//! Draws the Line twist: each spot has a ticket, with its customer, tip and patience.

use super::{Gauge, KitchenElements, truck};
use crate::kitchen::extra::{Extra, Topic};
use crate::kitchen::{speech, ticket};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, screen_reader_text};
use crate::widgets::menu::trucks::gadget;
use crate::widgets::names::Named;
use crate::widgets::{art, guests};
use chefdash_app::play::Session;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::round::{Event, Order, Phase, Round};
use chefdash_rules::twists::{VIP_PAY, line::Customer};
use chefdash_rules::units::Ms;
use chefdash_texts::kitchen_counter::LEFT_LINE;
use chefdash_texts::kitchen_line::*;
use chefdash_texts::kitchen_speech::VIP;

/// A ticket turns urgent when its customer has less patience left than this, on a normal clock.
const URGENT: Ms = Ms(6000);
/// The length of a full patience bar, as a percentage of the level's patience. All bars share this
/// scale, so the customer with the shortest bar is the next to leave.
const BAR_PCT: u32 = 190;

struct SpotTicket {
    root: El,
    /// The number of the order that this spot's ticket shows.
    order: Option<u32>,
    list: El,
    layers: Vec<El>,
    /// What the customer tips, or in the Food Truck what the order will take.
    pay: El,
    patience: Gauge,
    urgent: bool,
}

struct Line {
    spots: Vec<SpotTicket>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    let level = session.round.level();
    // A word level's extra draws its own tickets.
    let count = level.twists.line.filter(|_| level.words.is_none())?.spots;
    let spot_ticket = |_| SpotTicket {
        root: el("li.ticket.waiting-ticket.paper"),
        order: None,
        list: el("ol"),
        layers: Vec::new(),
        pay: el("b"),
        patience: Gauge::new(el("div")),
        urgent: false,
    };
    let spots = Vec::from_iter((0..count).map(spot_ticket));
    if let Some(single) = parts.rail.find(".ticket") {
        single.remove();
    }
    parts.rail.append(
        &el("ul.line")
            .label(LINE.t())
            .children(spots.iter().map(|spot_ticket| spot_ticket.root.clone())),
    );
    parts.root.set("data-seats", &count.to_string());
    Some(Box::new(Line { spots }))
}

impl SpotTicket {
    fn print(&mut self, round: &Round, customer: &Customer) {
        let (order, level) = (&customer.order, round.level());
        let item = |&layer| {
            let food = level.food(layer);
            el("li")
                .attr("data-layer", food.id)
                .children([art::tile(food), screen_reader_text(food.name())])
        };
        self.layers = order.layers.iter().map(item).collect();
        self.list = el("ol").children(self.layers.clone());
        self.patience = Gauge::new(el("div.gauge.patience").decor());
        self.pay = el("b.tip");
        if round.run().is_none() {
            self.pay.append(&icon("coin"));
            self.pay
                .clone()
                .text(&format!("+{}", words::number(customer.tip().0)))
                .children(order.vip.then(|| el("span").text(&format!("×{VIP_PAY}"))));
        }
        let customer =
            el("span.customer").child(art::guest(guests::placing(round, order).id, "wait"));
        self.root.set_flag("data-vip", order.vip);
        self.root.replace([
            customer.children(order.vip.then(|| el("b").text("VIP"))),
            self.list.clone(),
            self.pay.clone(),
            self.patience.root.clone(),
        ]);
    }
}

/// Says what a Food Truck order will take. The figure is marked as rough if a gadget's pay depends on
/// how the order gets tapped.
fn takings(round: &Round, order: &Order) -> Option<String> {
    let is_rough = round
        .run()?
        .gadgets
        .iter()
        .any(|owned| owned.gadget.depends_on_taps());
    let total = words::number(round.foresee(order)?.total.0);
    Some(format!("{}{total}", if is_rough { "≈" } else { "+" }))
}

impl Extra for Line {
    /// In the Food Truck, each ticket shows what it will take and which gadgets it will fire. Both
    /// can change with every serve and every mistake.
    fn play(&mut self, session: &Session, events: &[Event]) {
        let round = &session.round;
        let is_due = round.phase() == Phase::Cooking && !matches!(events, [Event::Stacked(_)]);
        let Some(run) = round.run().filter(|_| is_due) else {
            return;
        };
        for (spot_ticket, spot) in self.spots.iter().zip(round.spots()) {
            let Some(Customer { order, .. }) = spot else {
                continue;
            };
            let fired = truck::slots_fired_by(round, order).into_iter();
            let pictures = fired.map(|slot| gadget::picture(run.gadgets[slot].gadget));
            spot_ticket
                .pay
                .set_text(&takings(round, order).unwrap_or_default());
            spot_ticket.pay.append(&el("i.fires").children(pictures));
        }
    }

    fn mark(&mut self, session: &Session) {
        let round = &session.round;
        for (spot_ticket, spot) in self.spots.iter_mut().zip(round.spots()) {
            let fits = spot
                .as_ref()
                .is_some_and(|customer| round.fits(&customer.order));
            spot_ticket.root.set_flag("data-dim", !fits);
            // A spot is only empty while a flash lasts, and it keeps the ticket of whoever has left.
            if spot.is_none() && spot_ticket.root.find(".gone").is_none() {
                spot_ticket
                    .root
                    .append(&el("b.gone").decor().text(LEFT_LINE.t()));
            }
            if let Some(customer) = spot {
                let before = spot_ticket.order.replace(customer.order.number);
                if before != spot_ticket.order {
                    spot_ticket.print(round, customer);
                }
                if fits {
                    ticket::mark(round, &customer.order, &spot_ticket.layers);
                }
            }
            spot_ticket.list.set_flag(
                "data-ticket",
                spot_ticket.order == Some(round.order().number),
            );
        }
    }

    fn tick(&mut self, session: &Session) {
        let round = &session.round;
        let stretch = |time| round.options().assists.stretch(time).unwrap_or(Ms::MAX);
        let full = stretch(
            round
                .level()
                .twists
                .line
                .map_or(Ms(1), |line| line.patience.percent(BAR_PCT)),
        );
        for (spot_ticket, spot) in self.spots.iter_mut().zip(round.spots()) {
            let left = spot
                .as_ref()
                .and_then(|customer| Some(customer.patience?.until - round.now()));
            spot_ticket
                .patience
                .show(left.map(|left| (left.0 / (full.0 / 100)).min(100)));
            let urgent = left.is_some_and(|left| left < stretch(URGENT));
            if std::mem::replace(&mut spot_ticket.urgent, urgent) != urgent {
                spot_ticket.root.set_flag("data-urgent-seat", urgent);
            }
        }
    }

    /// Describes the customers, starting with the one who will leave first.
    fn say(&self, round: &Round, topic: Topic) -> Option<String> {
        let mut fitting = Vec::from_iter(
            round
                .customers()
                .filter(|customer| round.fits(&customer.order)),
        );
        fitting.sort_by_key(|customer| {
            (
                customer.patience.map(|timer| timer.until),
                customer.order.number,
            )
        });
        match topic {
            Topic::Order => Some(
                Vec::from_iter(fitting.iter().map(|customer| describe(round, customer))).join(" "),
            ),
            Topic::Next => {
                let mut layers: Vec<Ingredient> = Vec::new();
                for layer in fitting
                    .iter()
                    .filter_map(|customer| customer.order.layers.get(round.stack().len()))
                {
                    if !layers.contains(layer) {
                        layers.push(*layer);
                    }
                }
                let choices = layers
                    .into_iter()
                    .map(|layer| speech::with_key(round, layer));
                choices.reduce(|one, other| OR.fill(&[&one, &other]))
            }
            Topic::Event(Event::LeftLine) => Some(LEFT_LINE.t().into()),
            _ => None,
        }
    }
}

fn describe(round: &Round, customer: &Customer) -> String {
    let order = &customer.order;
    let layers = Vec::from_iter(
        order
            .layers
            .iter()
            .map(|&layer| speech::food(round.level(), layer)),
    );
    let (name, layers) = (guests::placing(round, order).name(), words::list(&layers));
    let ticket = match round.foresee(order) {
        Some(tally) => TRUCK_TICKET.fill(&[&name, &layers, &tally.total.0]),
        None => TICKET.fill(&[&name, &layers, &customer.tip().0]),
    };
    let waits = customer
        .patience
        .map(|timer| WAITS.fill(&[&(timer.until - round.now()).seconds_rounded_up()]));
    let parts = order
        .vip
        .then(|| VIP.t().into())
        .into_iter()
        .chain([ticket])
        .chain(waits);
    Vec::from_iter(parts).join(" ")
}
