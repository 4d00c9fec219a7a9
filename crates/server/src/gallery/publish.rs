//! Publishing a pack whose author has three stars on each level.

use crate::http::{Body, Player};
use crate::players::secrets;
use crate::rounds::{Played, copied_taps};
use crate::{Refusal, Result, State, aside, limits};
use axum::Json;
use axum::http::StatusCode;
use chefdash_formats::PackFile;
use chefdash_formats::wire::{GALLERY, Listing, Publication, SHORT_ID};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::Stage;
use chefdash_rules::sim;
use std::collections::BTreeMap;

/// For each level.
const SIMULATED_ROUNDS: u32 = 40;

struct Checked {
    pack: Pack,
    /// By level id.
    proofs: BTreeMap<u32, String>,
    /// Of those proofs that are long enough to know again.
    taps: Vec<String>,
    difficulty: u32,
}

fn check(sent: Publication) -> Result<Checked> {
    let pack = sent.pack.read().map_err(|faults| {
        Refusal::invalid(
            "bad_pack",
            Vec::from_iter(faults.iter().take(10).map(ToString::to_string)).join("; "),
        )
    })?;
    if pack.levels.len() > limits::PACK_LEVELS {
        return Err(Refusal::invalid(
            "bad_pack",
            format!(
                "a pack in the gallery has at most {} levels",
                limits::PACK_LEVELS
            ),
        ));
    }
    let stages = Vec::from_iter(
        pack.levels
            .iter()
            .map(|level| Stage::new(GALLERY, level.clone())),
    );
    let (mut proofs, mut taps) = (BTreeMap::new(), Vec::new());
    for (index, stage) in stages.iter().enumerate() {
        let played = sent
            .proofs
            .get(index)
            .and_then(|code| Played::on(stage.clone(), code.as_bytes()).ok());
        let unproved = || {
            Refusal::invalid(
                "unproved",
                format!(
                    "proofs[{index}] is no replay with three stars on level {}",
                    stage.level.id
                ),
            )
        };
        let proof = played
            .filter(|own| own.round.outcome().stars == 3)
            .ok_or_else(unproved)?;
        taps.extend(proof.taps(GALLERY));
        proofs.insert(stage.level.id, proof.code);
    }
    let chances = stages
        .iter()
        .map(|stage| sim::star_chances(stage, sim::Player::Typical, false, SIMULATED_ROUNDS)[2]);
    Ok(Checked {
        difficulty: 100 - chances.sum::<u32>() / stages.len() as u32,
        pack,
        proofs,
        taps,
    })
}

/// Publishes a pack. Publishing one's own again changes nothing.
#[utoipa::path(post, path = "/packs", request_body = Publication, responses((status = 201, body = Listing)))]
pub async fn publish(
    server: State,
    Player(player): Player,
    Body(sent): Body<Publication, { limits::FILE_BYTES }>,
) -> Result<(StatusCode, Json<Listing>)> {
    server.rates.publishing.check(&player.id)?;
    let original = match &sent.remix_of {
        Some(id) => {
            super::listing(&mut *server.database.read().await?, id, "")
                .await?
                .id
        }
        None => String::new(),
    };
    let Checked {
        pack,
        proofs,
        taps,
        difficulty,
    } = aside(move || check(sent)).await?;
    let file = pack.to_json();
    let (id, mut write) = (secrets::hash(&file), player.write(&server).await?);
    Refusal::if_full(
        number!(
            write,
            "SELECT COUNT(*) FROM packs WHERE author = $1 AND id <> $2",
            &player.id,
            &id
        )?,
        limits::PACKS,
        "published packs",
    )?;
    let names = [&pack.name]
        .into_iter()
        .chain(pack.levels.iter().map(|own| &own.name));
    let words = Vec::from_iter(
        names
            .flat_map(|name| &name.0)
            .map(|own| own.1.to_lowercase()),
    )
    .join("\n");
    run!(
        write,
        "INSERT INTO packs (id, short, author, name, words, levels, difficulty, remix_of, published, file, proofs, dish)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) ON CONFLICT DO NOTHING",
        &id,
        &id[..SHORT_ID],
        &player.id,
        serde_json::to_string(&BTreeMap::from_iter(pack.name.0.clone()))?,
        words,
        pack.levels.len() as i64,
        i64::from(difficulty),
        original,
        server.now(),
        file,
        serde_json::to_string(&proofs)?,
        pack.levels[0].dish.id(),
    )?;
    let stored = row!(
        write,
        (i64,),
        "SELECT hidden FROM packs WHERE id = $1 AND author = $2",
        &id,
        &player.id
    )?;
    match stored {
        Some((0,)) => {}
        Some(_) => {
            return Err(Refusal::conflict(
                "pack_hidden",
                "the operator has hidden this pack of yours",
            ));
        }
        None => {
            return Err(Refusal::conflict(
                "already_published",
                "this very pack has been published before",
            ));
        }
    }
    for taps in taps {
        let copies = number!(
            write,
            "SELECT (SELECT COUNT(*) FROM scores WHERE taps = $1 AND player <> $2)
                  + (SELECT COUNT(*) FROM proofs f JOIN packs k ON k.id = f.pack WHERE f.taps = $1 AND k.author <> $2)",
            &taps,
            &player.id
        )?;
        if copies > 0 {
            return Err(copied_taps());
        }
        run!(
            write,
            "INSERT INTO proofs VALUES ($1, $2) ON CONFLICT DO NOTHING",
            taps,
            &id
        )?;
    }
    let listing = super::listing(&mut write, &id, &player.id).await?;
    write.commit().await?;
    Ok((StatusCode::CREATED, Json(listing)))
}
