//! Lists as people paste and save them.

use chefdash_lists::{List, ListTrouble, MAX_BYTES, MAX_ITEMS, read};
use chefdash_rules::content::text::Text;
use chefdash_rules::content::words::Clue;
use chefdash_texts::Words;
use proptest::prelude::*;
use std::io::{Cursor, Write};

/// The items as `clue>answer`, joined by ` / `.
fn items(list: &List) -> String {
    let items = list.items.iter().map(|item| match &item.word.clue {
        Some(Clue::Text(clue)) => format!("{clue}>{}", item.word.answer),
        _ => item.word.answer.clone(),
    });
    Vec::from_iter(items).join(" / ")
}

fn remarks(list: &List) -> String {
    Vec::from_iter(
        list.remarks
            .iter()
            .map(|remark| remark.describe(&Words::english())),
    )
    .join("\n")
}

#[track_caller]
fn assert_reads(bytes: &[u8], title: Option<&str>, expected: &str) {
    let list = read(bytes, false);
    let context = format!("{:?}\n{}", String::from_utf8_lossy(bytes), remarks(&list));
    assert_eq!(
        (list.title.as_deref(), &*items(&list)),
        (title, expected),
        "{context}"
    );
    assert!(list.pack(&Text::english("-")).is_ok(), "{context}");
}

/// Each sample, with its title and its items.
#[rustfmt::skip]
const SAMPLES: [(&str, Option<&str>, &str); 26] = [
    ("pear\nplum\n", None, "pear / plum"),
    ("Monday's test\n\n1. knee\n2) gnome\n\n(3) Tuesday\n", Some("Monday's test"), "knee / gnome / Tuesday"),
    ("Unit 3, part 1\n1.\tone - eins\n2.\ttwo - zwei", Some("Unit 3, part 1"), "one>eins / two>zwei"),
    ("Birds:\n• owl\n- wren\n* ice gull", Some("Birds"), "owl / wren / ice gull"),
    ("Colours\nred,rojo\nblue,azul", Some("Colours"), "red>rojo / blue>azul"),
    ("Colours;\n;\nWord;Meaning\nred;rot\n;\n\"blue; sad\";blau\n", Some("Colours"), "red>rot / blue; sad>blau"),
    ("Term, Definition\nsun, sol\n\"yes, sir\", \"sí, señor\"", None, "sun>sol / yes, sir>sí, señor"),
    ("French, week 7\nTerm, Definition\nsea, mer\nsky, ciel", Some("French, week 7"), "sea>mer / sky>ciel"),
    ("cat,Katze\nquestion,Frage\ndog,Hund", None, "cat>Katze / question>Frage / dog>Hund"),
    ("Answer\tClue\nSonne\tsun\nMond\tmoon", None, "sun>Sonne / moon>Mond"),
    ("No.,English,French\n1,sea,mer\n2,sky,ciel", None, "sea>mer / sky>ciel"),
    ("\tsea\tmer\t\n\tsky\tciel\t", None, "sea>mer / sky>ciel"),
    ("9 - 4 = 5\n6 × 7=42\n-2 + 1 = -1", None, "9 - 4>5 / 6 × 7>42 / -2 + 1>-1"),
    ("9 - 4,5\n8 - 1,7", None, "9 - 4>5 / 8 - 1>7"),
    ("2 + 2 =;4\n1,5 + 1 =;2,5", None, "2 + 2 =>4 / 1,5 + 1 =>2,5"),
    ("good day, sir\tguten Tag\n\"Hi,\" she said\thallo", None, "good day, sir>guten Tag / \"Hi,\" she said>hallo"),
    ("\"two\nlines\"\tzwei\none\teins", None, "two lines>zwei / one>eins"),
    ("well-known – bekannt\nyes, please - ja, bitte\nT-Shirt", None, "well-known>bekannt / yes, please>ja, bitte / T-Shirt"),
    ("sun,sol;moon,luna;", None, "sun>sol / moon>luna"),
    ("sun\nsol\n\nmoon\nluna\n\nstar\nestrella\n", None, "sun>sol / moon>luna / star>estrella"),
    ("sun\n\nmoon\n\nstar\n", None, "sun / moon / star"),
    ("I agree\n\"No, thanks\"\nSee you", None, "I agree / No, thanks / See you"),
    ("sep=;\nsea, ocean;mer", None, "sea, ocean>mer"),
    ("#separator:tab\n#html:true\n#deck column:1\n#tags column:4\nJP\t<i>a</i>&nbsp;dog[sound:d.mp3]\tいぬ\tpets\nJP\t\"x &lt; \"\"y\"\"\"\tそう\t", None, "a dog>いぬ / x < \"y\">そう"),
    ("<b>x</b>\t=SUM(A1)\ne\u{301}te\u{301}\t\u{200f}صيف", None, "<b>x</b>>=SUM(A1) / été>صيف"),
    ("1. Mai = Tag der Arbeit\nOstern = Fest\nAdvent = Zeit", None, "1. Mai>Tag der Arbeit / Ostern>Fest / Advent>Zeit"),
];

