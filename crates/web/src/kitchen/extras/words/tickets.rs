//! Draws a word's ticket: its clue, and a place for each piece. A Line has one ticket for each spot.

use super::{voice, width_of};
use crate::kitchen::extras::{Gauge, KitchenElements};
use crate::ui::words::Say;
use crate::ui::{El, el, icon, players_text, screen_reader_text};
use crate::widgets::menu::word_rows;
use crate::widgets::{art, guests};
use chefdash_rules::content::words::Word;
use chefdash_rules::round::{Order, Round, Timer};
use chefdash_texts::kitchen_line::LINE;
use chefdash_texts::kitchen_ticket::TICKET;
use chefdash_texts::kitchen_words::*;

/// Everything that decides how a ticket looks.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    order: u32,
    /// How many pieces are in their places, or `None` if the stack is for another ticket.
    built: Option<usize>,
    is_answer_shown: bool,
}

struct WordTicket {
    root: El,
    look: Option<Look>,
    /// The button that speaks the clue. It lasts as long as the order, so that it keeps the focus.
    speaker: Option<El>,
    patience: Gauge,
}

pub(super) struct WordTickets(Vec<WordTicket>);

/// The order and the patience in each spot. Without a Line there is one spot.
fn spots(round: &Round) -> Vec<Option<(&Order, Option<Timer>)>> {
    if round.level().twists.line.is_none() {
        return vec![Some((round.order(), None))];
    }
    let spots = round.spots().iter().map(Option::as_ref);
    spots
        .map(|spot| spot.map(|customer| (&customer.order, customer.patience)))
        .collect()
}

impl WordTickets {
    pub fn new(round: &Round, parts: &KitchenElements) -> Self {
        let ticket = |_| WordTicket {
            root: el("div.word-ticket.paper"),
            look: None,
            speaker: None,
            patience: Gauge::new(el("div.gauge.patience").decor()),
        };
        let tickets = Vec::from_iter(spots(round).iter().map(ticket));
        let list = match round.level().twists.line {
            Some(line) => {
                parts.root.set("data-seats", &line.spots.to_string());
                el("section.line").label(LINE.t())
            }
            None => el("section").label(TICKET.t()),
        };
        voice::listen(&list);
        parts
            .rail
            .append(&list.children(tickets.iter().map(|ticket| ticket.root.clone())));
        Self(tickets)
    }

    pub fn show(&mut self, round: &Round) {
        for (ticket, spot) in self.0.iter_mut().zip(spots(round)) {
            ticket.root.set_flag("data-empty", spot.is_none());
            if let Some((order, word)) =
                spot.and_then(|(order, _)| Some((order, round.word_of(order)?)))
            {
                ticket.show(round, order, word);
            }
        }
    }

    pub fn show_patience(&mut self, round: &Round) {
        for (ticket, spot) in self.0.iter_mut().zip(spots(round)) {
            let timer = spot.and_then(|(_, patience)| patience);
            ticket
                .patience
                .show(timer.map(|timer| 100 - timer.spent(round.now())));
        }
    }
}

impl WordTicket {
    fn show(&mut self, round: &Round, order: &Order, word: &Word) {
        let look = Look {
            order: order.number,
            built: round.fits(order).then_some(round.right_layers().len()),
            is_answer_shown: round.is_answer_shown(order),
        };
        let before = self.look.replace(look);
        if before == Some(look) {
            return;
        }
        if before.is_none_or(|before| before.order != order.number) {
            self.speaker = Some(voice::button(round.level(), word));
        }
        let is_in_line = round.level().twists.line.is_some();
        let customer = is_in_line.then(|| art::guest(guests::placing(round, order).id, "wait"));
        let parts = customer
            .into_iter()
            .chain([clue(word, look)])
            .chain(self.speaker.clone());
        self.root.set_flag("data-dim", look.built.is_none());
        self.root.update(&Vec::from_iter(
            parts.chain([places(word, look), self.patience.root.clone()]),
        ));
    }
}

/// Draws the clue. With none, the word itself is shown, and is covered from the first tap on.
fn clue(word: &Word, look: Look) -> El {
    let content = match word_rows::clue(word) {
        Some(clue) => clue,
        None if look.built == Some(0) => players_text(&word.spelling()),
        None => el("span.covered").child(icon("eye")).text(FROM_MEMORY.t()),
    };
    let length = width_of(&content.0.text_content().unwrap_or_default());
    el("p.clue")
        .flag("data-clue", true)
        .var("--width", &length)
        .child(content)
}

fn places(word: &Word, look: Look) -> El {
    let (pieces, built) = (word.pieces(), look.built.unwrap_or(0));
    let place = |(index, piece): (usize, &&str)| {
        let place = el("span").attr("role", "listitem");
        match index {
            _ if index < built => place.attr("data-piece", piece).text(piece),
            _ if look.is_answer_shown => place.attr("data-shown", piece).text(piece),
            _ => place
                .flag("data-open", true)
                .child(screen_reader_text(EMPTY_PLACE.t())),
        }
        .flag("data-next", Some(index) == look.built)
    };
    // The letters of Arabic join, so its words are written in one piece and not in boxes.
    let has_joined_letters = word
        .answer
        .contains(|letter| matches!(letter, '\u{600}'..='\u{8FF}'));
    el("div.places-of-pieces")
        .attr("role", "list")
        .attr("translate", "no")
        .attr(
            "dir",
            if is_right_to_left(&word.answer) {
                "rtl"
            } else {
                "ltr"
            },
        )
        .flag(
            "data-joined",
            has_joined_letters && !word.answer.trim().contains(' '),
        )
        .var("--count", &pieces.len())
        .children(pieces.iter().enumerate().map(place))
}

/// Whether the first letter is of a script that is written from right to left. Digits do not count.
fn is_right_to_left(text: &str) -> bool {
    let first = text.chars().find(|letter| letter.is_alphabetic());
    matches!(
        first,
        Some('\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
    )
}
