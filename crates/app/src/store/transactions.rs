//! Runs each command inside one transaction, on the save as it is stored at that moment. Two tabs
//! therefore cannot race, and a reply never shows what is not yet committed unless it says so.

use super::format_1::OldTexts;
use super::records::{BACKED_UP, backup_key};
use super::{
    Answer, Command, Database, Failure, Moment, NotAdded, Reply, RoundInHand, Row, Save, Saved,
    Storage, Trouble,
};
use chefdash_formats::export::Refusal;
use chefdash_formats::v1::save::InHand;
use chefdash_formats::v1::save::part::Unreadable;
use chefdash_formats::v2::save::Record;
use std::rc::Rc;

/// Tells the title screen that there is a save, and its language.
const TITLE: &str = "chefdash.title";
/// A closing tab can abort a transaction, so the round in hand is also written here, at once.
const ROUND_COPY: &str = "chefdash.in-hand";

/// Call it as a command is queued, since a closing tab may never get to run it.
pub fn copy_round(storage: &dyn Storage, command: &Command) {
    if let Command::Keep { claim, round, .. } | Command::Settle(claim, round) = command {
        let mut in_hand = InHand::default();
        in_hand.hold(*claim, round);
        storage.set(ROUND_COPY, &in_hand.write());
    }
}

/// One tab's link to the save.
pub struct Store<D> {
    database: D,
    storage: Box<dyn Storage>,
    copy: Copy,
    /// The save that `saved` was made from.
    shown: Save,
    saved: Saved,
    has_run: bool,
}

/// What a tab knows of the database, and what it has yet to write there.
#[derive(Default)]
struct Copy {
    /// As of `revision`.
    stored: Save,
    revision: u64,
    /// With this tab's changes, written or not.
    own: Save,
    /// The keys of damaged records, to be written anew.
    damaged: Vec<String>,
    trouble: Option<Trouble>,
    /// The last transaction failed.
    failing: bool,
}

impl<D: Database> Store<D> {
    pub fn new(database: D, storage: impl Storage + 'static) -> Self {
        Self {
            database,
            storage: Box::new(storage),
            copy: Copy::default(),
            shown: Save::default(),
            saved: Saved::default(),
            has_run: false,
        }
    }

    /// The save as this tab has it.
    pub fn save(&self) -> &Save {
        &self.copy.own
    }

    pub async fn run(&mut self, command: Command, at: Moment) -> Reply {
        if !std::mem::replace(&mut self.has_run, true) || matches!(command, Command::Load) {
            self.load(at).await;
        }
        let in_mid_round = matches!(command, Command::Keep { .. });
        let (strict, if_unsaved) = (command.moves_progress(), self.refusal_if_unsaved(&command));
        let (mut command, mut answer, mut before) =
            (Some(command), Answer::Refused, Save::default());
        let mut apply = |copy: &mut Copy| {
            before = copy.own.clone();
            answer = command
                .take()
                .and_then(|own| own.apply(&mut copy.own, at))
                .unwrap_or(Answer::Refused);
        };
        let outcome = self.copy.transact(&self.database, strict, &mut apply).await;
        // A browser that stores nothing has no save to lose, so there the page holds the new one.
        let has_a_save = outcome != Err(Failure::Blocked) || self.copy.revision > 0;
        if let (Err(failure), Some(refusal), true) = (outcome, if_unsaved, has_a_save) {
            (self.copy.own, answer) = (before, refusal(failure));
            self.copy.failing = self.copy.own != self.copy.stored;
        }
        self.leave_notes();
        Reply {
            answer,
            saved: (!in_mid_round).then(|| self.publish()),
        }
    }

    /// These change everything or nothing. Any other command lasts as long as the page if it cannot
    /// be written, and is written with a later one.
    fn refusal_if_unsaved(&self, command: &Command) -> Option<fn(Failure) -> Answer> {
        match command {
            Command::Replace(_) | Command::Merge(_) | Command::Reset => Some(|failure| {
                Answer::NotReplaced(if failure == Failure::Newer {
                    Refusal::OverNewer
                } else {
                    Refusal::NoRoom
                })
            }),
            Command::AddPack { .. } if self.copy.trouble != Some(Trouble::Newer) => {
                Some(|_| Answer::NotAdded(NotAdded::NoRoom))
            }
            _ => None,
        }
    }

    /// Takes in what is only in `localStorage`: a save of format 1, and a closed tab's last taps.
    async fn load(&mut self, at: Moment) {
        let storage = &*self.storage;
        loop {
            let mut old = OldTexts::default();
            let mut take_in = |copy: &mut Copy| {
                old = OldTexts::find(storage);
                let trouble = old.move_into(&mut copy.own, storage, at);
                copy.report(trouble);
                let later = storage
                    .get(ROUND_COPY)
                    .and_then(|text| InHand::read(&text).ok());
                let later = later.filter(|own| own.is_ahead_of(&copy.own.in_hand));
                if let Some((claim, round)) = later.and_then(|own| own.claim().zip(own.round())) {
                    copy.own.bank_round(claim, &round, at);
                }
            };
            let outcome = self.copy.transact(&self.database, true, &mut take_in).await;
            if outcome.is_err() || old.is_empty() {
                return;
            }
            if OldTexts::find(storage) == old {
                return old.retire(storage);
            }
        }
    }

