//! Published packs, their proofs and their likes.
//!
//! A pack is visible unless the operator has hidden it or has banned its author.

use crate::database::{Connection, Parameter, run};
use chefdash_formats::wire::PackOrder;

row_structs! {
    pub struct ListingRow {
        pub id: String,
        /// A JSON object with the pack's name in each language.
        pub name: String,
        pub author_id: String,
        pub author_name: String,
        pub levels: i64,
        pub difficulty: i64,
        pub likes: i64,
        pub is_liked: bool,
        pub published: i64,
        pub remix_of: Option<String>,
        pub dish: String,
    }

    pub struct PackFileRow {
        pub id: String,
        pub file: String,
    }
}

/// Builds a statement that selects the [`ListingRow`]s of visible packs, as the player `$1` sees them.
macro_rules! select_listings {
    ($($rest:literal),*) => {
        concat!(
            "SELECT k.id, k.name, p.id, p.name, k.levels, k.difficulty, k.likes,
                 (SELECT COUNT(*) FROM likes WHERE player = $1 AND pack = k.id), k.published,
                 (SELECT o.id FROM packs o WHERE o.id = k.remix_of AND o.hidden = 0), k.dish
             FROM packs k JOIN players p ON p.id = k.author WHERE k.hidden = 0 AND p.banned = 0 ",
            $($rest),*
        )
    };
}

queries! {
    /// Finds a visible pack by its whole id or its short one.
    pub fn find_listing(viewer: &str, pack: &str) -> Option<ListingRow> =
        select_listings!("AND (k.id = $2 OR k.short = $2)");

    /// Finds a visible pack by its whole id or its short one.
    pub fn find_file(pack: &str) -> Option<PackFileRow> =
        "SELECT k.id, k.file FROM packs k JOIN players p ON p.id = k.author
         WHERE (k.id = $1 OR k.short = $1) AND k.hidden = 0 AND p.banned = 0";

    /// Returns a JSON object with the code of the author's replay for each level id.
    pub fn proofs(pack: &str) -> Option<String> = "SELECT proofs FROM packs WHERE id = $1";

    pub fn exists(pack: &str) -> bool = "SELECT COUNT(*) FROM packs WHERE id = $1";

    /// Returns `None` unless this author has published the pack.
    pub fn is_hidden(pack: &str, author: &str) -> Option<bool> =
        "SELECT hidden FROM packs WHERE id = $1 AND author = $2";

    pub fn set_hidden(pack: &str, is_hidden: bool) -> () =
        "UPDATE packs SET hidden = $2 WHERE id = $1";

    /// Returns the file of the deleted pack.
    pub fn delete(pack: &str) -> Option<String> = "DELETE FROM packs WHERE id = $1 RETURNING file";

    pub fn set_folded_author(author: &str, folded_name: &str) -> () =
        "UPDATE packs SET folded_author = $2 WHERE author = $1";

    pub fn ids_of_author(author: &str) -> Vec<String> =
        "SELECT id FROM packs WHERE author = $1 ORDER BY id";

    /// Whether another player has sent a score or a proof with the same timing of taps.
    pub fn are_taps_copied(taps_hash: &str, player: &str) -> bool =
        "SELECT (SELECT COUNT(*) FROM scores WHERE taps = $1 AND player <> $2)
              + (SELECT COUNT(*) FROM proofs f JOIN packs k ON k.id = f.pack WHERE f.taps = $1 AND k.author <> $2)";

    pub fn insert_proof_taps(taps_hash: &str, pack: &str) -> () =
        "INSERT INTO proofs VALUES ($1, $2) ON CONFLICT DO NOTHING";

    pub fn count_likes_by(player: &str) -> i64 = "SELECT COUNT(*) FROM likes WHERE player = $1";

    pub fn insert_like(player: &str, pack: &str) -> () = "INSERT INTO likes VALUES ($1, $2)";

    pub fn delete_like(player: &str, pack: &str) -> () =
        "DELETE FROM likes WHERE player = $1 AND pack = $2";

    /// Returns the pack's new number of likes.
    pub fn add_to_likes(pack: &str, change: i64) -> i64 =
        "UPDATE packs SET likes = likes + $2 WHERE id = $1 RETURNING likes";

    /// Lowers the number of likes of every pack that the player likes.
    pub fn subtract_likes_by(player: &str) -> () =
        "UPDATE packs SET likes = likes - 1 WHERE id IN (SELECT pack FROM likes WHERE player = $1)";
}

