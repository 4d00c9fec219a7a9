//! A player's row in the `saves` table, which holds the revision and the totals of their save.

use super::pieces;
use crate::database::{Connection, Transaction};
use crate::queries;
use crate::refusal::Result;
use chefdash_career::progress::{Career, Generation};
use chefdash_formats::save::Record;

#[derive(Default)]
pub struct StoredSave {
    pub revision: i64,
    /// The revision at which a device last reset or replaced the career.
    pub replaced_at_revision: i64,
    /// This is `None` until a career has been sent.
    pub generation: Option<Generation>,
    pub pieces: i64,
    pub piece_bytes: i64,
}

impl StoredSave {
    /// Reads the player's row. It also returns the career if the row still has it as one text, which
    /// is how schema 1 stored it.
    async fn read(connection: &mut Connection, player: &str) -> Result<(Self, Option<Career>)> {
        let Some(row) = queries::saves::find(connection, player).await? else {
            return Ok((Self::default(), None));
        };
        let save = Self {
            revision: row.revision,
            replaced_at_revision: row.replaced_at_revision,
            generation: serde_json::from_str(&row.generation)?,
            pieces: row.pieces,
            piece_bytes: row.piece_bytes,
        };
        if row.unsplit_career.is_empty() {
            return Ok((save, None));
        }
        Ok((save, Some(pieces::read_career(&row.unsplit_career)?)))
    }

    /// Reads the player's row in order to change it. A career from schema 1 is split into pieces.
    pub async fn open(transaction: &mut Transaction, player: &str) -> Result<Self> {
        let (mut save, unsplit_career) = Self::read(transaction, player).await?;
        if let Some(career) = unsplit_career {
            let pieces = pieces::split(&career)?;
            save.generation = Some(career.generation);
            save.pieces = pieces.len() as i64;
            save.piece_bytes = pieces::total_bytes(pieces.values());
            queries::saves::upsert_pieces(transaction, player, save.revision, &pieces).await?;
            save.store(transaction, player).await?;
        }
        Ok(save)
    }

    pub async fn store(&self, transaction: &mut Transaction, player: &str) -> Result<()> {
        let generation = serde_json::to_string(&self.generation)?;
        queries::saves::upsert(
            transaction,
            player,
            self.revision,
            self.replaced_at_revision,
            &generation,
            self.pieces,
            self.piece_bytes,
        )
        .await?;
        Ok(())
    }
}

/// Returns the player's whole `career` record, as the server has it.
pub async fn whole_career(connection: &mut Connection, player: &str) -> Result<String> {
    let career = match StoredSave::read(connection, player).await? {
        (_, Some(unsplit_career)) => unsplit_career,
        (save, None) => {
            let texts = queries::saves::all_pieces(connection, player).await?;
            pieces::join(save.generation, &texts)?
        }
    };
    Ok(career.write())
}