    fn leave_notes(&self) {
        let stored = &self.copy.stored;
        if self.copy.revision == 0 || self.copy.trouble == Some(Trouble::Newer) {
            return;
        }
        let language = stored.settings.language.as_deref().unwrap_or_default();
        if self.storage.get(TITLE).as_deref() != Some(language) {
            self.storage.set(TITLE, language);
        }
        if stored.in_hand.claim().is_none() {
            self.storage.remove(ROUND_COPY);
        }
    }

    fn publish(&mut self) -> Saved {
        let (save, saved) = (&self.copy.own, &mut self.saved);
        let shown = std::mem::replace(&mut self.shown, save.clone());
        if (&shown.career, &shown.device) != (&save.career, &save.device) {
            saved.progress = Rc::new(save.progress());
        }
        if !Rc::ptr_eq(&shown.works, &save.works) {
            saved.library = Rc::new(save.works.library());
        }
        let held = save.in_hand.claim().zip(save.in_hand.round());
        *saved = Saved {
            settings: save.settings.clone(),
            history: save.history.clone(),
            notes: save.notes.clone(),
            in_hand: held.map(|(claim, round)| RoundInHand {
                claim,
                stage: round.stage().clone(),
                orders: round.score().orders(),
                first_try: saved.progress.is_first_try(claim.id),
            }),
            has_earlier: save.has_earlier(),
            trouble: self
                .copy
                .trouble
                .into_iter()
                .chain(self.copy.failing.then_some(Trouble::NotSaving))
                .min(),
            ..saved.clone()
        };
        saved.clone()
    }
}

impl Copy {
    fn report(&mut self, trouble: Option<Trouble>) {
        self.trouble = self.trouble.into_iter().chain(trouble).min();
    }

    /// Runs `work` once, even if the database cannot be reached.
    async fn transact(
        &mut self,
        database: &impl Database,
        strict: bool,
        work: &mut dyn FnMut(&mut Self),
    ) -> Result<(), Failure> {
        let (since, mut wrote) = (self.revision, None);
        let mut inside = |rows| {
            self.take_in(rows);
            work(self);
            let rows = self.unwritten();
            wrote = Some(!rows.is_empty());
            rows
        };
        let outcome = database.transact(since, strict, &mut inside).await;
        if outcome == Err(Failure::Cleared) {
            // All that this tab knows is now unwritten, and goes back in.
            (self.stored, self.revision) = (Save::default(), 0);
            return Box::pin(self.transact(database, strict, work)).await;
        }
        if wrote.is_none() {
            work(self);
        }
        self.report((outcome == Err(Failure::Newer)).then_some(Trouble::Newer));
        if self.trouble == Some(Trouble::Newer) {
            return Err(Failure::Newer);
        }
        self.failing = outcome.is_err();
        if outcome.is_ok() {
            self.revision += u64::from(wrote == Some(true));
            (self.stored, self.damaged) = (self.own.clone(), Vec::new());
        }
        outcome
    }

    fn take_in(&mut self, rows: Vec<Row>) {
        let (base, mut damaged) = (self.stored.clone(), Vec::new());
        for Row {
            key,
            revision,
            text,
        } in &rows
        {
            self.revision = self.revision.max(*revision);
            match self.stored.read_record(key, text.as_deref()) {
                Ok(()) => {}
                Err(Unreadable::Newer) => self.report(Some(Trouble::Newer)),
                Err(Unreadable::Damaged) => {
                    let backup = rows.iter().find(|row| row.key == backup_key(key));
                    let restored = backup.is_some_and(|row| {
                        self.stored.read_record(key, row.text.as_deref()).is_ok()
                    });
                    self.report(Some(if restored {
                        Trouble::Restored
                    } else {
                        Trouble::Lost
                    }));
                    damaged.push((key, text.as_deref().unwrap_or_default()));
                }
            }
        }
        match self.own == base {
            true => self.own = self.stored.clone(),
            false if rows.is_empty() => {}
            false => self.own.catch_up(&base, &self.stored),
        }
        for (key, text) in damaged {
            self.own.set_aside(&format!("damaged/{key}"), text);
            self.damaged.push(key.clone());
        }
    }

    fn unwritten(&mut self) -> Vec<Row> {
        if self.trouble == Some(Trouble::Newer) {
            return Vec::new();
        }
        let mut keys = self.own.changes_from(&self.stored);
        keys.extend(self.damaged.iter().cloned());
        let (revision, mut rows) = (self.revision + 1, Vec::new());
        for key in keys {
            let text = self.own.write_record(&key);
            let backup = BACKED_UP.contains(&&*key).then(|| backup_key(&key));
            rows.extend(backup.into_iter().chain([key]).map(|key| Row {
                key,
                revision,
                text: text.clone(),
            }));
        }
        rows
    }
}
