//! Where a save is kept: the browser's storage, or memory.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Storage is blocked or full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refused;

pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, text: &str) -> Result<(), Refused>;
    fn remove(&self, key: &str);
}

/// A storage in memory. Its clones share their contents, as two tabs do.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage {
    items: Rc<RefCell<Vec<(String, String)>>>,
    room: Rc<Cell<Option<usize>>>,
}

impl MemoryStorage {
    /// Refuses any write that would grow it past `bytes`.
    pub fn limit(&self, bytes: Option<usize>) {
        self.room.set(bytes);
    }

    pub fn size(&self) -> usize {
        self.items
            .borrow()
            .iter()
            .map(|(key, text)| key.len() + text.len())
            .sum()
    }

    pub fn is_empty(&self) -> bool {
        self.items.borrow().is_empty()
    }
}

impl Storage for MemoryStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.items
            .borrow()
            .iter()
            .find(|(own, _)| own == key)
            .map(|(_, text)| text.clone())
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Refused> {
        if let Some(room) = self.room.get() {
            let freed = self.get(key).map_or(0, |old| key.len() + old.len());
            let needed = key.len() + text.len();
            if needed > freed && self.size() - freed + needed > room {
                return Err(Refused);
            }
        }
        self.remove(key);
        self.items.borrow_mut().push((key.into(), text.into()));
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.items.borrow_mut().retain(|(own, _)| own != key);
    }
}
