//! Publishing a pack, and taking one from the gallery.

use super::{Client, Result, Transport};
use crate::store::NotAdded;
use chefdash_career::progress::Class;
use chefdash_formats::pack::EmbeddedPack;
use chefdash_formats::save::{History, Kept, Library};
use chefdash_formats::save::{Online, Works};
use chefdash_formats::wire::endpoints::{PublishPack, ShowPack, WithdrawPack};
use chefdash_formats::wire::{ErrorCode, GALLERY, Listing, Publication};
use chefdash_formats::{ReplayFile, draft};
use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::Replay;
use std::rc::Rc;

/// The code of a round with three stars on a level of the pack `id`.
///
/// A level keeps its stars in a new version of its pack if it plays as it did, so a round on any
/// level that plays alike will do. It is given as a round on this level, which the server requires.
pub fn proof(history: &History, id: &str, level: &Level) -> Option<String> {
    let stage = Stage::new(id, level.clone());
    let on_this_level = Class::ALL
        .into_iter()
        .filter_map(|class| history.best_on(&stage, class));
    let on_other_packs = history
        .bests
        .iter()
        .rev()
        .filter(|kept| kept.pack != id && Mode::of(&kept.pack) == Mode::Custom);
    on_this_level
        .chain(on_other_packs)
        .filter_map(Kept::replay)
        .filter(|replay| replay.stage.level.plays_like(level))
        .map(|replay| Replay {
            stage: stage.clone(),
            ..replay
        })
        .find(|replay| replay.play().outcome().stars == 3)
        .map(|replay| replay.code())
}

/// The id of the gallery's pack that `pack` was made from. It is found through the draft that has
/// the same name as `pack`.
pub fn remix_of(online: &Online, library: &Library, pack: &Pack) -> Option<String> {
    let drafts_with_same_name = library
        .drafts
        .iter()
        .rev()
        .filter(|draft| draft::is_namesake(&draft.json, pack));
    drafts_with_same_name
        .filter_map(|draft| online.remixes.get(&draft.id)?.strip_prefix(GALLERY))
        .next()
        .map(Into::into)
}

impl<T: Transport> Client<T> {
    pub async fn publish(
        &self,
        pack: &Pack,
        proofs: Vec<String>,
        remix_of: Option<String>,
    ) -> Result<Listing> {
        let mut publication = Publication {
            pack: EmbeddedPack::of(pack),
            proofs,
            remix_of,
        };
        let mut listing = self.call(&PublishPack, &publication).await;
        // The original has been withdrawn, so there is nothing to credit.
        if listing
            .as_ref()
            .is_err_and(|failure| failure.is(ErrorCode::UnknownPack))
        {
            publication.remix_of = None;
            listing = self.call(&PublishPack, &publication).await;
        }
        let listing = listing?;
        // The pack is in the library already, so this only notes where it is published.
        _ = self
            .add(pack.clone(), [GALLERY, &listing.id].concat())
            .await;
        Ok(listing)
    }

    /// Adds a pack whose boards are named after `source`, and returns the pack's id on this device.
    pub async fn add(&self, pack: Pack, source: String) -> std::result::Result<String, NotAdded> {
        let added = self.change(move |save, at| {
            let id = save.add_pack(&pack, at)?;
            Rc::make_mut(&mut save.works).set_origin(Works::PACK, &id, Some(&source));
            Ok(id)
        });
        added.await.unwrap_or(Err(NotAdded::StorageFull))
    }

    /// Whether the gallery lacks the pack that an added one came from. Its author may have withdrawn it
    /// or been deleted. The operator may also have hidden it for a while, so its origin stays stored.
    pub async fn is_source_gone(&self, source: &str) -> bool {
        let Some(id) = source.strip_prefix(GALLERY) else {
            return false;
        };
        let answer = self.call(&ShowPack { pack: id.into() }, &()).await;
        answer.is_err_and(|failure| failure.is(ErrorCode::UnknownPack))
    }

    /// Takes one of the player's packs out of the gallery. Their copy of it then has no boards.
    pub async fn withdraw(&self, pack: String) -> Result {
        let source = [GALLERY, &pack].concat();
        self.call(&WithdrawPack { pack }, &()).await?;
        self.change(move |save, _| {
            for (id, _) in save
                .online()
                .sources
                .iter()
                .filter(|(_, origin)| **origin == source)
            {
                Rc::make_mut(&mut save.works).set_origin(Works::PACK, id, None);
            }
        })
        .await;
        Ok(())
    }

    /// Starts a draft from a pack, and returns the draft's id. If the draft is published, it will
    /// credit the gallery's pack.
    pub async fn remix(&self, pack: Pack, source: String) -> std::result::Result<String, NotAdded> {
        let added = self.change(move |save, at| {
            let id = save.new_draft(&pack, at)?;
            Rc::make_mut(&mut save.works).set_origin(Works::DRAFT, &id, Some(&source));
            Ok(id)
        });
        added.await.unwrap_or(Err(NotAdded::StorageFull))
    }
}
