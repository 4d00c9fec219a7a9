//! What can be asked of the save. A command says what to do, never what the result should be: it
//! is applied to the save as it is stored at that moment, whatever other tabs have done.

use super::{NotAdded, PARTS, Save, Storage, Trouble};
use chefdash_career::honours::Honour;
use chefdash_career::progress::{BadName, Mark, Progress, Receipt};
use chefdash_career::wardrobe::{Item, Slot};
use chefdash_formats::v1::save::transfer::Refusal;
use chefdash_formats::v1::save::{Bundle, Claim, History, InHand, Library, Notes, Part, Settings};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Options, Replay, Round};
use std::rc::Rc;

pub enum Command {
    /// Reads every part, and finds out whether storage takes writes.
    Load,
    /// Another tab wrote under this key.
    Reread(String),

    Begin(u32, Stage, Options),
    /// Keeps the round in hand, and pays for its serves if told to.
    Keep {
        claim: Claim,
        round: Box<Round>,
        bank: bool,
    },
    Settle(Claim, Box<Round>),
    /// Takes over the round in hand, as this holder.
    Resume(u32),
    EndInHand,
    TakeNews,

    Buy(Upgrade),
    /// Puts it on, buying it first if need be.
    Wear(&'static Item),
    TakeOff(Slot),
    Rename(String),
    SetAvatar(u8),
    Settings(Box<dyn FnOnce(&mut Settings)>),
    BindPad(Option<[u8; 16]>),
    NoteSent(Rc<Replay>),

    AddPack {
        pack: Rc<Pack>,
        in_place_of: Option<Rc<Pack>>,
    },
    RemovePack(String),
    /// The number is a random one, for its id.
    NewDraft(Rc<Pack>, u32),
    KeepDraft(String, Rc<Pack>),
    DeleteDraft(String),

    /// Answers with the whole save, and then the earlier ones.
    Gather,
    Replace(Rc<Bundle>),
    Reset,
    Forget(Rc<Bundle>),
}

pub enum Answer {
    Done,
    /// It could not be afforded, or the round went on or ended in another tab.
    Refused,
    /// The options that the round really has, with the upgrades that were in stock.
    Begun(Options),
    Resumed(Claim, Box<Round>),
    Settled(Receipt),
    /// With the best that stood before it.
    Ended(Box<Round>, Receipt, Option<Mark>),
    News(Vec<Honour>),
    BadName(BadName),
    /// The id of a new pack or draft.
    Added(String),
    NotAdded(NotAdded),
    Saves(Rc<Bundle>, Vec<Rc<Bundle>>),
    NotReplaced(Refusal),
}

/// The round that a closed tab, or another one, has left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoundInHand {
    pub claim: Claim,
    pub stage: Stage,
    pub orders: u32,
    /// It is the Daily try that counts.
    pub first_try: bool,
}

/// The save as it was last read. A part that has not changed stays the same `Rc`.
#[derive(Clone, Default)]
pub struct Saved {
    pub progress: Rc<Progress>,
    pub settings: Rc<Settings>,
    pub history: Rc<History>,
    pub library: Rc<Library>,
    pub notes: Rc<Notes>,
    pub in_hand: Option<RoundInHand>,
    pub has_earlier: bool,
    pub trouble: Option<Trouble>,
}

pub struct Reply {
    pub answer: Answer,
    /// `None` in mid-round, when nothing on show depends on it.
    pub saved: Option<Saved>,
}

/// Runs commands on one tab's behalf.
pub struct Store {
    save: Save,
    saved: Saved,
}

impl Store {
    pub fn new(storage: impl Storage + 'static) -> Self {
        let (save, saved) = (Save::new(storage), Saved::default());
        PARTS.into_iter().for_each(|key| save.touch(key));
        Self { save, saved }
    }

    pub fn run(&mut self, command: Command, today: Day) -> Reply {
        let in_mid_round = matches!(command, Command::Keep { .. });
        let answer = self.apply(command, today).unwrap_or(Answer::Refused);
        let saved = (!in_mid_round).then(|| self.read_changes());
        Reply { answer, saved }
    }

