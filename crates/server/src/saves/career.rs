//! A save's career, which is stored as its pieces so that a sync touches only those that it names.

use super::Sender;
use super::pages::{self, PageQuery, Table};
use super::steps::Step;
use crate::database::{Connection, Write, for_each};
use crate::players::secrets;
use crate::{Refusal, Result, limits};
use chefdash_career::progress::{Career, Generation, Piece};
use chefdash_formats::v1::save::part::Unreadable;
use chefdash_formats::v2::save::Record;
use chefdash_formats::wire::{Cursor, Page};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

const TABLE: Table = Table {
    page_rows: 1000,
    totals: "SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT), COALESCE(MAX(bytes), 0) FROM (
                 SELECT bytes FROM career_pieces
                 WHERE player = $1 AND (revision, name) > ($2, $3) ORDER BY revision, name LIMIT $4
             ) page",
    sizes: "SELECT revision, name, bytes FROM career_pieces
            WHERE player = $1 AND (revision, name) > ($2, $3) ORDER BY revision, name LIMIT $4",
    texts: "SELECT name, piece FROM career_pieces
            WHERE player = $1 AND (revision, name) > ($2, $3) AND (revision, name) <= ($4, $5)",
};

/// The texts of pieces, by the names of their rows.
pub type Rows = BTreeMap<String, String>;

/// A player's row of `saves`.
#[derive(Default)]
pub struct StoredSave {
    pub revision: i64,
    /// The revision at which a device last reset or replaced the career.
    replaced: i64,
    /// `None` until a career has been sent.
    generation: Option<Generation>,
    pieces: i64,
    piece_bytes: i64,
}

/// What a request says of its career, apart from the pieces.
pub struct SentCareer {
    generation: Generation,
    replaces: bool,
}

/// What has come of a request's career so far.
#[derive(Default)]
pub struct Merging {
    /// The stored generation that its pieces are merged into. `None` if they are not merged.
    target: Option<Generation>,
    /// The sent pieces that the server has a different version of, in that version.
    corrected: Rows,
    pub is_behind: bool,
    pub replaced: bool,
    /// The device is to be sent every piece, whatever it has seen.
    wants_all: bool,
}

fn rows_of(career: &Career) -> Result<Rows> {
    let mut rows = Rows::new();
    for (name, piece) in career.pieces() {
        // A piece's name holds a player's text, of any length and with any letters.
        rows.insert(
            secrets::hash(name)[..24].into(),
            serde_json::to_string(&piece)?,
        );
    }
    Ok(rows)
}

fn bytes_of<'a>(texts: impl Iterator<Item = &'a String>) -> i64 {
    texts.map(|text| text.len() as i64).sum()
}

fn career_of<'a>(
    generation: Option<Generation>,
    texts: impl Iterator<Item = &'a String>,
) -> Result<Career> {
    let pieces: serde_json::Result<Vec<Piece>> =
        texts.map(|text| serde_json::from_str(text)).collect();
    Ok(Career::from_pieces(generation.unwrap_or_default(), pieces?))
}

fn read_career(text: &str) -> Result<Career> {
    Career::read(text).map_err(|cause| match cause {
        Unreadable::Newer => Refusal::conflict(
            "newer_save",
            "the save is from a newer ChefDash than this server",
        ),
        Unreadable::Damaged => Refusal::invalid("bad_save", "the career cannot be read"),
    })
}

fn check_size(pieces: i64, bytes: i64) -> Result<()> {
    Refusal::if_full(pieces - 1, limits::CAREER_PIECES, "pieces of progress")?;
    Refusal::if_full(bytes - 1, limits::CAREER_BYTES, "bytes of progress")
}

impl SentCareer {
    /// Also gives its pieces.
    pub fn read(text: &RawValue, replaces: bool) -> Result<(Self, Rows)> {
        check_size(0, text.get().len() as i64)?;
        let career = read_career(text.get())?;
        let rows = rows_of(&career)?;
        check_size(rows.len() as i64, 0)?;
        rows.values().try_for_each(|text| check_piece(text))?;
        let generation = career.generation;
        Ok((
            Self {
                generation,
                replaces,
            },
            rows,
        ))
    }
}

fn check_piece(text: &str) -> Result<()> {
    Refusal::if_full(
        text.len() as i64 - 1,
        limits::PIECE_BYTES,
        "bytes in one piece of progress",
    )
}

/// Refuses pieces that would not fit, before any step has stored one of them.
pub async fn check_room(
    connection: &mut Connection,
    player: &str,
    steps: &[Step],
    replaces: bool,
) -> Result<()> {
    let pieces = steps.iter().flat_map(|step| &step.pieces);
    let sent = BTreeMap::from_iter(pieces.map(|(name, text)| (name.clone(), text.len() as i64)));
    let sent_bytes: i64 = sent.values().sum();
    // Only near the limit does it matter which of the stored pieces the sent ones replace.
    let is_far_from_limit =
        whole_size(connection, player).await? + sent_bytes <= limits::CAREER_BYTES;
    let bytes = if replaces || is_far_from_limit {
        sent_bytes
    } else {
        pages::size_with(connection, &TABLE, player, sent).await?
    };
    check_size(0, bytes)
}

