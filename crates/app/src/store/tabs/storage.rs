//! The store's use of `localStorage`, which is small and is written at once. It holds what the
//! title screen needs, copies of what is on its way to the database, and any save of format 1.
//! Nothing depends on a write to it succeeding.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, text: &str);
    fn remove(&self, key: &str);
    fn keys(&self) -> Vec<String>;
}

/// A `localStorage` for tests. Its clones share their contents, as two tabs do.
#[derive(Clone, Debug, Default)]
pub struct MemoryStorage(Rc<RefCell<BTreeMap<String, String>>>);

impl Storage for MemoryStorage {
    fn get(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, text: &str) {
        self.0.borrow_mut().insert(key.into(), text.into());
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }
}
