//! Holds the page's one [`App`], and all the state of the page. Reading any of it inside a `live`
//! element subscribes to it.

mod devices;
mod download;
mod messages;
mod navigation;
mod online;
mod rounds_download;

pub use devices::{InputDevice, InputDevices};
pub use download::{Download, DownloadEntry};
pub use messages::{change_save, change_save_then, listen, listen_to_play, send, send_at};
pub use navigation::{Navigate, address, note_way_back, noted_way_back};
pub use online::{Network, OnlinePart, OnlineScreens, with_client};
pub use rounds_download::{RoundScreens, rounds_download};

use crate::platform;
use crate::ui::Watched;
use crate::ui::words::{self, Language};
use chefdash_app::editor::Editor;
use chefdash_app::play::{RoundReport, Session};
use chefdash_app::route::Route;
use chefdash_app::store::{Command, CurrentRound, Saved, Trouble};
use chefdash_app::together::{Pair, PairStep, RoomVisit};
use chefdash_app::{App, Effect};
use chefdash_career::progress::Progress;
use chefdash_formats::save::{History, Library, Settings};
use chefdash_formats::save::{Notes, Online};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::daily::Day;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// The parts of the save. Each is watched separately, so that a change wakes only that part's
/// readers.
#[derive(Default)]
struct SavedParts {
    progress: Watched<Rc<Progress>>,
    settings: Watched<Rc<Settings>>,
    history: Watched<Rc<History>>,
    library: Watched<Rc<Library>>,
    notes: Watched<Rc<Notes>>,
    online: Watched<Rc<Online>>,
    current_round: Watched<Option<CurrentRound>>,
    parked: Watched<Option<CurrentRound>>,
    daily_under_way: Watched<Option<Day>>,
    has_earlier: Watched<bool>,
    trouble: Watched<Option<Trouble>>,
}

/// The packs that have been read, by id.
type Packs = RefCell<Vec<(String, Rc<Pack>)>>;

/// Carries out the effects that need storage, the network or a timer.
pub type RequestRunner = Box<dyn Fn(Effect)>;

struct State {
    app: RefCell<App>,
    messages: messages::MessageQueue,
    request_runner: OnceCell<RequestRunner>,
    saved: SavedParts,
    language: Watched<&'static str>,
    route: Watched<Route>,
    /// The number of times that the route has been set.
    moves: Cell<u32>,
    /// The number of times that the player has asked for a round.
    round_requests: Cell<u32>,
    devices: InputDevices,
    network: Network,
    rounds_download: Download<&'static dyn RoundScreens>,
    packs: Packs,
}

thread_local! {
    static STATE: &'static State = Box::leak(Box::new(State {
        app: RefCell::new(App::new(platform::random_u64())),
        messages: messages::MessageQueue::default(),
        request_runner: OnceCell::new(),
        saved: SavedParts::default(),
        language: Watched::default(),
        route: Watched::new(Route::in_address()),
        moves: Cell::new(0),
        round_requests: Cell::new(0),
        devices: InputDevices::default(),
        network: Network::default(),
        rounds_download: Download::default(),
        packs: RefCell::default(),
    }));
}

#[inline(never)]
fn state() -> &'static State {
    STATE.with(|state| *state)
}

/// Sets the function that carries out the app's requests. Call it once, before any message is sent.
pub fn connect(runner: RequestRunner) {
    state().request_runner.get_or_init(|| runner);
}

fn publish_server() {
    if let Some(search) = state().app.borrow().server_search() {
        network().server.update(search.server.clone());
        network().invite.update(search.invite_address.clone());
        network().can_open_lan.update(search.can_open_lan);
    }
}

