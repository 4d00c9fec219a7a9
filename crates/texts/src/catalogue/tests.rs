use super::{Catalogue, TextDownload, is_language_tag};
use std::process::Command;
use std::{env, fs};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

const ENGLISH: &str = r#"{
    "a": {"hi": "Hi {{name}}, from {{town}}", "cat_one": "{{count}} cat", "cat_other": "{{count}} cats"},
    "house_packs": {"Noon": "Noon"},
    "language": {"name": "English"}
}"#;

fn english() -> Catalogue {
    Catalogue::read(ENGLISH).unwrap()
}

/// A language that differs from English in one place.
fn changed(from: &str, to: &str) -> Catalogue {
    assert!(ENGLISH.contains(from));
    Catalogue::read(&ENGLISH.replace(from, to)).unwrap()
}

fn faults(from: &str, to: &str) -> Vec<String> {
    changed(from, to).faults_against(&english())
}

fn locale_file(tag: &str) -> Catalogue {
    Catalogue::read(&fs::read_to_string(format!("{ROOT}/locales/{tag}.json")).unwrap()).unwrap()
}

#[test]
fn a_missing_text_slot_or_plural_form_is_a_fault() {
    assert_eq!(faults("cat_one", "cat_few"), [""; 0]);
    assert_eq!(
        faults("\"hi", "\"ho"),
        ["a.ho is not in en.json", "a.hi is missing"]
    );
    assert_eq!(
        faults("{{name}}", "{{nom}}"),
        [r#"a.hi must have the slots of "Hi {{name}}, from {{town}}""#]
    );
    assert_eq!(
        faults("English", " "),
        ["language.name is blank, or has a line break or a tab"]
    );
    assert!(faults("cat_other", "cat_many")[0].starts_with("a.cat must have plural forms"));
}

#[test]
fn a_slot_in_single_braces_is_a_fault() {
    for slot in ["{0}", "{name}"] {
        let fault = "a.hi must write each slot as {{name}}";
        assert_eq!(faults("{{name}}", slot), [fault]);
    }
}

#[test]
fn an_empty_plural_form_is_left_out_and_an_empty_text_is_missing() {
    let with_many = changed("\"cat_one\"", "\"cat_many\": \"\", \"cat_one\"");
    assert_eq!(with_many, english());
    assert_eq!(faults("English", ""), ["language.name is missing"]);
    assert!(faults("{{count}} cats", "")[0].starts_with("a.cat must have plural forms"));
}

#[test]
fn a_constant_is_the_number_of_its_line() {
    assert_eq!(
        english().lines(TextDownload::Menus, &english()),
        "one\t{0} cat\tother\t{0} cats\nHi {0}, from {1}\nEnglish"
    );
    let constants = english().constants();
    assert!(constants.contains("HI: crate::Phrase = crate::Phrase(1)"));
    assert_eq!(english().language_name(), "English");
}

#[test]
fn a_translation_may_put_the_slots_in_another_order() {
    let language = changed("Hi {{name}}, from {{town}}", "{{town}} greets {{name}}");
    assert_eq!(language.faults_against(&english()), [""; 0]);
    let lines = language.lines(TextDownload::Menus, &english());
    assert!(lines.contains("\n{1} greets {0}\n"), "{lines}");
}

#[test]
fn a_text_whose_english_skips_a_value_is_numbered_by_the_listed_order() {
    let fight = crate::Words::english().fill(
        crate::twist_line::FIGHT,
        &[&"El Fuego", &"Fire!", &"2 s", &"5 s"],
    );
    assert!(fight.ends_with("Fire! A mistake costs 5 s."), "{fight}");
}

#[test]
fn house_packs_are_translated_from_english_which_does_not_download_them() {
    let lines = changed(": \"Noon\"", ": \"Midi\"").lines(TextDownload::Menus, &english());
    assert!(lines.ends_with("English\n\tNoon\tMidi"), "{lines}");
    assert_eq!(
        faults("\"Noon\":", "\"Dusk\":"),
        ["house_packs.Dusk is not in en.json"]
    );

    let sources = locale_file("en").house_packs;
    assert!(sources.len() > 200 && sources.iter().all(|(key, text)| key == text));
}

#[test]
fn a_file_may_be_named_after_a_region_or_a_script() {
    assert!(["de", "fil", "zh-TW", "zh-Hant", "es-419"].map(is_language_tag) == [true; 5]);
    assert!(["zh_TW", "DE", "german", "de-"].map(is_language_tag) == [false; 4]);
}

#[test]
#[ignore = "it needs translate-toolkit, which ./check --full installs"]
fn every_file_says_the_same_once_translate_toolkit_has_saved_it() {
    let python = env::var("CHEFDASH_PYTHON").unwrap_or_else(|_| "python3".into());
    for (tag, _) in crate::LANGUAGES {
        let output = Command::new(&python)
            .arg(format!("{ROOT}/tools/resave_locale.py"))
            .arg(format!("{ROOT}/locales/{tag}.json"))
            .output()
            .unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{complaint}");
        let saved = String::from_utf8(output.stdout).unwrap();
        // The tool adds this form to French, which shows that it rewrote the file.
        assert!(*tag != "fr" || saved.contains("\"orders_many\": \"\""));
        assert!(
            Catalogue::read(&saved).unwrap() == locale_file(tag),
            "{tag}"
        );
    }
}
