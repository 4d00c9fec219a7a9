//! The page's layers import one way, its screens keep to themselves, and it has few statics.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 7] = [
    "platform", "ui", "state", "widgets", "kitchen", "screens", "shell",
];
const MOST_STATICS: usize = 5;

/// Each source file's module path, and its code without comments.
fn sources(folder: &Path, module: &[String], found: &mut Vec<(Vec<String>, String)>) {
    for entry in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = entry.file_stem().unwrap().to_string_lossy().into_owned();
        let path = Vec::from_iter(
            module
                .iter()
                .cloned()
                .chain((name != "mod").then_some(name)),
        );
        if entry.is_dir() {
            sources(&entry, &path, found);
        } else if entry.extension().is_some_and(|own| own == "rs") {
            let text = fs::read_to_string(&entry).unwrap();
            let code = text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            found.push((path, Vec::from_iter(code).join("\n")));
        }
    }
}

fn crate_sources(name: &str) -> Vec<(Vec<String>, String)> {
    let mut found = Vec::new();
    sources(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src")),
        &[],
        &mut found,
    );
    found
}

/// Where each path that starts with `crate::` or `super::` leads. Braces give a path for each name.
fn targets<'a>(module: &'a [String], code: &'a str) -> Vec<Vec<&'a str>> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == ':';
    let starts = code
        .match_indices("crate::")
        .chain(code.match_indices("super::"));
    let mut found = Vec::new();
    for (at, _) in starts.filter(|own| !code[..own.0].ends_with(is_in_name)) {
        let (path, rest) =
            code[at..].split_at(code[at..].find(|own| !is_in_name(own)).unwrap_or(0));
        let mut target = Vec::from_iter(module.iter().map(String::as_str));
        for step in path.split("::").filter(|own| !own.is_empty()) {
            match step {
                "crate" => target.clear(),
                "super" => drop(target.pop()),
                name => target.push(name),
            }
        }
        let names = rest
            .strip_prefix('{')
            .and_then(|own| own.split(';').next())
            .unwrap_or("");
        let first_words = names
            .split(',')
            .filter_map(|own| own.trim().split([':', '}']).next());
        found.extend(first_words.map(|name| [&target[..], &[name]].concat()));
    }
    found
}

fn faults(module: &[String], code: &str) -> Vec<String> {
    let layer = |name: &str| LAYERS.iter().position(|own| *own == name);
    let is_allowed = |target: &Vec<&str>| match (module, &target[..]) {
        ([own, screen, ..], ["screens", other, ..]) if own == "screens" => other == screen,
        ([own, ..], [other, ..]) => layer(other) <= layer(own),
        _ => true,
    };
    let wrong = targets(module, code)
        .into_iter()
        .filter(|own| !is_allowed(own));
    wrong
        .map(|own| format!("{} uses {}", module.join("::"), own.join("::")))
        .collect()
}

#[test]
fn each_layer_imports_only_those_before_it() {
    let sources = crate_sources("web")
        .into_iter()
        .filter(|own| !["lib", "main"].contains(&&*own.0[0]));
    let (count, found) = sources.fold((0, Vec::new()), |(count, mut found), (module, code)| {
        assert!(LAYERS.contains(&&*module[0]), "{module:?} is in no layer");
        found.extend(faults(&module, &code));
        (count + 1, found)
    });
    assert!(count > 50);
    assert_eq!(found, [""; 0]);
}

#[test]
fn the_check_finds_each_way_of_reaching_up_or_across() {
    let faults_in = |module: &str, code| {
        faults(&Vec::from_iter(module.split("::").map(String::from)), code).len()
    };
    assert_eq!(faults_in("ui::dialog", "use crate::{platform, state};"), 1);
    assert_eq!(faults_in("widgets", "super::kitchen::view();"), 1);
    assert_eq!(
        faults_in("screens::map::card", "use super::super::shop::Ware;"),
        1
    );
    assert_eq!(
        faults_in(
            "screens::map::card",
            "use super::trail; crate::widgets::art::x();"
        ),
        0
    );
}

#[test]
fn the_page_has_few_statics() {
    let sources = ["web", "sound", "app"].into_iter().flat_map(crate_sources);
    let statics = Vec::from_iter(sources.flat_map(|(_, code)| {
        let blocks = code
            .split("thread_local!")
            .skip(1)
            .map(|own| own.split("\n}").next().unwrap_or(own));
        Vec::from_iter(
            blocks
                .flat_map(str::lines)
                .filter(|line| line.trim_start().starts_with("static "))
                .map(String::from),
        )
    }));
    assert!((1..=MOST_STATICS).contains(&statics.len()), "{statics:#?}");
}

/// Whether a module's code runs before the menus have arrived. `widgets::names` names things of
/// every kind, and is only asked about those on show.
fn runs_first(module: &[String]) -> bool {
    match Vec::from_iter(module.iter().map(String::as_str))[..] {
        ["screens", screen, ..] => screen == "home",
        ["kitchen", "extras", ..]
        | ["widgets", "menu" | "names", ..]
        | ["shell", "giving_up" | "own_tab"] => false,
        _ => true,
    }
}

#[test]
fn the_first_load_uses_only_the_texts_that_come_with_it() {
    let mut areas = Vec::new();
    for (_, code) in crate_sources("web").iter().filter(|own| runs_first(&own.0)) {
        for rest in code.split("chefdash_texts::").skip(1) {
            let end = if rest.starts_with('{') { '}' } else { ':' };
            let names = rest
                .split([end, ';'])
                .next()
                .unwrap_or_default()
                .split([',', '{']);
            let is_area = |name: &&str| name.starts_with(char::is_lowercase);
            areas.extend(names.map(str::trim).filter(is_area).map(String::from));
        }
    }
    assert!(areas.len() > 15);
    areas.retain(|area| !chefdash_texts::FIRST_AREAS.contains(&area.as_str()));
    assert_eq!(areas, [""; 0]);
}
