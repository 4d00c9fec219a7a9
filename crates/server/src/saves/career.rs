//! A save's career, which is stored as its pieces so that a sync touches only those that it names.

use super::Sender;
use super::pages::{self, PageQuery, Table};
use crate::database::{Connection, Write, for_each};
use crate::players::secrets;
use crate::{Refusal, Result, limits};
use chefdash_career::progress::{Career, Generation, Piece};
use chefdash_formats::v1::save::part::Unreadable;
use chefdash_formats::v2::save::Record;
use chefdash_formats::wire::{Cursor, SyncAnswer};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

const TABLE: Table = Table {
    totals:
        "SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT), COALESCE(MAX(bytes), 0) FROM career_pieces
             WHERE player = $1 AND (revision, name) > ($2, $3)",
    sizes: "SELECT revision, name, bytes FROM career_pieces
            WHERE player = $1 AND (revision, name) > ($2, $3) ORDER BY revision, name",
    texts: "SELECT name, piece FROM career_pieces
            WHERE player = $1 AND (revision, name) > ($2, $3) AND (revision, name) <= ($4, $5)",
};

/// The texts of pieces, by the names of their rows.
type Rows = BTreeMap<String, String>;

/// A player's row of `saves`.
pub struct StoredSave {
    pub revision: i64,
    /// The revision at which a device last reset or replaced the career.
    replaced: i64,
    /// `None` until a career has been sent.
    generation: Option<Generation>,
}

/// The career in a request.
pub struct SentCareer {
    career: Career,
    rows: Rows,
    replaces: bool,
}

/// What came of it.
#[derive(Default)]
pub struct Merged {
    pub has_changed: bool,
    /// The pieces that the request had, as it had them.
    sent: Rows,
    /// Those of them that the server has a different version of.
    corrected: Rows,
    is_behind: bool,
    replaced: bool,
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
    pub fn read(text: &RawValue, replaces: bool) -> Result<Self> {
        check_size(0, text.get().len() as i64)?;
        let career = read_career(text.get())?;
        let rows = rows_of(&career)?;
        check_size(rows.len() as i64, 0)?;
        Ok(Self {
            career,
            rows,
            replaces,
        })
    }
}

