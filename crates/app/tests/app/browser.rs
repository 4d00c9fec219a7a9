//! A simulated browser that keeps its storage in memory, and its tabs.

use crate::chef::*;
use chefdash_app::store::{
    Answer, ChefId, ChefStorage, Command, CommandResult, DatabaseFailure, MemoryDatabase,
    MemoryStorage, Moment, Pending, Saved, Store, StoredRow,
};
use chefdash_career::progress::Receipt;
use chefdash_career::wardrobe::ITEMS;
use chefdash_formats::PackFile;
use chefdash_formats::save::Bundle;
use chefdash_formats::save::{Claim, Control};
use chefdash_rules::chance::Chance;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::upgrades::Upgrade::{Knife, Oven, Sauce};
use chefdash_rules::round::{Options, Round};
use std::cell::Cell;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

#[derive(Clone, Default)]
pub struct Browser {
    pub database: MemoryDatabase,
    pub storage: ChefStorage<MemoryStorage>,
    /// A count of the commands so far, which is used as both the time and the random seed.
    pub clock: Rc<Cell<u64>>,
}

/// Runs a future to its end, or to where it would have to wait.
pub fn poll<T>(future: impl Future<Output = T>) -> Option<T> {
    match std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => Some(value),
        Poll::Pending => None,
    }
}

impl Browser {
    /// Opens a new tab. A test also uses this for a reload.
    pub fn tab(&self) -> Tab {
        let store = Store::new(self.database.clone(), self.storage.clone());
        let mut tab = Tab {
            store,
            pending: Pending::new(self.clock.get() as u32),
            browser: self.clone(),
            saved: Saved::default(),
            today: TODAY,
        };
        tab.run(Command::Load);
        tab
    }

    /// The same browser, as another of its chefs sees it.
    pub fn for_chef(&self, chef: ChefId) -> Self {
        Self {
            database: MemoryDatabase::default(),
            storage: ChefStorage {
                chef,
                ..self.storage.clone()
            },
            clock: Rc::default(),
        }
    }

    pub fn moment(&self, today: Day) -> Moment {
        self.clock.update(|count| count + 1);
        let unix_ms = self.clock.get();
        Moment {
            today,
            unix_ms,
            random: Chance::from_state(unix_ms).draw(),
        }
    }

    pub fn fail(&self, failure: Option<DatabaseFailure>) {
        self.database.failure.set(failure);
    }

    pub fn rows(&self) -> Vec<(String, String)> {
        let rows = self.database.rows.borrow();
        rows.values()
            .filter_map(|row| Some((row.key.clone(), row.text.clone()?)))
            .collect()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.database.rows.borrow().get(key)?.text.clone()
    }

    pub fn put(&self, key: &str, text: &str) {
        let mut rows = self.database.rows.borrow_mut();
        let revision = rows.values().map(|row| row.revision).max().unwrap_or(0) + 1;
        rows.insert(
            key.into(),
            StoredRow {
                key: key.into(),
                revision,
                text: Some(text.into()),
            },
        );
    }
}

pub struct Tab {
    pub store: Store<MemoryDatabase>,
    pub pending: Pending,
    browser: Browser,
    pub saved: Saved,
    pub today: Day,
}

impl Tab {
    pub fn reply(&mut self, command: Command) -> CommandResult {
        self.pending.note(&self.browser.storage, &command);
        let reply = poll(self.store.run(command, self.browser.moment(self.today))).unwrap();
        self.saved = reply.saved.as_ref().unwrap_or(&self.saved).clone();
        self.pending.follow(&self.saved);
        self.pending.finish(&self.browser.storage);
        reply
    }

    pub fn run(&mut self, command: Command) -> Answer {
        self.reply(command).answer
    }

    pub fn wallet(&self) -> u32 {
        self.saved.progress.wallet.0
    }

    pub fn bundle(&self) -> Bundle {
        self.store.save().bundle()
    }

    pub fn earlier(&self) -> Vec<Bundle> {
        self.store.save().earlier()
    }

    pub fn begin(&mut self, stage: Stage, options: Options) -> (Claim, Round) {
        let claim = Claim::first(self.browser.moment(self.today).random as u32);
        match self.run(Command::Begin(claim, stage.clone(), options)) {
            Answer::Begun(options) => (claim, Round::new(stage, options)),
            _ => panic!("the level is locked"),
        }
    }

    pub fn bank(&mut self, claim: Claim, round: &Round) -> bool {
        let round = round.clone().into();
        matches!(
            self.run(Command::Keep {
                claim,
                round,
                bank: true
            }),
            Answer::Done
        )
    }

    /// Ends the round where it stands, and settles it.
    pub fn settle(&mut self, claim: Claim, round: &Round) -> Option<Receipt> {
        let mut round = Box::new(round.clone());
        round.leave(round.now());
        match self.run(Command::Settle(claim, round)) {
            Answer::Settled(receipt) => Some(receipt),
            _ => None,
        }
    }
}

impl Play for Tab {
    fn round(&mut self, stage: Stage, options: Options, day: Day, cook: Script) -> Receipt {
        self.today = day;
        let (claim, mut round) = self.begin(stage, options);
        cook(&mut round);
        self.settle(claim, &round).unwrap()
    }
}

/// A save with something in every part, and an unfinished round.
pub fn veteran(browser: &Browser) -> Tab {
    let (mut tab, pack) = (browser.tab(), Rc::new(Pack::read(PACK.as_bytes()).unwrap()));
    tab.level(1, 16);
    let choices = [
        Command::Rename(NAME.into()),
        Command::SetAvatar(5),
        Command::Wear(&ITEMS[0]),
    ];
    for command in choices
        .into_iter()
        .chain([Oven, Sauce, Knife, Knife].map(Command::Buy))
    {
        tab.run(command);
    }
    tab.serves(campaign::stage(2), with(&[Oven]), 2);
    tab.serves(TODAY.stage(), assisted(), 3);
    tab.serves(rush::stage(), plain(), 6);
    tab.serves(homemade(), plain(), 1);
    tab.run(Command::Settings(Box::new(|settings| {
        (settings.music_pct, settings.labels) = (20, true);
        settings.bind(Control::Pause, "Space");
    })));
    tab.run(Command::NewDraft(pack.clone()));
    tab.run(Command::AddPack {
        pack,
        in_place_of: None,
    });
    let (claim, mut round) = tab.begin(campaign::stage(3), with(&[Knife]));
    slip(&mut round);
    serve(&mut round, 1);
    tab.bank(claim, &round);
    tab
}
