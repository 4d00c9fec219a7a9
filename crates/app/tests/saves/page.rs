//! The app and its store, joined as the page joins them.

use crate::browser::*;
use chefdash_app::play::{Booking, Session};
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
    pub asked: Option<Message>,
    /// The number of the last countdown that wanted a ticket.
    pub wanted_ticket: Option<u32>,
}

impl Page {
    pub fn open(browser: &Browser) -> Self {
        let mut page = Self {
            app: App::new(1),
            tab: browser.tab(),
            now: 0.0,
            asked: None,
            wanted_ticket: None,
        };
        let effects = page.app.ask(Command::Load);
        page.carry_out(effects);
        page
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        let mut queue = std::collections::VecDeque::from(effects);
        while let Some(effect) = queue.pop_front() {
            match effect {
                Effect::Store(command) => {
                    queue.extend(self.app.stored(self.now, self.tab.reply(command)))
                }
                Effect::AskToEndRun(message)
                | Effect::AskToEndPausedRound(message)
                | Effect::AskToEndTry { then: message, .. } => self.asked = Some(message),
                Effect::WantTicket(countdown) => self.wanted_ticket = Some(countdown),
                _ => {}
            }
        }
    }

    pub fn send(&mut self, message: Message) {
        let effects = self.app.update(self.now, message);
        self.carry_out(effects);
    }

    pub fn wait(&mut self, ms: u32) {
        for _ in 0..ms / 50 {
            self.now += 50.0;
            self.send(Message::Tick);
        }
    }

    /// And waits out the countdown.
    pub fn start(&mut self, stage: Stage) {
        self.send(Message::Start(Booking::own(stage, Default::default())));
        self.wait(1500);
    }

    /// Says yes to the last question.
    pub fn confirm(&mut self) {
        let asked = self.asked.take().expect("the player was asked");
        self.send(Message::Confirmed(asked.into()));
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
                self.send(Message::Touch(self.round().place_of(Tile::Fresh(layer))));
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
