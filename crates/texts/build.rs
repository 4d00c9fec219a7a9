//! Turns `locales/*.json` into a constant for each text, and two lists of lines for each language.
//! A language that lacks a text or one of its slots stops the build.

#[path = "src/catalogue.rs"]
mod catalogue;

#[path = "src/first.rs"]
mod first;

use catalogue::Catalogue;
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

fn read(file: &Path) -> Result<Catalogue, Box<dyn std::error::Error>> {
    let read = Catalogue::read(&fs::read_to_string(file)?);
    Ok(read.map_err(|fault| format!("{}: {fault}", file.display()))?)
}

fn generate() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // The site builder publishes all that is in this folder.
    let lists = out.join("locales");
    let _nothing_there_yet = fs::remove_dir_all(&lists);
    fs::create_dir_all(&lists)?;

    let english = read(&Path::new(LOCALES).join("en.json"))?;
    let mut files = Vec::from_iter(fs::read_dir(LOCALES)?.flatten().map(|own| own.path()));
    files.retain(|file| file.extension().is_some_and(|own| own == "json"));
    files.sort();
    let (mut languages, mut built_in) = (String::new(), String::new());
    for file in files {
        let (own, code) = (read(&file)?, file.file_stem().unwrap_or_default().display());
        let faults = own.faults_beside(&english);
        if !faults.is_empty() {
            return Err(format!("locales/{code}.json:\n  {}", faults.join("\n  ")).into());
        }
        let [first, menus] =
            ["txt", "menus.txt"].map(|ending| lists.join(format!("{code}.{ending}")));
        fs::write(&first, own.lines(true))?;
        fs::write(&menus, own.lines(false))?;
        write!(languages, "(\"{code}\", {:?}),", own.language_name())?;
        write!(
            built_in,
            "(\"{code}\", include_str!({first:?}), include_str!({menus:?})),"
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