    /// `None` is a refusal.
    fn apply(&self, command: Command, today: Day) -> Option<Answer> {
        let save = &self.save;
        let progress = |edit: &dyn Fn(&mut Progress) -> bool| save.change(edit).then_some(());
        let replace = |new: &Bundle| {
            save.replace(new, today)
                .map_or_else(Answer::NotReplaced, |()| Answer::Done)
        };
        match command {
            Command::Load => save.check(),
            Command::Reread(key) => save.touch(&key),
            Command::Begin(luck, stage, options) => {
                let (_, round) = save.begin_round(luck, stage, options, today)?;
                return Some(Answer::Begun(*round.options()));
            }
            Command::Keep { claim, round, bank } => {
                let keep = if bank {
                    Save::bank_round
                } else {
                    Save::keep_round
                };
                keep(save, claim, &round).then_some(())?;
            }
            Command::Settle(claim, round) => {
                return save.settle_round(claim, &round, today).map(Answer::Settled);
            }
            Command::Resume(holder) => {
                let (claim, round) = save.resume_round(holder)?;
                return Some(Answer::Resumed(claim, round.into()));
            }
            Command::EndInHand => {
                let kept = save.load::<InHand>().round()?;
                let to_beat = save.load::<History>().to_beat(&save.load(), &kept);
                let (round, receipt) = save.end_round_in_hand(today)?;
                return Some(Answer::Ended(round.into(), receipt, to_beat));
            }
            Command::TakeNews => return Some(Answer::News(save.take_news())),
            Command::Buy(upgrade) => progress(&|own| own.buy(upgrade))?,
            Command::Wear(item) => progress(&|own| own.wear(item) || own.buy_item(item))?,
            Command::TakeOff(slot) => save.change(|own: &mut Progress| own.take_off(slot)),
            Command::Rename(name) => {
                let renamed = save.change(|own: &mut Progress| own.rename(&name));
                return Some(renamed.map_or_else(Answer::BadName, |()| Answer::Done));
            }
            Command::SetAvatar(avatar) => save.change(|own: &mut Progress| own.avatar = avatar),
            Command::Settings(edit) => save.change(edit),
            Command::BindPad(buttons) => save.change(|own: &mut Notes| own.pad = buttons),
            Command::NoteSent(replay) => save.note_sent(&replay),
            Command::AddPack { pack, in_place_of } => {
                let added = match in_place_of {
                    Some(old) => save.replace_pack(&old, &pack),
                    None => save.add_pack(&pack),
                };
                return Some(added.map_or_else(Answer::NotAdded, Answer::Added));
            }
            Command::RemovePack(id) => save.remove_pack(&id),
            Command::NewDraft(draft, luck) => {
                let id = save.change(|own: &mut Library| own.new_draft(&draft, luck));
                return Some(id.map_or(Answer::NotAdded(NotAdded::TooMany), Answer::Added));
            }
            Command::KeepDraft(id, draft) => {
                save.change(|own: &mut Library| own.keep_draft(&id, &draft))
            }
            Command::DeleteDraft(id) => {
                save.change(|own: &mut Library| own.drafts.retain(|draft| draft.id != id))
            }
            Command::Gather => {
                let earlier = save.earlier().into_iter().map(Rc::new).collect();
                return Some(Answer::Saves(Rc::new(save.bundle(today)), earlier));
            }
            Command::Replace(new) => return Some(replace(&new)),
            Command::Reset => return Some(replace(&save.bundle(today).reset())),
            Command::Forget(earlier) => save.forget(&earlier),
        }
        Some(Answer::Done)
    }

    fn read_changes(&mut self) -> Saved {
        fn reread<P: Part + PartialEq>(save: &Save, changed: &[&str], part: &mut Rc<P>) {
            if changed.contains(&P::KEY) {
                let read = save.load::<P>();
                if read != **part {
                    *part = Rc::new(read);
                }
            }
        }
        let (save, saved) = (&self.save, &mut self.saved);
        let changed = save.changed.take();
        reread(save, &changed, &mut saved.progress);
        reread(save, &changed, &mut saved.settings);
        reread(save, &changed, &mut saved.history);
        reread(save, &changed, &mut saved.library);
        reread(save, &changed, &mut saved.notes);
        let in_hand = save.load::<InHand>();
        saved.in_hand = in_hand
            .claim()
            .zip(in_hand.round())
            .map(|(claim, round)| RoundInHand {
                claim,
                stage: round.stage().clone(),
                orders: round.score().orders(),
                first_try: saved.progress.is_first_try(claim.id),
            });
        (saved.has_earlier, saved.trouble) = (save.has_earlier(), save.trouble());
        saved.clone()
    }
}

impl Save {
    /// Finds out at once, not at the first serve, if the save cannot be written.
    fn check(&self) {
        const PROBE: &str = "chefdash.probe";
        PARTS.into_iter().for_each(|key| self.touch(key));
        match self.storage.set(PROBE, "1") {
            Ok(()) => self.storage.remove(PROBE),
            Err(_) => self.put(&self.load::<Progress>()),
        }
    }
}