impl StoredSave {
    pub async fn store(&self, write: &mut Write, player: &str) -> Result<()> {
        run!(
            *write,
            "INSERT INTO saves (player, revision, replaced, career, generation, pieces, piece_bytes)
             VALUES ($1, $2, $3, '', $4, $5, $6) ON CONFLICT (player) DO UPDATE
             SET revision = $2, replaced = $3, career = '', generation = $4, pieces = $5, piece_bytes = $6",
            player,
            self.revision,
            self.replaced,
            serde_json::to_string(&self.generation)?,
            self.pieces,
            self.piece_bytes,
        )?;
        Ok(())
    }
}

/// The player's row, and the career that schema 1 kept in it as one text, if it still has that.
async fn find_save(
    connection: &mut Connection,
    player: &str,
) -> Result<(StoredSave, Option<Career>)> {
    let found = row!(
        connection,
        (i64, i64, String, i64, i64, String),
        "SELECT revision, replaced, generation, pieces, piece_bytes, career FROM saves WHERE player = $1",
        player
    )?;
    let (revision, replaced, generation, pieces, piece_bytes, whole) =
        found.unwrap_or((0, 0, "null".into(), 0, 0, String::new()));
    let save = StoredSave {
        revision,
        replaced,
        generation: serde_json::from_str(&generation)?,
        pieces,
        piece_bytes,
    };
    let whole = Some(whole).filter(|text| !text.is_empty());
    Ok((save, whole.map(|text| read_career(&text)).transpose()?))
}

/// Reads the player's row. A career that is still one text is cut into its pieces now.
pub async fn open_save(write: &mut Write, player: &str) -> Result<StoredSave> {
    let (mut save, whole) = find_save(write, player).await?;
    if let Some(career) = whole {
        save.generation = Some(career.generation);
        let rows = rows_of(&career)?;
        (save.pieces, save.piece_bytes) = (rows.len() as i64, bytes_of(rows.values()));
        store_rows(write, player, save.revision, &rows).await?;
        save.store(write, player).await?;
    }
    Ok(save)
}

/// The player's `career` record, as the server has it.
pub async fn whole_career(connection: &mut Connection, player: &str) -> Result<String> {
    let career = match find_save(connection, player).await? {
        (_, Some(career)) => career,
        (save, None) => {
            let rows = rows!(
                connection,
                (String,),
                "SELECT piece FROM career_pieces WHERE player = $1",
                player
            )?;
            career_of(save.generation, rows.iter().map(|(text,)| text))?
        }
    };
    Ok(career.write())
}

pub async fn latest_revision(connection: &mut Connection, player: &str) -> Result<i64> {
    Ok(number!(
        connection,
        "SELECT COALESCE(
             (SELECT MAX(revision) FROM career_pieces WHERE player = $1),
             CASE WHEN career = '' THEN replaced ELSE revision END
         ) FROM saves WHERE player = $1",
        player
    )?)
}

/// About how many bytes the whole career takes to load.
pub async fn whole_size(connection: &mut Connection, player: &str) -> Result<i64> {
    let size = "SELECT piece_bytes + LENGTH(career) FROM saves WHERE player = $1";
    Ok(number!(connection, size, player)?)
}

/// About how many bytes the page that starts at `from` takes to load, with a career of schema 1 that
/// has yet to be cut into pieces.
pub async fn page_size(
    connection: &mut Connection,
    player: &str,
    from: &Cursor,
    bytes: i64,
) -> Result<i64> {
    let whole = "SELECT CAST(LENGTH(career) AS BIGINT) FROM saves WHERE player = $1";
    Ok(number!(connection, whole, player)?
        + pages::size(connection, &TABLE, player, from, bytes).await?)
}

async fn store_rows(write: &mut Write, player: &str, revision: i64, rows: &Rows) -> Result<()> {
    for_each::<()>(
        write,
        "player TEXT, name TEXT, revision BIGINT, bytes BIGINT, piece TEXT",
        Vec::from_iter(rows.iter().map(|(name, text)| (player, name, revision, text.len(), text))),
        "INSERT INTO career_pieces SELECT player, name, revision, bytes, piece FROM batch WHERE TRUE
         ON CONFLICT (player, name) DO UPDATE
         SET revision = excluded.revision, bytes = excluded.bytes, piece = excluded.piece",
    )
    .await?;
    Ok(())
}

