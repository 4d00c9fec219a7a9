//! The app and its store, joined as the page joins them.

use crate::browser::*;
use chefdash_app::play::{PlayEffect, PlayMessage};
use chefdash_app::play::{RoundRequest, Session};
use chefdash_app::request::{Reply, Request};
use chefdash_app::store::Command;
use chefdash_app::{App, Effect, Message};
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::truck::{CUSTOMERS, Setup};
use chefdash_rules::round::{Round, Tile};

/// A page whose store answers at once.
pub struct Page {
    pub app: App,
    pub tab: Tab,
    pub now: f64,
    /// What the player was last asked about.
    pub asked: Option<PlayMessage>,
    /// The effects that this page does not carry out itself, apart from those of the round in play.
    pub other_effects: Vec<Effect>,
}

impl Page {
    pub fn open(browser: &Browser) -> Self {
        let mut page = Self {
            app: App::new(1),
            tab: browser.tab(),
            now: 0.0,
            asked: None,
            other_effects: Vec::new(),
        };
        page.send(Message::Command(Command::Load));
        page
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        let mut queue = std::collections::VecDeque::from(effects);
        while let Some(effect) = queue.pop_front() {
            match effect {
                Effect::Request(id, Request::Store(command)) => {
                    let reply = Reply::Stored(self.tab.reply(command).into());
                    queue.extend(self.app.update(self.now, Message::Reply(id, reply)));
                }
                Effect::Play(
                    PlayEffect::AskToEndRun(message)
                    | PlayEffect::AskToEndPausedRound(message)
                    | PlayEffect::AskToEndTry { then: message, .. },
                ) => self.asked = Some(message),
                Effect::Play(_) | Effect::Match(_) | Effect::SaveChanged => {}
                effect => self.other_effects.push(effect),
            }
        }
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        let effects = self.app.update(self.now, message);
        self.carry_out(effects);
    }

    pub fn wait(&mut self, ms: u32) {
        for _ in 0..ms / 50 {
            self.now += 50.0;
            self.send(PlayMessage::Tick);
        }
    }

    /// Starts a round, and waits until its countdown is over.
    pub fn start(&mut self, stage: Stage) {
        self.send(PlayMessage::Start(RoundRequest::counted(
            stage,
            Default::default(),
        )));
        self.wait(1500);
    }

    /// Says yes to the last question.
    pub fn confirm(&mut self) {
        let asked = self.asked.take().expect("the player was asked");
        self.send(PlayMessage::Confirmed(asked.into()));
    }

    pub fn session(&self) -> &Session {
        self.app.session().unwrap()
    }

    pub fn round(&self) -> &Round {
        &self.session().round
    }

    pub fn serve(&mut self, orders: u32) {
        for _ in 0..orders {
            while let Some(layer) = self.round().next_layer() {
                self.send(PlayMessage::Touch(
                    self.round().place_of(Tile::Fresh(layer)),
                ));
            }
            self.wait(800);
        }
    }

    pub fn in_the_first_shop(browser: &Browser) -> Self {
        let mut page = Self::open(browser);
        page.start(Setup::FIRST.stage());
        page.serve(CUSTOMERS);
        page.wait(800);
        page
    }
}