/// A search uses this many of its words, and ignores the rest.
const SEARCH_WORDS: usize = 6;

pub struct Search<'a> {
    pub viewer: &'a str,
    /// Folded words. Each must be a part of the name of the pack, of a level or of the author.
    pub text: &'a str,
    pub order: PackOrder,
    pub limit: i64,
    pub offset: i64,
}

pub async fn search(
    connection: &mut Connection,
    search: Search<'_>,
) -> sqlx::Result<Vec<ListingRow>> {
    macro_rules! ordered_by {
        ($order:literal) => {
            select_listings!(
                "AND (k.words LIKE $4 ESCAPE '\\' OR k.folded_author LIKE $4 ESCAPE '\\')
                 AND (k.words LIKE $5 ESCAPE '\\' OR k.folded_author LIKE $5 ESCAPE '\\')
                 AND (k.words LIKE $6 ESCAPE '\\' OR k.folded_author LIKE $6 ESCAPE '\\')
                 AND (k.words LIKE $7 ESCAPE '\\' OR k.folded_author LIKE $7 ESCAPE '\\')
                 AND (k.words LIKE $8 ESCAPE '\\' OR k.folded_author LIKE $8 ESCAPE '\\')
                 AND (k.words LIKE $9 ESCAPE '\\' OR k.folded_author LIKE $9 ESCAPE '\\')
                 ORDER BY ",
                $order,
                ", k.id LIMIT $2 OFFSET $3"
            )
        };
    }
    let sql = match search.order {
        PackOrder::New => ordered_by!("k.published DESC"),
        PackOrder::Liked => ordered_by!("k.likes DESC, k.published DESC"),
        PackOrder::Easy => ordered_by!("k.difficulty, k.published"),
        PackOrder::Hard => ordered_by!("k.difficulty DESC, k.published DESC"),
    };
    let escaped = search
        .text
        .replace('\\', "\\\\")
        .replace('%', "\\%")
        .replace('_', "\\_");
    // Quotation marks around a word are not a part of it. A missing word matches every pack.
    let mut words = escaped.split(' ').map(|word| word.trim_matches('\''));
    let patterns: [String; SEARCH_WORDS] =
        std::array::from_fn(|_| format!("%{}%", words.next().unwrap_or_default()));
    let mut parameters = vec![
        search.viewer.into(),
        search.limit.into(),
        search.offset.into(),
    ];
    parameters.extend(patterns.iter().map(|pattern| Parameter::Text(pattern)));
    run(connection, sql, &parameters).await
}

pub struct NewPack<'a> {
    pub id: &'a str,
    pub short_id: &'a str,
    pub author: &'a str,
    /// A JSON object with the pack's name in each language.
    pub name: &'a str,
    /// The names that a search looks in, folded.
    pub search_text: &'a str,
    pub folded_author: &'a str,
    pub levels: i64,
    pub difficulty: i64,
    /// The id of the pack that this one was made from, or an empty string.
    pub remix_of: &'a str,
    pub published: i64,
    pub file: &'a str,
    pub proofs: &'a str,
    pub dish: &'a str,
}

/// Changes nothing if a pack with the same id exists.
pub async fn insert(connection: &mut Connection, pack: NewPack<'_>) -> sqlx::Result<()> {
    let parameters = [
        pack.id.into(),
        pack.short_id.into(),
        pack.author.into(),
        pack.name.into(),
        pack.search_text.into(),
        pack.levels.into(),
        pack.difficulty.into(),
        pack.remix_of.into(),
        pack.published.into(),
        pack.file.into(),
        pack.proofs.into(),
        pack.dish.into(),
        pack.folded_author.into(),
    ];
    run(
        connection,
        "INSERT INTO packs (id, short, author, name, words, levels, difficulty, remix_of, published, file, proofs, dish, folded_author)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ON CONFLICT DO NOTHING",
        &parameters,
    )
    .await
}