/// The generation and the cursor of the device's last replacement, as JSON, or nothing.
async fn last_replacement(write: &mut Write, device: &str) -> Result<String> {
    let found = row!(
        *write,
        (String,),
        "SELECT replacement FROM devices WHERE id = $1",
        device
    )?;
    Ok(found.unwrap_or_default().0)
}

impl Merging {
    /// Decides whether the sent career is merged into the stored one, takes its place, or is left out.
    pub async fn begin(
        write: &mut Write,
        sender: &mut Sender<'_>,
        save: &mut StoredSave,
        sent: Option<&SentCareer>,
    ) -> Result<Self> {
        let before_replacement = Cursor {
            revision: save.replaced,
            after: String::new(),
        };
        // A device's first sync always merges.
        let has_missed_replacement = sender.seen.revision > 0 && *sender.seen <= before_replacement;
        let mut merging = Self {
            replaced: has_missed_replacement,
            ..Self::default()
        };
        let Some(&SentCareer {
            generation,
            replaces,
        }) = sent
        else {
            return Ok(merging);
        };
        sender.has_changed_save |= save.generation.is_none();
        let is_same_generation = *save.generation.get_or_insert(generation) == generation;
        // A device moves its cursor when it takes in an answer, so only a repeat has the same one.
        let replacement = serde_json::to_string(&(generation, sender.seen))?;
        let is_repeat = replaces && last_replacement(write, sender.device).await? == replacement;

        if replaces && is_same_generation {
            // The replacement has been carried out already, or the device has undone it before it was.
            (merging.replaced, merging.wants_all) = (true, true);
        } else if replaces && !is_repeat {
            if latest_revision(write, sender.player).await? >= sender.seen.revision.max(1) {
                return Ok(Self {
                    is_behind: true,
                    ..Self::default()
                });
            }
            run!(
                *write,
                "DELETE FROM career_pieces WHERE player = $1",
                sender.player
            )?;
            (save.generation, save.replaced) = (Some(generation), sender.revision);
            (save.pieces, save.piece_bytes) = (0, 0);
            (sender.has_changed_save, merging.replaced) = (true, false);
        } else if replaces || has_missed_replacement && !is_same_generation {
            // The device's career has been replaced since, so nothing of it is merged.
            merging.replaced = true;
            return Ok(merging);
        }
        if replaces {
            run!(
                *write,
                "UPDATE devices SET replacement = $2 WHERE id = $1",
                sender.device,
                &replacement
            )?;
        }
        merging.target = save.generation;
        Ok(merging)
    }

    /// Merges some of the sent pieces, and gives the names of those that it has dealt with.
    pub async fn merge(
        &mut self,
        write: &mut Write,
        sender: &mut Sender<'_>,
        save: &mut StoredSave,
        sent: Rows,
    ) -> Result<Vec<String>> {
        // Another device has replaced the career since the request's first step.
        if self
            .target
            .take_if(|target| Some(*target) != save.generation)
            .is_some()
        {
            (self.replaced, self.corrected) = (true, Rows::new());
        }
        if self.target.is_none() {
            return Ok(Vec::new());
        }
        let stored: Vec<(String, String)> = for_each(
            write,
            "player TEXT, name TEXT",
            Vec::from_iter(sent.keys().map(|name| (sender.player, name))),
            "SELECT p.name, p.piece FROM batch CROSS JOIN career_pieces p
             WHERE p.player = batch.player AND p.name = batch.name",
        )
        .await?;
        let stored = Rows::from_iter(stored);
        let mut career = career_of(None, stored.values())?;
        career.merge(&career_of(None, sent.values())?);
        let mut changed = Rows::new();
        for (name, text) in rows_of(&career)? {
            if sent.get(&name) != Some(&text) {
                self.corrected.insert(name.clone(), text.clone());
            }
            if stored.get(&name) != Some(&text) {
                check_piece(&text)?;
                changed.insert(name, text);
            }
        }
        if !changed.is_empty() {
            sender.has_changed_save = true;
            let overwritten = Vec::from_iter(changed.keys().filter_map(|name| stored.get(name)));
            save.pieces += (changed.len() - overwritten.len()) as i64;
            save.piece_bytes += bytes_of(changed.values()) - bytes_of(overwritten.into_iter());
            check_size(save.pieces, save.piece_bytes)?;
            store_rows(write, sender.player, sender.revision, &changed).await?;
        }
        Ok(sent.into_keys().collect())
    }

    /// A `career` record with the next of the pieces that the device has not seen.
    pub async fn page(
        self,
        connection: &mut Connection,
        save: &StoredSave,
        query: PageQuery<'_>,
    ) -> Result<(String, Page)> {
        let start = Cursor::default();
        let from = if self.wants_all { &start } else { query.from };
        let (rows, page) = pages::read(connection, &TABLE, PageQuery { from, ..query }).await?;
        let mut pieces = self.corrected;
        pieces.extend(rows);
        Ok((career_of(save.generation, pieces.values())?.write(), page))
    }
}
