//! Turns `locales/*.json` into a constant for each text, and two lists of lines for each language.
//! A language that lacks a text or one of its slots stops the build.

#[path = "src/catalogue/mod.rs"]
mod catalogue;

#[path = "src/first.rs"]
mod first;

use catalogue::{Catalogue, TextDownload};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, process};

const LOCALES: &str = "../../locales";

fn main() {
    println!("cargo::rerun-if-changed={LOCALES}");
    if let Err(error) = generate() {
        eprintln!("error: {error}");
        process::exit(1);
    }
}

fn read(file: &Path) -> Result<Catalogue, Box<dyn Error>> {
    let catalogue = Catalogue::read(&fs::read_to_string(file)?);
    Ok(catalogue.map_err(|fault| format!("{}: {fault}", file.display()))?)
}

fn locale_files() -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let entries = fs::read_dir(LOCALES)?.flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()));
    files.retain(|file| file.extension().is_some_and(|ending| ending == "json"));
    // Sorting without the ending puts `zh` before `zh-TW`.
    files.sort_by_key(|file| file.with_extension(""));
    Ok(files)
}

fn generate() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // The site builder publishes everything in this folder, so a removed language must not stay.
    let lists = out.join("locales");
    if lists.exists() {
        fs::remove_dir_all(&lists)?;
    }
    fs::create_dir_all(&lists)?;

    let english = read(&Path::new(LOCALES).join("en.json"))?;
    let (mut languages, mut built_in) = (String::new(), String::new());
    for file in locale_files()? {
        let tag = file.file_stem().unwrap_or_default().to_string_lossy();
        if !catalogue::is_language_tag(&tag) {
            let rule = "must be named after a language tag, such as de.json or zh-TW.json";
            return Err(format!("locales/{tag}.json {rule}").into());
        }
        let language = read(&file)?;
        let faults = language.faults_against(&english);
        if !faults.is_empty() {
            return Err(format!("locales/{tag}.json:\n  {}", faults.join("\n  ")).into());
        }
        let [first, menus] =
            ["txt", "menus.txt"].map(|ending| lists.join(format!("{tag}.{ending}")));
        fs::write(&first, language.lines(TextDownload::First, &english))?;
        fs::write(&menus, language.lines(TextDownload::Menus, &english))?;
        write!(languages, "(\"{tag}\", {:?}),", language.language_name())?;
        write!(
            built_in,
            "(\"{tag}\", include_str!({first:?}), include_str!({menus:?})),"
        )?;
    }
    let code = format!(
        "/// Each language's tag, and its name for itself.\n\
         pub const LANGUAGES: &[(&str, &str)] = &[{languages}];\n\
         const BUILT_IN: &[(&str, &str, &str)] = &[{built_in}];\n{}",
        english.constants()
    );
    Ok(fs::write(out.join("texts.rs"), code)?)
}
