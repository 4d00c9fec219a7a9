//! The rules of a word level. Each word is ordered once, and a word that is missed comes back.
//!
//! Only a word that is right the first time counts as an order. Stars, bests, boards and rooms all
//! rank by orders, so they put being right before being quick.

mod dealing;

use super::{ModeState, Stage};
use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level};
use crate::content::words::Word;
use crate::round::{Event, Flash, Order, Pay, Phase, Round, Rule, Terms};
use crate::sim::Grade;
use crate::units::Ms;
use std::sync::Arc;

/// A word that has been missed this often does not come back, so that every round ends.
pub const MOST_MISSES: u8 = 3;
/// A practice round is played as a level of a player's pack with this id.
const PRACTICE_PACK: &str = "practice";

/// How a player has done with one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordResult {
    NotReached,
    RightFirstTime,
    Missed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct WordQueue {
    /// The indexes of the words that are not finished, starting with the one whose turn is next.
    /// A word goes to the back as it is ordered, and leaves when it is finished.
    unfinished: Vec<usize>,
    /// In how many orders each word has been missed.
    misses: Vec<u8>,
    /// The numbers of the orders whose answers have been shown.
    shown: Vec<u32>,
    /// How many grids have been dealt.
    deals: u32,
}

impl Round {
    fn word_queue(&self) -> Option<&WordQueue> {
        match &self.mode {
            ModeState::Words(queue) => Some(queue),
            _ => None,
        }
    }

    fn change_word_queue<T>(&mut self, change: impl FnOnce(&mut WordQueue) -> T) -> Option<T> {
        match &mut self.mode {
            ModeState::Words(queue) => Some(change(Arc::make_mut(queue))),
            _ => None,
        }
    }

    pub fn word_of(&self, order: &Order) -> Option<&Word> {
        self.level().word_list()?.words.get(order.recipe?)
    }

    /// Whether the player has missed this order, and so is shown its answer.
    pub fn is_answer_shown(&self, order: &Order) -> bool {
        self.word_queue()
            .is_some_and(|queue| queue.shown.contains(&order.number))
    }

    /// How many words are still to be finished, or `None` if this is no word level.
    pub fn words_left(&self) -> Option<u32> {
        Some(self.word_queue()?.unfinished.len() as u32)
    }

    /// The result of each of the level's words, in the level's order.
    pub fn word_results(&self) -> Vec<WordResult> {
        let Some(queue) = self.word_queue() else {
            return Vec::new();
        };
        let result = |(word, &misses): (usize, &u8)| match misses {
            0 if queue.unfinished.contains(&word) => WordResult::NotReached,
            0 => WordResult::RightFirstTime,
            _ => WordResult::Missed,
        };
        queue.misses.iter().enumerate().map(result).collect()
    }

    pub fn missed_words(&self) -> Vec<Word> {
        let words = self
            .level()
            .word_list()
            .into_iter()
            .flat_map(|list| &list.words);
        let results = words.zip(self.word_results());
        let missed = results.filter(|(_, result)| *result == WordResult::Missed);
        missed.map(|(word, _)| word.clone()).collect()
    }

    /// A stage with only the missed words, and with no clock or twist. It is `None` if there are none.
    pub fn practice(&self) -> Option<Stage> {
        let (level, missed) = (self.level(), self.missed_words());
        let voice = level
            .word_list()
            .filter(|_| !missed.is_empty())?
            .voice
            .clone();
        let mut practice = Level::of_words(level.id, level.name.clone(), level.dish, missed);
        practice.edit_words(|list| list.voice = voice);
        Some(Stage::new(PRACTICE_PACK, practice))
    }

    /// Gives the turn to the first unfinished word that `may_order` accepts, and returns its index.
    pub(crate) fn take_word(&mut self, may_order: &dyn Fn(usize) -> bool) -> Option<usize> {
        self.change_word_queue(|queue| {
            let place = queue.unfinished.iter().position(|&word| may_order(word))?;
            queue.unfinished[place..].rotate_left(1);
            queue.unfinished.last().copied()
        })?
    }

    /// The orders that the player may be cooking, which is more than one only in a Line.
    pub fn open_orders(&self) -> Vec<&Order> {
        let waiting = self.customers().map(|customer| &customer.order);
        let fitting = Vec::from_iter(waiting.filter(|order| self.fits(order)));
        if fitting.is_empty() {
            vec![self.order()]
        } else {
            fitting
        }
    }

    /// Notes that the current order has been missed, unless the mistake was only a tap on a burning
    /// tile that held the right piece.
    fn note_miss(&mut self) {
        let was_right = |order: &&Order| order.layers.starts_with(self.stack());
        let Order {
            number,
            recipe: Some(word),
            ..
        } = *self.order()
        else {
            return;
        };
        if self.is_answer_shown(self.order()) || self.open_orders().iter().any(was_right) {
            return;
        }
        self.change_word_queue(|queue| {
            queue.shown.push(number);
            queue.misses[word] = queue.misses[word].saturating_add(1);
        });
    }
}

pub(super) struct WordsRule;

impl Rule for WordsRule {
    fn begin(&self, round: &mut Round) {
        let count = round.level().recipes.len();
        let mut unfinished = Vec::from_iter(0..count);
        Chance::new(round.options().seed, Stream::Orders).shuffle(&mut unfinished);
        let queue = WordQueue {
            unfinished,
            misses: vec![0; count],
            ..WordQueue::default()
        };
        round.mode = ModeState::Words(Arc::new(queue));
    }

    fn set_terms(&self, round: &Round, terms: &mut Terms) {
        let level = round.level();
        terms.keep_stack = true;
        terms.still_grid |= !level.word_list().is_some_and(|list| list.shuffles);
        if level.twists.fight.is_none() {
            terms.penalty = Ms(0);
        }
    }

    /// The grid is dealt for each order instead.
    fn tiles(&self, _: &Round) -> Option<Vec<Ingredient>> {
        Some(Vec::new())
    }

    fn bring_order(&self, round: &mut Round) -> bool {
        let word = round.take_word(&|_| true);
        word.map(|word| round.order = round.order_of(Some(word)))
            .is_some()
    }

    fn order_shown(&self, round: &mut Round) {
        round.deal_pieces();
    }

    fn phase_changed(&self, round: &mut Round) {
        match round.phase() {
            Phase::Cooking => round.deal_missing_pieces(),
            Phase::Flash {
                kind: Flash::Mistake,
                ..
            } => round.note_miss(),
            _ => {}
        }
    }

    /// The word is settled here, because a boss's bar and the stars are read right after the pay.
    fn change_pay(&self, round: &mut Round, _: &mut Pay) {
        let (was_shown, Some(word)) = (round.is_answer_shown(round.order()), round.order().recipe)
        else {
            return;
        };
        let misses = round.change_word_queue(|queue| {
            if !was_shown || queue.misses[word] >= MOST_MISSES {
                queue.unfinished.retain(|&other| other != word);
            }
            queue.misses[word]
        });
        round.score.corrections += u32::from(misses != Some(0));
    }

    fn after_serve(&self, round: &mut Round, events: &mut Vec<Event>) {
        // A word is graded by being right, however long it took.
        let grade = if round.is_answer_shown(round.order()) {
            Grade::Good
        } else {
            Grade::Perfect
        };
        if let Some(serve) = round.score.serves.last_mut() {
            serve.grade = grade;
        }
        if round.words_left() == Some(0) && !round.is_over() {
            round.end(events);
        }
    }
}