#[test]
fn each_sample_reads_the_same_with_other_line_ends_encodings_and_spacing() {
    for (text, title, expected) in SAMPLES {
        for line_end in ["\n", "\r\n", "\r", " \n", "\n "] {
            let text = format!("{}{line_end}{line_end}", text.replace('\n', line_end));
            let utf16 = |unit: fn(u16) -> [u8; 2]| {
                Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(unit))
            };
            for bytes in [
                text.clone().into(),
                format!("\u{feff}{text}").into(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
            ] {
                assert_reads(&bytes, title, expected);
            }
        }
    }
}

#[test]
fn a_list_reads_the_same_with_each_separator() {
    for separator in [
        "\t", ",", ", ", ";", " ; ", " - ", " – ", "  -  ", "=", " = ",
    ] {
        for gap in ["\n", "\n\n"] {
            let text = ["Term_Definition", "the sea_la mer", "7 × 8_56", "1_one"]
                .join(gap)
                .replace('_', separator);
            assert_reads(text.as_bytes(), None, "the sea>la mer / 7 × 8>56 / 1>one");
        }
    }
}

#[test]
fn a_csv_in_one_of_excels_code_pages_is_read_and_the_guess_is_said() {
    use encoding_rs::*;
    for (encoding, clue, answer) in [
        (WINDOWS_1252, "a pupil", "élève"),
        (WINDOWS_1252, "street", "Straße"),
        (WINDOWS_1250, "four apples", "čtyři červená jablíčka"),
        (WINDOWS_1251, "school", "школа"),
        (WINDOWS_1256, "school", "المدرسة"),
        (SHIFT_JIS, "school", "がっこう"),
        (GBK, "school", "我们的学校"),
    ] {
        let text = format!("{clue};{answer}\r\n");
        let list = read(&encoding.encode(&text).0, false);
        assert_eq!(items(&list), format!("{clue}>{answer}"));
        assert_eq!(
            list.remarks[0].trouble,
            ListTrouble::Encoding(encoding.name())
        );
    }
}

#[test]
fn swapping_leaves_an_answer_that_stands_alone() {
    assert_eq!(
        items(&read(b"sun = sol\nmoon = luna\nagua", true)),
        "sol>sun / luna>moon / agua"
    );
}

