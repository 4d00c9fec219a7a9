//! What can be asked of the save. A command says what to do, never what the result should be: it
//! is applied to the save as it is stored at that moment, whatever other tabs have done.

use super::edit;
use super::{Moment, NotAdded, Save};
use chefdash_career::badges::Badge;
use chefdash_career::honours::Honour;
use chefdash_career::progress::{BadName, Mark, Progress, Receipt};
use chefdash_career::wardrobe::{Item, Slot};
use chefdash_formats::export::ImportRefusal;
use chefdash_formats::save::{Bundle, Notes, Online};
use chefdash_formats::save::{Claim, History, Library, Settings};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Options, Replay, Round};
use std::rc::Rc;
use std::sync::Arc;

pub type Change = Box<dyn FnOnce(&mut Save, Moment)>;

pub enum Command {
    /// Does what `Reread` does, and also takes in what an older release or a closed tab left in
    /// `localStorage`.
    Load,
    /// Changes nothing. Its reply shows what other tabs have done.
    Reread,

    /// Starts a round, which becomes the current round.
    Begin(Claim, Stage, Options),
    /// Stores the current round. With `bank`, it also pays for the round's new serves.
    Keep {
        claim: Claim,
        round: Box<Round>,
        bank: bool,
    },
    /// Pays for a round that has ended, and keeps its replay.
    Settle(Claim, Box<Round>),
    /// Takes over the current round. The number is random, and becomes the claim's holder.
    Resume(u32),
    EndCurrent,
    /// Makes a won Food Truck run the current round again, for its endless shifts. The run has
    /// reopened its shop already.
    BeginEndless(Claim, Box<Round>),
    /// Makes the parked Food Truck run the current round.
    Unpark,
    /// Parks the current round, if it is a Food Truck run.
    Park,
    /// Keeps a Food Truck challenge as it stands, or forgets it once it is over.
    KeepChallenge {
        rival_name: Option<String>,
        rival: Box<Replay>,
        round: Box<Round>,
    },
    /// Answers with the honours that have been won and not yet announced.
    TakeNewHonours,
    /// Notes that this twist or attack has been taught.
    NoteTaught(&'static str),

    Buy(Upgrade),
    /// Puts on a wardrobe item, buying it first if need be.
    Wear(&'static Item),
    TakeOff(Slot),
    Rename(String),
    SetAvatar(u8),
    Settings(Box<dyn Fn(&mut Settings)>),
    /// Sets the gamepad button of each control. `None` restores the standard buttons.
    BindPad(Option<[u8; 16]>),
    /// Remembers a round that the player has sent as a challenge.
    NoteSent(Rc<Replay>),

    AddPack {
        pack: Rc<Pack>,
        in_place_of: Option<Rc<Pack>>,
    },
    RemovePack(String),
    NewDraft(Rc<Pack>),
    /// Stores a draft, given its id and its file.
    KeepDraft(String, Arc<String>),
    DeleteDraft(String),

    /// Answers with the whole save, and then the earlier ones.
    ReadAllSaves,
    Replace(Rc<Bundle>),
    Merge(Rc<Bundle>),
    Reset,
    /// Deletes this earlier save for good.
    DeleteEarlierSave(Rc<Bundle>),

    /// Any change whose code lives outside the store, such as a step of a sync. It may merge in
    /// coins from elsewhere, but never pays or spends any.
    Change(Change),
}

pub enum Answer {
    Done,
    /// The player could not afford the purchase, or the round went on or ended in another tab.
    Refused,
    /// The options that the round really has, with the upgrades that were in stock.
    Begun(Options),
    Resumed(Claim, Box<Round>),
    Settled(Receipt),
    /// The round that was ended, what it changed, and the player's best before it.
    Ended(Box<Round>, Receipt, Option<Mark>),
    NewHonours(Vec<Honour>),
    BadName(BadName),
    /// The id of a new pack or draft.
    Added(String),
    NotAdded(NotAdded),
    /// The whole save, and then the earlier saves.
    Saves(Rc<Bundle>, Vec<Rc<Bundle>>),
    NotReplaced(ImportRefusal),
}

/// What the player has to be told about their save, most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    /// A newer release wrote the save. It is left untouched, and nothing is saved.
    SaveFromNewerVersion,
    /// Storage is blocked, full or not answering, so changes last only as long as this page.
    NotSaving,
    /// The browser has closed the database until the page reloads. Changes wait in `localStorage`.
    Disconnected,
    /// A part was damaged and had no good copy, so it starts afresh. The damaged text is kept.
    Lost,
    /// A part was damaged, and its last good copy is in use. The damaged text is kept.
    Restored,
}

impl Trouble {
    pub(crate) fn worst(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        one.into_iter().chain(other).min()
    }
}

/// A summary of the round that a closed tab, or another open one, has left unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CurrentRound {
    pub claim: Claim,
    pub stage: Stage,
    pub orders: u32,
    /// Whether it is the Daily try that counts.
    pub first_try: bool,
    /// In a Food Truck run, how many quotas have been met.
    pub cleared: usize,
}

