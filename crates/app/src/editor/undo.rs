//! A draft, with the steps that can be undone and redone.

use chefdash_rules::content::level::Pack;
use std::rc::Rc;

/// The most steps that can be undone.
const MAX_UNDO_STEPS: usize = 200;

#[derive(Debug)]
pub struct Undo {
    current: Rc<Pack>,
    past: Vec<Rc<Pack>>,
    future: Vec<Rc<Pack>>,
    /// The field that the last edit was made in.
    field: Option<u32>,
}

impl Undo {
    pub fn new(draft: Pack) -> Self {
        Self {
            current: Rc::new(draft),
            past: Vec::new(),
            future: Vec::new(),
            field: None,
        }
    }

    pub fn draft(&self) -> Rc<Pack> {
        self.current.clone()
    }

    /// Makes `next` the draft. Edits in a row in one `field`, such as the letters of a name, are
    /// undone as one step.
    pub fn edit(&mut self, field: Option<u32>, next: Pack) {
        if next == *self.current {
            return;
        }
        let before = std::mem::replace(&mut self.current, Rc::new(next));
        if field.is_none() || field != self.field {
            self.past.push(before);
            self.past
                .drain(..self.past.len().saturating_sub(MAX_UNDO_STEPS));
        }
        self.field = field;
        self.future.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(before) = self.past.pop() {
            self.future
                .push(std::mem::replace(&mut self.current, before));
            self.field = None;
        }
    }

    pub fn redo(&mut self) {
        if let Some(after) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.current, after));
        }
    }
}