#[test]
fn what_is_ambiguous_or_cannot_be_played_is_refused_with_its_line() {
    for (text, expected) in [
        (
            "sun - sol\nmoon, luna\nstar",
            "Line 2: It is split at “,”, but line 1 is split at “-”.",
        ),
        (
            "I agree\nNo, thanks\nSee you",
            "Line 2: It has “,”, which most lines lack",
        ),
        (
            "sun,sol\nmoon,luna,lune",
            "Line 2: It has more than a clue and an answer.",
        ),
        (
            "sun\tsol\n\nmoon\t\nstar\testrella",
            "Line 3: It has no answer.",
        ),
        (
            "ok\nabcdefghijklmnopqrstuvwxy",
            "Line 2: The answer cannot be played: it has 25 pieces and the limit is 24; split it into fewer with |",
        ),
        ("a\u{7}\tb", "Line 1: The clue cannot be shown"),
        (" \n;\n", "The list is empty."),
        ("a\0b", "This cannot be read as text"),
        (
            &"a\n".repeat(MAX_ITEMS + 1),
            "The list has more than 2000 items.",
        ),
        (&"a".repeat(MAX_BYTES + 1), "The list is too large."),
    ] {
        let list = read(text.as_bytes(), false);
        assert!(remarks(&list).starts_with(expected), "{}", remarks(&list));
        assert!(list.pack(&Text::english("-")).is_err());
    }
}

#[test]
fn every_guess_is_said() {
    for (text, expected) in [
        ("Pets\n\ncat\ndog", "Line 1: “Pets” is taken as the title."),
        (
            "Front,Back\ncat,gato",
            "Line 1: “Front, Back” is taken as a header, and left out.",
        ),
        (
            "Unit 2 - Pets\n\ncat - gato\ndog - perro",
            "Line 1: It is kept as an item.",
        ),
        (
            "1,000 + 1 = 1001",
            "Line 1: The lines are split at “=”, though “,” would fit too.",
        ),
        ("1\tknee\n2\tgnome", "The first column counts up"),
        (
            "knee\n2. gnome\nwrist",
            "Line 2: Its number or bullet is kept",
        ),
        ("cat = gato\nagua", "Line 2: It has no clue"),
        (
            "big = grande\nbig = gordo",
            "Line 2: Line 1 has the same clue",
        ),
    ] {
        let said = remarks(&read(text.as_bytes(), false));
        assert!(said.starts_with(expected), "{said}");
    }
}

#[test]
fn a_first_line_that_may_be_a_title_is_kept_and_pointed_out() {
    let list = read(b"Week 7 spellings\ncat\ndog", false);
    assert_eq!(items(&list), "Week 7 spellings / cat / dog");
    assert!(remarks(&list).starts_with("Line 1: It is kept as an item."));
    assert_eq!(remarks(&read(b"ice cream\nhot dog\npie", false)), "");
}

#[test]
fn a_list_with_no_title_is_named_after_its_first_items_and_gives_no_answer_away() {
    let name = |text: &str| read(text.as_bytes(), false).name(&Words::english());
    assert_eq!(name("cat\ndog\nfi|sh\nbird"), "cat, dog, fish");
    assert_eq!(name("cat = gato\ndog = perro"), "cat, dog");
    assert_eq!(
        name("A place to borrow books = library\nOpposite of cheap = dear"),
        "A place to borrow books"
    );
    assert_eq!(name(""), "Word list");
}

#[test]
fn a_long_list_becomes_levels_of_twenty_that_fit_in_a_room() {
    let text = String::from_iter(
        (0..1000).map(|number| format!("the meaning of word {number}\tword{number}\n")),
    );
    let pack = read(text.as_bytes(), false)
        .pack(&Text::english("-"))
        .unwrap();
    assert!(pack.levels.len() == 50 && pack.levels.iter().all(|level| level.recipes.len() == 20));
    assert_eq!(pack.levels[49].name.get("en"), "981–1000");
    let stages = pack
        .levels
        .into_iter()
        .map(|level| chefdash_rules::modes::Stage::new("mine", level));
    let codes = Vec::from_iter(stages.map(chefdash_formats::room::level_code));
    assert!(
        codes.len() <= chefdash_formats::room::MAX_LEVELS
            && chefdash_formats::room::levels_fit(&codes)
    );
}

