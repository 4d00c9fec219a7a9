//! Runs each command inside one transaction, on the save as it is stored at that moment, so two
//! tabs cannot overwrite each other. A reply shows only what has been committed, unless it reports
//! trouble with saving.

use super::recovery::format_1::OldTexts;
use super::recovery::unsaved::UnsavedCopy;
use super::recovery::{backup, first_round, pending};
use super::save::{
    Answer, Command, CommandResult, CurrentRound, Moment, NotAdded, Save, Saved, Trouble,
};
use super::tabs::{Database, DatabaseFailure, Replica, Storage};
use chefdash_formats::export::ImportRefusal;
use chefdash_formats::save::StoredRound;
use std::rc::Rc;

/// This key of `localStorage` tells the title screen that there is a save, and what its language
/// is.
pub(super) const TITLE_SCREEN_KEY: &str = "chefdash.title";

/// One tab's access to the save.
pub struct Store<D> {
    database: D,
    storage: Box<dyn Storage>,
    replica: Replica,
    /// The save that `saved` was made from.
    shown: Save,
    saved: Saved,
    unsaved: UnsavedCopy,
    has_run: bool,
}

impl<D: Database> Store<D> {
    pub fn new(database: D, storage: impl Storage + 'static) -> Self {
        Self {
            database,
            storage: Box::new(storage),
            replica: Replica::default(),
            shown: Save::default(),
            saved: Saved::default(),
            unsaved: UnsavedCopy::default(),
            has_run: false,
        }
    }

    /// The save as this tab has it.
    pub fn save(&self) -> &Save {
        &self.replica.current
    }

    pub async fn run(&mut self, command: Command, at: Moment) -> CommandResult {
        let is_load = matches!(command, Command::Load);
        let in_mid_round = match &command {
            Command::Keep { .. } => true,
            Command::KeepChallenge { round, .. } => !round.is_over(),
            _ => false,
        };
        // A command that only stores taps needs no unsaved copy, because `Pending` has already
        // copied the round.
        let only_keeps_taps = matches!(command, Command::Keep { bank: false, .. });
        let is_first = !std::mem::replace(&mut self.has_run, true);
        if is_first {
            self.unsaved = UnsavedCopy::new(at.random as u32);
        }
        if is_first || is_load {
            self.load(at).await;
        }
        let answer = if is_load {
            Answer::Done
        } else {
            self.apply(command, at).await
        };
        if self.replica.failure.is_none() || !only_keeps_taps {
            self.unsaved.update(&*self.storage, &self.replica);
        }
        self.update_local_storage();
        if !in_mid_round {
            backup::refresh(&self.database, &mut self.replica).await;
        }
        CommandResult {
            answer,
            saved: (!in_mid_round).then(|| self.refresh_saved()),
        }
    }

    async fn apply(&mut self, command: Command, at: Moment) -> Answer {
        let (strict, if_unsaved) = (command.moves_progress(), self.refusal_if_unsaved(&command));
        let earns = !matches!(command, Command::Change(_) | Command::Merge(_));
        let (mut command, mut answer, mut before) =
            (Some(command), Answer::Refused, Save::default());
        let mut apply = |replica: &mut Replica| {
            before = replica.current.clone();
            answer = command
                .take()
                .and_then(|command| command.apply(&mut replica.current, at))
                .unwrap_or(Answer::Refused);
        };
        let outcome = self
            .replica
            .transact(&self.database, strict, earns, at, &mut apply)
            .await;
        // A browser that stores nothing has no save to lose, so there the new save is kept in the
        // page's memory.
        let has_a_save = outcome != Err(DatabaseFailure::Blocked) || self.replica.revision > 0;
        if let Err(failure) = outcome
            && has_a_save
            && let Some(refusal) = if_unsaved.and_then(|refuse| refuse(failure))
        {
            (self.replica.current, answer) = (before, refusal);
            self.replica.failure =
                Some(failure).filter(|_| self.replica.current != self.replica.stored);
        }
        answer
    }

