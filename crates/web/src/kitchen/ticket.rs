//! The ticket: the order's name and layers, with the next one marked.

use super::controls::press;
use super::session::Session;
use super::speech;
use crate::art::{self, icon};
use crate::ui::{El, el};
use crate::words::{self, Say};
use crate::{browser, input};
use chefdash_rules::round::{Flash, Phase, Round};
use chefdash_rules::save::Control;

phrases! {
    TICKET = "Order", "Pedido";
    PEEK = "Peek (−1 s)", "Mirar (−1 s)";
    TAP_FIRST = "Tap the tiles in the ticket’s order", "Toca las fichas en el orden del pedido";
    SHUFFLES = "The tiles shuffle after every tap!", "¡Las fichas se mezclan con cada toque!";
    NEXT_UP = "Next: {0}", "Ahora: {0}";
    SERVE_MORE = "Serve {0} for three stars", "Sirve {0} para tres estrellas";
    REPLAY = "Replay", "Repetición";
}

pub struct Ticket {
    pub root: El,
    name: El,
    list: El,
    peek: El,
    coach: El,
    order: Option<u32>,
    /// One for each layer that has to be built.
    layers: Vec<El>,
    advice: String,
}

impl Ticket {
    pub fn new(session: &Session) -> Self {
        let (name, list, coach) = (el("h2"), el("ol").flag("data-ticket", true), el("p.coach"));
        let key = el("kbd")
            .decor()
            .bind(|own| own.set_text(&input::label(Control::RepeatOrder)));
        let peek = el("button.peek")
            .attr("data-action", "peek")
            .flag("disabled", session.is_watching());
        let peek = peek.child(icon("eye")).text(PEEK.t()).child(key).click(|| {
            press(Control::RepeatOrder, browser::now());
        });
        let paper = el("section.ticket.paper").label(TICKET.t()).children([
            name.clone(),
            list.clone(),
            peek.clone(),
        ]);
        let root = el("div.rail").children([coach.clone(), paper]);
        Self {
            root,
            name,
            list,
            peek,
            coach,
            order: None,
            layers: Vec::new(),
            advice: String::new(),
        }
    }

    pub fn show(&mut self, session: &Session) {
        let round = &session.round;
        if self.order.replace(round.order().number) != Some(round.order().number) {
            self.print(round);
        }
        let wrong = matches!(
            round.phase(),
            Phase::Flash {
                kind: Flash::Mistake,
                ..
            }
        );
        let done = round.stack().len() - usize::from(wrong);
        // Marking the next layer would give a request away.
        let marks_next = round.order().request.is_none() && !round.is_over();
        for (index, layer) in self.layers.iter().enumerate() {
            layer.set_flag("data-done", index < done);
            layer.set_flag("data-wrong", index == done && wrong);
            layer.set(
                "aria-current",
                if index == done && marks_next && !wrong {
                    "step"
                } else {
                    "false"
                },
            );
        }
        self.root.set_flag("data-faded", round.ticket_faded());
        self.peek.set_flag("hidden", !round.ticket_faded());
        let advice = advice(session);
        if advice != self.advice {
            self.coach.set_text(&advice);
            self.advice = advice;
        }
    }

    /// Prints the recipe as the menu has it. A request is a note beside it, left to the cook.
    fn print(&mut self, round: &Round) {
        let (order, level) = (round.order(), round.level());
        let item = |layer| {
            let food = level.food(layer);
            el("li").children([art::tile(food), el("span.name").text(food.name.t())])
        };
        let built = order
            .layers
            .iter()
            .map(|&layer| item(layer).attr("data-layer", level.food(layer).id));
        self.layers = built.collect();
        let mut printed = self.layers.clone();
        match order.request {
            Some(request) if request.double => printed[request.at + 1].set("class", "unseen"),
            Some(request) => printed.insert(request.at, item(request.ingredient).decor()),
            None => {}
        }
        self.list.replace(printed);
        let note = order.request.map(|request| {
            let sign = icon(if request.double { "plus" } else { "close" });
            let note = el("span.request").flag("data-double", request.double);
            note.children([sign, art::tile(level.food(request.ingredient))])
                .text(&speech::request(level, request))
        });
        let name = el("bdi").text(order.name(level, words::language()));
        self.name.replace([name].into_iter().chain(note));
    }
}

/// The one line of help that the moment calls for, if any.
fn advice(session: &Session) -> String {
    let (round, score) = (&session.round, session.round.score());
    let just_slipped = score.mistakes.len() == 1
        && score
            .serves
            .last()
            .is_none_or(|serve| serve.at < score.mistakes[0])
        && (round.stack().is_empty() || round.next_layer().is_none());
    match (score.orders(), score.taps) {
        _ if session.is_watching() => REPLAY.t().into(),
        _ if just_slipped && !round.terms().keep_stack => speech::start_again(round),
        _ if !session.teaching => String::new(),
        (0, 0) => TAP_FIRST.t().into(),
        (0, 1) if !round.terms().still_grid => SHUFFLES.t().into(),
        (0, _) => round.next_layer().map_or(String::new(), |next| {
            NEXT_UP.fill(&[&round.level().food(next).name.t()])
        }),
        (1, _) => SERVE_MORE.fill(&[&words::orders(round.level().target)]),
        _ => String::new(),
    }
}