#[test]
fn long_sentences_make_shorter_levels_and_none_is_lost() {
    let sentence =
        |line| Vec::from_iter((0..24).map(|word| format!("l{line}w{word}"))).join(" ") + "\n";
    let pack = read(String::from_iter((0..20).map(sentence)).as_bytes(), false)
        .pack(&Text::english("-"))
        .unwrap();
    assert_eq!(
        Vec::from_iter(pack.levels.iter().map(|level| level.recipes.len())),
        [8, 8, 4]
    );
}

/// An xlsx file whose first sheet has these `rows`. Its second sheet has one cell, and style 1 is a date.
fn workbook(rows: &str) -> Vec<u8> {
    const RELATIONSHIPS: &str =
        "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id, kind, target| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#)
    };
    let sheet = |rows| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let sheets =
        r#"<sheet name="Words" sheetId="1" r:id="a"/><sheet name="Marks" sheetId="2" r:id="b"/>"#;
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [
        (
            "_rels/.rels",
            format!(
                "<Relationships>{}</Relationships>",
                link("w", "officeDocument", "xl/workbook.xml")
            ),
        ),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{sheets}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!(
                "<Relationships>{}{}</Relationships>",
                link("a", "worksheet", "worksheets/1.xml"),
                link("b", "worksheet", "worksheets/2.xml")
            ),
        ),
        (
            "xl/sharedStrings.xml",
            "<sst><si><t>Begriff</t></si><si><t>Definition</t></si><si><t>7 × 8</t></si></sst>"
                .into(),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#
                .into(),
        ),
        ("xl/worksheets/1.xml", sheet(rows)),
        (
            "xl/worksheets/2.xml",
            sheet(r#"<row r="1"><c r="A1"><v>1</v></c></row>"#),
        ),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_the_values_of_its_first_sheet() {
    let rows = r#"<row r="2"><c r="B2" t="s"><v>0</v></c><c r="C2" t="s"><v>1</v></c></row>
        <row r="3"><c r="B3" t="s"><v>2</v></c><c r="C3"><f>7*8</f><v>56</v></c></row>
        <row r="1048576"><c r="B1048576" t="inlineStr"><is><t>a, b</t></is></c><c r="C1048576"><v>0.30000000000000004</v></c></row>"#;
    assert_reads(&workbook(rows), None, "7 × 8>56 / a, b>0.3");
    let said = remarks(&read(&workbook(rows), false));
    assert!(
        said.contains("not “Marks”") && said.contains("Line 1048576: A number is read as 0.3"),
        "{said}"
    );
}

#[test]
fn a_workbook_with_a_date_or_that_unpacks_to_too_much_is_refused() {
    let first_trouble = |bytes: &[u8]| read(bytes, false).remarks.remove(0).trouble;
    assert_eq!(
        first_trouble(&workbook(
            r#"<row r="1"><c r="A1" s="1"><v>46000</v></c></row>"#
        )),
        ListTrouble::DateOrError
    );
    let bomb = workbook(&" ".repeat(17 << 20));
    assert!(bomb.len() < MAX_BYTES);
    assert_eq!(first_trouble(&bomb), ListTrouble::TooLarge);
    assert_eq!(first_trouble(&workbook("")[..200]), ListTrouble::NotAList);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(1500) })]

    #[test]
    fn any_text_gives_a_whole_pack_or_a_fault(text in r#"([a1é猫 \t\n,;="|•.)#:\u{200b}\u{301}-]| - |\n\n|Term|#html:true\n){0,30}"#, swap: bool) {
        let list = read(text.as_bytes(), swap);
        match list.pack(&Text::english(list.name(&Words::english()))) {
            Ok(pack) => prop_assert_eq!(pack.levels.iter().map(|level| level.recipes.len()).sum::<usize>(), list.items.len()),
            Err(_) => prop_assert!(list.remarks[0].is_fault()),
        }
    }
}
