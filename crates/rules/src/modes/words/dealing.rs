//! Deals a word level's grid, which has the pieces that the open orders need next, and decoys.

use crate::chance::{Chance, Stream};
use crate::content::decoys::likeness;
use crate::content::level::Ingredient;
use crate::content::words::{MAX_PIECES, Vocabulary};
use crate::round::{Round, Tile};

/// Every grid has at least this many tiles that no open order needs next.
const FEWEST_DECOYS: usize = 2;

impl Round {
    /// Deals a whole new grid if a piece that is needed now is not on it. An answer may have more
    /// pieces than fit at once, and bringing in only the next one would give it away.
    pub(crate) fn deal_missing_pieces(&mut self) {
        let (orders, height) = (self.open_orders(), self.stack().len());
        let mut needed = orders.iter().filter_map(|order| order.layers.get(height));
        if needed.any(|&piece| !self.has_tile(piece)) {
            self.deal_pieces();
        }
    }

    pub(super) fn deal_pieces(&mut self) {
        let Some(vocabulary) = self.level().words.clone() else {
            return;
        };
        let deal = self.change_word_queue(|queue| {
            queue.deals += 1;
            queue.deals
        });
        let (deal, options, tiles) = (
            deal.unwrap_or(0),
            *self.options(),
            self.level().word_tiles(),
        );
        let mut pieces = self.coming_pieces(tiles - FEWEST_DECOYS);
        // Players who share a seed get the same decoys, but each in other places.
        let decoys = best_decoys(
            &vocabulary,
            &pieces,
            Chance::nth(options.seed, Stream::Decoys, deal),
        );
        pieces.extend(decoys.into_iter().take(tiles - pieces.len()));
        Chance::nth(
            options.grid_seed.unwrap_or(options.seed),
            Stream::PiecePlaces,
            deal,
        )
        .shuffle(&mut pieces);
        self.grid = pieces.into_iter().map(Tile::Fresh).collect();
    }

    /// The different pieces that the open orders need, starting with those that come soonest.
    fn coming_pieces(&self, most: usize) -> Vec<Ingredient> {
        let (orders, mut pieces) = (self.open_orders(), Vec::new());
        for height in self.stack().len()..MAX_PIECES {
            for piece in orders.iter().filter_map(|order| order.layers.get(height)) {
                if pieces.len() < most && !pieces.contains(piece) {
                    pieces.push(*piece);
                }
            }
        }
        pieces
    }
}

/// Every piece but the `needed` ones, starting with those that pass for them best.
fn best_decoys(
    vocabulary: &Vocabulary,
    needed: &[Ingredient],
    mut chance: Chance,
) -> Vec<Ingredient> {
    let all = (0..vocabulary.pieces.len()).map(|index| Ingredient(index as u8));
    let mut decoys = Vec::from_iter(all.filter(|decoy| !needed.contains(decoy)));
    chance.shuffle(&mut decoys);
    decoys.sort_by_cached_key(|&decoy| {
        let decoy = vocabulary.piece(decoy);
        let needed = || needed.iter().map(|&piece| vocabulary.piece(piece));
        // A capital is no fair decoy for its small letter, or the other way round.
        let is_unfair = needed().any(|piece| piece.eq_ignore_ascii_case(decoy));
        let best = needed().map(|piece| likeness(decoy, piece)).max();
        (is_unfair, std::cmp::Reverse(best))
    });
    decoys
}