impl StoredSave {
    pub async fn store(&self, write: &mut Write, player: &str) -> Result<()> {
        run!(
            *write,
            "INSERT INTO saves (player, revision, replaced, career, generation) VALUES ($1, $2, $3, '', $4)
             ON CONFLICT (player) DO UPDATE SET revision = $2, replaced = $3, career = '', generation = $4",
            player,
            self.revision,
            self.replaced,
            serde_json::to_string(&self.generation)?,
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
        (i64, i64, String, String),
        "SELECT revision, replaced, generation, career FROM saves WHERE player = $1",
        player
    )?;
    let (revision, replaced, generation, whole) =
        found.unwrap_or((0, 0, "null".into(), String::new()));
    let save = StoredSave {
        revision,
        replaced,
        generation: serde_json::from_str(&generation)?,
    };
    let whole = Some(whole).filter(|text| !text.is_empty());
    Ok((save, whole.map(|text| read_career(&text)).transpose()?))
}

/// Reads the player's row. A career that is still one text is cut into its pieces now.
pub async fn open_save(write: &mut Write, player: &str) -> Result<StoredSave> {
    let (mut save, whole) = find_save(write, player).await?;
    if let Some(career) = whole {
        save.generation = Some(career.generation);
        store_rows(write, player, save.revision, &rows_of(&career)?).await?;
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

/// Merges the sent career into the stored one, or puts it in its place if the device says so.
pub async fn merge(
    write: &mut Write,
    sender: &Sender<'_>,
    save: &mut StoredSave,
    sent: Option<SentCareer>,
) -> Result<Merged> {
    // A device's first sync always merges.
    let has_missed_replacement = sender.seen.revision > 0
        && sender.seen
            <= Cursor {
                revision: save.replaced,
                after: String::new(),
            };
    let mut merged = Merged {
        replaced: has_missed_replacement,
        ..Merged::default()
    };
    let Some(sent) = sent else {
        return Ok(merged);
    };
    let generation = sent.career.generation;
    merged.has_changed = save.generation.is_none();
    let is_same_line = *save.generation.get_or_insert(generation) == generation;
    let replacement = if sent.replaces {
        serde_json::to_string(&generation)?
    } else {
        String::new()
    };
    let is_repeat = last_replacement(write, sender.device).await? == replacement;

    if sent.replaces && is_same_line {
        // The replacement has been carried out already, or the device has undone it before it was.
        (merged.replaced, merged.wants_all) = (true, true);
    } else if sent.replaces && !is_repeat {
        if latest_revision(write, sender.player).await? >= sender.seen.revision.max(1) {
            return Ok(Merged {
                is_behind: true,
                ..Merged::default()
            });
        }
        run!(
            *write,
            "DELETE FROM career_pieces WHERE player = $1",
            sender.player
        )?;
        (save.generation, save.replaced) = (Some(generation), sender.revision);
        (merged.has_changed, merged.replaced) = (true, false);
    } else if sent.replaces || has_missed_replacement && !is_same_line {
        // The device's career has been replaced since, so nothing of it is merged.
        merged.replaced = true;
        return Ok(merged);
    }
    if !is_repeat {
        run!(
            *write,
            "UPDATE devices SET replacement = $2 WHERE id = $1",
            sender.device,
            &replacement
        )?;
    }
    merge_pieces(write, sender, sent, &mut merged).await?;
    Ok(merged)
}

/// The generation that the device's last accepted request put in the career's place, or nothing.
async fn last_replacement(write: &mut Write, device: &str) -> Result<String> {
    let found = row!(
        *write,
        (String,),
        "SELECT replacement FROM devices WHERE id = $1",
        device
    )?;
    Ok(found.unwrap_or_default().0)
}

async fn merge_pieces(
    write: &mut Write,
    sender: &Sender<'_>,
    sent: SentCareer,
    merged: &mut Merged,
) -> Result<()> {
    let stored: Vec<(String, String)> = for_each(
        write,
        "player TEXT, name TEXT",
        Vec::from_iter(sent.rows.keys().map(|name| (sender.player, name))),
        "SELECT p.name, p.piece FROM batch CROSS JOIN career_pieces p
         WHERE p.player = batch.player AND p.name = batch.name",
    )
    .await?;
    let stored = Rows::from_iter(stored);
    let mut career = career_of(None, stored.values())?;
    career.merge(&sent.career);
    let mut changed = Rows::new();
    for (name, text) in rows_of(&career)? {
        if sent.rows.get(&name) != Some(&text) {
            merged.corrected.insert(name.clone(), text.clone());
        }
        if stored.get(&name) != Some(&text) {
            Refusal::if_full(
                text.len() as i64 - 1,
                limits::PIECE_BYTES,
                "bytes in one piece of progress",
            )?;
            changed.insert(name, text);
        }
    }
    merged.sent = sent.rows;
    if changed.is_empty() {
        return Ok(());
    }
    merged.has_changed = true;
    store_rows(write, sender.player, sender.revision, &changed).await?;
    let sizes = row!(
        *write,
        (i64, i64),
        "SELECT COUNT(*), CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM career_pieces WHERE player = $1",
        sender.player
    )?;
    let (pieces, bytes) = sizes.unwrap_or_default();
    check_size(pieces, bytes)
}

impl Merged {
    /// Puts in the answer a page of about `page_bytes`, or with `None` the whole career.
    pub async fn answer(
        self,
        write: &mut Write,
        sender: &Sender<'_>,
        save: &StoredSave,
        page_bytes: Option<i64>,
        answer: &mut SyncAnswer,
    ) -> Result<()> {
        let start = Cursor::default();
        let query = PageQuery {
            player: sender.player,
            from: if self.wants_all || page_bytes.is_none() {
                &start
            } else {
                &sender.seen
            },
            bytes: page_bytes.unwrap_or(i64::MAX),
            latest: save.revision,
            was_sent: &|name| self.sent.contains_key(name),
        };
        let (rows, page) = pages::read(write, &TABLE, query).await?;
        let mut rows = Rows::from_iter(rows);
        if page_bytes.is_some() {
            rows.retain(|name, _| !self.sent.contains_key(name));
            rows.extend(self.corrected);
            answer.page = Some(page);
        }
        answer.career = Some(RawValue::from_string(
            career_of(save.generation, rows.values())?.write(),
        )?);
        (answer.replaced, answer.behind) = (self.replaced, self.is_behind);
        Ok(())
    }
}
