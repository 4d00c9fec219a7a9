//! Draws a word level's tickets and tiles. Nothing on the page, or in what a screen reader is told,
//! says which piece comes next until the player has missed the word.

mod tickets;
mod typing;
mod voice;

use super::KitchenElements;
use crate::kitchen::extra::{Extra, Topic};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, players_text};
use crate::widgets::menu::word_rows::clue_in_words;
use chefdash_app::play::Session;
use chefdash_rules::round::{Event, Order, Round, Tile};
use chefdash_texts::kitchen_words::*;
use tickets::WordTickets;
use typing::TypingField;

struct WordKitchen {
    parts: KitchenElements,
    tickets: WordTickets,
    field: TypingField,
    /// The pieces that are written on the tiles.
    tiles: Vec<String>,
    /// Whether the tiles have changed since a screen reader was last told of them.
    are_tiles_new: bool,
}

pub(super) fn mount(session: &Session, parts: &KitchenElements) -> Option<Box<dyn Extra>> {
    session.round.level().words.as_ref()?;
    if let Some(ticket) = parts.rail.find(".ticket") {
        ticket.remove();
    }
    parts.root.set_flag("data-words", true);
    Some(Box::new(WordKitchen {
        tickets: WordTickets::new(&session.round, parts),
        field: TypingField::new(session, parts),
        parts: parts.clone(),
        tiles: Vec::new(),
        are_tiles_new: true,
    }))
}

fn pieces_on_grid(round: &Round) -> Vec<String> {
    let piece = |tile: &Tile| match (tile, &round.level().words) {
        (Tile::Fresh(piece), Some(vocabulary)) => vocabulary.piece(*piece).into(),
        _ => String::new(),
    };
    round.grid().iter().map(piece).collect()
}

/// About how many Latin letters wide a text is. The styles fit its size to that.
fn width_of(text: &str) -> usize {
    let width = |letter| match letter {
        '\u{300}'..='\u{36F}' | '\u{64B}'..='\u{65F}' => 0,
        '\u{2E80}'.. => 2,
        _ => 1,
    };
    text.chars().map(width).sum::<usize>().max(1)
}

fn write_on(tile: &El, piece: &str) {
    if let Some(last) = tile.find(".piece") {
        last.remove();
    }
    tile.set("data-tile", piece);
    tile.set("aria-label", piece);
    tile.append(
        &el("span.piece")
            .var("--width", &width_of(piece))
            .child(players_text(piece)),
    );
}

/// Says an order's clue and length, or its answer once that is shown.
fn describe(round: &Round, order: &Order) -> Option<String> {
    let word = round.word_of(order)?;
    let clue = clue_in_words(word).unwrap_or_else(|| word.spelling());
    let task = TASK.fill(&[&clue, &order.layers.len()]);
    let answer = round.is_answer_shown(order).then(|| {
        format!(
            " {}",
            ANSWER_IS.fill(&[&word.spelling(), &words::list(&word.pieces())])
        )
    });
    Some(task + &answer.unwrap_or_default())
}

impl Extra for WordKitchen {
    fn mark(&mut self, session: &Session) {
        let tiles = pieces_on_grid(&session.round);
        self.are_tiles_new = tiles != self.tiles;
        if self.are_tiles_new {
            for (tile, piece) in self.parts.grid.find_all(".tile").iter().zip(&tiles) {
                write_on(tile, piece);
            }
            self.tiles = tiles;
        }
        self.tickets.show(&session.round);
        self.field.follow(session, &self.tiles);
    }

    fn play(&mut self, session: &Session, _: &[Event]) {
        let round = &session.round;
        let left = round.words_left().filter(|&left| left > 0);
        self.parts
            .goal
            .set_text(&left.map_or(String::new(), |left| LEFT.fill(&[&left])));
        if let Some(advice) = self
            .parts
            .rail
            .find(".coach")
            .filter(|_| !session.is_watching())
        {
            let is_copying = round.is_answer_shown(round.order())
                && round.right_layers() != round.order().layers;
            advice.set_text(if is_copying { COPY_IT.t() } else { "" });
        }
    }

    fn tick(&mut self, session: &Session) {
        self.tickets.show_patience(&session.round);
    }

    fn say(&self, round: &Round, topic: Topic) -> Option<String> {
        let tiles = || TILES.fill(&[&words::list(&self.tiles)]);
        match topic {
            Topic::Order => {
                let orders = round
                    .open_orders()
                    .into_iter()
                    .filter_map(|order| describe(round, order));
                Some(Vec::from_iter(orders.chain([tiles()])).join(" "))
            }
            // This takes the place of the tile to tap, and says only what has been tapped.
            Topic::Next => {
                let vocabulary = round.level().words.as_ref()?;
                let built =
                    Vec::from_iter(round.stack().iter().map(|&piece| vocabulary.piece(piece)));
                let so_far = (!built.is_empty()).then(|| SO_FAR.fill(&[&words::list(&built)]));
                let new_tiles = (self.are_tiles_new && !built.is_empty()).then(tiles);
                Some(Vec::from_iter(so_far.into_iter().chain(new_tiles)).join(" "))
            }
            _ => None,
        }
    }
}
