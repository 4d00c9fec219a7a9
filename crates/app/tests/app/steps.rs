//! The steps of a visit that the tests share.

use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{Exit, RoundRequest};
use chefdash_app::store::Command;
use chefdash_career::progress::Progress;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Input, Phase, Round, Tile};

/// The place of the next layer's tile, unless a tap on it would do nothing or be a mistake now.
fn safe_place(round: &Round) -> Option<usize> {
    let layer = round.next_layer()?;
    let mut trial = round.clone();
    trial.input(round.now(), Input::Tap(layer));
    let is_safe = round.phase() == Phase::Cooking
        && trial != *round
        && trial.score().mistakes.len() == round.score().mistakes.len();
    is_safe.then(|| round.place_of(Tile::Fresh(layer)))
}

impl Page {
    /// Opens a new player's page, and passes level 1 with three stars.
    pub fn past_level_1(browser: &Browser) -> Self {
        let mut page = Self::open(browser);
        page.play(campaign::stage(1), 3);
        page
    }

    pub fn progress(&self) -> &Progress {
        &self.app.saved().progress
    }

    /// Runs a command as a menu does.
    pub fn command(&mut self, command: Command) {
        self.send(chefdash_app::Message::Command(command));
    }

    pub fn set_assists(&mut self, assists: Assists) {
        self.command(Command::Settings(Box::new(move |settings| {
            settings.assists = assists;
        })));
    }

    /// Starts a round, and waits out the countdown.
    pub fn begin(&mut self, request: RoundRequest) {
        self.send(PlayMessage::Start(request));
        self.wait(1500);
    }

    /// Pauses, and ends the round where it stands.
    pub fn finish(&mut self) {
        self.send(PlayMessage::Pause);
        self.send(PlayMessage::Leave(Exit::Results));
        if self.asked.is_some() {
            self.confirm();
        }
    }

    /// Starts a round, serves so many orders, and finishes early.
    pub fn play(&mut self, stage: Stage, orders: u32) {
        self.start(stage);
        self.serve(orders);
        self.finish();
    }

    pub fn tap_next_layer(&mut self) {
        let layer = self.round().next_layer().unwrap();
        self.send(PlayMessage::Touch(
            self.round().place_of(Tile::Fresh(layer)),
        ));
    }

    /// Taps a wrong tile, and waits out the flash.
    pub fn make_mistake(&mut self) {
        let right = Tile::Fresh(self.round().next_layer().unwrap());
        let wrong = self.round().grid().iter().position(|&tile| tile != right);
        self.send(PlayMessage::Touch(wrong.unwrap()));
        self.wait(800);
    }

    /// Cooks with no mistake, through any twist, until `is_done` holds or the round is over.
    pub fn cook_until(&mut self, is_done: impl Fn(&Round) -> bool) {
        for _ in 0..5000 {
            let Some(session) = self.app.session() else {
                return;
            };
            if session.round.is_over() || is_done(&session.round) {
                return;
            }
            let (place, before) = (safe_place(&session.round), session.round.clone());
            if let Some(place) = place {
                self.send(PlayMessage::Touch(place));
            }
            if self.app.session().is_some_and(|now| now.round == before) {
                self.wait(100);
            }
        }
        panic!("the round did not get there");
    }

    /// Waits for the results of a round that is over, and returns that round.
    pub fn results(&mut self) -> Round {
        self.wait(3000);
        assert!(self.app.session().is_none(), "the round goes on");
        self.app.report().unwrap().round.clone()
    }
}
