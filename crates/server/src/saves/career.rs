//! Merging the career that a device sends into the stored one, or replacing the stored one with it.

use super::pages::{self, PageQuery};
use super::pieces::{self, Pieces};
use super::stored::StoredSave;
use super::writer::SyncingDevice;
use crate::database::{Connection, Transaction};
use crate::queries;
use crate::queries::saves::SaveTable;
use crate::refusal::Result;
use chefdash_career::progress::Generation;
use chefdash_formats::save::Record;
use chefdash_formats::wire::{Cursor, Page};

/// What a request says about its career, apart from the pieces.
#[derive(Clone, Copy)]
pub struct SentCareer {
    generation: Generation,
    replaces: bool,
}

impl SentCareer {
    /// Reads and checks a `career` record, and also returns its pieces.
    pub fn read(text: &str, replaces: bool) -> Result<(Self, Pieces)> {
        pieces::check_total_bytes(text.len() as i64)?;
        let career = pieces::read_career(text)?;
        let pieces = pieces::split(&career)?;
        pieces::check_count(pieces.len() as i64)?;
        for piece in pieces.values() {
            pieces::check_piece(piece)?;
        }
        let generation = career.generation;
        Ok((
            Self {
                generation,
                replaces,
            },
            pieces,
        ))
    }
}

/// The progress of merging one request's career, which can take several transactions.
#[derive(Default)]
pub struct CareerMerge {
    /// The stored generation that the sent pieces are merged into, or `None` if they are ignored.
    target: Option<Generation>,
    /// The merged versions of the pieces that came out different from how they were sent.
    corrections: Pieces,
    /// Whether a replacement was not carried out, because the device has not seen all progress.
    pub is_behind: bool,
    /// Whether the device has to be told that the career was replaced.
    pub was_replaced: bool,
    /// Whether the device has to be sent every piece, including those that it has seen.
    sends_everything: bool,
}

impl CareerMerge {
    /// Decides whether the sent career is merged into the stored one, replaces it, or is ignored.
    pub async fn begin(
        transaction: &mut Transaction,
        writer: &mut SyncingDevice<'_>,
        save: &mut StoredSave,
        sent: Option<SentCareer>,
    ) -> Result<Self> {
        let before_replacement = Cursor {
            revision: save.replaced_at_revision,
            after: String::new(),
        };
        // A device's first sync, whose cursor is at revision 0, always merges.
        let has_missed_replacement = writer.seen.revision > 0 && *writer.seen <= before_replacement;
        let mut merge = Self {
            was_replaced: has_missed_replacement,
            ..Self::default()
        };
        let Some(SentCareer {
            generation,
            replaces,
        }) = sent
        else {
            return Ok(merge);
        };
        writer.has_changed_save |= save.generation.is_none();
        let is_same_generation = *save.generation.get_or_insert(generation) == generation;
        // A replacement is identified by its generation and the device's cursor. A device moves its
        // cursor when it takes in an answer, so the same pair means that the request is a repeat.
        let replacement = serde_json::to_string(&(generation, writer.seen))?;
        let is_repeat = replaces
            && queries::saves::last_replacement(transaction, writer.device)
                .await?
                .as_ref()
                == Some(&replacement);

        if replaces && is_same_generation {
            // Either the replacement has been carried out already, or the device undid it first.
            merge.was_replaced = true;
            merge.sends_everything = true;
        } else if replaces && !is_repeat {
            let changed_at = queries::saves::career_revision(transaction, writer.player).await?;
            // The stored career has progress that the device has not seen. The device is sent that
            // first, so that it can keep it for an undo.
            if changed_at >= writer.seen.revision.max(1) {
                return Ok(Self {
                    is_behind: true,
                    ..Self::default()
                });
            }
            queries::saves::delete_pieces(transaction, writer.player).await?;
            *save = StoredSave {
                revision: save.revision,
                replaced_at_revision: writer.revision,
                generation: Some(generation),
                pieces: 0,
                piece_bytes: 0,
            };
            writer.has_changed_save = true;
            merge.was_replaced = false;
        } else if replaces || has_missed_replacement && !is_same_generation {
            // Another device has replaced the career since, so nothing of the sent one is merged.
            merge.was_replaced = true;
            return Ok(merge);
        }
        if replaces {
            queries::saves::set_last_replacement(transaction, writer.device, &replacement).await?;
        }
        merge.target = save.generation;
        Ok(merge)
    }

    /// Merges some of the sent pieces, and returns the names of those that it has dealt with.
    pub async fn merge(
        &mut self,
        transaction: &mut Transaction,
        writer: &mut SyncingDevice<'_>,
        save: &mut StoredSave,
        sent: Pieces,
    ) -> Result<Vec<String>> {
        if self.target.is_some() && self.target != save.generation {
            // Another device has replaced the career since the request's first step.
            self.target = None;
            self.was_replaced = true;
            self.corrections.clear();
        }
        if self.target.is_none() {
            return Ok(Vec::new());
        }
        let names = Vec::from_iter(sent.keys().map(String::as_str));
        let rows = queries::saves::find_pieces(transaction, writer.player, &names).await?;
        let stored = Pieces::from_iter(rows.into_iter().map(|row| (row.name, row.text)));
        let mut career = pieces::join(None, stored.values())?;
        career.merge(&pieces::join(None, sent.values())?);
        let mut changed = Pieces::new();
        for (name, text) in pieces::split(&career)? {
            if sent.get(&name) != Some(&text) {
                self.corrections.insert(name.clone(), text.clone());
            }
            if stored.get(&name) != Some(&text) {
                pieces::check_piece(&text)?;
                changed.insert(name, text);
            }
        }
        if !changed.is_empty() {
            writer.has_changed_save = true;
            let overwritten = Vec::from_iter(changed.keys().filter_map(|name| stored.get(name)));
            save.pieces += (changed.len() - overwritten.len()) as i64;
            save.piece_bytes +=
                pieces::total_bytes(changed.values()) - pieces::total_bytes(overwritten);
            pieces::check_count(save.pieces)?;
            pieces::check_total_bytes(save.piece_bytes)?;
            queries::saves::upsert_pieces(transaction, writer.player, writer.revision, &changed)
                .await?;
        }
        Ok(sent.into_keys().collect())
    }

    /// Returns a `career` record with the next page of the pieces that the device has not seen.
    pub async fn page(
        self,
        connection: &mut Connection,
        save: &StoredSave,
        query: PageQuery<'_>,
    ) -> Result<(String, Page)> {
        let start = Cursor::default();
        let from = if self.sends_everything {
            &start
        } else {
            query.from
        };
        let query = PageQuery { from, ..query };
        let (rows, page) = pages::read(connection, SaveTable::CareerPieces, query).await?;
        let mut pieces = self.corrections;
        pieces.extend(rows.into_iter().map(|row| (row.name, row.text)));
        Ok((
            pieces::join(save.generation, pieces.values())?.write(),
            page,
        ))
    }
}
