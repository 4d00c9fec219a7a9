//! The draft that is open in the level editor: its undo steps, its saving, and how hard it is.

mod forecast;
mod undo;

pub use forecast::{FORECAST_ROUNDS, Forecast};
pub use undo::Undo;

use crate::Effect;
use crate::child::{Child, ChildInput, Context};
use crate::request::{Request, RequestId};
use crate::route::Route;
use crate::store::Command;
use chefdash_formats::draft::{self, Printer};
use chefdash_formats::pack::MAX_BYTES;
use chefdash_formats::save::StoredPack;
use chefdash_rules::content::level::{Level, Pack};
use std::sync::Arc;

/// A forecast starts this long after the last edit, so that it does not slow typing.
const FORECAST_DELAY_MS: f64 = 120.0;

pub enum EditorMessage {
    /// The player has changed the draft. Edits in a row with the same `field` are undone together.
    Edit {
        field: Option<u32>,
        draft: Pack,
    },
    Undo,
    Redo,
    /// Starts to work out how hard this level is, in place of any other.
    Forecast(Box<Level>),
}

/// The editor outlives its screen, so that the undo steps survive a test round.
pub struct Editor {
    pub id: String,
    pub undo: Undo,
    /// Each simulated player's chance of one, two and three stars, from the last forecast that ended.
    /// It is `None` for a level that has faults.
    pub chances: Option<[[u32; 3]; 3]>,
    /// The forecast that is being worked out, and the wait before its next step.
    forecast: Option<(Forecast, RequestId)>,
    printer: Printer,
    /// The draft's file as this tab last read or wrote it.
    json: Arc<String>,
    /// The edits that are on their way to the save.
    unsaved_edits: Vec<RequestId>,
    /// Whether the draft's file is too large to be shared.
    pub is_too_large: bool,
}

impl Child for Editor {
    type Message = EditorMessage;

    fn update(&mut self, context: &mut Context, input: ChildInput<EditorMessage>) {
        let is_visible = matches!(context.route, Route::Editor(_));
        match input {
            ChildInput::Message(EditorMessage::Edit { field, draft }) => {
                self.undo.edit(field, draft);
                self.save(context);
            }
            ChildInput::Message(EditorMessage::Undo) => {
                self.undo.undo();
                self.save(context);
            }
            ChildInput::Message(EditorMessage::Redo) => {
                self.undo.redo();
                self.save(context);
            }
            ChildInput::Message(EditorMessage::Forecast(level)) => {
                self.start_forecast(context, &level)
            }
            ChildInput::Reply(id, _) => {
                self.unsaved_edits.retain(|edit| *edit != id);
                self.continue_forecast(context, id);
            }
            ChildInput::Changed if is_visible => self.catch_up(context),
            // A forecast must not take time from a test round.
            ChildInput::Changed => self.forecast = None,
            _ => {}
        }
    }
}

impl Editor {
    /// Returns `None` if the stored draft cannot be read.
    pub fn open(stored: &StoredPack) -> Option<Self> {
        let mut editor = Self {
            id: stored.id.clone(),
            undo: Undo::new(draft::read(&stored.json)?),
            chances: None,
            forecast: None,
            printer: Printer::default(),
            json: stored.json.clone(),
            unsaved_edits: Vec::new(),
            is_too_large: false,
        };
        editor.print();
        Some(editor)
    }

    pub fn is_forecasting(&self) -> bool {
        self.forecast.is_some()
    }

    /// Returns the draft as JSON, and updates `is_too_large`.
    fn print(&mut self) -> String {
        let json = self.printer.print(&self.undo.draft());
        self.is_too_large = json.len() > MAX_BYTES;
        json
    }

    fn save(&mut self, context: &mut Context) {
        self.json = Arc::new(self.print());
        let keep = Command::KeepDraft(self.id.clone(), self.json.clone());
        self.unsaved_edits
            .push(context.request(Request::Store(keep)));
        context.emit(Effect::EditorChanged);
    }

    /// Takes in what another tab or device did to this draft, as a step that can be undone.
    fn catch_up(&mut self, context: &mut Context) {
        let Some(stored) = context.saved.library.draft(&self.id) else {
            return;
        };
        if !self.unsaved_edits.is_empty() || self.json == stored.json {
            return;
        }
        self.json = stored.json.clone();
        if let Some(theirs) = draft::read(&stored.json) {
            self.undo.edit(None, theirs);
            self.print();
            context.emit(Effect::EditorChanged);
        }
    }

    fn start_forecast(&mut self, context: &mut Context, level: &Level) {
        let wait = Request::Timer(FORECAST_DELAY_MS);
        self.forecast = Forecast::of(level).map(|forecast| (forecast, context.request(wait)));
        if self.forecast.is_none() {
            self.chances = None;
        }
        context.emit(Effect::EditorChanged);
    }

    /// Plays one more round with each simulated player, if `id` is the request that the forecast is
    /// waiting for.
    fn continue_forecast(&mut self, context: &mut Context, id: RequestId) {
        let Some((mut forecast, _)) = self.forecast.take_if(|(_, wait)| *wait == id) else {
            return;
        };
        match forecast.step() {
            None => self.forecast = Some((forecast, context.request(Request::SpareTime))),
            chances => {
                self.chances = chances;
                context.emit(Effect::EditorChanged);
            }
        }
    }
}
