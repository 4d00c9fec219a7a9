//! The extras that twists, modes and races add to the kitchen. Each extra has a file, with its
//! styles beside it.

mod fight;
mod goals;
mod lesson;
mod line;
mod queue;
mod race;
mod rush;
mod scrubber;
mod shop;
mod tally;
mod timing;
mod truck;
mod vip;
mod waiting;
mod words;

use super::extra::{Extra, Extras, ExtrasCode, PlaySender};
use super::grid;
use crate::ui::{El, el};
use chefdash_app::play::Session;
use chefdash_rules::round::Round;

pub const EXTRAS_CODE: ExtrasCode = ExtrasCode {
    mount,
    scrubber: scrubber::view,
    pause_details: truck::pause_details,
};

/// Adds one extra to a kitchen. It returns `None` if the session does not need that extra.
type Mount = fn(&Session, &KitchenElements) -> Option<Box<dyn Extra>>;

/// Every extra, in the order in which they run. If two write to the same element, the later one
/// wins.
const ALL: [Mount; 13] = [
    vip::mount,
    timing::mount,
    line::mount,
    queue::mount,
    goals::mount,
    rush::mount,
    fight::mount,
    truck::mount,
    shop::mount,
    words::mount,
    race::mount,
    lesson::mount,
    waiting::mount,
];

/// The elements of a kitchen that extras add to.
#[derive(Clone)]
struct KitchenElements {
    root: El,
    hud: El,
    track: El,
    goal: El,
    counter: El,
    rail: El,
    grid: El,
    sender: PlaySender,
}

fn mount(session: &Session, root: &El, sender: &PlaySender) -> Extras {
    let [hud, track, goal, counter, rail, grid] =
        [".hud", ".track", ".goal", ".counter", ".rail", ".grid"]
            .map(|selector| root.find(selector).unwrap_or_else(|| el("div")));
    let parts = KitchenElements {
        root: root.clone(),
        hud,
        track,
        goal,
        counter,
        rail,
        grid,
        sender: sender.clone(),
    };
    root.set_flag("data-watching", session.is_watching());
    ALL.iter()
        .filter_map(|mount| mount(session, &parts))
        .collect()
}

impl KitchenElements {
    /// Puts the runner at `done` on a track whose length is at least `length`. Such a track has
    /// no stars.
    fn run_to(&self, done: u32, length: u32) {
        self.track.set_flag("data-starless", true);
        self.track.set_var("--served", &done);
        self.track.set_var("--length", &length.max(done).max(1));
    }
}

/// Lays `cover`, which has the class `face`, over a place of the grid.
fn lay_over(cover: &El, round: &Round, place: usize) {
    cover.set_var("transform", &grid::offset(round, place));
}

/// A bar that can be set on every tick, because it touches the page only when its value changes.
struct Gauge {
    root: El,
    /// How full the bar is in percent, or `None` while it is hidden.
    percent: Option<u32>,
}

impl Gauge {
    fn new(root: El) -> Self {
        Self {
            root: root.flag("hidden", true).child(el("i").child(el("i"))),
            percent: None,
        }
    }

    fn show(&mut self, fill: Option<u32>) {
        if fill.is_some() != self.percent.is_some() {
            self.root.set_flag("hidden", fill.is_none());
        }
        if std::mem::replace(&mut self.percent, fill) != fill {
            self.root.set_var("--percent", &fill.unwrap_or(0));
        }
    }
}
