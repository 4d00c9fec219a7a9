//! Draws the ticket: the order's name and layers, with the next layer marked.

use super::extra::PlaySender;
use super::speech;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon};
use crate::widgets::names::{self, Named};
use crate::widgets::{art, labels};
use chefdash_app::play::PlayMessage;
use chefdash_app::play::Session;
use chefdash_formats::save::Control;
use chefdash_rules::round::{Order, Round};
use chefdash_texts::kitchen_ticket::*;

/// The number of layers in the first row, where the styles give a long ticket two rows.
const LAYERS_IN_ROW: usize = 6;

pub struct Ticket {
    pub root: El,
    name: El,
    list: El,
    peek: El,
    coach: El,
    order: Option<u32>,
    /// The element of each layer that has to be built.
    layers: Vec<El>,
    /// The frame around the next layer.
    cursor: El,
    advice: String,
}

impl Ticket {
    pub fn new(session: &Session, sender: &PlaySender) -> Self {
        let (name, list, coach) = (el("h2"), el("ol").flag("data-ticket", true), el("p.coach"));
        let chef = session.round.side().map(|side| side.chef);
        let key = el("kbd")
            .decor()
            .bind(move |element| element.set_text(&labels::on_side(chef, Control::RepeatOrder)));
        let peek = el("button.peek")
            .attr("data-action", "peek")
            .flag("disabled", session.is_watching());
        let peek = peek
            .child(icon("eye"))
            .text(PEEK.t())
            .child(key)
            .click(sender.sends(PlayMessage::Press(Control::RepeatOrder)));
        let paper = el("section.ticket.paper")
            .attr("role", if chef.is_some() { "group" } else { "region" })
            .label(TICKET.t())
            .children([name.clone(), list.clone(), peek.clone()]);
        let root = el("div.rail").children([coach.clone(), paper]);
        Self {
            root,
            name,
            list,
            peek,
            coach,
            order: None,
            layers: Vec::new(),
            cursor: el("i.cursor"),
            advice: String::new(),
        }
    }

    pub fn show(&mut self, session: &Session) {
        let round = &session.round;
        if self.order.replace(round.order().number) != Some(round.order().number) {
            self.print(round);
        }
        self.point(round);
        mark(round, round.order(), &self.layers);
        self.root.set_flag("data-faded", round.ticket_faded());
        self.peek.set_flag("hidden", !round.ticket_faded());
        let advice = advice(session);
        if advice != self.advice {
            self.coach.set_text(&advice);
            self.advice = advice;
        }
    }

    /// Moves the cursor to the next layer, in a way that needs no layout or painting.
    pub fn point(&self, round: &Round) {
        let next = marked_layer(round, round.order());
        self.cursor.set_var("opacity", &u8::from(next.is_some()));
        if let Some(index) = next {
            self.cursor.set_var("--along", &format!("{}%", index * 100));
            if self.layers.len() > LAYERS_IN_ROW {
                self.cursor.set_var(
                    "--wrapped",
                    &format!(
                        "{}%,{}%",
                        index % LAYERS_IN_ROW * 100,
                        index / LAYERS_IN_ROW * 100
                    ),
                );
            }
        }
    }

    /// Prints the recipe as it is on the menu. A customer's request is only a note beside it, which
    /// the player has to apply.
    fn print(&mut self, round: &Round) {
        let (order, level) = (round.order(), round.level());
        let item = |layer| {
            let food = level.food(layer);
            el("li").children([art::tile(food), el("span.name").text(food.name())])
        };
        // Layers that were also on the last ticket stay on the page, because pictures are slow to
        // draw.
        let has_no_note = self.name.find(".request").is_none();
        let mut last = std::mem::take(&mut self.layers);
        last.retain(|_| has_no_note);
        for &layer in &order.layers {
            let id = level.food(layer).id;
            let is_same = |element: &El| element.get("data-layer").as_deref() == Some(id);
            let kept = last.iter().position(is_same);
            let kept = kept.and_then(|found| last.drain(..=found).next_back());
            self.layers
                .push(kept.unwrap_or_else(|| item(layer).attr("data-layer", id)));
        }
        let mut printed = self.layers.clone();
        // The order's layers already have the request applied. To show the menu's recipe, a doubled
        // layer's second copy is hidden, and a layer that is left out is put back.
        match order.request {
            Some(request) if request.double => printed[request.at + 1].set("class", "unseen"),
            Some(request) => printed.insert(request.at, item(request.ingredient).decor()),
            None => {}
        }
        printed[0].append(&self.cursor);
        self.cursor.set_var("--wrapped", &"var(--along)");
        self.list.set(
            "data-length",
            ["short", "long", "longest"]
                [usize::from(printed.len() > LAYERS_IN_ROW) + usize::from(printed.len() > 8)],
        );
        self.list.update(&printed);
        let note = order.request.map(|request| {
            let sign = icon(if request.double { "plus" } else { "close" });
            let note = el("span.request").flag("data-double", request.double);
            note.children([sign, art::tile(level.food(request.ingredient))])
                .text(&speech::request(level, request))
        });
        let name = el("bdi").text(names::order(order, level));
        self.name.replace([name].into_iter().chain(note));
    }
}

/// Returns the index of the layer to mark as next. An order with a request has none, because the
/// mark would give the answer away.
fn marked_layer(round: &Round, order: &Order) -> Option<usize> {
    let done = round.right_layers().len();
    let is_due = done == round.stack().len() && done < order.layers.len() && !round.is_over();
    (is_due && order.request.is_none()).then_some(done)
}

/// Ticks off the layers of `order` that are built, and marks the next.
pub(super) fn mark(round: &Round, order: &Order, layers: &[El]) {
    let done = round.right_layers().len();
    let wrong = done < round.stack().len();
    let next = marked_layer(round, order);
    // A doubled layer is printed once, so it is half done after the first of its two taps.
    let half = order
        .request
        .filter(|special_request| special_request.double && done == special_request.at + 1);
    for (index, layer) in layers.iter().enumerate() {
        let is_half = half.is_some_and(|special_request| special_request.at == index);
        layer.set_flag("data-done", index < done && !is_half);
        layer.set_flag("data-half", is_half);
        layer.set_flag("data-wrong", index == done && wrong);
        layer.set(
            "aria-current",
            if Some(index) == next { "step" } else { "false" },
        );
    }
}

/// Returns the line of help that suits this moment, or an empty text.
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
        _ if just_slipped && !round.terms().keep_stack && round.spots().is_empty() => {
            speech::start_again(round)
        }
        _ if !session.is_tutorial => String::new(),
        (0, 0) => TAP_FIRST.t().into(),
        (0, 1) if !round.terms().still_grid => SHUFFLES.t().into(),
        (0, _) => round.next_layer().map_or(String::new(), |next| {
            NEXT_UP.fill(&[&round.level().food(next).name()])
        }),
        (1, _) => SERVE_MORE.fill(&[&words::orders(round.level().target)]),
        _ => String::new(),
    }
}
