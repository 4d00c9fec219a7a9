//! Gives the editor's pages access to the open draft, and to the level that is being edited.

use crate::state;
use crate::ui::{Watched, derived};
use chefdash_app::editor::{Editor, EditorMessage};
use chefdash_app::route::Route;
use chefdash_app::{Effect, Loaded, Message};
use chefdash_formats::draft;
use chefdash_formats::encoding::Fault;
use chefdash_rules::content::level::{Level, Pack};
use std::rc::Rc;

/// The app's open draft, in a form that the editor's pages can watch.
#[derive(Clone)]
pub struct OpenDraft {
    id: Rc<str>,
    pub draft: Watched<Rc<Pack>>,
    /// The draft as of the last change to its levels. Readers that do not need the draft's name
    /// watch this, so that typing a name does not run them again.
    with_levels: Watched<Rc<Pack>>,
    pub is_too_large: Watched<bool>,
}

pub fn send(message: EditorMessage) {
    state::send(Message::Editor(message));
}

/// Runs `follow` after each change to the editor, for as long as the region being drawn lasts.
pub fn on_change(follow: impl Fn(&Editor) + 'static) {
    state::listen(Rc::new(move |effect| {
        if matches!(effect, Effect::EditorChanged) {
            state::editor(&follow);
        }
    }));
}

impl OpenDraft {
    /// Opens a draft. Returns `None` if there is no such draft, or if it cannot be read.
    pub fn open(id: &str) -> Option<Self> {
        let library = state::library();
        let stored = library.draft(id)?;
        if state::editor(|editor| editor.id == id) != Some(true) {
            state::send(Message::OpenEditor(Loaded::new(Editor::open(stored)?)));
        }
        let open_draft = state::editor(|editor| Self {
            id: id.into(),
            draft: Watched::new(editor.undo.draft()),
            with_levels: Watched::new(editor.undo.draft()),
            is_too_large: Watched::new(editor.is_too_large),
        })?;
        on_change({
            let open_draft = open_draft.clone();
            move |editor| open_draft.copy_from(editor)
        });
        Some(open_draft)
    }

    fn copy_from(&self, editor: &Editor) {
        let draft = editor.undo.draft();
        self.is_too_large.update(editor.is_too_large);
        if self.with_levels.peek().levels != draft.levels {
            self.with_levels.set(draft.clone());
        }
        self.draft.swap_in(draft);
    }

    /// Calls `look` with the levels, and subscribes only to changes of the levels.
    pub fn levels<T>(&self, look: impl FnOnce(&[Level]) -> T) -> T {
        look(&self.with_levels.get().levels)
    }

    pub fn route(&self, level: Option<usize>) -> Route {
        let rest = level.map_or(String::new(), |index| format!("/{}", index + 1));
        Route::Editor(format!("{}{rest}", self.id))
    }

    /// Changes the draft, as one step that can be undone.
    pub fn edit(&self, change: &dyn Fn(&mut Pack)) {
        self.edit_field(None, change);
    }

    /// Changes the draft. Consecutive edits with the same `field` are undone together.
    pub fn edit_field(&self, field: Option<u32>, change: &dyn Fn(&mut Pack)) {
        let mut draft = Pack::clone(&self.draft.peek());
        change(&mut draft);
        send(EditorMessage::Edit { field, draft });
    }

    /// Whether there is a step to undo (with `back`) or to redo. Calling this inside a `live`
    /// element subscribes to it.
    pub fn can_step(&self, back: bool) -> bool {
        // The draft is read only to subscribe to its changes.
        self.draft.get();
        let can_step = |editor: &Editor| {
            if back {
                editor.undo.can_undo()
            } else {
                editor.undo.can_redo()
            }
        };
        state::editor(can_step).unwrap_or(false)
    }
}

/// Undoes a step if `back` is set, and otherwise redoes one.
pub fn step(back: bool) {
    send(if back {
        EditorMessage::Undo
    } else {
        EditorMessage::Redo
    });
}

/// One level of the open draft.
#[derive(Clone)]
pub struct OpenLevel {
    open_draft: OpenDraft,
    index: usize,
    pub faults: Watched<Vec<Fault>>,
}

impl OpenLevel {
    pub fn new(open_draft: &OpenDraft, index: usize) -> Self {
        let mut open_level = Self {
            open_draft: open_draft.clone(),
            index,
            faults: Watched::new(Vec::new()),
        };
        open_level.faults = derived({
            let open_level = open_level.clone();
            move || draft::level_faults(&open_level.level())
        });
        open_level
    }

    /// Returns the level. After an undo removes the level, this returns a blank one until the page
    /// has been left.
    pub fn level(&self) -> Level {
        let level = self.open_draft.levels(|all| all.get(self.index).cloned());
        level.unwrap_or_else(Level::blank)
    }

    pub fn edit(&self, change: &dyn Fn(&mut Level)) {
        self.edit_field(None, change);
    }

    pub fn edit_field(&self, field: Option<u32>, change: &dyn Fn(&mut Level)) {
        self.open_draft.edit_field(field, &|draft| {
            if let Some(level) = draft.levels.get_mut(self.index) {
                change(level);
            }
        });
    }

    /// Returns a handler that applies `change` to the level.
    pub fn edit_handler(&self, change: impl Fn(&mut Level) + 'static) -> impl Fn() + 'static {
        let open_level = self.clone();
        move || open_level.edit(&change)
    }
}