    /// For a command that must be undone if it cannot be written, returns a function that turns the
    /// failure into the refusal. That function returns `None` if the command can stand after all.
    /// Any other command waits in `localStorage` if it cannot be written, and is written with a
    /// later one.
    fn refusal_if_unsaved(
        &self,
        command: &Command,
    ) -> Option<fn(DatabaseFailure) -> Option<Answer>> {
        match command {
            Command::Replace(_) | Command::Merge(_) | Command::Reset => Some(|failure| {
                Some(Answer::NotReplaced(match failure {
                    DatabaseFailure::Newer => ImportRefusal::OverNewer,
                    DatabaseFailure::Disconnected => ImportRefusal::Disconnected,
                    _ => ImportRefusal::StorageFull,
                }))
            }),
            Command::AddPack { .. }
                if self.replica.trouble != Some(Trouble::SaveFromNewerVersion) =>
            {
                Some(|failure| {
                    (failure != DatabaseFailure::Disconnected)
                        .then_some(Answer::NotAdded(NotAdded::StorageFull))
                })
            }
            _ => None,
        }
    }

    /// Takes in what is only in `localStorage`: a save of format 1, and what a closed tab left unwritten.
    async fn load(&mut self, at: Moment) {
        let storage = &*self.storage;
        let (mut old, mut edits) = (OldTexts::default(), None);
        let mut take_in = |replica: &mut Replica| {
            self.unsaved.take_in(&mut replica.current, storage);
            old = OldTexts::find(storage);
            let trouble = old.move_into(&mut replica.current, storage, at);
            replica.report(trouble);
            first_round::take_in(&mut replica.current, storage, at);
            pending::take_in_round(&mut replica.current, storage, at);
            edits = pending::take_in_edits(&mut replica.current, storage, at);
        };
        let (strict, earns) = (true, true);
        let outcome = self
            .replica
            .transact(&self.database, strict, earns, at, &mut take_in)
            .await;
        if outcome.is_err() {
            return;
        }
        storage.remove(first_round::KEY);
        if storage.get(pending::EDITS) == edits {
            storage.remove(pending::EDITS);
        }
        old.remove_from(storage);
    }

    /// Writes the language for the title screen, and removes the copy of a round that has ended.
    fn update_local_storage(&self) {
        let stored = &self.replica.stored;
        if self.replica.revision == 0 || self.replica.trouble == Some(Trouble::SaveFromNewerVersion)
        {
            return;
        }
        let language = stored.settings.language.as_deref().unwrap_or_default();
        if self.storage.get(TITLE_SCREEN_KEY).as_deref() != Some(language) {
            self.storage.set(TITLE_SCREEN_KEY, language);
        }
        if stored.current_round.claim().is_none()
            && self.replica.current.current_round.claim().is_none()
        {
            self.storage.remove(pending::ROUND);
        }
    }

    /// Brings `saved` up to date and returns it. It recomputes a costly part only if its source has
    /// changed.
    fn refresh_saved(&mut self) -> Saved {
        let (save, saved) = (&self.replica.current, &mut self.saved);
        let shown = std::mem::replace(&mut self.shown, save.clone());
        if (&shown.career, &shown.device) != (&save.career, &save.device) {
            saved.progress = Rc::new(save.progress());
        }
        if !Rc::ptr_eq(&shown.works, &save.works) {
            saved.library = Rc::new(save.works.library());
        }
        if !Rc::ptr_eq(&shown.accounts, &save.accounts) || !Rc::ptr_eq(&shown.works, &save.works) {
            super::save::update(&mut saved.online, save.online());
        }
        let summary = |held: &StoredRound| {
            let (claim, round) = held.claim().zip(held.round())?;
            Some(CurrentRound {
                claim,
                stage: round.stage().clone(),
                orders: round.score().orders(),
                first_try: saved.progress.is_first_try(claim.id),
                cleared: round.run().map_or(0, |run| run.cleared),
            })
        };
        let failure = self.replica.failure.map(|failure| match failure {
            DatabaseFailure::Disconnected if self.unsaved.is_complete() => Trouble::Disconnected,
            _ => Trouble::NotSaving,
        });
        *saved = Saved {
            settings: save.settings.clone(),
            history: save.history.clone(),
            notes: save.notes.clone(),
            current_round: summary(&save.current_round),
            parked: if Rc::ptr_eq(&shown.parked, &save.parked) {
                saved.parked.clone()
            } else {
                summary(&save.parked)
            },
            has_earlier: save.has_earlier(),
            trouble: Trouble::worst(self.replica.trouble, failure),
            ..saved.clone()
        };
        saved.clone()
    }
}
