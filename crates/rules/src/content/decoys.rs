//! Decoys are the wrong tiles of a word level. Replays depend on these tables, so they must not change.

use unicode_segmentation::UnicodeSegmentation;

/// Each group is a letter and the ones that differ from it only by an accent or by their size.
const LOOKALIKES: &str = "aáàâäãå eéèêë iíìîï oóòôöõø uúùûü cç nñ yýÿ sß AÁÀÂÄÃÅ EÉÈÊ IÍÎ OÓÔÖØ UÚÜ CÇ NÑ \
    её ий やゃ ゆゅ よょ つっづ かが きぎ くぐ けげ こご さざ しじ すず せぜ そぞ ただ ちぢ てで とど はばぱ ひびぴ ふぶぷ \
    へべぺ ほぼぽ ヤャ ユュ ヨョ ツッ カガ キギ クグ コゴ サザ シジ スズ タダ テデ トド ハバパ ヒビピ フブプ ヘベペ ホボポ \
    اأإآ هة يى";

/// The first and last character of each script, and some of its common letters. The last is for any
/// piece that fits no other.
const SCRIPTS: [(char, char, &str); 10] = [
    ('0', '9', "0123456789"),
    ('\u{370}', '\u{3FF}', "αεοινστρκμπλ"),
    ('\u{400}', '\u{52F}', "оеаинтсрвлкм"),
    ('\u{590}', '\u{5FF}', "יוהלארתבמשנד"),
    ('\u{600}', '\u{6FF}', "اليمونرتبعدس"),
    ('\u{3040}', '\u{309F}', "いんうしかのとたてくなり"),
    ('\u{30A0}', '\u{30FF}', "ンスルトラリイクアマレタ"),
    ('\u{3400}', '\u{9FFF}', "人大小中山水日月木火子手"),
    ('\u{AC00}', '\u{D7AF}', "가나다라마바사아자이고기"),
    ('\0', char::MAX, "etaoinsrldum"),
];

/// An [`Ingredient`](super::level::Ingredient) can number this many pieces.
const MOST_PIECES: usize = 256;

fn only_character(piece: &str) -> Option<char> {
    let mut characters = piece.chars();
    characters.next().filter(|_| characters.next().is_none())
}

fn script_of(piece: &str) -> usize {
    let first = piece.chars().next().unwrap_or_default();
    let fits = |&(from, to, _): &(char, char, &str)| (from..=to).contains(&first);
    SCRIPTS.iter().position(fits).unwrap_or_default()
}

fn lookalikes_of(piece: &str) -> Option<&'static str> {
    let letter = only_character(piece)?;
    LOOKALIKES.split(' ').find(|group| group.contains(letter))
}

/// Adds the decoys for a level whose answers have these `pieces`. There are then enough for any grid.
pub(super) fn add_to(pieces: &mut Vec<String>) {
    let mut wanted = String::new();
    // A letter with an accent brings its plain form, and the first other accent.
    for piece in &*pieces {
        if let Some(group) = lookalikes_of(piece).filter(|group| !group.starts_with(piece)) {
            wanted.extend(
                group
                    .chars()
                    .filter(|&letter| !piece.starts_with(letter))
                    .take(2),
            );
        }
    }
    let mut scripts = Vec::from_iter(pieces.iter().map(|piece| script_of(piece)));
    scripts.sort_unstable();
    scripts.dedup();
    wanted.extend(scripts.into_iter().map(|script| SCRIPTS[script].2));
    // These signs fill a grid when nothing else is left, as after the ten digits.
    wanted += "+−×÷=?!&%#@$";
    for letter in wanted.chars().map(String::from) {
        if pieces.len() < MOST_PIECES && !pieces.contains(&letter) {
            pieces.push(letter);
        }
    }
}

/// How well `decoy` passes for `piece`, where more is better.
pub(crate) fn likeness(decoy: &str, piece: &str) -> u8 {
    let is_letter = |piece: &str| piece.graphemes(true).nth(1).is_none();
    let is_sign = |piece: &str| {
        only_character(piece)
            .is_some_and(|sign| sign.is_ascii_punctuation() || "−×÷".contains(sign))
    };
    if lookalikes_of(piece).is_some_and(|group| lookalikes_of(decoy) == Some(group)) {
        4
    } else if is_sign(decoy) && !is_sign(piece) {
        0
    } else if script_of(decoy) != script_of(piece) {
        1
    } else if is_letter(decoy) != is_letter(piece) {
        2
    } else {
        3
    }
}