fn publish_save() {
    let (parts, saved) = (&state().saved, state().app.borrow().saved().clone());
    parts
        .daily_under_way
        .update(saved.daily_under_way().map(|(day, _)| day));
    parts.progress.swap_in(saved.progress);
    parts.settings.swap_in(saved.settings);
    parts.history.swap_in(saved.history);
    parts.library.swap_in(saved.library);
    parts.notes.swap_in(saved.notes);
    parts.online.swap_in(saved.online);
    parts.current_round.update(saved.current_round);
    parts.parked.update(saved.parked);
    parts.has_earlier.update(saved.has_earlier);
    parts.trouble.update(saved.trouble);
}

/// Returns the whole save. A `live` element that calls this follows the parts that say what to
/// play.
pub fn saved() -> Saved {
    _ = (progress(), settings(), history(), current_round());
    state().app.borrow().saved().clone()
}

pub fn progress() -> Rc<Progress> {
    state().saved.progress.get()
}

pub fn settings() -> Rc<Settings> {
    state().saved.settings.get()
}

pub fn change_settings(edit: impl Fn(&mut Settings) + 'static) {
    change_save(Command::Settings(Box::new(edit)));
}

pub fn history() -> Rc<History> {
    state().saved.history.get()
}

pub fn library() -> Rc<Library> {
    state().saved.library.get()
}

pub fn notes() -> Rc<Notes> {
    state().saved.notes.get()
}

pub fn online() -> Rc<Online> {
    state().saved.online.get()
}

pub fn network() -> &'static Network {
    &state().network
}

pub fn current_round() -> Option<CurrentRound> {
    state().saved.current_round.get()
}

pub fn parked() -> Option<CurrentRound> {
    state().saved.parked.get()
}

/// Returns the day of the Daily whose first try has begun and has not ended.
pub fn daily_under_way() -> Option<Day> {
    state().saved.daily_under_way.get()
}

pub fn has_earlier() -> bool {
    state().saved.has_earlier.get()
}

pub fn trouble() -> Option<Trouble> {
    state().saved.trouble.get()
}

pub fn language() -> &'static str {
    state().language.get()
}

pub fn set_language(language: &'static Language) {
    words::set_language(language);
    state().language.update(language.words.language);
}

pub fn devices() -> &'static InputDevices {
    &state().devices
}

pub fn packs() -> &'static Packs {
    &state().packs
}

/// Notes that the player has asked for a round. The function that is returned says whether this is
/// still their latest request.
pub fn note_round_request() -> impl Fn() -> bool {
    let requests = &state().round_requests;
    let number = requests.get() + 1;
    requests.set(number);
    move || requests.get() == number
}

/// Calls `read` with the round that is being played, if there is one.
pub fn session<T>(read: impl FnOnce(&Session) -> T) -> Option<T> {
    state().app.borrow().session().map(read)
}

/// Calls `read` with the match of two chefs, if one is visible.
pub fn pair<T>(read: impl FnOnce(&Pair) -> T) -> Option<T> {
    state().app.borrow().pair().map(read)
}

/// Calls `read` with the room, if one is visible.
pub fn room<T>(read: impl FnOnce(&RoomVisit) -> T) -> Option<T> {
    state().app.borrow().room().map(read)
}

/// Calls `read` with the editor of the draft that was last opened.
pub fn editor<T>(read: impl FnOnce(&Editor) -> T) -> Option<T> {
    state().app.borrow().editor().map(read)
}

/// Whether the player is cooking in a match or a room, and has not paused.
pub fn is_cooking_together() -> bool {
    pair(Pair::is_cooking).or(room(RoomVisit::is_cooking)) == Some(true)
}

/// Whether two kitchens are visible with no dialog over them. Each pad then belongs to one chef.
pub fn has_two_kitchens() -> bool {
    pair(|pair| pair.step != PairStep::Over) == Some(true) && crate::ui::dialog::top().is_none()
}

/// Whether keys and pad buttons currently tap the grid, instead of moving through a menu.
pub fn takes_taps() -> bool {
    if is_cooking_together() {
        return crate::ui::dialog::top().is_none();
    }
    session(Session::takes_taps).unwrap_or(false)
}

pub fn report() -> Option<Rc<RoundReport>> {
    state().app.borrow().report()
}
