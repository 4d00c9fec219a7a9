//! The draft that is open, and the level of it that is being worked on.

use crate::state;
use crate::ui::{Watched, derived};
use chefdash_app::editor::Undo;
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_formats::encoding::Fault;
use chefdash_formats::v1::save::Library;
use chefdash_formats::{PackFile, draft};
use chefdash_rules::content::level::{Level, Pack};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone)]
pub struct Desk {
    /// The library as this page's last edit left it; `None` while an edit is on its way there.
    written: Rc<RefCell<Option<Rc<Library>>>>,
    id: Rc<str>,
    undo: Rc<RefCell<Undo>>,
    pub draft: Watched<Rc<Pack>>,
    /// The draft's levels, for what need not follow its name.
    pub levels: Watched<Rc<[Level]>>,
}

impl Desk {
    pub fn open(id: &str) -> Option<Self> {
        let stored = draft::read(&state::library().draft(id)?.json)?;
        let desk = super::MEMORY
            .with(|own| own.desk.take())
            .filter(|last| *last.id == *id);
        let desk = desk.unwrap_or_else(|| Self {
            id: id.into(),
            written: Rc::new(RefCell::new(Some(state::library()))),
            draft: Watched::new(Rc::new(stored.clone())),
            levels: Watched::new(stored.levels[..].into()),
            undo: Rc::new(RefCell::new(Undo::new(stored))),
        });
        desk.catch_up();
        super::MEMORY.with(|own| own.desk.replace(Some(desk.clone())));
        Some(desk)
    }

    pub fn route(&self, level: Option<usize>) -> Route {
        let rest = level.map_or(String::new(), |index| format!("/{}", index + 1));
        Route::Editor(format!("{}{rest}", self.id))
    }

    /// Edits in a row with the same `field` are undone together.
    pub fn edit(&self, field: Option<u32>, change: &dyn Fn(&mut Pack)) {
        self.undo.borrow_mut().edit(field, change);
        self.save();
    }

    pub fn can_step(&self, back: bool) -> bool {
        self.draft.get();
        let can = if back { Undo::can_undo } else { Undo::can_redo };
        can(&self.undo.borrow())
    }

    /// Undoes, or redoes.
    pub fn step(&self, back: bool) {
        let step = if back { Undo::undo } else { Undo::redo };
        step(&mut self.undo.borrow_mut());
        self.save();
    }

    /// Takes in what another tab did to this draft, as a step that can be undone.
    pub fn catch_up(&self) {
        let library = state::library();
        if self
            .written
            .borrow()
            .as_ref()
            .is_none_or(|own| Rc::ptr_eq(own, &library))
        {
            return;
        }
        let own = self.draft.peek().to_json();
        let stored = library.draft(&self.id).filter(|stored| *stored.json != own);
        if let Some(theirs) = stored.and_then(|stored| draft::read(&stored.json)) {
            let adopt = |draft: &mut Pack| *draft = theirs.clone();
            self.undo.borrow_mut().edit(None, &adopt);
            self.show();
        }
    }

    fn show(&self) {
        let draft = self.undo.borrow().draft();
        self.levels.update(draft.levels[..].into());
        self.draft.set(draft);
    }

    fn save(&self) {
        self.show();
        self.written.take();
        let (own, draft) = (self.clone(), self.draft.peek());
        state::ask(
            Command::KeepDraft(self.id.to_string(), draft.clone()),
            move |_| {
                if Rc::ptr_eq(&own.draft.peek(), &draft) {
                    own.written.replace(Some(state::library()));
                }
            },
        );
    }
}

/// One level of the open draft.
#[derive(Clone)]
pub struct Bench {
    desk: Desk,
    index: usize,
    pub faults: Watched<Vec<Fault>>,
}

impl Bench {
    pub fn new(desk: &Desk, index: usize) -> Self {
        let mut bench = Self {
            desk: desk.clone(),
            index,
            faults: Watched::new(Vec::new()),
        };
        let own = bench.clone();
        bench.faults = derived(move || draft::level_faults(&own.level()));
        bench
    }

    /// Blank for the moment between an undo that takes the level away and the page's leaving.
    pub fn level(&self) -> Level {
        let levels = self.desk.levels.get();
        levels.get(self.index).cloned().unwrap_or_else(Level::blank)
    }

    pub fn edit(&self, field: Option<u32>, change: &dyn Fn(&mut Level)) {
        self.desk.edit(field, &|draft| {
            draft.levels.get_mut(self.index).map(change);
        });
    }

    /// A handler that makes `change`.
    pub fn edits(&self, change: impl Fn(&mut Level) + 'static) -> impl Fn() + 'static {
        let bench = self.clone();
        move || bench.edit(None, &change)
    }
}
