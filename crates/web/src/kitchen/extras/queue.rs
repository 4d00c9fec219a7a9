//! Draws the Line's customers at the counter, each in the spot of their ticket, and shows who walks
//! out.

use super::KitchenElements;
use crate::kitchen::extra::Extra;
use crate::ui::words::Say;
use crate::ui::{El, el};
use crate::widgets::art;
use crate::widgets::guests::{self, Guest, Mood};
use chefdash_app::play::Session;
use chefdash_rules::round::{Event, Flash, Order, Phase, Round};
use chefdash_texts::kitchen_counter::LEFT_LINE;
use chefdash_texts::kitchen_line::WALKED_OUT;

struct Stool {
    root: El,
    customer: El,
    /// The number of the customer's order, who they are, and the mood that is drawn.
    shown: Option<(u32, Guest, Mood)>,
}

struct Queue {
    counter: El,
    stools: Vec<Stool>,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    let spots = session.round.level().twists.line?.spots;
    let stools = Vec::from_iter((0..spots).map(|_| {
        let customer = el("div.waiting-guest");
        Stool {
            root: el("div.stool").child(customer.clone()),
            customer,
            shown: None,
        }
    }));
    let roots = stools.iter().map(|stool| stool.root.clone());
    parts
        .counter
        .append(&el("div.queue").var("--spots", &spots).children(roots));
    Some(Box::new(Queue {
        counter: parts.counter.clone(),
        stools,
    }))
}

/// Only the customer whose order is in hand reacts to a serve or a mistake.
fn mood(round: &Round, order: &Order) -> Mood {
    match round.phase() {
        _ if order.number != round.order().number => Mood::Wait,
        Phase::Flash {
            kind: Flash::Perfect,
            ..
        } => Mood::Cheer,
        Phase::Flash {
            kind: Flash::Mistake,
            ..
        } => Mood::Wince,
        _ => Mood::Wait,
    }
}

impl Stool {
    /// Shows the customer of `order`. Returns the last customer, if they have left unserved.
    fn show(&mut self, round: &Round, order: Option<&Order>) -> Option<Guest> {
        let now = order.map(|order| {
            (
                order.number,
                guests::placing(round, order),
                mood(round, order),
            )
        });
        let before = std::mem::replace(&mut self.shown, now);
        if before == now {
            return None;
        }
        self.customer
            .replace(now.map(|(_, guest, mood)| art::guest(guest.id, mood.id()).class(mood.id())));
        let (number, guest, _) = before?;
        let has_stayed = order.is_some_and(|order| order.number == number);
        let was_served = round
            .score()
            .serves
            .iter()
            .any(|serve| serve.order == number);
        (!has_stayed && !was_served).then_some(guest)
    }

    fn show_leaving(&self, guest: Guest) {
        let label = el("b").text(LEFT_LINE.t());
        let leaver = el("div.leaver").attr("data-guest", guest.id);
        let leaver = leaver.children([art::guest(guest.id, "wince"), label]);
        // Putting the next customer on the page anew starts the animation that hides them.
        self.root.replace([leaver, self.customer.clone()]);
    }
}

impl Extra for Queue {
    fn play(&mut self, session: &Session, events: &[Event]) {
        let round = &session.round;
        for (stool, spot) in self.stools.iter_mut().zip(round.spots()) {
            let Some(leaver) = stool.show(round, spot.as_ref().map(|customer| &customer.order))
            else {
                continue;
            };
            stool.show_leaving(leaver);
            // A boss places every order, and so is never named as leaving.
            let names_leaver = events.contains(&Event::Walkout) && !round.level().twists.has_boss();
            if let Some(words) = self.counter.find(".flash b").filter(|_| names_leaver) {
                words.set_text(&WALKED_OUT.fill(&[&leaver.name()]));
            }
        }
    }
}
