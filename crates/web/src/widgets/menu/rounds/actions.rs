//! The buttons that act on a replay. The replay is not played through or encoded until one is
//! pressed.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, dialog, el};
use crate::widgets::frame::title;
use crate::widgets::menu::name_field;
use crate::widgets::menu::sharing::{links, share};
use crate::widgets::{launch, names};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_formats::ReplayFile;
use chefdash_formats::link::Challenge;
use chefdash_rules::modes::Mode;
use chefdash_rules::round::Replay;
use chefdash_texts::Phrase;
use chefdash_texts::replay_actions::*;
use chefdash_texts::share::{BEAT_MY_ORDERS, BEAT_MY_ROUND};
use std::rc::Rc;

#[derive(Clone, Copy)]
pub enum Action {
    Watch,
    Race,
    Challenge,
    Download,
}

/// Each action's `data-action`, icon and label.
const LOOKS: [(&str, &str, Phrase); 4] = [
    ("watch", "eye", WATCH),
    ("race", "ghost", RACE),
    ("challenge", "share", CHALLENGE),
    ("download", "download", DOWNLOAD),
];

impl Action {
    pub const ALL: [Self; 4] = [Self::Watch, Self::Race, Self::Challenge, Self::Download];

    /// Draws the action's button. `back` is the route that leaving the kitchen leads to.
    pub fn button(self, replay: &Rc<Replay>, back: &Route) -> El {
        let (_, _, label) = LOOKS[self as usize];
        self.worded(label, replay, back)
    }

    /// Works like [`Action::button`], but with another label.
    pub fn worded(self, label: Phrase, replay: &Rc<Replay>, back: &Route) -> El {
        let (name, glyph, _) = LOOKS[self as usize];
        let (replay, back) = (replay.clone(), back.clone());
        button(glyph, label.t())
            .class("small")
            .attr("data-action", name)
            .click(move || self.run(&replay, back.clone()))
    }

    fn run(self, replay: &Rc<Replay>, back: Route) {
        match self {
            Self::Watch => launch::start(RoundRequest::watch(replay, back)),
            Self::Race => launch::start(RoundRequest::versus(replay, None, back)),
            Self::Challenge => challenge(&Rc::new(replay.without_endless())),
            Self::Download => download(replay),
        }
    }
}

/// Offers a challenge's link, and asks for a name to put in it if the player has none.
fn challenge(replay: &Rc<Replay>) {
    state::change_save(Command::NoteSent(replay.clone()));
    dialog::open(CHALLENGE_FRIEND.t(), || {
        let typed = Watched::new(names::player());
        let route = {
            let (replay, typed) = (replay.clone(), typed.clone());
            move || {
                let name = name_field::name_after(&typed.get());
                let replay = Replay::clone(&replay);
                Route::Challenge(Challenge { name, replay }.code())
            }
        };
        let name = names::chosen_name()
            .is_none()
            .then(|| [el("p").text(WHO.t()), name_field::field(&typed)]);
        let link = links::message_or_file(
            CHALLENGE_FRIEND.t(),
            challenge_sentence(replay),
            Rc::new(route),
            Rc::new({
                let replay = replay.clone();
                move || download(&replay)
            }),
        );
        el("div.stack")
            .children(name.into_iter().flatten())
            .child(link)
    });
}

/// Returns the sentence that goes with a challenge's link.
fn challenge_sentence(replay: &Replay) -> String {
    let stage = &replay.stage;
    if stage.mode().ranks_by_coins() || stage.level.twists.fight.is_some() {
        return BEAT_MY_ROUND.fill(&[&names::stage(stage)]);
    }
    BEAT_MY_ORDERS.fill(&[&words::orders(replay.play().score().orders())])
}

fn download(replay: &Replay) {
    let stage = &replay.stage;
    // A custom pack's id stays out of the file's name, because a friend's link can carry any text
    // as the id.
    let pack = match stage.mode() {
        Mode::Custom => "pack",
        _ => &stage.pack,
    };
    let name = format!("chefdash-{pack}-{}.json", stage.level.id);
    share::download(&name, &replay.to_json());
}

/// Draws the link to the replays screen.
pub fn to_replays() -> El {
    crate::ui::link(&Route::Replays, "eye", title(&Route::Replays)).class("small")
}
