//! The packs that come with the game, and the class report's CSV.

use chefdash_formats::PackFile;
use chefdash_formats::class_report::{ReportRow, ReportTable};
use chefdash_lists::{ready_made, report_csv};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::text::Text;
use chefdash_rules::content::words::{Clue, Word};
use chefdash_texts::{LANGUAGES, Words};

fn words_of(pack: &Pack) -> Vec<&Word> {
    assert_eq!(Pack::read(pack.to_json().as_bytes()).as_ref(), Ok(pack));
    pack.levels
        .iter()
        .flat_map(|level| &level.word_list().unwrap().words)
        .collect()
}

#[test]
fn the_times_tables_are_right() {
    let pack = ready_made::times_tables(Text::english("-"));
    assert_eq!(words_of(&pack).len(), 11 * 12);
    for word in words_of(&pack) {
        let Some(Clue::Text(sum)) = &word.clue else {
            panic!("{word:?}")
        };
        let product: u32 = sum
            .split(" × ")
            .map(|factor| factor.parse::<u32>().unwrap())
            .product();
        assert_eq!(word.answer, product.to_string());
    }
}

#[test]
fn every_food_is_spelt_letter_by_letter_in_every_language() {
    for (language, _) in LANGUAGES {
        let pack = ready_made::foods(Text::english("-"), &Words::built_in(language));
        assert_eq!(words_of(&pack).len(), 56);
        for word in words_of(&pack) {
            assert!(
                word.pieces().iter().all(|piece| piece.chars().count() == 1),
                "{word:?}"
            );
        }
    }
}

#[test]
fn a_spreadsheet_takes_every_text_of_a_report_as_text() {
    let row = |clue: &str, answer: &str, misses| ReportRow {
        word: Word {
            clue: Some(Clue::Text(clue.into())),
            answer: answer.into(),
        },
        misses,
    };
    let table = ReportTable {
        pupils: vec!["=cmd".into(), "Zoë, \"Z\"".into()],
        rows: vec![
            row("@SUM(A1)", "1/2", vec![Some(2), Some(1)]),
            row("a;=1+1", "é|té", vec![None, Some(0)]),
        ],
    };
    let expected = "\u{feff}Clue,Answer,Missed by,'=cmd,\"Zoë, \"\"Z\"\"\"\n'@SUM(A1),'1/2,2,2,1\na;'=1+1,été,0,,0\n";
    assert_eq!(report_csv(&table, &Words::english()), expected);
}
