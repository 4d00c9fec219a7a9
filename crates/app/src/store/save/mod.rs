//! The whole save as a value. A clone shares every part that has not changed since.

mod accounts;
mod command;
mod earlier;
mod library;
mod notes;
mod parking;
pub(super) mod records;
mod replacing;
mod rounds;

pub use accounts::{OUTBOX, board_of};
pub use command::{Answer, Change, Command, CommandResult, CurrentRound, Saved, Trouble};
pub use earlier::EARLIER_SAVES;
pub use library::{MAX_DRAFTS, MAX_LIBRARY_BYTES, MAX_PACKS, NotAdded};
pub use notes::KEPT_MATCHES;

use chefdash_career::progress::{Career, Progress};
use chefdash_formats::save::{Accounts, DeviceRecord, Notes, Works};
use chefdash_formats::save::{History, Settings, StoredRound};
use chefdash_rules::modes::daily::Day;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The date, the time and a random number, which a command gets from the page as it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub today: Day,
    pub unix_ms: u64,
    /// A fresh random number.
    pub random: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Save {
    pub career: Rc<Career>,
    pub device: Rc<DeviceRecord>,
    pub settings: Rc<Settings>,
    pub history: Rc<History>,
    pub notes: Rc<Notes>,
    pub current_round: Rc<StoredRound>,
    /// A Food Truck run that has been put aside.
    pub parked: Rc<StoredRound>,
    pub works: Rc<Works>,
    pub accounts: Rc<Accounts>,
    /// Records that are only read when they are asked for: earlier saves, and texts set aside.
    pub texts: Rc<BTreeMap<String, Rc<String>>>,
}

/// Replaces a part of the save. If the value is the same, the part stays the same `Rc`.
pub(super) fn update<T: PartialEq>(part: &mut Rc<T>, value: T) {
    if **part != value {
        *part = Rc::new(value);
    }
}

/// Runs `change` on a copy of a part of the save, and then stores the copy as [`update`] does.
pub(super) fn edit<T: Clone + PartialEq, R>(
    part: &mut Rc<T>,
    change: impl FnOnce(&mut T) -> R,
) -> R {
    let mut value = T::clone(part);
    let result = change(&mut value);
    update(part, value);
    result
}

impl Save {
    pub fn progress(&self) -> Progress {
        let mut progress = self.career.progress();
        progress.open_rounds.clone_from(&self.device.open_rounds);
        progress
    }

    pub fn change_progress<R>(
        &mut self,
        at: Moment,
        command: impl FnOnce(&mut Progress) -> R,
    ) -> R {
        let (mut command, mut result) = (Some(command), None);
        self.record_progress_change(at, &mut |progress| {
            result = command.take().map(|command| command(progress))
        });
        result.expect("a career runs the command that it is given")
    }

    /// Runs `command` on the progress, and records its changes under this device's writer. It is
    /// not generic, so that it is compiled only once.
    fn record_progress_change(&mut self, at: Moment, command: &mut dyn FnMut(&mut Progress)) {
        let mut device = DeviceRecord::clone(&self.device);
        let writer = device
            .writer
            .get_or_insert_with(|| format!("{:x}", at.random));
        edit(&mut self.career, |career| {
            career.change(writer, at.unix_ms, |progress| {
                progress.open_rounds = std::mem::take(&mut device.open_rounds);
                command(progress);
                device.open_rounds = std::mem::take(&mut progress.open_rounds);
            });
        });
        update(&mut self.device, device);
    }

    /// The texts that were set aside under `name`, oldest first.
    pub fn set_aside_as(&self, name: &str) -> impl Iterator<Item = &str> {
        (1..).map_while(move |number| Some(self.texts.get(&format!("{name}.{number}"))?.as_str()))
    }

    /// Keeps a text under `name` and a number, where nothing overwrites it. It is kept only once.
    pub(super) fn set_aside(&mut self, name: &str, text: &str) {
        if self.set_aside_as(name).all(|kept| kept != text) {
            let key = format!("{name}.{}", self.set_aside_as(name).count() + 1);
            Rc::make_mut(&mut self.texts).insert(key, Rc::new(text.into()));
        }
    }
}
