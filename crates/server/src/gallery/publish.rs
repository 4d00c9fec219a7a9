//! Publishing a pack. Its author has to prove each level with a replay that earns three stars.

use super::listing::find_listing;
use crate::database::Transaction;
use crate::http::{Body, Created, Player, Success};
use crate::limits::{self, blocking};
use crate::node::NodeState;
use crate::queries::gallery::NewPack;
use crate::refusal::{Refusal, Result};
use crate::rounds::PlayedRound;
use crate::typed_text::fold;
use crate::{pack_texts, queries, secrets};
use chefdash_formats::PackFile;
use chefdash_formats::wire::endpoints::PublishPack;
use chefdash_formats::wire::{ErrorCode, GALLERY, Publication, SHORT_ID};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::Stage;
use chefdash_rules::sim;
use std::collections::BTreeMap;

/// The number of rounds that are simulated on each level to measure its difficulty.
const SIMULATED_ROUNDS: u32 = 40;

struct CheckedPack {
    pack: Pack,
    /// The code of the author's replay for each level id.
    proofs: BTreeMap<u32, String>,
    /// The hash of the taps of each proof that is long enough to be recognised.
    taps_hashes: Vec<String>,
    difficulty: u32,
}

fn check(publication: &Publication) -> Result<CheckedPack> {
    let pack = publication.pack.read().map_err(|faults| {
        let faults = Vec::from_iter(faults.iter().take(10).map(ToString::to_string));
        Refusal::new(ErrorCode::BadPack, faults.join("; "))
    })?;
    if pack.levels.len() > limits::PACK_LEVELS {
        let message = format!(
            "a pack in the gallery has at most {} levels",
            limits::PACK_LEVELS
        );
        return Err(Refusal::new(ErrorCode::BadPack, message));
    }
    pack_texts::check_pack(&pack)?;
    let stages = Vec::from_iter(
        pack.levels
            .iter()
            .map(|level| Stage::new(GALLERY, level.clone())),
    );
    let (mut proofs, mut taps_hashes) = (BTreeMap::new(), Vec::new());
    for (index, stage) in stages.iter().enumerate() {
        let (code, id) = (publication.proofs.get(index), stage.level.id);
        let played = code.and_then(|code| PlayedRound::on(stage.clone(), code.as_bytes()).ok());
        let Some(proof) = played.filter(|played| played.round.outcome().stars == 3) else {
            let message = format!("proofs[{index}] is no replay with three stars on level {id}");
            return Err(Refusal::new(ErrorCode::Unproved, message));
        };
        taps_hashes.extend(proof.taps_hash(GALLERY));
        proofs.insert(id, proof.code);
    }
    let three_star_chances = stages.iter().map(|stage| {
        sim::star_chances(
            stage,
            sim::SimulatedPlayer::Typical,
            false,
            SIMULATED_ROUNDS,
        )[2]
    });
    Ok(CheckedPack {
        difficulty: 100 - three_star_chances.sum::<u32>() / stages.len() as u32,
        pack,
        proofs,
        taps_hashes,
    })
}

/// The names of the pack and its levels in every language, folded.
fn search_text(pack: &Pack) -> String {
    let names = std::iter::once(&pack.name).chain(pack.levels.iter().map(|level| &level.name));
    let translations = names.flat_map(|name| &name.0);
    Vec::from_iter(translations.map(|(_, text)| fold(text))).join(" ")
}

pub async fn publish_pack(
    node: NodeState,
    Player(player): Player,
    Body(publication): Body<PublishPack, { limits::FILE_BYTES }>,
) -> Result<Created<PublishPack>> {
    node.rates.publishing.check(&player.id)?;
    let remix_of = match &publication.remix_of {
        Some(id) => {
            find_listing(&mut *node.database.read().await?, id, "")
                .await?
                .id
        }
        None => String::new(),
    };
    let checked = blocking::SIMULATIONS
        .run(move || check(&publication))
        .await?;
    let (pack, file) = (&checked.pack, checked.pack.to_json());
    let id = secrets::hash(&file);

    let mut transaction = node.begin_for(&player).await?;
    let published = queries::gallery::ids_of_author(&mut transaction, &player.id).await?;
    let others = published.iter().filter(|other| **other != id).count() as i64;
    Refusal::if_over(others + 1, limits::PACKS, "published packs")?;
    let new_pack = NewPack {
        id: &id,
        short_id: &id[..SHORT_ID],
        author: &player.id,
        name: &serde_json::to_string(&BTreeMap::from_iter(pack.name.0.clone()))?,
        search_text: &search_text(pack),
        folded_author: &fold(&player.name),
        levels: pack.levels.len() as i64,
        difficulty: checked.difficulty.into(),
        remix_of: &remix_of,
        published: node.now(),
        file: &file,
        proofs: &serde_json::to_string(&checked.proofs)?,
        dish: pack.levels[0].dish.id(),
    };
    insert(&mut transaction, new_pack).await?;
    for taps_hash in &checked.taps_hashes {
        if queries::gallery::are_taps_copied(&mut transaction, taps_hash, &player.id).await? {
            return Err(Refusal::copied_taps());
        }
        queries::gallery::insert_proof_taps(&mut transaction, taps_hash, &id).await?;
    }
    let listing = find_listing(&mut transaction, &id, &player.id).await?;
    transaction.commit().await?;
    Ok(Success::new(listing))
}

/// Inserts the pack unless it exists. Refuses it if it exists and is hidden or is someone else's.
async fn insert(transaction: &mut Transaction, pack: NewPack<'_>) -> Result<()> {
    let (id, author) = (pack.id, pack.author);
    queries::gallery::insert(transaction, pack).await?;
    match queries::gallery::is_hidden(transaction, id, author).await? {
        Some(false) => Ok(()),
        Some(true) => Err(Refusal::new(
            ErrorCode::PackHidden,
            "the operator has hidden this pack of yours",
        )),
        None => Err(Refusal::new(
            ErrorCode::AlreadyPublished,
            "this very pack has been published before",
        )),
    }
}
