//! The draft that is open, and the level of it that is being worked on.

use crate::state;
use crate::ui::{Watched, derived};
use chefdash_app::editor::Undo;
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_formats::draft::{self, Printer};
use chefdash_formats::encoding::Fault;
use chefdash_formats::pack::MAX_BYTES;
use chefdash_rules::content::level::{Level, Pack};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone)]
pub struct Desk {
    id: Rc<str>,
    undo: Rc<RefCell<Undo>>,
    file: Rc<File>,
    pub draft: Watched<Rc<Pack>>,
    /// The draft as of the last change to its levels, for what need not follow its name.
    with_levels: Watched<Rc<Pack>>,
    pub is_too_large: Watched<bool>,
}

/// The draft as it is stored.
#[derive(Default)]
struct File {
    printer: RefCell<Printer>,
    /// What this page last read or wrote.
    json: RefCell<Arc<String>>,
    /// How many edits are on their way to the library.
    unanswered: Cell<u32>,
}

impl Desk {
    pub fn open(id: &str) -> Option<Self> {
        let json = state::library().draft(id)?.json.clone();
        let stored = draft::read(&json)?;
        let desk = super::MEMORY
            .with(|own| own.desk.take())
            .filter(|last| *last.id == *id);
        let desk = desk.unwrap_or_else(|| {
            let (undo, file) = (Undo::new(stored), File::default());
            file.json.replace(json);
            Self {
                id: id.into(),
                file: Rc::new(file),
                draft: Watched::new(undo.draft()),
                with_levels: Watched::new(undo.draft()),
                is_too_large: Watched::default(),
                undo: Rc::new(RefCell::new(undo)),
            }
        });
        desk.catch_up();
        desk.show();
        super::MEMORY.with(|own| own.desk.replace(Some(desk.clone())));
        Some(desk)
    }

    /// Looks at the levels, and subscribes to them alone.
    pub fn levels<T>(&self, look: impl FnOnce(&[Level]) -> T) -> T {
        look(&self.with_levels.get().levels)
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
        let Some(stored) = library.draft(&self.id) else {
            return;
        };
        if self.file.unanswered.get() > 0 || *self.file.json.borrow() == stored.json {
            return;
        }
        self.file.json.replace(stored.json.clone());
        if let Some(theirs) = draft::read(&stored.json) {
            let adopt = |draft: &mut Pack| *draft = theirs.clone();
            self.undo.borrow_mut().edit(None, &adopt);
            self.show();
        }
    }

    /// Gives the draft's file.
    fn show(&self) -> String {
        let draft = self.undo.borrow().draft();
        let json = self.file.printer.borrow_mut().print(&draft);
        self.is_too_large.update(json.len() > MAX_BYTES);
        if self.with_levels.peek().levels != draft.levels {
            self.with_levels.set(draft.clone());
        }
        self.draft.set(draft);
        json
    }

    fn save(&self) {
        let (json, file) = (Arc::new(self.show()), self.file.clone());
        file.json.replace(json.clone());
        file.unanswered.update(|count| count + 1);
        state::ask(Command::KeepDraft(self.id.to_string(), json), move |_| {
            file.unanswered.update(|count| count - 1)
        });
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
        let level = self.desk.levels(|all| all.get(self.index).cloned());
        level.unwrap_or_else(Level::blank)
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
