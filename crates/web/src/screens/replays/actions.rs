//! What can be done with a replay. Nothing is played through or encoded until it is asked for.

use crate::kitchen::{self, Booking};
use crate::route::Route;
use crate::screens::profile;
use crate::state;
use crate::ui::{El, button, dialog, el, share};
use crate::words::{self, Say};
use chefdash_rules::level::Mode;
use chefdash_rules::link::Challenge;
use chefdash_rules::replay::Replay;
use chefdash_rules::text::Phrase;
use std::rc::Rc;

phrases! {
    WATCH = "Watch", "Ver";
    RACE = "Race", "Competir";
    CHALLENGE = "Challenge", "Retar";
    WHO = "Who is it from? Your name goes in the link.", "¿De parte de quién? Tu nombre va en el enlace.";
    DOWNLOAD = "Download", "Descargar";
    pub RACE_BEST = "Race your best", "Contra tu récord";
    pub CHALLENGE_FRIEND = "Challenge a friend", "Reta a alguien";
}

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

    /// `back` is where leaving the kitchen leads.
    pub fn button(self, replay: &Rc<Replay>, back: &Route) -> El {
        self.worded(LOOKS[self as usize].2, replay, back)
    }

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
            Self::Watch => kitchen::start(Booking::watch(replay, back)),
            Self::Race => kitchen::start(Booking::versus(replay, None, back)),
            Self::Challenge => challenge(replay),
            Self::Download => download(replay),
        }
    }
}

/// Offers the link, and asks for a name to put in it if the player has none.
fn challenge(replay: &Rc<Replay>) {
    state::save().note_sent(replay);
    dialog::open(CHALLENGE_FRIEND.t(), || {
        let (linked, filed) = (replay.clone(), replay.clone());
        let route = move || {
            let name = state::progress().name(words::language()).into();
            let replay = Replay::clone(&linked);
            Route::Challenge(Challenge { name, replay }.code())
        };
        let name = (!state::progress().has_name())
            .then(|| [el("p").text(WHO.t()), profile::name::field()]);
        let link = share::link(
            CHALLENGE_FRIEND.t(),
            Rc::new(route),
            Rc::new(move || download(&filed)),
        );
        el("div.stack")
            .children(name.into_iter().flatten())
            .child(link)
    });
}

fn download(replay: &Replay) {
    let stage = &replay.stage;
    // A friend's link can carry any pack id.
    let pack = match stage.mode() {
        Mode::Custom => "pack",
        _ => &stage.pack,
    };
    let name = format!("chefdash-{pack}-{}.json", stage.level.id);
    share::download(&name, &replay.to_json());
}