/// The save as it was last read. A part that has not changed stays the same `Rc`.
#[derive(Clone, Default)]
pub struct Saved {
    pub progress: Rc<Progress>,
    pub settings: Rc<Settings>,
    pub history: Rc<History>,
    pub library: Rc<Library>,
    pub notes: Rc<Notes>,
    pub online: Rc<Online>,
    pub current_round: Option<CurrentRound>,
    pub parked: Option<CurrentRound>,
    pub has_earlier: bool,
    pub trouble: Option<Trouble>,
}

impl Saved {
    /// If the current round is a Daily's first try, returns its day and its orders so far.
    pub fn daily_under_way(&self) -> Option<(Day, u32)> {
        let round = self.current_round.as_ref()?;
        round
            .first_try
            .then_some((Day(round.stage.level.id), round.orders))
    }
}

pub struct CommandResult {
    pub answer: Answer,
    /// The save after the command. It is `None` in mid-round, when nothing visible depends on it.
    pub saved: Option<Saved>,
}

impl Command {
    /// Whether the command can change coins or stars. Its transaction then waits until the write is
    /// on disk.
    pub(crate) fn moves_progress(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Begin(..)
                | BeginEndless(..)
                | Keep { bank: true, .. }
                | Settle(..)
                | EndCurrent
                | Unpark
                | Buy(_)
                | Wear(_)
                | Replace(_)
                | Merge(_)
                | Reset
                | Change(_)
        )
    }

    /// Returns `None` if the command is refused.
    pub(crate) fn apply(self, save: &mut Save, at: Moment) -> Option<Answer> {
        let added = |added: Result<String, NotAdded>| {
            Some(added.map_or_else(Answer::NotAdded, Answer::Added))
        };
        match self {
            Self::Load | Self::Reread => {}
            Self::Begin(claim, stage, options) => {
                return Some(Answer::Begun(
                    *save.begin_round(claim, stage, options, at)?.options(),
                ));
            }
            Self::Keep {
                claim,
                round,
                bank: true,
            } => return save.bank_round(claim, &round, at).then_some(Answer::Done),
            Self::Keep {
                claim,
                round,
                bank: false,
            } => return save.keep_round(claim, &round).then_some(Answer::Done),
            Self::Settle(claim, round) => {
                return save.settle_round(claim, &round, at).map(Answer::Settled);
            }
            Self::Resume(holder) => {
                let (claim, round) = save.resume_round(holder)?;
                return Some(Answer::Resumed(claim, round.into()));
            }
            Self::EndCurrent => {
                let to_beat = save
                    .history
                    .to_beat(&save.progress(), &save.current_round.round()?);
                let (round, receipt) = save.end_current_round(at)?;
                return Some(Answer::Ended(round.into(), receipt, to_beat));
            }
            Self::BeginEndless(claim, round) => {
                save.begin_endless(claim, &round, at)?;
                return Some(Answer::Resumed(claim, round));
            }
            Self::Unpark => save.unpark(at),
            Self::Park => save.park(),
            Self::KeepChallenge {
                rival_name,
                rival,
                round,
            } => save.keep_truck_challenge(rival_name, &rival, &round),
            Self::NoteTaught(lesson) => {
                save.change_progress(at, |progress| progress.award(Badge::Lesson(lesson)))
            }
            Self::TakeNewHonours => return Some(Answer::NewHonours(save.take_new_honours())),
            Self::Buy(upgrade) => {
                return save
                    .change_progress(at, |progress| progress.buy(upgrade))
                    .then_some(Answer::Done);
            }
            Self::Wear(item) => {
                return save
                    .change_progress(at, |progress| {
                        progress.wear(item) || progress.buy_item(item)
                    })
                    .then_some(Answer::Done);
            }
            Self::TakeOff(slot) => save.change_progress(at, |progress| progress.take_off(slot)),
            Self::Rename(name) => {
                let renamed = save.change_progress(at, |progress| progress.rename(&name));
                return Some(renamed.map_or_else(Answer::BadName, |()| Answer::Done));
            }
            Self::SetAvatar(avatar) => {
                save.change_progress(at, |progress| progress.avatar = avatar)
            }
            Self::Settings(change) => edit(&mut save.settings, change),
            Self::BindPad(buttons) => edit(&mut save.notes, |notes| notes.pad = buttons),
            Self::NoteSent(replay) => save.note_sent(&replay),
            Self::AddPack {
                pack,
                in_place_of: None,
            } => return added(save.add_pack(&pack, at)),
            Self::AddPack {
                pack,
                in_place_of: Some(old),
            } => return added(save.replace_pack(&old, &pack, at)),
            Self::RemovePack(id) => save.remove_pack(&id, at),
            Self::NewDraft(draft) => return added(save.new_draft(&draft, at)),
            Self::KeepDraft(id, json) => save.keep_draft(&id, Some(json), at),
            Self::DeleteDraft(id) => save.keep_draft(&id, None, at),
            Self::ReadAllSaves => {
                let earlier = save.earlier().into_iter().map(Rc::new).collect();
                return Some(Answer::Saves(Rc::new(save.bundle()), earlier));
            }
            Self::Replace(new) => save.replace(&new, at),
            Self::Merge(other) => save.merge(&other),
            Self::Reset => save.replace(&save.bundle().reset(), at),
            Self::DeleteEarlierSave(earlier) => _ = save.forget(&earlier),
            Self::Change(change) => change(save, at),
        }
        Some(Answer::Done)
    }
}
